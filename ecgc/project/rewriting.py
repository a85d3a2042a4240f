"""Rewrite rules: the one way in which a grammar says how spellings change, and what they show."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.syntax import ast
from ecgc.text.expressions import PATIENCE, BadExpression, expression, is_always_quick

if TYPE_CHECKING:
    import regex

_NAMED_CLASS = re.compile(r"(?<!\\)(\\[pP]\{[^}]*}|\[:\^?[a-z]+:])")


class SlowRule(InputError):
    """The rules of a paradigm take too long on some word."""


class Rule(NamedTuple):
    """A line `"ending" becomes "replacement"`, ready to use."""

    ending: "re.Pattern[str] | regex.Pattern[str]"
    replacement: str
    everywhere: bool
    risk: Span | None
    """Where the ending is written, if it could take long."""

    @classmethod
    def of(cls, rule: ast.Rewrite) -> "Rule":
        """Compile a rule. It raises what `re` does if `mistake_in` finds one."""
        ending = rule.ending.value
        risk = None if is_always_quick(ending) else rule.ending.span
        pattern = _compiled(ending if rule.everywhere else rf"(?:{ending})\Z")
        return cls(pattern, rule.replacement.value, rule.everywhere, risk)


def _compiled(source: str) -> "re.Pattern[str] | regex.Pattern[str]":
    r"""Python's own `re` is the quicker, but lacks classes such as `\p{L}` and `[:alpha:]`."""
    return expression(source) if _NAMED_CLASS.search(source) else re.compile(source)


def rewritten(stem: str, rules: Iterable[Rule]) -> str:
    """A spelling after the first rule that fits its end, and all rules with `every` before that."""
    kept, new = _split(stem, rules)
    return kept + new


def value_of(spelling: str, rules: Iterable[Rule]) -> str:
    """What the first rule that fits a spelling puts in place of its ending. Empty if none fits."""
    _, new = _split(spelling, rules)
    return new


def _split(stem: str, rules: Iterable[Rule]) -> tuple[str, str]:
    """What stands before the ending that is replaced, and what replaces it."""
    for rule in rules:
        ending, replacement, everywhere, risk = rule
        if risk:
            stem, new = _in_time(rule, stem, risk)
            if new is not None:
                return stem, new
        elif everywhere:
            stem = ending.sub(replacement, stem)
        elif match := ending.search(stem):
            kept = stem[: match.start()]
            if "\\" not in replacement:
                return kept, replacement
            # `sub` keeps the replacement compiled, and `expand` would read it again each time.
            return kept, ending.sub(replacement, stem, count=1)[len(kept) :]
    return stem, ""


def _in_time(rule: Rule, stem: str, span: Span) -> tuple[str, str | None]:
    """Python's own `re` is quicker to load and to run, but cannot be stopped."""
    ending = expression(rule.ending.pattern)
    try:
        if rule.everywhere:
            return ending.sub(rule.replacement, stem, timeout=PATIENCE), None
        match = ending.search(stem, timeout=PATIENCE)
    except TimeoutError:
        hint = "a repeat inside a repeat, as in `(a+)+`, has too many ways to fit"
        raise SlowRule(bad_list(f'this ending takes too long on "{stem}"', span, hint)) from None
    return (stem[: match.start()], match.expand(rule.replacement)) if match else (stem, None)


def mistake_in(rule: ast.Rewrite) -> Diagnostic | None:
    """The error that keeps a rule from being used, if it has one."""
    suspect = rule.ending
    try:
        _compiled(rule.ending.value)
        ending, replacement, _, risk = Rule.of(rule)
        if risk:
            expression(ending.pattern)
        suspect = rule.replacement
        # Only its groups matter here, so any letter can stand for a class that `re` lacks.
        re.compile(f"|{_NAMED_CLASS.sub('a', ending.pattern)}").sub(replacement, "", count=1)
    except (re.error, BadExpression, IndexError, OverflowError, RecursionError) as error:
        message = f"this rule cannot be read: {getattr(error, 'msg', error)}"
        hint = "an ending is a regular expression, and `\\1` repeats its first group"
        return bad_list(message, suspect.span, hint)
    return None


def bad_list(message: str, span: Span, hint: str | None) -> Diagnostic:
    """An error in a paradigm or a word list."""
    return Diagnostic("bad-word-list", message, span, hint=hint)
