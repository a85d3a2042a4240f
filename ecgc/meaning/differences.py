"""Where two meanings that do not match part, told by paths of roles."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ecgc.meaning.graph import INVERSE, Meaning, Role
from ecgc.meaning.matching import respelled

STARTS_TRIED = 20
"""So many nodes are tried as the partner of the expected meaning's first."""


class Difference(NamedTuple):
    """One place where two meanings part. `None` stands for nothing there."""

    path: str
    """Roles joined by dots, after the concept that they start from: `Run.path.goal`."""
    expected: str | None
    found: str | None


def differences(expected: Meaning, found: Meaning, *, exact: bool = True) -> list[Difference]:
    """Why `found` is not the same as `expected`, or without `exact`, does not contain it."""
    expected = respelled(expected, found.role_names)
    first = next(iter([*expected.tops, *expected.items]), None)
    plain = _Alignment(expected, found, exact)
    if first is None or not found.tops:
        return plain.differences()
    found_top, tops_count = found.tops[0], exact and len(expected.tops) == 1
    fitting = [other for other in found.items if plain.fits(first, other)]
    if not fitting and not tops_count:
        return plain.differences()
    attempts = []
    for other in dict.fromkeys([found_top, *fitting[:STARTS_TRIED]]):
        alignment = _Alignment(expected, found, exact)
        alignment.spread(first, other)
        listed = alignment.differences()
        if tops_count and other != found_top:
            concepts = expected.items[first].concept, found.items[found_top].concept
            listed.insert(0, Difference("the top", *concepts))
        attempts.append(listed)
    return min(attempts, key=len)


