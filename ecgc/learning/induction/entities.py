"""Nodes that are nothing but a name, such as `(c / city :name "paris")`.

Apart, the node and its constant would compete for one word, and the node would end up with
whatever stands beside it. So they are aligned as one, and *Paris* means both.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ecgc.learning.induction.pairs import Pair

FEWEST_NAMES = 3
NAMED = 0.9
"""This share of a concept's nodes must have a constant and nothing else."""
OWN = 0.7
"""This share of its names must be mostly its own. An hour and a minute share theirs."""


def name_entities(pairs: Sequence[Pair]) -> None:
    """Give each such node, and its constant, the `name`. A text that is copied is no name."""
    nodes = Counter(atom.label for pair in pairs for atom in pair.atoms if not atom.constant)
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        for node, constant in _only_constants(pair):
            names[pair.atoms[node].label][pair.atoms[constant].kind] += 1
    heard = Counter(atom.kind for pair in pairs for atom in pair.atoms if atom.constant)
    concepts = {
        concept
        for concept, own in names.items()
        if len(own) >= FEWEST_NAMES
        and own.total() >= NAMED * nodes[concept]
        and sum(2 * count > heard[name] for name, count in own.items()) >= OWN * len(own)
    }
    for pair in pairs if concepts else ():
        atoms = list(pair.atoms)
        for node, constant in _only_constants(pair):
            if atoms[node].label in concepts:
                for number in (node, constant):
                    atoms[number] = atoms[number]._replace(name=atoms[constant].label)
        pair.atoms = tuple(atoms)


def _only_constants(pair: Pair) -> Iterator[tuple[int, int]]:
    """The nodes that have a single constant below them, each with that."""
    below = Counter(atom.parent for atom in pair.atoms)
    for number, atom in enumerate(pair.atoms):
        if atom.constant and below[atom.parent] == 1 and number not in pair.copied:
            yield atom.parent, number
