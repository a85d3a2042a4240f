"""Which characters are invisible, and which marks can be passed over without changing the sense."""

import re
import unicodedata

INVISIBLE = re.compile(r"[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""Soft hyphens, marks of direction and the like. The joiners U+200C and U+200D are spelling."""

APOSTROPHES = "'’"

_SIGNS = frozenset("%‰‱٪؉؊#&⁊@*⁎/\\§¶†‡′″‴⁗⁒〃⁓")
"""Unicode files these under punctuation, but they stand for words, as symbols like `$` do."""

_REACH = 8
"""How far from a mark its number is looked for."""
_DECIMAL_POINTS = ".,·٫．"
_OPERATORS = ":·•…"
"""Between two numbers they make a ratio, a product or a range, with or without spaces."""
_QUOTES_AS_UNITS = {"'": "'‘", "’": "'‘", '"': '"“„', "”": '"“„', "׳": "׳", "״": "״"}
"""Each is feet, inches, minutes or seconds after a number, unless one of its openers came first."""


def as_seen(text: str) -> str:
    """The text without invisible characters, and with its accents composed."""
    return text if text.isascii() else unicodedata.normalize("NFC", INVISIBLE.sub("", text))


def is_mark(character: str) -> bool:
    """Whether a character is punctuation or a symbol."""
    return unicodedata.category(character)[0] in "PS"


def is_dash(character: str) -> bool:
    """Whether a character is a hyphen or a dash of any length."""
    return unicodedata.category(character) == "Pd"


def is_punctuation(word: str) -> bool:
    """Whether a word is only punctuation, such as `,` or `?`. Signs such as `%` and `&` are not."""
    return all(
        unicodedata.category(character)[0] == "P"
        and unicodedata.normalize("NFKC", character) not in _SIGNS
        and character not in _SIGNS
        for character in word
    )


def is_punctuation_at(text: str, place: int) -> bool:
    """Whether a character is punctuation where it stands, and not a number's sign or unit."""
    character = text[place]
    if not is_punctuation(character) or is_inside_number(text, place):
        return False
    if is_dash(character):
        return not _begins_amount(_after(text, place))
    if character in _OPERATORS and _is_spaced_between_numbers(text, place):
        return False
    if character in _QUOTES_AS_UNITS and text[place - 1 : place].isnumeric():
        is_clitic = text[place + 1 : place + 2].isalpha()
        return is_clitic or any(opener in text[:place] for opener in _QUOTES_AS_UNITS[character])
    return True


def is_inside_number(text: str, place: int) -> bool:
    """Whether a mark holds a number together, as in `3.5`, `10:30`, `1/2`, `5..9` and `.5`."""
    before, after = text[place - 1 : place], text[place + 1 : place + 2]
    if not after.isdigit():
        return False
    if text[max(0, place - _REACH) : place].rstrip(".")[-1:].isdigit():
        return True
    return text[place] in _DECIMAL_POINTS and not before.isalpha() and before != text[place]


def _after(text: str, place: int) -> str:
    """What follows a mark, beyond spaces and opening brackets."""
    return text[place + 1 : place + _REACH].lstrip().lstrip("([")


def _is_spaced_between_numbers(text: str, place: int) -> bool:
    """As in `3 : 2`. The colon of `step 3: 2 eggs` is punctuation."""
    before = text[max(0, place - _REACH) : place]
    follows_number = before[-1:].isspace() and before.rstrip()[-1:].isdigit()
    return follows_number and _begins_amount(_after(text, place))


def _begins_amount(text: str) -> bool:
    if not text:
        return False
    # Ideographs such as 三 are numeric too, but a dash before one is no minus.
    is_number = unicodedata.category(text[0])[0] == "N"
    return is_number or unicodedata.category(text[0]) == "Sc" or is_inside_number(text, 0)