class _Alignment:
    """Pairs nodes greedily: down the roles first, then up them, then wherever they are."""

    def __init__(self, expected: Meaning, found: Meaning, exact: bool) -> None:
        self._expected, self._found, self._exact = expected, found, exact
        self._pairs: dict[str, str] = {}
        """For each expected node so far, the found one."""
        self._paths: dict[str, str] = {}
        """For each found node so far, how it was reached."""
        self._listed: list[Difference] = []

    def fits(self, node: str, other: str) -> bool:
        """Whether a found node has the concept of an expected one."""
        concept = self._expected.items[node].concept
        if self._exact:
            return concept == self._found.items[other].concept
        return self._found.is_a(other, concept)

    def differences(self) -> list[Difference]:
        """Pair what is still unpaired, and list all that differs."""
        for node in reversed(self._expected.sources(self._pairs)):
            if self._pairs.keys().isdisjoint([node, *self._expected.below(node)]):
                fitting = (other for other in self._found.items if self.fits(node, other))
                other = self._likest(node, fitting)
                if other is not None:
                    self.spread(node, other)
        expected_paths = {node: self._paths[other] for node, other in self._pairs.items()}
        for path, concept in _left_over(self._expected, expected_paths):
            self._listed.append(Difference(path, concept, None))
        if self._exact:
            for path, concept in _left_over(self._found, self._paths):
                self._listed.append(Difference(path, None, concept))
        return self._listed

    def spread(self, start: str, found_start: str) -> None:
        """Pair two nodes, and all that roles connect with them in either direction."""
        ascents = deque(self._descend(start, found_start, self._expected.items[start].concept))
        while ascents:
            node = ascents.popleft()
            other = self._pairs[node]
            for holder, role, _ in self._expected.incoming[node]:
                twins = (edge.holder for edge in self._found.incoming[other] if edge.role == role)
                twin = None if holder in self._pairs else self._likest(holder, twins)
                if twin is not None:
                    ascents += self._descend(holder, twin, f"{self._paths[other]}.{role}{INVERSE}")

    def _likest(self, node: str, others: Iterable[str]) -> str | None:
        free = (other for other in others if other not in self._paths)
        return max(free, key=lambda other: self._likeness(node, other), default=None)

    def _likeness(self, node: str, other: str) -> tuple[bool, int, int]:
        ours, theirs = _outline(self._expected, node), _outline(self._found, other)
        return self.fits(node, other), len(ours & theirs), -len(theirs - ours)

    def _descend(self, start: str, found_start: str, path: str) -> list[str]:
        """Pair two nodes and those below them, breadth first for the sake of short paths."""
        self._pair(start, found_start, path)
        paired = [start]
        for node in paired:
            other = self._pairs[node]
            for role, twin in self._twins(node, other):
                path = f"{self._paths[other]}.{role.name}"
                if twin and self._are_free(role, twin):
                    self._pair(role.filler, twin.filler, path)
                    paired.append(role.filler)
                elif twin != self._translated(role):
                    self._listed.append(Difference(path, *self._contrast(role, twin)))
            for extra in self._extra_roles(node, other) if self._exact else ():
                path = f"{self._paths[other]}.{extra.name}"
                self._listed.append(Difference(path, None, self._found_filler(extra)))
        return paired

    def _twins(self, node: str, other: str) -> list[tuple[Role, Role | None]]:
        """Each expected role with the found one. Where a role repeats, the likest go together."""
        roles = dict.fromkeys(self._expected.items[node].roles)
        found = self._found.items[other].roles
        pairs = [(role, twin) for role in roles for twin in found if role.name == twin.name]
        twins: dict[Role, Role] = {}
        taken: set[Role] = set()
        for role, twin in sorted(pairs, key=lambda pair: self._agreement(*pair), reverse=True):
            if role not in twins and twin not in taken:
                twins[role] = twin
                taken.add(twin)
        return [(role, twins.get(role)) for role in roles]

    def _agreement(self, role: Role, twin: Role) -> tuple[int, ...]:
        if twin == self._translated(role):
            return (2,)
        if self._are_free(role, twin):
            return 1, *self._likeness(role.filler, twin.filler)
        return (0,)

    def _extra_roles(self, node: str, other: str) -> list[Role]:
        """The found roles that are the twin of no expected one."""
        twins = {twin for _, twin in self._twins(node, other)}
        return [role for role in dict.fromkeys(self._found.items[other].roles) if role not in twins]

    def _are_free(self, role: Role, twin: Role) -> bool:
        taken = role.filler in self._pairs or twin.filler in self._paths
        return not (role.constant or twin.constant or taken)

    def _translated(self, role: Role) -> Role:
        return role if role.constant else Role(role.name, self._pairs.get(role.filler, ""))

    def _pair(self, node: str, other: str, path: str) -> None:
        self._pairs[node], self._paths[other] = other, path
        if not self.fits(node, other):
            concepts = self._expected.items[node].concept, self._found.items[other].concept
            self._listed.append(Difference(path if "." in path else "the top", *concepts))

    def _contrast(self, role: Role, twin: Role | None) -> tuple[str, str | None]:
        apart = "a separate " if twin and not (role.constant or twin.constant) else ""
        expected = self._described(role, self._expected, self._pairs.get(role.filler), apart)
        return expected, self._found_filler(twin, apart) if twin else None

    def _found_filler(self, twin: Role, apart: str = "") -> str:
        return self._described(twin, self._found, twin.filler, apart)

    def _described(self, role: Role, meaning: Meaning, found_node: str | None, apart: str) -> str:
        if role.constant:
            return json.dumps(role.filler, ensure_ascii=False)
        if found_node is not None and found_node in self._paths:
            return f"the same node as {self._paths[found_node]}"
        return apart + meaning.items[role.filler].concept


def _left_over(meaning: Meaning, paths: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The path and concept of each part that no paired node reaches."""
    for node in reversed(meaning.sources(paths)):
        concept, roles = meaning.items[node]
        links = (role for role in roles if not role.constant and role.filler in paths)
        hung = (f"{paths[role.filler]}.{role.name}{INVERSE}" for role in links)
        yield next(hung, "anywhere"), concept


def _outline(meaning: Meaning, node: str) -> set[tuple[str, str]]:
    """A node's roles, each with its constant or its filler's concept."""
    items = meaning.items
    return {
        (role.name, role.filler if role.constant else items[role.filler].concept)
        for role in items[node].roles
    }
