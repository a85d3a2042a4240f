"""The corpus as distinct pairs of words and a tree of atoms."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from attrs import define, field

from ecgc.corpus import Context, InputToken
from ecgc.diagnostics import Span
from ecgc.learning.induction.clitics import Spellings
from ecgc.learning.induction.segmentation import Meant, joints_of
from ecgc.learning.induction.sentences import words_by_text
from ecgc.meaning.graph import Edge
from ecgc.text import fold_among

T = TypeVar("T")

NO_PARENT = -1
UNCONNECTED = ""
"""In place of a role, between the first top of a scene and one that nothing connects it with."""
STRAY_REPEATS = 0.03
"""A role for text is not repeated if under this share of its nodes have several fillers, since
any stray word of a sentence could otherwise be one more."""
NEW_VALUES = 0.03
"""A role takes any text if this share of its fillers were heard only once."""
UNSETTLED = 200
"""So does one that has had several texts, and has been filled fewer times than this."""


class Atom(NamedTuple):
    """A node or a constant of a meaning, and the role that leads to it from the top."""

    label: str
    """The node's concept, or the constant itself."""
    parent: int = NO_PARENT
    role: str = UNCONNECTED
    inverse: bool = False
    """The role is the atom's own, and its parent is the filler."""
    constant: bool = False
    name: str = ""
    """In an entity and in its constants, which one word stands for together: those constants."""

    @property
    def kind(self) -> str:
        """What a word for it would mean. A constant means something only with its role."""
        if self.constant:
            return f":{self.role} {self.label}"
        return entity_kind(self.label, self.name) if self.name else self.label

    @property
    def is_name(self) -> bool:
        """Whether it is a constant of an entity."""
        return self.constant and bool(self.name)


def entity_name(constants: Iterable[str]) -> str:
    """The `name` of a node that has these constants and nothing else."""
    return " ".join(sorted(constants))


def entity_kind(concept: str, name: str) -> str:
    """The `kind` of a node that is nothing but a name."""
    return f"{concept} {name}"


class Link(NamedTuple):
    """An edge beside those of the tree, between two atoms by their numbers."""

    holder: int
    role: str
    filler: int


class Stretch(NamedTuple):
    """The words of a sentence from one position up to another, which is left out."""

    start: int
    end: int


SILENT = Stretch(-1, -1)
"""The anchor of an atom that a construction brings."""
CARRIED = Stretch(-2, -2)
"""The anchor of an atom that its parent's word means too."""

Anchors = tuple[Stretch, ...]
"""For each atom, the words that stand for it."""


@define(eq=False)
class Pair:
    """A sentence with one meaning. Each atom comes after its parent."""

    text: str
    words: tuple[str, ...]
    joined: frozenset[int]
    """The positions of the words that continue the one before, in a script without spaces."""
    punctuation: frozenset[str]
    """Those of its words that the analyzer passes over unless the grammar has them."""
    atoms: tuple[Atom, ...]
    links: tuple[Link, ...]
    context: Context
    span: Span
    """The first entry of the corpus that has it."""
    count: int = 0
    anchors: Anchors = ()
    copied: frozenset[int] = frozenset()
    """The constants that are the very text of their anchors."""
    hints: dict[int, list[int]] = field(factory=dict)
    """For each atom, the positions of the words that go with it across the corpus."""

    @property
    def is_frame(self) -> bool:
        """Whether it means one node with texts from the sentence, as an intent with slots does."""
        return 0 < len(self.copied) == len(self.atoms) - 1

    def spelling(self, stretch: Stretch) -> str:
        """Some of its words, as a lexical construction spells them."""
        start, end = stretch
        spelled = self.words[start]
        for position in range(start + 1, end):
            spelled += ("" if position in self.joined else " ") + self.words[position]
        return spelled

    def owners(self) -> list[int | None]:
        """For each word, the atom that it stands for."""
        owners: list[int | None] = [None] * len(self.words)
        for atom, (start, end) in enumerate(self.anchors):
            for position in range(start, end):
                owners[position] = atom
        return owners

    def open_atoms(self) -> list[int]:
        """Those whose words have to be found: all but copied texts and the names of entities."""
        return [n for n, atom in enumerate(self.atoms) if not (n in self.copied or atom.is_name)]

    def idle_positions(self) -> list[int]:
        """Those of the words that stand for nothing."""
        return [position for position, owner in enumerate(self.owners()) if owner is None]


