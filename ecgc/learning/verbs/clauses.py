"""The orders of roles in which each frame was heard, as constructions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ecgc.corpus.propositions import VERB, Labelled
from ecgc.learning.naming import constituent_names, title
from ecgc.learning.notation import POLE, identity, order_block, probability, types
from ecgc.learning.verbs.phrases import Phrasebook, Word
from ecgc.learning.verbs.usages import Frame, Sentence
from ecgc.syntax import ast
from ecgc.text import is_punctuation

HEAD = "verb"


class Place(NamedTuple):
    role: str
    kind: str


class Pattern(NamedTuple):
    frame: Frame
    places: tuple[Place, ...]
    """The verb's has neither a role nor a kind."""


THE_VERB = Place("", "")


def is_writable(sentence: Sentence) -> bool:
    """A role holds one node, and the analyzer passes over punctuation."""
    said, roles = sentence.said, [span.role.lower() for span in sentence.kinds]
    return len({*roles}) == len(roles) and not any(is_punctuation(said.head(s)) for s in said.spans)


class Clauses:
    def __init__(self, book: Phrasebook, sentences: Sequence[Sentence]) -> None:
        self._book = book
        self._names: dict[Pattern, str] = {}
        self._asides = Counter(w for each in sentences for row in _rows(each) for w in row)

    def hear(self, sentence: Sentence, verb: str) -> str:
        """`verb` is the construction that fills the clause's head."""
        spans = _anchors(sentence)
        places = [
            Place(s.role.lower(), sentence.kinds[s]) if s.role != VERB else THE_VERB for s in spans
        ]
        pattern = Pattern(sentence.usage.frame, tuple(places))
        if pattern not in self._names:
            wish = "-".join(title(place.role or VERB) for place in places)
            self._names[pattern] = self._book.names.new(wish)
        fillers = {}
        for number, (slot, place) in enumerate(_slots(pattern).items()):
            if place == THE_VERB:
                fillers[slot] = verb
            elif place.role:
                words = _solid(sentence.said.phrase(spans[number // 2]))
                fillers[slot] = self._book.argument(place.kind, words)
            elif row := [*filter(self._is_kept, _rows(sentence)[number // 2])]:
                fillers[slot] = self._book.asides(place.kind, row)
        return self._book.use(self._names[pattern], fillers)

    def constructions(self, parents: Mapping[Frame, str]) -> Iterator[ast.Construction]:
        for pattern, name in sorted(self._names.items()):
            yield self._book.counted(self._construction(name, pattern, parents[pattern.frame]))

    def _is_kept(self, aside: Word) -> bool:
        """Unlabelled words that were heard once are mostly another clause."""
        return bool(aside.role) or self._asides[aside] > 1

    def _construction(self, name: str, pattern: Pattern, parent: str) -> ast.Construction:
        slots = {s: place for s, place in _slots(pattern).items() if self._book.filled(name, s)}
        constituents, constraints = [], []
        for slot, (role, kind) in slots.items():
            if role:
                constituents.append(ast.Constituent(slot, ast.TypeName(self._book.category(kind))))
                constraints.append(identity(ast.Chain(("m", role), rooted=True), slot))
            elif kind:
                type = ast.TypeName(self._book.category(f"{kind} asides"))
                share = probability(self._book.filled(name, slot), digits=2)
                constituents.append(ast.Constituent(slot, type, "optional", (share,)))
                constraints.append(identity(POLE, slot))
        return ast.Construction(
            name,
            types([parent]),
            constructional=ast.Block(constituents=tuple(constituents)) if constituents else None,
            form=order_block([*slots]),
            meaning=ast.Block(constraints=tuple(constraints)) if constraints else None,
        )


def _slots(pattern: Pattern) -> dict[str, Place]:
    """Its places by name, with one for asides before and after each."""
    names, side = constituent_names(HEAD), "early"
    slots = {names.new("aside"): Place("", side)}
    for place in pattern.places:
        side = "late" if place == THE_VERB else side
        slots[names.new(f"{place.role}-phrase") if place.role else HEAD] = place
        slots[names.new("aside")] = Place("", side)
    return slots


def _anchors(sentence: Sentence) -> list[Labelled]:
    return [span for span in sentence.said.spans if span.role == VERB or span in sentence.kinds]


def _rows(sentence: Sentence) -> list[list[Word]]:
    """The asides before each anchor, and those after the last."""
    said, anchors, rows, done = sentence.said, _anchors(sentence), [list[Word]()], 0
    for span in (*said.spans, None):
        if unlabelled := _solid(said.words[done : span and span.start]):
            rows[-1].append(Word(" ".join(unlabelled)))
        if span in anchors:
            rows.append([])
        elif span:
            spelling = " ".join(_solid(said.phrase(span)))
            rows[-1].append(Word(spelling, said.head(span), span.role.lower()))
        done = span.end if span else done
    return rows


def _solid(words: Sequence[str]) -> list[str]:
    return [word for word in words if not is_punctuation(word)]
