"""The features of a paradigm: those that call for a spelling, and those that follow from one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecgc.project.rewriting import Rule, SlowRule, bad_list, rewritten, value_of
from ecgc.syntax import ast

MOST_ALLOMORPHS = 1_000
SOURCES = ("orth", "lemma")
"""What a feature can follow from: each form's own spelling, or that of the word in its list."""

Irregular = Sequence[tuple[str, str]]
"""The spellings on a word's line, each after the name of a form or after a value."""


class Setting(NamedTuple):
    """The values of which a form has one, at the chain of the paradigm's feature number `line`."""

    line: int
    values: tuple[str, ...]


class Allomorph(NamedTuple):
    """One spelling of a form, with the features that it has."""

    spelling: str
    settings: tuple[Setting, ...] = ()


class _Context(NamedTuple):
    line: int
    value: str
    rules: list[Rule]


class FormFeatures:
    """The lines `chain <-- "value"` and `chain <-- orth` of one paradigm."""

    def __init__(self, lines: Sequence[ast.FormFeature]) -> None:
        self._lines = lines
        self._contexts: dict[str, list[_Context]] = {}
        """By chain, the values that it can have."""
        self._derived: list[tuple[int, str, str, list[Rule]]] = []
        for number, line in enumerate(lines):
            chain, rules = ".".join(line.chain.names), list(map(Rule.of, line.rewrites))
            if isinstance(line.source, str):
                self._derived.append((number, chain, line.source, rules))
            else:
                context = _Context(number, line.source.value, rules)
                self._contexts.setdefault(chain, []).append(context)
        self.values = [each.value for contexts in self._contexts.values() for each in contexts]
        """Those that a word's line can give a spelling for."""

    def spellings(self, spelling: str, irregular: Irregular) -> list[Allomorph]:
        """A form as each combination of values spells it, one feature after the other."""
        found = [Allomorph(spelling)]
        for contexts in self._contexts.values():
            found = [new for each in found for new in _varied(each, contexts, irregular)]
            if len(found) > MOST_ALLOMORPHS:
                message = f'with this feature, "{spelling}" has over {MOST_ALLOMORPHS:,} allomorphs'
                raise SlowRule(bad_list(message, self._lines[contexts[0].line].span, None))
        return found

    def derived(self, form: Allomorph, lemma: str, given: Sequence[str]) -> Allomorph:
        """With the features that its spelling shows, but for those that are `given` on its line."""
        settings = list(form.settings)
        for line, chain, source, rules in self._derived:
            value = value_of(lemma if source == "lemma" else form.spelling, rules)
            if value and chain not in given:
                settings.append(Setting(line, (value,)))
        return Allomorph(form.spelling, tuple(settings))


def _varied(form: Allomorph, contexts: list[_Context], irregular: Irregular) -> Iterator[Allomorph]:
    """Values that spell a form alike share one allomorph. If all do, the feature stays open."""
    alike: dict[str, list[_Context]] = {}
    for context in contexts:
        written = [spelling for label, spelling in irregular if label == context.value]
        for spelling in written or [rewritten(form.spelling, context.rules)]:
            if spelling:
                alike.setdefault(spelling, []).append(context)
    for spelling, its in alike.items():
        setting = Setting(its[0].line, tuple(context.value for context in its))
        is_open = len(its) == len(contexts) > 1
        yield Allomorph(spelling, form.settings if is_open else (*form.settings, setting))
