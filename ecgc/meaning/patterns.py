"""Patterns: PENMAN graphs whose variables pick out parts of a meaning."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ecgc.meaning import spelling
from ecgc.meaning.graph import INVERSE, Instance, Meaning
from ecgc.meaning.matching import candidates, respelled
from ecgc.meaning.pairing import pairings
from ecgc.meaning.reading import GraphReader, only_graph, parse_tree

WILDCARD = "?"

Match = dict[str, Instance | str]
"""For each variable of a pattern, without its `?`, a node or the text of a constant."""


class Blank(NamedTuple):
    """A role of the pattern's node `holder`, whose filler is to be called `name`."""

    holder: str
    role: str
    name: str


class Pattern(NamedTuple):
    """`(s / Switch :device (d / Lamp) :state ?state)` has two nodes and one blank.

    Its nodes stand for different nodes, of those concepts or their subtypes. A blank stands for
    any filler, even one that something else in the pattern stands for too.
    """

    graph: Meaning
    blanks: tuple[Blank, ...]

    def matches(self, meaning: Meaning) -> Iterator[Match]:
        """Each way in which the pattern fits some part of a meaning."""
        graph = respelled(self.graph, meaning.role_names)
        options = candidates(graph, meaning)
        for holder, role, _ in self.blanks:
            options[holder] = [each for each in options[holder] if role in meaning.instance(each)]
        for pairs in pairings(graph, meaning, options):
            nodes = {node: meaning.instance(other) for node, other in pairs.items()}
            named: Match = {node.removeprefix(WILDCARD): each for node, each in nodes.items()}
            fillers = {name: [each] for name, each in named.items()}
            for holder, role, name in self.blanks:
                here = nodes[holder].fillers(role)
                fillers[name] = [each for each in fillers.get(name, here) if each in here]
            for chosen in product(*fillers.values()):
                yield dict(zip(fillers, chosen, strict=True))


@lru_cache(maxsize=1024)
def read_pattern(text: str) -> Pattern:
    """Raises `InputError` unless the text is one PENMAN graph."""
    source = only_graph(text, "<pattern>")
    reader = GraphReader(source)
    tree = parse_tree(source)
    tops = reader.add(tree) if tree[0] else []
    blanks, others = [], []
    for branch in reader.branches:
        if branch.target.startswith(WILDCARD) and branch.target not in reader.concepts:
            name = branch.target.removeprefix(WILDCARD)
            blanks.append(Blank(branch.variable, _role(branch.role), name))
        else:
            others.append(branch)
    reader.branches = others
    return Pattern(Meaning(reader.items(), tuple(tops)), tuple(blanks))


def _role(spelled: str) -> str:
    """As `Instance.fillers` takes it, which follows an inverse backwards."""
    if spelling.is_inverse(spelled):
        return spelling.role_name(spelled.removesuffix(INVERSE)) + INVERSE
    return spelling.role_name(spelled)