def read_pairs(
    corpus: Iterable[InputToken], known: Callable[[str], bool], clitics: Spellings | None = None
) -> list[Pair]:
    """The distinct pairs. An utterance with several candidate scenes is paired with each."""
    entries = list(corpus)
    shared: dict[Atom, Atom] = {}
    trees = {
        each: _tree(each, shared) for entry in entries for each in entry.contexts if each.scene
    }
    texts = {}
    for entry in entries:
        meant = [atom for each in entry.contexts if each.scene for atom in trees[each][0]]
        constants = [atom.label for atom in meant if atom.constant]
        texts[entry.utterance or ""] = Meant([atom.kind for atom in meant], constants)
    sentences = words_by_text(texts, known, clitics)
    usual = _usual_spellings(Counter(t.word for tokens in sentences.values() for t in tokens))
    found: dict[tuple[object, ...], Pair] = {}
    for entry in entries:
        text = entry.utterance or ""
        tokens = sentences[text]
        words = tuple(usual[token.word] for token in tokens)
        for context in entry.contexts:
            if not (words and context.scene):
                continue
            atoms, links = trees[context]
            if (words, atoms, links) not in found:
                marks = frozenset(token.word for token in tokens if token.is_punctuation)
                found[words, atoms, links] = Pair(
                    text, words, joints_of(tokens), marks, atoms, links, context, entry.span
                )
            found[words, atoms, links].count += 1
    return list(found.values())


def takes_any_text(texts: Counter[T]) -> bool:
    """Whether a role that has had these texts will have new ones."""
    new = sum(count == 1 for count in texts.values())
    return new >= NEW_VALUES * texts.total() or (len(texts) > 2 and texts.total() < UNSETTLED)


def mostly_copies(pairs: Iterable[Pair]) -> bool:
    """Whether most meanings are frames with texts."""
    votes = Counter(pair.is_frame for pair in pairs)
    return votes[True] > votes[False]


def repeated_roles(pairs: Iterable[Pair]) -> frozenset[str]:
    """The roles that have several fillers in some node."""
    filled: Counter[str] = Counter()
    repeated: Counter[str] = Counter()
    copied = set()
    for pair in pairs:
        held = [(n if a.inverse else a.parent, a.role) for n, a in enumerate(pair.atoms)]
        held += [(link.holder, link.role) for link in pair.links]
        filled.update(role for _, role in set(held))
        repeated.update(role for (_, role), times in Counter(held).items() if times > 1)
        copied |= {a.role for a in pair.atoms if a.constant and a.label in pair.text}
    stray = {role for role in copied if repeated[role] < STRAY_REPEATS * filled[role]}
    return frozenset(repeated.keys() - stray - {UNCONNECTED})


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """`The` is `the`, as the analyzer has it, unless it is the commoner of the two by far."""
    small = {word: fold_among(word, counts) for word in counts}
    return {
        word: small[word] if counts[small[word]] * 10 >= count else word
        for word, count in counts.items()
    }


def _tree(context: Context, shared: dict[Atom, Atom]) -> tuple[tuple[Atom, ...], tuple[Link, ...]]:
    """Breadth first from the top, and against the direction of a role only where need be.

    Equal atoms of all trees are one object in `shared`, to save memory.
    """
    items = context.items
    entering = defaultdict(list)
    for edge in context.edges:
        entering[edge.filler].append(edge)
    atoms: list[Atom] = []
    numbers: dict[str, int] = {}
    used: set[Edge] = set()
    ahead: deque[str] = deque()
    behind: deque[Edge] = deque()

    def reach(node: str, parent: int, role: str, inverse: bool = False) -> None:
        numbers[node] = len(atoms)
        atoms.append(Atom(items[node].concept, parent, role, inverse))
        ahead.append(node)
        behind.extend(sorted(entering[node], key=lambda e: (e.role, items[e.holder].concept)))

    def go_on(node: str) -> None:
        for role, filler, constant in sorted(
            dict.fromkeys(items[node].roles), key=lambda r: r.name
        ):
            if constant:
                atoms.append(Atom(filler, numbers[node], role, constant=True))
            elif filler not in numbers:
                used.add(Edge(node, role, filler))
                reach(filler, numbers[node], role)

    for top in context.scene:
        if top not in numbers:
            reach(top, 0 if atoms else NO_PARENT, UNCONNECTED)
        while ahead or behind:
            if ahead:
                go_on(ahead.popleft())
                continue
            edge = behind.popleft()
            if edge.holder not in numbers:
                used.add(edge)
                reach(edge.holder, numbers[edge.filler], edge.role, inverse=True)
    others = {edge for edge in context.edges if edge not in used and edge.holder in numbers}
    links = (Link(numbers[edge.holder], edge.role, numbers[edge.filler]) for edge in others)
    return tuple(shared.setdefault(atom, atom) for atom in atoms), tuple(sorted(links))
