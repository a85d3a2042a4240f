"""Where each node of a semspec is written out in full, as a tree has to choose."""

from collections import Counter
from functools import cached_property
from typing import Protocol


class Structure(Protocol):
    """A semspec or a template."""

    @property
    def tops(self) -> list[int]:
        """The nodes that are written at the margin."""

    @property
    def roles(self) -> dict[int, dict[str, int]]:
        """For each node, the node that fills each of its roles."""


class Layout:
    """A node's home is the role by which it is first reached, breadth first from each top."""

    def __init__(self, semspec: Structure) -> None:
        self._semspec = semspec
        self.homes: dict[int, tuple[int, str] | None] = dict.fromkeys(semspec.tops)
        self.members: dict[int, list[int]] = {}
        """For each top, the nodes that are at home under it."""
        for top in semspec.tops:
            self.members[top] = queue = [top]
            for node in queue:
                for role, filler in semspec.roles[node].items():
                    if filler not in self.homes:
                        self.homes[filler] = node, role
                        queue.append(filler)

    @cached_property
    def shared(self) -> list[int]:
        """The nodes that are mentioned more than once, and so need a number."""
        mentions = Counter(n for roles in self._semspec.roles.values() for n in roles.values())
        mentions.update(self._semspec.tops)
        return [node for nodes in self.members.values() for node in nodes if mentions[node] > 1]
