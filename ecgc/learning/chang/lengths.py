"""Description length (thesis chapter 7), in bits. The comments give its formulas' numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import comb, log2
from typing import NamedTuple

from ecgc.analysis import Analysis
from ecgc.analysis.context import ContextGraph, Resolution, Scoring
from ecgc.analysis.context.parts import Size
from ecgc.compiler import Construction
from ecgc.features import bits
from ecgc.learning.chang.counting import mass
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.inventory.mentions import Mention, mentions
from ecgc.learning.inventory.writer import Written
from ecgc.text import words_of

LEAST_RECALL = 2.0**-10
"""Stands in for a recall of nothing, whose length would be infinite."""
NOTHING = Size(0, 0)


class Change(NamedTuple):
    """What an operation adds to the weighted lengths."""

    grammar: float
    data: float

    @property
    def total(self) -> float:
        """Of the grammar and the data together."""
        return self.grammar + self.data


class Costs:
    """The same for each reference of a kind."""

    def __init__(self, parameters: Parameters) -> None:
        self._by_kind = {
            "construction": parameters.construction_cost,
            "schema": parameters.schema_cost,
            "constraint": parameters.constraint_cost,
            "slot": parameters.slot_cost,
        }

    def cost(self, mention: Mention) -> float:
        """Of one reference, in bits."""
        return self._by_kind[mention.kind]

    def length(self, definitions: Iterable[Written]) -> float:
        """Of some definitions, in bits."""
        return sum(map(self.cost, mentions(definitions)))

    def dilution(self, added: float) -> float:
        """How much longer the rest of the grammar gets when counts are added."""
        return 0.0


class ReferenceCosts(Costs):
    """Section 7.4: what is frequent is cheap to refer to.

    A construction's frequency is its count. That of a schema or of a type of constraint is how
    often the grammar mentions it.
    """

    def __init__(
        self,
        parameters: Parameters,
        grammar: Iterable[Written],
        counts: Mapping[str, float],
    ) -> None:
        super().__init__(parameters)
        self._counts, self._total = counts, sum(max(count, 1) for count in counts.values())
        self._mentions = Counter(mentions(grammar))
        self._kinds = Counter(kind for kind, _ in self._mentions.elements())

    def cost(self, mention: Mention) -> float:
        kind, name = mention
        if kind == "construction":  # 7.4.1
            return log2(self._total / max(self._counts.get(name, 1), 1))
        if kind == "slot":
            return super().cost(mention)
        return log2(max(self._kinds[kind], 1) / max(self._mentions[mention], 1))

    def dilution(self, added: float) -> float:
        """7.4.3 to 7.4.7. No other count changes, so each reference gains the same."""
        return self._kinds["construction"] * log2((self._total + added) / self._total)


def costs_of(
    parameters: Parameters, written: Iterable[Written], compiled: Iterable[Construction]
) -> Costs:
    """The grammar is looked at only if costs depend on it."""
    if not parameters.reference_costs:
        return Costs(parameters)
    return ReferenceCosts(parameters, written, {c.name: c.count for c in compiled if c.usable})


class Usage:
    """What the weights of a grammar's constructions are relative to, while its counts stand."""

    def __init__(self, constructions: Mapping[int, Construction], total: float) -> None:
        self.total, self._constructions = total, constructions
        self._choices: dict[int, Choice] = {}

    def choice(self, types: int) -> "Choice":
        """Among the constructions in a bit set, those that can fill a constituent."""
        if types not in self._choices:
            usable = [c for c in map(self._constructions.get, bits(types)) if c and c.usable]
            self._choices[types] = Choice(len(usable), mass(usable))
        return self._choices[types]


class Choice(NamedTuple):
    """How many constructions there are to choose from, and their counts together."""

    options: int
    mass: float


def analysis_length(analysis: Analysis, usage: Usage, uniform: bool) -> float:
    """7.2.12. If constituents are `uniform`, all their fillers are equally likely."""
    grammar, types = analysis.grammar, analysis.graph.types
    counts = (grammar.constructions[types[root.node]].count for root in analysis.roots)
    length = sum(log2(usage.total / max(count, 1)) for count in counts)
    for construct in analysis.constructs:
        parent = grammar.constructions[types[construct.node]]
        for child in construct.children:
            role, filler = child.role or "", grammar.constructions[types[child.node]]
            choice = usage.choice(grammar.lattice.below[parent.members[role].type])
            seen = parent.filler_counts.get(role, {}).get(filler.type)
            if uniform or choice.options == 1:
                length += log2(choice.options)
            elif seen:
                length += log2(max(parent.count, seen) / seen)
            else:
                length += _new_filler_length(parent, role, max(filler.count, 1) / choice.mass)
    return length


