"""Nodes that are nothing but a name, such as `(c / city :name "paris")`.

Apart, the node and its constant would compete for one word, and the node would end up with
whatever stands beside it. So they are aligned as one, and *Paris* means both. Several constants
are one name if the rarest tells the others, as in `(t / tag :key "shop" :value "bakery")`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ecgc.learning.induction.pairs import Pair, entity_name

FEWEST_NAMES = 3
NAMED = 0.9
"""This share of a concept's nodes must have constants and nothing else."""
OWN = 0.7
"""This share of its names must be mostly its own. An hour and a minute share theirs."""

Name = tuple[str, ...]
"""The kinds of a node's constants."""


def name_entities(pairs: Sequence[Pair]) -> None:
    """Give each such node, and its constants, the `name`. A text that is copied is no name."""
    nodes: Counter[str] = Counter()
    names: dict[str, Counter[Name]] = defaultdict(Counter)
    for pair in pairs:
        nodes.update(atom.label for atom in pair.atoms if not atom.constant)
        # A node with a copied text does not count against the others. One with a number does.
        texts = (pair.atoms[n] for n in pair.copied if not pair.atoms[n].label.isdigit())
        nodes.subtract(pair.atoms[n].label for n in {text.parent for text in texts})
        for node, constants in _only_constants(pair):
            names[pair.atoms[node].label][tuple(pair.atoms[n].kind for n in constants)] += 1
    heard = Counter(atom.kind for pair in pairs for atom in pair.atoms if atom.constant)
    concepts = {
        concept
        for concept, own in names.items()
        if own.total() >= NAMED * nodes[concept] and _are_own(own, heard)
    }
    for pair in pairs if concepts else ():
        atoms = list(pair.atoms)
        for node, constants in _only_constants(pair):
            if atoms[node].label in concepts:
                name = entity_name(atoms[number].label for number in constants)
                for number in (node, *constants):
                    atoms[number] = atoms[number]._replace(name=name)
        pair.atoms = tuple(atoms)


def naming_roles(pairs: Sequence[Pair]) -> set[tuple[str, str]]:
    """The concepts that nearly always have a constant in some role, each with that role."""
    nodes = Counter(atom.label for pair in pairs for atom in pair.atoms if not atom.constant)
    held = Counter(
        (pair.atoms[atom.parent].label, atom.role)
        for pair in pairs
        for atom in pair.atoms
        if atom.constant
    )
    return {(concept, role) for (concept, role), n in held.items() if n >= NAMED * nodes[concept]}


def _are_own(names: Counter[Name], heard: Counter[str]) -> bool:
    """Several constants that were heard once may well be said by a word each."""
    rarest = {name: min(heard[kind] for kind in name) for name in names}
    own = [2 * names[name] > least for name, least in rarest.items() if len(name) == 1 or least > 1]
    return len(own) >= FEWEST_NAMES and sum(own) >= OWN * len(own)


def _only_constants(pair: Pair) -> Iterator[tuple[int, list[int]]]:
    """The nodes that have nothing but constants below them, each with those."""
    below = defaultdict(list)
    for number, atom in enumerate(pair.atoms):
        below[atom.parent].append(number)
    for node, numbers in below.items():
        if all(pair.atoms[number].constant and number not in pair.copied for number in numbers):
            yield node, numbers
