"""From the anchors of a pair to the derivation that yields just its meaning.

A head takes its dependents one at a time, the nearest first. A node without a word is made from
its first two dependents, or from its only one. Where the words of several nodes are interleaved,
the least stretch that holds them all is one flat phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ecgc.learning.induction.pairs import CARRIED, NO_PARENT, Anchors, Link, Pair, takes_any_text
from ecgc.learning.induction.shapes import (
    NAMELESS,
    TEXT,
    Branch,
    Fragment,
    Kind,
    Path,
    Sense,
    Shape,
    Use,
)

LONGEST_PATH = 3
"""A node that is shared over a longer chain of roles is not learned as shared."""

Children = Mapping[int, list[int]]


class Habits(NamedTuple):
    """What holds across the corpus, and decides between derivations of the same anchors."""

    rightward: bool
    """A head takes the dependents after it before those before it."""
    presence: Mapping[tuple[str, str], int]
    """How many nodes of each concept have each role. A silent node starts from its commonest."""
    repeated: frozenset[str]
    listed: frozenset[str] = frozenset()
    """The roles whose texts are nearly always ones that they have had before."""

    @classmethod
    def of(cls, pairs: Sequence[Pair], repeated: frozenset[str]) -> "Habits":
        """The side that has more dependents goes first, as a verb takes its objects first."""
        presence: Counter[tuple[str, str]] = Counter()
        balance = 0
        for pair in pairs:
            held = set()
            for atom, anchor in zip(pair.atoms[1:], pair.anchors[1:], strict=True):
                held.add((atom.parent, atom.role))
                head = pair.anchors[atom.parent]
                if min(head.start, anchor.start) >= 0 and not atom.constant:
                    balance += 1 if anchor > head else -1
            presence.update((pair.atoms[parent].label, role) for parent, role in held)
        return cls(balance >= 0, presence, repeated, _listed_roles(pairs))


def _listed_roles(pairs: Iterable[Pair]) -> frozenset[str]:
    texts: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        for number in pair.copied:
            texts[pair.atoms[number].role][pair.atoms[number].label] += 1
    return frozenset(role for role, seen in texts.items() if not takes_any_text(seen))


class _Piece(NamedTuple):
    start: int
    end: int
    top: int
    use: Use


class Deriver:
    """Derives one pair, from any anchors."""

    def __init__(self, pair: Pair, habits: Habits) -> None:
        self._pair, self._atoms, self._habits = pair, pair.atoms, habits
        self._children: list[list[int]] = [[] for _ in pair.atoms]
        for number, atom in enumerate(pair.atoms[1:], 1):
            self._children[atom.parent].append(number)
        self._links: dict[int, list[tuple[Link, Link | None]]] = defaultdict(list)
        """Each link, by the atom whose attachment brings it, and any link that controls it."""
        for link in pair.links:
            holder = self._ancestry(link.holder)
            above = (k for k in pair.links if k.filler == link.filler and k.holder in holder[1:])
            controller = max(above, default=None)
            other = self._ancestry(controller.holder if controller else link.filler)
            below = [a for a in holder if a not in other] or [a for a in other if a not in holder]
            if below:
                self._links[below[-1]].append((link, controller))

    def derive(self, anchors: Anchors) -> Use | None:
        """The sentence's use. None if no word stands for anything."""
        self._anchors = anchors
        spoken = sorted((anchor, atom) for atom, anchor in enumerate(anchors) if anchor.start >= 0)
        if not spoken:
            return None
        self._under = [0] * len(anchors)
        """For each atom, the anchors of it and of all below it, as bits in spoken order."""
        for rank, (_, atom) in enumerate(spoken):
            self._under[atom] = 1 << rank
        for atom in range(len(anchors) - 1, 0, -1):
            self._under[self._atoms[atom].parent] |= self._under[atom]
        sentence = self._combined([self._grown(0)], 0, finish=[0], whole=True).use
        sentence.pair = self._pair
        return sentence

    def _grown(self, atom: int) -> _Piece:
        """All the words under an atom as one piece, which may still lack silent atoms."""
        children = [child for child in self._children[atom] if self._under[child]]
        if self._anchors[atom].start < 0 and len(children) == 1:
            return self._grown(children[0])
        pieces: list[_Piece] = []
        scattered: list[int] = []
        self._collect(atom, pieces, scattered)
        pieces.sort()
        for node in scattered:
            self._attach(node, pieces)
        self._attach(atom, pieces)
        if scattered:
            unfinished = {atom, *scattered}
            places = [
                place
                for place, piece in enumerate(pieces)
                if piece.top in unfinished or self._atoms[piece.top].parent != atom
            ]
            flat = slice(places[0], places[-1] + 1)
            pieces[flat] = [self._combined(pieces[flat], atom, finish=scattered)]
            self._attach(atom, pieces)
        return pieces[0]

    def _collect(self, atom: int, pieces: list[_Piece], scattered: list[int]) -> None:
        if self._anchors[atom].start >= 0:
            pieces.append(self._word(atom))
        for child in self._children[atom]:
            bits = self._under[child]
            if bits and bits & (bits + (bits & -bits)):
                self._collect(child, pieces, scattered)
                scattered.append(child)
            elif bits:
                pieces.append(self._finished(child))

    def _finished(self, atom: int) -> _Piece:
        """The piece of an atom, with all its silent atoms in one phrase of a single part."""
        piece = self._grown(atom)
        if piece.top != atom or self._silent_children(atom):
            return self._combined([piece], atom, finish=[atom])
        return piece

    def _silent_children(self, atom: int) -> list[int]:
        children = self._children[atom]
        return [c for c in children if not self._under[c] and self._anchors[c] != CARRIED]

    def _attach(self, atom: int, pieces: list[_Piece]) -> None:
        """Let an atom's piece take each neighbour that is the whole of one of its children."""

        def is_dependent(place: int) -> bool:
            if not 0 <= place < len(pieces):
                return False
            top = pieces[place].top
            bits = self._under[top]
            return self._atoms[top].parent == atom and not bits & (bits + (bits & -bits))

        def presence(place: int) -> int:
            role = self._atoms[pieces[place].top].role
            return self._habits.presence.get((self._atoms[atom].label, role), 0)

        steps = (1, -1) if self._habits.rightward else (-1, 1)
        head = next((place for place, piece in enumerate(pieces) if piece.top == atom), None)
        if head is None and self._pair.is_frame:
            # A listed text can begin a frame alone. For an open one, that would slow analysis.
            roles = (self._atoms[piece.top].role for piece in pieces)
            head = next((n for n, role in enumerate(roles) if role in self._habits.listed), None)
            if head is not None:
                pieces[head] = self._combined([pieces[head]], atom)
        if head is None:
            head = max(filter(is_dependent, range(len(pieces))), key=presence, default=None)
        for step in steps:
            while head is not None and is_dependent(head + step):
                head = min(head, head + step)
                pieces[head : head + 2] = [self._combined(pieces[head : head + 2], atom)]

    def _word(self, atom: int) -> _Piece:
        anchor, (label, _, role, _, constant, _) = self._anchors[atom], self._atoms[atom]
        if atom in self._pair.copied:
            meaning = TEXT
        elif constant:
            value = Branch(role, False, Fragment("constant", label))
            meaning = Fragment("concept", NAMELESS, (value,))
        else:
            carried = [child for child in self._children[atom] if self._anchors[child] == CARRIED]
            meaning = Fragment("concept", label, self._wordless(carried))
        sense = Sense(self._pair.spelling(anchor), meaning)
        return _Piece(*anchor, atom, Use(sense, NAMELESS if constant else label))

    def _wordless(self, atoms: Iterable[int]) -> tuple[Branch, ...]:
        branches = []
        for atom in atoms:
            label, _, role, inverse, constant, _ = self._atoms[atom]
            below = self._wordless(self._children[atom])
            fragment = Fragment("constant" if constant else "concept", label, below)
            branches.append(Branch(role, inverse, fragment))
        return tuple(sorted(branches))

    def _combined(
        self, pieces: Sequence[_Piece], top: int, finish: Sequence[int] = (), whole: bool = False
    ) -> _Piece:
        """One phrase of some pieces. It brings the silent children of the atoms to `finish`."""
        places = {piece.top: place for place, piece in enumerate(pieces)}
        attached: dict[int, list[int]] = defaultdict(list)
        for atom in places:
            while atom != top and atom not in attached[self._atoms[atom].parent]:
                attached[self._atoms[atom].parent].append(atom)
                atom = self._atoms[atom].parent
        if len(pieces) == 1:
            finish = [*attached, pieces[0].top]
        silent = {atom: self._silent_children(atom) for atom in finish}
        brought = [atom for atoms in (*attached.values(), *silent.values()) for atom in atoms]
        meaning = self._fragment(top, places, attached, silent)
        shape = Shape(meaning, len(pieces), self._shared(brought, top), whole)
        words = self._pair.words
        start, end = (0, len(words)) if whole else (pieces[0].start, pieces[-1].end)
        spaces, done = [], start
        for piece in pieces:
            spaces.append(words[done : piece.start])
            done = piece.end
        spaces.append(words[done:end])
        parts = tuple(piece.use for piece in pieces)
        return _Piece(start, end, top, Use(shape, self._atoms[top].label, parts, tuple(spaces)))

    def _fragment(
        self, atom: int, places: Mapping[int, int], attached: Children, silent: Children
    ) -> Fragment:
        branches = list(self._wordless(silent[atom])) if atom in silent else []
        for child in attached.get(atom, ()):
            _, _, role, inverse, *_ = self._atoms[child]
            branches.append(Branch(role, inverse, self._fragment(child, places, attached, silent)))
        branches.sort()
        if atom not in places:
            return Fragment("concept", self._atoms[atom].label, tuple(branches))
        kind: Kind = "feature" if self._atoms[atom].constant else "part"
        kind = "text" if atom in self._pair.copied else kind
        return Fragment(kind, str(places[atom]), tuple(branches))

    def _shared(self, brought: Iterable[int], top: int) -> tuple[tuple[Path, Path], ...]:
        found = []
        for link, controller in (each for atom in brought for each in self._links.get(atom, ())):
            own = self._path_of(top, link)
            other = self._path_of(top, controller) if controller else self._path(top, link.filler)
            if own is not None and other is not None:
                found.append((own, other))
        return tuple(sorted(found))

    def _path_of(self, top: int, link: Link) -> Path | None:
        holder = self._path(top, link.holder)
        return (
            None if holder is None or link.role in self._habits.repeated else (*holder, link.role)
        )

    def _path(self, top: int, atom: int) -> Path | None:
        """None if no chain of a grammar can lead there."""
        ancestry = self._ancestry(atom)
        steps = [self._atoms[each] for each in ancestry[: ancestry.index(top)]][::-1]
        closed = any(s.inverse or not s.role or s.role in self._habits.repeated for s in steps)
        return None if closed or len(steps) > LONGEST_PATH else tuple(step.role for step in steps)

    def _ancestry(self, atom: int) -> list[int]:
        found = []
        while atom != NO_PARENT:
            found.append(atom)
            atom = self._atoms[atom].parent
        return found
