"""Styles for the terminal. `click.echo` removes them where the output is not one."""

import re
import sys
from functools import partial

from click import get_current_context, style

strong = partial(style, bold=True)
faint = partial(style, dim=True)
margin = partial(style, fg="blue", bold=True)
type_name = partial(style, fg="cyan")
literal = partial(style, fg="green")
tag = partial(style, fg="magenta")

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def colour_is_on() -> bool:
    """Whether styles can be seen, for those that are costly to work out."""
    context = get_current_context(silent=True)
    if context and context.color is not None:
        return context.color
    return sys.stdout.isatty() or sys.stderr.isatty()


def inert(text: str) -> str:
    """Users' text, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 error`, `1,200 errors`. Give `plural` if it is irregular."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
