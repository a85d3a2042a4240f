"""Paradigms: checking their rules, and spelling a word's forms by them."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from ecgc.diagnostics import Diagnostic, InputError, Label, Span, did_you_mean
from ecgc.syntax import ast
from ecgc.text.expressions import PATIENCE, BadExpression, expression, is_always_quick

if TYPE_CHECKING:
    from regex import Match

VARIANT = "or"
"""Stands before another spelling of a lemma, as in `"color", or "colour"`."""


class SlowRule(InputError):
    """The ending of a rule takes too long on some word."""


class _Rule(NamedTuple):
    ending: re.Pattern[str]
    replacement: str
    risk: Span | None
    """Where the ending is written, if it could take long."""


class Inflector:
    """A paradigm without its faulty lines, ready to inflect."""

    def __init__(self, written: ast.Paradigm) -> None:
        self.name, self.forms, self.damaged = written.name, written.inflections, written.damaged
        names = [form.name for form in self.forms]
        self._sources = [
            names.index(form.source) if form.source in names[:position] else None
            for position, form in enumerate(self.forms)
        ]
        self.labels = list(dict.fromkeys([*names, VARIANT]))
        """What may stand before a spelling on a word's line."""
        self._has_variants = VARIANT not in names
        self._rules = [list(map(_compiled, form.rewrites)) for form in self.forms]
        self.key = repr((self.name, names, self._sources, [form.rewrites for form in self.forms]))
        """Equal for paradigms that name and spell all forms alike."""

    def inflect(self, lemma: str, irregular: Sequence[tuple[str, str]]) -> list[list[str]]:
        """The spellings of each form. `irregular` pairs the names of forms with spellings."""
        spellings: list[list[str]] = []
        for form, source, rules in zip(self.forms, self._sources, self._rules, strict=True):
            made = [spelling for name, spelling in irregular if name == form.name]
            if not made:
                stems = self.lemmas(lemma, irregular) if source is None else spellings[source]
                made = [_rewritten(stem, rules) for stem in stems] if rules else stems
            spellings.append(made if all(made) else list(filter(None, made)))
        return spellings

    def lemmas(self, lemma: str, irregular: Sequence[tuple[str, str]]) -> list[str]:
        """A lemma, and its other spellings."""
        if not irregular or not self._has_variants:
            return [lemma]
        return [lemma, *(spelling for name, spelling in irregular if name == VARIANT)]

    def source_of(self, position: int) -> int | None:
        """The position of the form that another is made from. None stands for the lemma."""
        return self._sources[position]


def _rewritten(stem: str, rules: Iterable[_Rule]) -> str:
    for ending, replacement, risk in rules:
        match = _search_in_time(ending.pattern, stem, risk) if risk else ending.search(stem)
        if match and "\\" in replacement:
            return match.re.sub(replacement, stem, count=1)
        if match:
            return stem[: match.start()] + replacement
    return stem


def _search_in_time(ending: str, stem: str, span: Span) -> "Match[str] | None":
    """Python's own `re` is quicker to load and to run, but cannot be stopped."""
    try:
        return expression(ending).search(stem, timeout=PATIENCE)
    except TimeoutError:
        hint = "a repeat inside a repeat, as in `(a+)+`, has too many ways to fit"
        raise SlowRule(bad_list(f'this ending takes too long on "{stem}"', span, hint)) from None


def _compiled(rule: ast.Rewrite) -> _Rule:
    ending = rule.ending
    risk = None if is_always_quick(ending.value) else ending.span
    return _Rule(re.compile(rf"(?:{ending.value})\Z"), rule.replacement.value, risk)


def read_paradigms(items: Iterable[ast.Item], problems: list[Diagnostic]) -> dict[str, Inflector]:
    """The paradigms among some items, by name. Their mistakes are added to `problems`."""
    first: dict[str, ast.Paradigm] = {}
    for item in items:
        if not isinstance(item, ast.Paradigm):
            continue
        if item.name in first:
            what = f"the paradigm `{item.name}`"
            problems.append(defined_twice(what, item.span, first[item.name].span))
        else:
            first[item.name] = evolve(item, inflections=_sound_forms(item, problems))
    return {name: Inflector(written) for name, written in first.items()}


def _sound_forms(paradigm: ast.Paradigm, problems: list[Diagnostic]) -> tuple[ast.Inflection, ...]:
    forms: dict[str, ast.Inflection] = {}
    for form in paradigm.inflections:
        if form.name in forms:
            what = f"the form `{form.name}`"
            problems.append(defined_twice(what, form.span, forms[form.name].span))
            continue
        if form.source and form.source not in forms and not paradigm.damaged:
            message = f"no form `{form.source}` stands above"
            problems.append(bad_list(message, form.span, did_you_mean(form.source, forms)))
        rules = tuple(rule for rule in form.rewrites if _is_valid(rule, problems))
        forms[form.name] = evolve(form, rewrites=rules)
    return tuple(forms.values())


def _is_valid(rule: ast.Rewrite, problems: list[Diagnostic]) -> bool:
    suspect = rule.ending
    try:
        re.compile(rule.ending.value)
        ending, replacement, risk = _compiled(rule)
        if risk:
            expression(ending.pattern)
        suspect = rule.replacement
        re.compile(f"|{ending.pattern}").sub(replacement, "", count=1)
    except (re.error, BadExpression, IndexError, OverflowError, RecursionError) as error:
        message = f"this rule cannot be read: {getattr(error, 'msg', error)}"
        hint = "an ending is a regular expression, and `\\1` repeats its first group"
        problems.append(bad_list(message, suspect.span, hint))
        return False
    return True


def bad_list(message: str, span: Span, hint: str | None) -> Diagnostic:
    """An error in a paradigm or a word list."""
    return Diagnostic("bad-word-list", message, span, hint=hint)


def defined_twice(what: str, span: Span, first: Span, hint: str | None = None) -> Diagnostic:
    """The error at the second of two definitions of one name."""
    labels = (Label(first, "first defined here"),)
    message = f"{what} is defined twice"
    return Diagnostic("duplicate-definition", message, span, labels=labels, hint=hint)
