"""Strings that are taken letter for letter, though they look like notation."""

import re
from collections.abc import Iterator

from ecgc.diagnostics import Suggestion
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast
from ecgc.syntax.alternatives import operands
from ecgc.syntax.quoting import enclose

_DOLLAR_GROUP = re.compile(r"\$([1-9])|\$\{([1-9])}")
_WORDS_WITH_BARS = re.compile(r"[\w-]+( ?\| ?[\w-]+)+")


@rule("dollar-group", local=True)
def dollar_groups(subject: Subject) -> Iterator[Finding]:
    r"""A spelling rule has `$1`, which is a dollar sign and a digit. `\1` repeats the first group.

    Bad:
    ```ecg
    general construction Plural
    paradigm Noun
      plural: Plural
        "([^aeiou])y" becomes "$1ies"
    words Noun
      "fly"
    ```

    Good:
    ```ecg
    general construction Plural
    paradigm Noun
      plural: Plural
        "([^aeiou])y" becomes "\1ies"
    words Noun
      "fly"
    ```
    """
    for paradigm in _own_paradigms(subject):
        lines: list[ast.Inflection | ast.FormFeature] = [*paradigm.inflections, *paradigm.features]
        for rewrite in (each for line in lines for each in line.rewrites):
            text = rewrite.replacement
            found = _DOLLAR_GROUP.search(text.value)
            if found and "(" in rewrite.ending.value:
                meant = '"' + _DOLLAR_GROUP.sub(_backreference, text.written or text.value) + '"'
                message = f"this rule spells words with `{found[0]}` in them"
                suggestions = [Suggestion.change_to(meant, text.span)]
                hint = f"to repeat a group, write {meant}"
                yield Finding(text.span, message, hint, suggestions=suggestions)


def _backreference(found: re.Match[str]) -> str:
    number = found[1] or found[2]
    is_before_digit = found.string[found.end() :][:1].isdigit()
    return rf"\g<{number}>" if is_before_digit else f"\\{number}"


@rule("quoted-alternatives", local=True)
def quoted_alternatives(subject: Subject) -> Iterator[Finding]:
    """A value has `|` inside its quotes, so it is one string and no choice among several.

    Bad:
    ```ecg
    schema Article roles case
    schema Die subcase of Article constraints case <-- "nom|acc"
    ```

    Good:
    ```ecg
    schema Article roles case
    schema Die subcase of Article constraints case <-- "nom" | "acc"
    ```
    """
    for text in _values(subject) if subject.project.rules == "native" else ():
        if _WORDS_WITH_BARS.fullmatch(text.value):
            message = f"{text} is one value, with a `|` in it"
            meant = " | ".join(enclose(part.strip(), '"') for part in text.value.split("|"))
            hint = f"for alternatives, write {meant}"
            suggestions = [Suggestion.change_to(meant, text.span)]
            yield Finding(text.span, message, hint, suggestions=suggestions)


def _values(subject: Subject) -> Iterator[ast.Text]:
    """The strings that are given to roles or denied them."""
    for _, _, line in subject.constraints():
        if line.operator in (ast.Operator.FILL, ast.Operator.DIFFERS):
            yield from (each for each in operands(line.right) if isinstance(each, ast.Text))
    for paradigm in _own_paradigms(subject):
        sources = (each for line in paradigm.features for each in (line.source, *line.others))
        yield from (each for each in sources if isinstance(each, ast.Text))


def _own_paradigms(subject: Subject) -> Iterator[ast.Paradigm]:
    items = (item for module in subject.project.own_modules for item in module.items)
    return (item for item in items if isinstance(item, ast.Paradigm))
