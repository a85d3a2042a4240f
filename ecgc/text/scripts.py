"""Scripts that are written without spaces, and the places where their words may part."""

import re
import unicodedata
from functools import cache

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_OTHERS = (
    "\u0e01-\u0e3a\u0e40-\u0e4e"  # Thai
    "\u0e81-\u0ece\u0edc-\u0edf"  # Lao
    "\u0f40-\u0fbc"  # Tibetan
    "\u1000-\u103f\u1050-\u108f"  # Myanmar
    "\u1780-\u17d3\u17d7"  # Khmer
    "\u1950-\u19c9\u1a20-\u1a7f\uaa80-\uaadd"  # the Tai scripts
    "\u1b00-\u1b4c\ua980-\ua9c0"  # Balinese and Javanese
    "\u3105-\u312f\ua000-\ua48c"  # Bopomofo and Yi
)
_UNSPACED = f"[{_HAN}{_HIRAGANA}{_KATAKANA}{_OTHERS}]"
_SCRIPT = (
    f"(?P<han>[{_HAN}])|(?P<hiragana>[{_HIRAGANA}])|(?P<katakana>[{_KATAKANA}])"
    f"|(?P<other>[{_OTHERS}])"
)
_WIDE_MARK = "[\u3001-\u3020\u30fb\uff01-\uff0f\uff1a-\uff20]"
"""The punctuation of Chinese and Japanese, which has its own space."""
_FIRST_UNSPACED = "\u0e01"
_compiled = cache(re.compile)
"""Such wide classes take milliseconds to compile, and most texts need none of them."""

_LEANS_BACK = frozenset("ะาำๅະາຳ\uff9e\uff9f\u200c\u200d")
"""Letters that are written with the one before them, though they are no combining marks."""
_LEANS_FORWARD = frozenset("เแโใไເແໂໃໄ\u17d2\u1039\u200d")
"""Vowels that stand before their consonant, and the signs that stack the next consonant."""


def is_unspaced(text: str) -> bool:
    """Whether a text has a letter of a script that puts no spaces between words."""
    return _has(_UNSPACED, text)


def _has(letters: str, text: str) -> bool:
    if text.isascii() or max(text) < _FIRST_UNSPACED:
        return False
    return _compiled(letters).search(text) is not None


def script_of(character: str) -> str:
    """`han`, `hiragana`, `katakana`, `other` for any other unspaced script, or else `spaced`."""
    found = _compiled(_SCRIPT).match(character)
    return found.lastgroup if found and found.lastgroup else "spaced"


def may_break(before: str, after: str) -> bool:
    """Whether one word can end and the next begin between two characters, with no space."""
    if after in _LEANS_BACK or before in _LEANS_FORWARD or unicodedata.category(after)[0] == "M":
        return False
    return is_unspaced(before + after)


def needs_no_space(before: str, after: str) -> bool:
    """Whether two words are written together, by their last and their first character."""
    return may_break(before, after) or _has(_WIDE_MARK, before + after)


def may_bound_unknown(before: str, after: str) -> bool:
    """Whether an unknown word can end where `may_break` holds. A run of katakana is one word."""
    return not script_of(before) == script_of(after) == "katakana"


def continues_unknown(before: str, after: str) -> bool:
    """Whether unknown text is one word across two characters: a kanji may have a kana ending."""
    scripts = script_of(before), script_of(after)
    return scripts[0] == scripts[1] or scripts == ("han", "hiragana") or after == "ー"
