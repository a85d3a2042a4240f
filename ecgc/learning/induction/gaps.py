"""Reading a phrase as a known one with a constituent elsewhere.

A relative clause or a question then needs one construction, and not one for each kind of clause
and each role in it.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product, takewhile

from ecgc.learning.induction.examples import Example
from ecgc.learning.induction.shapes import (
    Shape,
    ShapePart,
    Unreachable,
    content,
    shape,
    shape_parts,
)
from ecgc.learning.induction.trees import Branch, Gap, Leaf, Tree, within

KNOWN = 3
"""How often a shape must have been seen whole, to be the host of a gap."""


class GapFinder:
    """Finds gaps by the shapes that have been seen whole."""

    def __init__(self, attested: Counter[Shape]) -> None:
        self._attested = attested
        known = (each for each, count in attested.items() if count >= KNOWN)
        self._outlines = {(each.parts, min(each.top, len(each.parts))) for each in known}
        """The parts of each shape that can host a gap, with the position of its head."""

    def rewrite(self, top: Tree, example: Example) -> None:
        """Put gaps into a sentence's tree, and mark their fillers."""
        for reread in (self._in_dependent, self._at_edge):
            for phrase in reversed(within(top)):
                if isinstance(phrase, Branch) and phrase.filler is None:
                    reread(phrase, example)

    def _in_dependent(self, phrase: Branch, example: Example) -> None:
        """One part fills a role inside another, which is not the phrase's head."""
        parts = [part for part in phrase.parts if part.node is not None]
        targets = {edge.filler for edge in example.meaning.edges if edge.holder != phrase.node}
        for filler, holder in product(parts, repeat=2):
            if holder is filler or holder.node == phrase.node or filler.node not in targets:
                continue
            assert filler.node is not None
            inside = content(holder)
            sources = {a.holder for a in example.meaning.edges if a.filler == filler.node}
            sources &= inside.nodes
            if (
                sources
                and not _unfilled(phrase)
                and self._open(phrase, holder, filler.node, sources, example)
            ):
                phrase.filler = filler
                return

    def _open(
        self, phrase: Branch, holder: Tree, node: str, sources: set[str], example: Example
    ) -> bool:
        """Put a gap in the lowest phrase that holds all the roles which the filler fills."""
        above = [p for p in within(holder) if isinstance(p, Branch) and sources <= content(p).nodes]
        above = [p for p in above if not any(isinstance(w, Leaf) and w.marker for w in p.parts)]
        if any(outer.filler for outer in above):
            return False
        host = above[-1] if above else holder
        if host is not holder:
            assert isinstance(host, Branch)
            found = self._best(list(_with_gap(host, node)), example)
            if found:
                host.parts = found.parts
            return found is not None
        # Words between the two may be the host's own, as `was` is in `that was eaten`.
        assert holder.node is not None
        place, own = phrase.parts.index(holder), holder if above else Branch(holder.node, [holder])
        assert isinstance(own, Branch)
        before, after = _literals(phrase.parts[:place][::-1]), _literals(phrase.parts[place + 1 :])
        for left, right in sorted(
            product(range(before + 1), range(after + 1)), key=sum, reverse=True
        ):
            start, end = place - left, place + 1 + right
            parts = [*phrase.parts[start:place], *own.parts, *phrase.parts[place + 1 : end]]
            options = _with_gap(Branch(own.node, parts, own.silent), node)
            found = self._best(list(options), example) if len(parts) > 1 else None
            if found:
                phrase.parts[start:end] = [found]
                return True
        return False

    def _at_edge(self, phrase: Branch, example: Example) -> None:
        """A first or last part stands somewhere else in a commoner phrase of the same meaning."""
        if len(phrase.parts) < 3 or _unfilled(phrase):
            return
        for step in (1, -1):
            filler, *rest = phrase.parts[::step]
            if filler.node is None or filler.node == phrase.node:
                continue
            for taken in range(_literals(rest) + 1):
                host = Branch(phrase.node, rest[taken:][::step], phrase.silent)
                options = list(_with_gap(host, filler.node))[::step][1:]
                found = self._best(options, example)
                if found and self._count(found, example) > 2 * self._count(phrase, example):
                    phrase.parts = [filler, *rest[:taken], found][::step]
                    phrase.filler, phrase.silent = filler, ()
                    return

    def _best(self, options: list[Branch], example: Example) -> Branch | None:
        options = [option for option in options if _outline(option, example) in self._outlines]
        counts = [self._count(option, example) for option in options]
        return options[counts.index(max(counts))] if counts and max(counts) >= KNOWN else None

    def _count(self, phrase: Branch, example: Example) -> int:
        with suppress(Unreachable):
            return self._attested[shape(phrase, example)]
        return 0


def _outline(phrase: Branch, example: Example) -> tuple[tuple[ShapePart, ...], int]:
    """Without a head, its position is past the last part."""
    heads = [position for position, part in enumerate(phrase.parts) if part.node == phrase.node]
    return shape_parts(phrase, example), heads[-1] if heads else len(phrase.parts)


def _with_gap(host: Branch, node: str) -> Iterator[Branch]:
    for place in range(len(host.parts) + 1):
        yield Branch(host.node, [*host.parts[:place], Gap(node), *host.parts[place:]], host.silent)


def _literals(parts: list[Tree]) -> int:
    return len(list(takewhile(lambda part: part.node is None, parts)))


def _unfilled(phrase: Branch) -> bool:
    inside = within(phrase)
    gaps = sum(isinstance(part, Gap) for part in inside)
    return gaps > sum(isinstance(part, Branch) and part.filler is not None for part in inside)
