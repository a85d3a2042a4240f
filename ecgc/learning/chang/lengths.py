"""Description length (thesis chapter 7), in bits. The comments give its formulas' numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log2
from typing import NamedTuple

from ecgc.analysis import Analysis
from ecgc.analysis.context import Scores
from ecgc.compiler import Construction
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.inventory.mentions import Mention, mentions
from ecgc.learning.inventory.writer import Written

LEAST_RECALL = 2.0**-10
"""Stands in for a recall of nothing, whose length would be infinite."""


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


class Usage(NamedTuple):
    """What the weights of a grammar's constructions are relative to."""

    total: float
    usable: int
    """The bit set of the constructions that can fill a constituent."""
    uniform: bool


def analysis_length(analysis: Analysis, usage: Usage) -> float:
    """7.2.12."""
    grammar, types = analysis.grammar, analysis.graph.types
    counts = (grammar.constructions[types[root.node]].count for root in analysis.roots)
    length = sum(log2(usage.total / max(count, 1)) for count in counts)
    for construct in analysis.constructs:
        parent = grammar.constructions[types[construct.node]]
        for child in construct.children:
            role = child.role or ""
            options = (grammar.lattice.below[parent.members[role].type] & usage.usable).bit_count()
            seen = parent.filler_counts.get(role, {}).get(types[child.node])
            if usage.uniform:
                length += log2(options)
            elif seen:
                length += log2(max(parent.count, seen) / seen)
            else:  # first that the filler is a new one, and then which
                length += log2((parent.count + 1) * options)
    return length


def token_length(analysis: float, form_recall: float, meaning_recall: float) -> float:
    """7.2.13."""
    return analysis - sum(log2(max(r, LEAST_RECALL)) for r in (form_recall, meaning_recall))


def length_of(analysis: Analysis, scores: Scores, usage: Usage) -> float:
    """The length of a token that has this analysis with these scores."""
    return token_length(analysis_length(analysis, usage), scores.form, scores.recall or 0)
