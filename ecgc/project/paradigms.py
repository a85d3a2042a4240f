"""Paradigms: checking their lines, and spelling a word's forms by them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Label, Span, did_you_mean
from ecgc.project.allomorphs import SOURCES, Allomorph, FormFeatures, Irregular
from ecgc.project.rewriting import Rule, bad_list, mistake_in, rewritten
from ecgc.syntax import ast

VARIANT = "or"
"""Stands before another spelling of a lemma, as in `"color", or "colour"`."""


class Inflector:
    """A paradigm without its faulty lines, ready to inflect."""

    def __init__(self, written: ast.Paradigm) -> None:
        self.name, self.forms, self.damaged = written.name, written.inflections, written.damaged
        self.features, self._features = written.features, FormFeatures(written.features)
        names = [form.name for form in self.forms]
        self._sources = [
            names.index(form.source) if form.source in names[:position] else None
            for position, form in enumerate(self.forms)
        ]
        self.labels = list(dict.fromkeys([*names, *self._features.values, VARIANT]))
        """What may stand before a spelling on a word's line."""
        self._has_variants = VARIANT not in names
        self._rules = [list(map(Rule.of, form.rewrites)) for form in self.forms]
        rules = [form.rewrites for form in self.forms]
        self.key = repr((self.name, names, self._sources, rules, self.features))
        """Equal for paradigms that name and spell all forms alike."""

    def inflect(self, lemma: str, irregular: Irregular) -> list[list[str]]:
        """The spellings of each form. `irregular` pairs some of the `labels` with spellings."""
        forms = self.stems(lemma, irregular)
        if not self.features:
            return forms
        vary = self._features.spellings
        return [[new.spelling for each in form for new in vary(each, irregular)] for form in forms]

    def allomorphs(
        self, stem: str, lemma: str, irregular: Irregular, given: Sequence[str]
    ) -> list[Allomorph]:
        """What the features make of one of the `stems`. The word's line has `given` some chains."""
        given = [chain.removeprefix("self.") for chain in given]
        spellings = self._features.spellings(stem, irregular)
        return [self._features.derived(each, lemma.strip(), given) for each in spellings]

    def stems(self, lemma: str, irregular: Irregular) -> list[list[str]]:
        """The spellings of each form by its own rules, before any feature calls for others."""
        spellings: list[list[str]] = []
        for form, source, rules in zip(self.forms, self._sources, self._rules, strict=True):
            made = [spelling for name, spelling in irregular if name == form.name]
            if not made:
                stems = self.lemmas(lemma, irregular) if source is None else spellings[source]
                made = [rewritten(stem, rules) for stem in stems] if rules else stems
            spellings.append(made if all(made) else list(filter(None, made)))
        return spellings

    def lemmas(self, lemma: str, irregular: Irregular) -> list[str]:
        """A lemma and its other spellings, without a stray space that would part off an ending."""
        if not irregular or not self._has_variants:
            return [lemma.strip()]
        return [lemma.strip(), *(other.strip() for name, other in irregular if name == VARIANT)]

    def source_of(self, position: int) -> int | None:
        """The position of the form that another is made from. None stands for the lemma."""
        return self._sources[position]


def read_paradigms(
    items: Iterable[ast.Item], problems: list[Diagnostic], imported: Mapping[str, Inflector]
) -> dict[str, Inflector]:
    """The paradigms among some items and the `imported` ones. Mistakes go to `problems`."""
    own: dict[str, ast.Paradigm] = {}
    for item in (item for item in items if isinstance(item, ast.Paradigm)):
        if item.name in own:
            what = f"the paradigm `{item.name}`"
            problems.append(defined_twice(what, item.span, own[item.name].span))
        else:
            own[item.name] = item
    read: dict[str, Inflector] = {}

    def inflector(written: ast.Paradigm, below: tuple[str, ...]) -> Inflector:
        if written.name not in read:
            parents = (parent_of(each, (*below, written.name)) for each in written.parents)
            read[written.name] = Inflector(_sound(written, list(parents), problems))
        return read[written.name]

    def parent_of(parent: ast.TypeName, below: tuple[str, ...]) -> Inflector | None:
        name = parent.name
        if name in own and name not in below:
            return inflector(own[name], below)
        if name in own and name not in imported:
            problems.append(bad_list(f"`{name}` would be a subcase of itself", parent.span, None))
        elif name not in imported:
            hint = did_you_mean(name, [*own, *imported])
            problems.append(bad_list(f"there is no paradigm `{name}`", parent.span, hint))
        return imported.get(name)

    return {**imported, **{name: inflector(written, ()) for name, written in own.items()}}


def _sound(
    written: ast.Paradigm, parents: Sequence[Inflector | None], problems: list[Diagnostic]
) -> ast.Paradigm:
    """A paradigm without its faulty lines, and with its parents' lines that it does not replace."""
    damaged = written.damaged or any(parent is None or parent.damaged for parent in parents)
    forms = {form.name: form for parent in filter(None, parents) for form in parent.forms}
    features = {_key(line): line for parent in filter(None, parents) for line in parent.features}
    seen: dict[object, Span] = {}
    for line in _one_value_each(written):
        key = line.name if isinstance(line, ast.Inflection) else _key(line)
        if key in seen:
            what = f"the form `{key}`" if isinstance(line, ast.Inflection) else "this feature"
            problems.append(defined_twice(what, line.span, seen[key]))
            continue
        seen[key] = line.span
        mistakes = [mistake_in(rule) for rule in line.rewrites]
        problems += (each for each in mistakes if each and each not in problems)
        rules = tuple(rule for rule, bad in zip(line.rewrites, mistakes, strict=True) if not bad)
        if isinstance(line, ast.Inflection):
            if line.source and line.source not in forms and not damaged:
                message = f"no form `{line.source}` stands above"
                problems.append(bad_list(message, line.span, did_you_mean(line.source, forms)))
            forms[line.name] = evolve(line, rewrites=rules)
        elif isinstance(line.source, str) and line.source not in SOURCES:
            message = f"a feature follows from `orth` or `lemma`, and not from `{line.source}`"
            hint = f'a value stands in quotes: `"{line.source}"`'
            problems.append(bad_list(message, line.span, hint))
        elif isinstance(line.source, str) and not (line.rewrites or written.damaged):
            hint = 'write rules under it, such as `"[aeiou]" becomes "vowel"`'
            problems.append(bad_list(f"no rule gives `{line.chain}` a value", line.span, hint))
        else:
            features[_key(line)] = evolve(line, rewrites=rules)
    lines = tuple(forms.values()), tuple(features.values())
    return ast.Paradigm(written.name, *lines, damaged=damaged, span=written.span)


def _one_value_each(written: ast.Paradigm) -> Iterator[ast.Inflection | ast.FormFeature]:
    """A paradigm's lines, where `next <-- "a" | "b"` is two with the same rules."""
    yield from written.inflections
    for line in written.features:
        yield evolve(line, others=())
        yield from (evolve(line, source=value, others=()) for value in line.others)


def _key(line: ast.FormFeature) -> tuple[tuple[str, ...], str | None]:
    """A subcase's line replaces the one with the same chain and value, or the same chain alone."""
    return line.chain.names, None if isinstance(line.source, str) else line.source.value


def defined_twice(what: str, span: Span, first: Span, hint: str | None = None) -> Diagnostic:
    """The error at the second of two definitions of one name."""
    labels = (Label(first, "first defined here"),)
    message = f"{what} is defined twice"
    return Diagnostic("duplicate-definition", message, span, labels=labels, hint=hint)
