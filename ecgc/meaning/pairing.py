"""The search behind all matching: pairing each node of one graph with its own node of another.

networkx's matchers try like nodes in every order before they fail. Here each node keeps the set of
partners that it may still have, and counting rules out what cannot work before anything is tried
(as in Solnon's LAD algorithm). That decides trees without a guess. Nodes are numbered, and sets of
them are bit sets.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ecgc.features import bits
from ecgc.meaning.graph import Meaning

Options = list[int]
"""For each node of the part, the nodes of the whole that it may be paired with."""

Links = list[dict[tuple[str, bool], int]]
"""For each node, its neighbours, by the role and by whether that leads forwards."""


def pairings(
    part: Meaning, whole: Meaning, options: Mapping[str, Collection[str]]
) -> Iterator[dict[str, str]]:
    """Each one-to-one choice among `options` under which `whole` has all the edges of `part`."""
    if not all(options.values()):
        return
    others = list(whole.items)
    masks = {variable: 1 << number for number, variable in enumerate(others)}
    start = [sum(masks[other] for other in options[node]) for node in part.items]
    for choice in _Search(_links(part), _links(whole)).solutions(start):
        yield {node: others[number] for node, number in zip(part.items, choice, strict=True)}


def _links(meaning: Meaning) -> Links:
    numbers = {variable: number for number, variable in enumerate(meaning.items)}
    links: Links = [defaultdict(int) for _ in numbers]
    for edge in meaning.edges:
        holder, filler = numbers[edge.holder], numbers[edge.filler]
        links[holder][edge.role, True] |= 1 << filler
        links[filler][edge.role, False] |= 1 << holder
    return links


class _Search:
    def __init__(self, part: Links, whole: Links) -> None:
        self._part, self._whole = part, whole

    def solutions(self, start: Options) -> Iterator[tuple[int, ...]]:
        """Settle one node at a time: either it has a certain partner, or it has another."""
        pending = [(start, set(range(len(start))))]
        given: set[tuple[int, ...]] = set()
        stuck = ever_stuck = False
        while pending:
            options, changed = pending.pop()
            possible = self._narrow(options, changed) and (not stuck or self._probe(options))
            choice = _distinct_choice(options) if possible else None
            stuck = choice is None
            if choice is None:
                if not ever_stuck and pending:
                    # Probing from the start spares a retreat through every guess so far.
                    pending = [(start, set())]
                ever_stuck = True
                continue
            wrong = self._misplaced(choice)
            if not wrong and choice not in given:
                given.add(choice)
                yield choice
            unsettled = [node for node in wrong or range(len(options)) if _several(options[node])]
            if unsettled:
                node = min(unsettled, key=lambda each: options[each].bit_count())
                partner = 1 << choice[node]
                pending.append((_with(options, node, options[node] & ~partner), {node}))
                pending.append((_with(options, node, partner), {node}))

    def _misplaced(self, choice: tuple[int, ...]) -> list[int]:
        """The nodes that have an edge which their chosen partners lack."""
        return [
            node
            for node, links in enumerate(self._part)
            if any(
                not self._whole[choice[node]].get(link, 0) >> choice[neighbour] & 1
                for link, neighbours in links.items()
                for neighbour in bits(neighbours)
            )
        ]

    def _narrow(self, options: Options, changed: set[int]) -> bool:
        """Strike out all that the changed nodes rule out. False if a node is left with nothing."""
        while changed:
            self._follow_edges(options, changed)
            if not all(options):
                return False
            changed = _exclude_taken(options) or self._count_neighbours(options)
        return True

    def _follow_edges(self, options: Options, changed: set[int]) -> None:
        """A node's neighbours can only be paired with its partner's neighbours."""
        # The nodes with the fewest options rule out the most, so they go first.
        stack = sorted(changed, key=lambda node: -options[node].bit_count())
        while stack:
            node = stack.pop()
            if node not in changed:
                continue
            changed.remove(node)
            for link, neighbours in self._part[node].items():
                reachable = 0
                for partner in bits(options[node]):
                    reachable |= self._whole[partner].get(link, 0)
                for neighbour in bits(neighbours):
                    if options[neighbour] & ~reachable:
                        options[neighbour] &= reachable
                        if not options[neighbour]:
                            return
                        changed.add(neighbour)
                        stack.append(neighbour)

    def _count_neighbours(self, options: Options) -> set[int]:
        """Where a role repeats, a partner needs a different neighbour for each of the node's."""
        changed = set()
        for node, links in enumerate(self._part):
            for link, neighbours in links.items():
                if not _several(neighbours):
                    continue
                for partner in bits(options[node]):
                    near = self._whole[partner].get(link, 0)
                    if not _distinct_choice([options[each] & near for each in bits(neighbours)]):
                        options[node] &= ~(1 << partner)
                        changed.add(node)
        return changed

    def _probe(self, options: Options) -> bool:
        """Strike out each partner that fails as soon as it is tried. This tells cycles apart."""
        for node in range(len(options)):
            for partner in bits(options[node] if _several(options[node]) else 0):
                if not self._narrow(_with(options, node, options[node] & 1 << partner), {node}):
                    options[node] &= ~(1 << partner)
            if not self._narrow(options, {node}):
                return False
        return True


def _several(members: int) -> bool:
    return members.bit_count() > 1


def _with(options: Options, node: int, partners: int) -> Options:
    return [*options[:node], partners, *options[node + 1 :]]


def _exclude_taken(options: Options) -> set[int]:
    """One node's only partner is no other's. Returns the nodes that lost some."""
    owners = {partners: node for node, partners in enumerate(options) if not _several(partners)}
    taken = sum(owners)
    changed = set()
    for node, partners in enumerate(options):
        if partners & taken and owners.get(partners) != node:
            options[node] &= ~taken
            changed.add(node)
    return changed


def _distinct_choice(options: Options) -> tuple[int, ...] | None:
    """A different partner for each node, if there are enough: a bipartite matching."""
    owners: dict[int, int] = {}
    choice = [0] * len(options)
    taken = 0
    for node in range(len(options)):
        # Look for a free partner, also of a node that could give its own up to this one.
        asked_by: dict[int, int] = {}
        queue, seen = [node], 0
        for asker in queue:
            free = options[asker] & ~taken
            if free:
                break
            for partner in bits(options[asker] & ~seen):
                asked_by[owners[partner]] = asker
                queue.append(owners[partner])
            seen |= options[asker]
        else:
            return None
        partner = (free & -free).bit_length() - 1
        taken |= 1 << partner
        while asker != node:
            owners[partner] = asker
            choice[asker], partner = partner, choice[asker]
            asker = asked_by[asker]
        owners[partner], choice[node] = node, partner
    return tuple(choice)