def _new_filler_length(parent: Construction, role: str, share: float) -> float:
    """First that it is new, which is likelier the more kinds there have been; and then which."""
    fillers = parent.filler_counts.get(role, {})
    kinds = max(len(fillers), 1)
    return log2((sum(fillers.values()) + kinds) / kinds / share)


class Coverage(NamedTuple):
    """How much of a token an analysis accounts for, in the parts that the scores count."""

    utterance: Size
    context: Size
    letters: int
    """Those of the words that it skips."""
    form: Size = NOTHING
    """What it covers of the utterance."""
    meaning: Size = NOTHING
    """What its semspec shares with the context."""
    semspec: Size = NOTHING

    @classmethod
    def of(cls, resolution: Resolution) -> "Coverage":
        """That of a resolved analysis."""
        analysis, context = resolution.resolver.analysis, resolution.resolver.context
        form, utterance = _form_sizes(analysis)
        letters = sum(len(analysis.words[number]) for number in analysis.skipped)
        return cls(utterance, context.parts.size, letters, form, *resolution.sizes())

    @classmethod
    def none(cls, utterance: str, context: ContextGraph) -> "Coverage":
        """That of a token which has no analysis."""
        words = words_of(utterance)
        size = Size(len(words), comb(len(words), 2))
        return cls(size, context.parts.size, sum(map(len, words)))


def _form_sizes(analysis: Analysis) -> tuple[Size, Size]:
    """As in the form score, but the pieces of a word count as one, so that a cut costs no more."""
    constructions, types = analysis.grammar.constructions, analysis.graph.types
    covered: list[int] = []
    for depth, construct in analysis.walk():
        if depth == 0:
            covered.append(0)
        if construct.children:
            joints = sum(map(bool, constructions[types[construct.node]].order.joined))
            covered[-1] -= min(joints, len(construct.children) - 1)
        else:
            covered[-1] += construct.end - construct.start
    words = sum(covered) + len(analysis.skipped)
    return Size(sum(covered), sum(comb(n, 2) for n in covered)), Size(words, comb(words, 2))


def token_length(
    analysis: Analysis | None, coverage: Coverage, usage: Usage, parameters: Parameters
) -> float:
    """Section 7.2.3: the analysis, and then what has to be put right about it."""
    uniform = parameters.uniform_constituents
    length = analysis_length(analysis, usage, uniform) if analysis else 0.0
    if parameters.leftovers == "recall":
        weigh = Scoring(unit_weight=parameters.unit_weight).weigh
        pairs = (coverage.form, coverage.utterance), (coverage.meaning, coverage.context)
        return length + sum(recall_length(weigh(part), weigh(whole)) for part, whole in pairs)
    return length + leftover_length(coverage, usage, parameters)


def recall_length(part: float, whole: float) -> float:
    """An error term of 7.2.13."""
    return -log2(min(max(part / whole, LEAST_RECALL), 1)) if whole else 0.0


def leftover_length(coverage: Coverage, usage: Usage, parameters: Parameters) -> float:
    """The thesis's other option: each unmatched part is spelled out, at the prices of 7.2.2.

    A word is a root that has been heard once, as in the thesis's traces, and has its letters.
    An order is a constraint on two slots, and a binding one on three.
    """
    forms = _beyond(coverage.utterance, coverage.form)
    unsaid = _beyond(coverage.context, coverage.meaning)
    untrue = _beyond(coverage.semspec, coverage.meaning)
    order = parameters.constraint_cost + 2 * parameters.slot_cost
    binding = parameters.constraint_cost + 3 * parameters.slot_cost
    return (
        forms.units * log2(usage.total)
        + coverage.letters * parameters.letter_cost
        + forms.relations * order
        + (unsaid.units + untrue.units) * parameters.schema_cost
        + (unsaid.relations + untrue.relations) * binding
    )


def _beyond(whole: Size, part: Size) -> Size:
    """A semspec may bind one context item in more ways than the context itself does."""
    return Size(max(whole.units - part.units, 0), max(whole.relations - part.relations, 0))
