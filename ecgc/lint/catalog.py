"""What each code means. A rule has a docstring; the other layers' codes are in `codes/`."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from inspect import cleandoc
from typing import NamedTuple

from ecgc.lint.rules import RULES

TOPICS = {
    "syntax": "Syntax",
    "projects": "Files and projects",
    "compiler": "Names, types and constraints",
}


class Explanation(NamedTuple):
    """What `ecgc check --explain` prints for one code."""

    code: str
    severity: str
    """`error`, `warning`, or `error or warning`."""
    topic: str
    text: str
    """Markdown: a summary, perhaps more, and then examples under `Bad:` and `Good:`."""

    @property
    def summary(self) -> str:
        """The first paragraph of the text, on one line."""
        return " ".join(self.text.partition("\n\n")[0].split())

    def __str__(self) -> str:
        return f"{self.code} ({self.severity})\n\n{self.text}"


@cache
def explanations() -> dict[str, Explanation]:
    """The explanation of every code, by that code, in the order of the manual."""
    return {explanation.code: explanation for explanation in (*_written(), *_of_rules())}


def _written() -> Iterator[Explanation]:
    for name, topic in TOPICS.items():
        page = files("ecgc.lint").joinpath("codes", f"{name}.md").read_text(encoding="utf-8")
        _, *parts = re.split(r"^## (\S+) \((.*)\)$", page, flags=re.MULTILINE)
        for code, severity, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield Explanation(code, severity, topic, text.strip())


def _of_rules() -> Iterator[Explanation]:
    for rule in sorted(RULES, key=lambda rule: (rule.icsi, rule.code)):
        topic = "Warnings for .prefs projects" if rule.icsi else "Warnings for any grammar"
        yield Explanation(rule.code, "warning", topic, cleandoc(rule.find.__doc__ or ""))
