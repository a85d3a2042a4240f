"""Sentences that leave a value open between alternatives, as "sheep" does its number."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

from attrs import evolve

from ecgc.analysis import Analysis, Semspec
from ecgc.analysis.meanings import has_meaning, meaning_of
from ecgc.generation.latitude import Adjustment
from ecgc.meaning import Item, Meaning, Role

MOST_READINGS = 256
"""So many ways to decide the open values of one sentence are compared with the meaning."""


def allows_meaning(analysis: Analysis, meaning: Meaning) -> bool:
    """Whether it has the meaning once each open value takes one of its alternatives, or none."""
    lattice, graph = analysis.grammar.lattice, analysis.graph
    given = {role.filler for item in meaning.items.values() for role in item.roles if role.constant}
    choices = {node: lattice.choice(graph.types[node]) for node in Semspec(analysis).roles}
    readings = {n: [*sorted(c.values & given), None] for n, c in choices.items() if c.values}
    for reading in islice(product(*readings.values()), MOST_READINGS):
        types, values = list(graph.types), list(graph.values)
        for node, value in zip(readings, reading, strict=True):
            types[node], values[node] = lattice.type_of(choices[node].of_types_only()), value
        if has_meaning(evolve(analysis, graph=evolve(graph, types=types, values=values)), meaning):
            return True
    return False


def left_open(analysis: Analysis, meaning: Meaning) -> Iterator[Adjustment]:
    """The values of a meaning that an analysis does not decide."""
    said = Counter((item.concept, role) for _, item, role in _values(meaning_of(analysis)))
    for variable, item, role in _values(meaning):
        said[item.concept, role] -= 1
        if said[item.concept, role] < 0:
            yield Adjustment("left out", variable, item.concept, role.name, role.filler)


def _values(meaning: Meaning) -> Iterator[tuple[str, Item, Role]]:
    for variable, item in meaning.items.items():
        yield from ((variable, item, role) for role in item.roles if role.constant)
