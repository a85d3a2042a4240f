"""Words without regard to case, in any language.

Capitals lose distinctions. `I` is the capital of `i`, but in Turkish that of `ı`; `SS` stands for
`ss` and `ß`; Greek capitals drop their accents. So a word is found in two steps: `lookup_key` is
coarse enough to gather every spelling that might be meant, and `closest_spellings` chooses.
"""

import re
import unicodedata
from collections.abc import Sequence

from ecgc.text.characters import as_seen

DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
DOTTED_CAPITAL_I = "\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}"
_GREEK_ACCENTS = re.compile(r"(?<=[\u0370-\u03ff])[\u0300-\u036f]+")


def fold(word: str) -> str:
    """A word in small letters, still rightly spelled: `Straße` is `straße`, `İnek` is `inek`."""
    if word.isascii():
        return word.lower()
    return as_seen(word).replace(DOTTED_CAPITAL_I, "i").lower().replace("’", "'")


def lookup_key(word: str) -> str:
    """What all the ways to write a word in capitals and small letters have in common."""
    if word.isascii():
        return word.lower()
    return _without_greek_accents(word).replace(DOTLESS_I, "i")


def closest_spellings(word: str, spellings: Sequence[str]) -> list[str]:
    """Of the spellings that share a word's `lookup_key`, those that it is most likely to mean.

    >>> closest_spellings("KIR", ["kir", "kır"]), closest_spellings("kir", ["kır"])
    (['kır'], [])
    """
    for fits in (_same_in_turkish, _same_but_for_case, _same_but_for_variant_letters):
        found = [spelling for spelling in spellings if fits(word, spelling)]
        if found:
            return found
    return []


def _same_in_turkish(word: str, spelling: str) -> bool:
    """Only a dotless `ı` shows that the language pairs it with `I`."""
    if DOTLESS_I not in word + spelling:
        return False
    return fold(word.replace("I", DOTLESS_I)) == fold(spelling.replace("I", DOTLESS_I))


def _same_but_for_case(word: str, spelling: str) -> bool:
    if fold(word) == fold(spelling):
        return True
    # A single capital begins a sentence, where Greek keeps its accent.
    in_capitals = len(word) > 1 and word.isupper()
    return in_capitals and _without_greek_accents(spelling) == fold(word).replace("ς", "σ")


def _same_but_for_variant_letters(word: str, spelling: str) -> bool:
    """Such as `ss` for `ß`, a ligature, or a Greek capital without its accent."""
    if fold(word).casefold() == fold(spelling).casefold():
        return True
    bare = _without_greek_accents(spelling[:1]) + fold(spelling[1:]).casefold()
    return word[:1].isupper() and fold(word).casefold() == bare


def _without_greek_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", fold(word).casefold())
    return unicodedata.normalize("NFC", _GREEK_ACCENTS.sub("", decomposed))
