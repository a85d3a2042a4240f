"""Alternative types that differ by their constraints, such as the cells of a paradigm.

Unification compares only their names. That a role below rules one of them out can come about
anywhere in a graph, so it is looked for here, once some unifications are done.
"""

from ecgc.features.graph import leaf
from ecgc.features.unifier import Unifier


def narrow(unifier: Unifier) -> bool:
    """Drop each alternative whose constraints can no longer hold. False if a node has none left."""
    return not unifier.lattice.alternatives or _narrow(unifier, len(unifier.types))


def can_be_decided(unifier: Unifier) -> bool:
    """Whether each node that `narrow` has left open can take an alternative, all at once."""
    size = len(unifier.types)
    if not unifier.lattice.alternatives or len(_undecided(unifier, size)) < 2:
        return True
    trials = [unifier]
    while trials:
        trial = trials.pop()
        nodes = _undecided(trial, size)
        if not nodes:
            return True
        trials += [twin for twin in _outcomes(trial, nodes[0]).values() if _narrow(twin, size)]
    return False


def _undecided(unifier: Unifier, size: int) -> list[int]:
    """Only the first `size` nodes count, since a recursive type can always bring another."""
    lattice, types = unifier.lattice, unifier.types
    if lattice.alternatives.isdisjoint(types):
        return []
    return [
        node
        for node in range(size)
        if types[node] in lattice.alternatives
        and (unifier.arcs[node] or unifier.values[node] is not None)
        and node not in unifier.forward
        and any(
            part in lattice.templates
            for option in lattice.options(types[node])
            for part in lattice.parts(option)
        )
    ]


def _outcomes(unifier: Unifier, node: int) -> dict[int, Unifier]:
    """For each alternative that a node can take, a copy in which it has."""
    twins = {option: unifier.copy() for option in unifier.lattice.options(unifier.types[node])}
    return {t: twin for t, twin in twins.items() if twin.unify(node, twin.add(leaf(t)))}


def _narrow(unifier: Unifier, size: int) -> bool:
    lattice, nodes = unifier.lattice, _undecided(unifier, size)
    while nodes:
        node = nodes.pop()
        possible = _outcomes(unifier, node)
        if len(possible) < len(lattice.options(unifier.types[node])):
            if not possible:
                return unifier.give_up(node)
            if not unifier.unify(node, unifier.add(leaf(lattice.either(possible)))):
                return False
            nodes = _undecided(unifier, size)
    return True
