"""Words without regard to case, in any language.

Capitals lose distinctions. `I` is the capital of `i`, but in Turkish that of `ı`; `SS` stands for
`ss` and `ß`; Greek capitals drop their accents. So a word is found in two steps: `lookup_key` is
coarse enough to gather every spelling that might be meant, and `closest_spellings` chooses.
"""

import re
import unicodedata
from collections.abc import Container, Sequence

from ecgc.text.characters import as_seen

DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
_DOT_OF_I = "i\N{COMBINING DOT ABOVE}"
"""What many programs make of `İ` when they put a text in small letters."""
_DIAERESIS = "\N{COMBINING DIAERESIS}"
_PLAIN_QUOTES = str.maketrans("’ʼ׳״", "'''\"")
"""Apostrophes, and Hebrew's geresh and gershayim, as a keyboard has them."""
_BEFORE_A_SENTENCE = '.!?:…¿¡"“”„«‘([)'
_GREEK_ACCENTS = re.compile(r"(?<=[\u0370-\u03ff])[\u0300-\u036f]+")


def fold(word: str) -> str:
    """A word in small letters, still rightly spelled: `Straße` is `straße`, `İnek` is `inek`."""
    if word.isascii():
        return word.lower()
    return as_seen(word).lower().replace(_DOT_OF_I, "i").translate(_PLAIN_QUOTES)


def fold_among(word: str, others: Container[str]) -> str:
    """A word in small letters, where the other words of its text show what `I` stands for.

    >>> fold_among("Irmak", {"ırmak"}), fold_among("It", {"ırmak"})
    ('ırmak', 'it')
    """
    turkish = _fold_turkish(word)
    return turkish if turkish in others else fold(word)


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
    return _fold_turkish(word) == _fold_turkish(spelling)


def _fold_turkish(word: str) -> str:
    return fold(word.replace("I", DOTLESS_I))


def _same_but_for_case(word: str, spelling: str) -> bool:
    if fold(word) == fold(spelling):
        return True
    # A single capital begins a sentence, where Greek keeps its accent.
    return is_in_capitals(word) and _as_in_greek_capitals(spelling) == fold(word).replace("ς", "σ")


def _same_but_for_variant_letters(word: str, spelling: str) -> bool:
    """Such as `ss` for `ß`, a ligature, or a Greek capital without its accent."""
    if fold(word).casefold() == fold(spelling).casefold():
        return True
    # Writers leave a diaeresis out of capitals, or add one where an accent has gone.
    if is_in_capitals(word) and _without_greek_accents(word) == _without_greek_accents(spelling):
        return True
    bare = _without_greek_accents(spelling[:1]) + fold(spelling[1:]).casefold()
    return word[:1].isupper() and fold(word).casefold() == bare


def may_begin_sentence(text: str, place: int) -> bool:
    """Whether a capital at a place may be there only because a sentence or a quotation begins."""
    while place and (text[place - 1].isspace() or text[place - 1] in "-*•>"):
        place -= 1
    return not place or text[place - 1] in _BEFORE_A_SENTENCE


def is_in_capitals(word: str) -> bool:
    """Whether a word of several letters has no small one."""
    return len(word) > 1 and word.isupper()


def _as_in_greek_capitals(word: str) -> str:
    """Capitals drop the accent, but keep the diaeresis."""
    return _without_greek_accents(word, kept=_DIAERESIS)


def _without_greek_accents(word: str, kept: str = "") -> str:
    decomposed = unicodedata.normalize("NFD", fold(word).casefold())
    bare = _GREEK_ACCENTS.sub(lambda accents: kept if kept in accents[0] else "", decomposed)
    return unicodedata.normalize("NFC", bare)
