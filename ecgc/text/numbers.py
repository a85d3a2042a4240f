"""Numbers as a meaning holds them: strings of digits, perhaps with a minus and a decimal point."""

import re
from decimal import Context, Decimal, DecimalException

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")
_EXACT = Context(prec=50, Emax=100, Emin=-100)
_ROUNDED = Context(prec=12, Emax=100, Emin=-100)
"""For a division, which may have no end."""
_OPERATIONS = {
    "+": _EXACT.add,
    "-": _EXACT.subtract,
    "*": _EXACT.multiply,
    "/": _ROUNDED.divide,
    "%": _EXACT.remainder,
}


def is_number(text: str) -> bool:
    """Whether a text can be calculated with. Its digits may be those of any script."""
    return _NUMBER.fullmatch(text) is not None


def calculate(first: str, sign: str, second: str) -> str | None:
    """The result, without needless zeros. None if an operand is no number or there is no result.

    >>> calculate("1.5", "*", "1000"), calculate("1", "/", "0")
    ('1500', None)
    """
    if not (is_number(first) and is_number(second)):
        return None
    try:
        result = _OPERATIONS[sign](Decimal(first), Decimal(second))
    except DecimalException:
        return None
    return format(result.normalize(_EXACT), "f") if result else "0"
