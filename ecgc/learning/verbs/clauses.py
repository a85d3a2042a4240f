"""What stands around a verb. Neither model learns this, so it is remembered as it was heard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ecgc.corpus.propositions import VERB, Labelled
from ecgc.learning.inventory import (
    OWN,
    Binding,
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Slot,
    Word,
    constituent_names,
    in_sequence,
    probability,
    title,
)
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.labelled import without_punctuation
from ecgc.learning.verbs.usages import Frame, Sentence
from ecgc.meaning import UNTYPED_CONCEPT, Item, Meaning, Role
from ecgc.text import is_punctuation

HEAD = "verb"


class Position(NamedTuple):
    """A place in a clause. That of asides has no role, and the verb's no kind either."""

    role: str
    kind: str


THE_VERB = Position("", "")


class RoleOrder(NamedTuple):
    """One order in which the roles of a frame were heard."""

    frame: Frame
    positions: tuple[Position, ...]


class Aside(NamedTuple):
    """A modifier with its concept and its role in the event, or else unlabelled words."""

    spelling: str
    concept: str = ""
    role: str = ""


def obstacle(sentence: Sentence) -> str | None:
    """Why a sentence cannot be written as a clause, if it cannot."""
    said, roles = sentence.said, [span.role.lower() for span in sentence.kinds]
    if len(set(roles)) < len(roles):
        return "two of the verb's arguments have the same role, and a role holds one filler"
    if any(is_punctuation(said.head(span)) for span in said.spans):
        return "a labelled phrase ends in punctuation, which the analyzer passes over"
    return None


class Clauses:
    """Counts sentences into an inventory, as clauses with their arguments and asides."""

    def __init__(
        self, inventory: Inventory, given: GivenPhrases, sentences: Sequence[Sentence]
    ) -> None:
        self._inventory, self._given = inventory, given
        self._clauses: dict[RoleOrder, Phrase] = {}
        self._asides = Counter(
            aside for each in sentences for row in _asides_between(each) for aside in row
        )

    def hear(self, sentence: Sentence, verb: str) -> None:
        """Count the sentence's clause, whose head is filled by the entry `verb`."""
        spans = _core_spans(sentence)
        positions = [
            THE_VERB if span.role == VERB else Position(span.role.lower(), sentence.kinds[span])
            for span in spans
        ]
        order = RoleOrder(sentence.usage.frame, tuple(positions))
        if order not in self._clauses:
            wish = "-".join(title(position.role or VERB) for position in positions)
            self._clauses[order] = Phrase(wish, (), heading="The orders of roles in each frame")
        fillers, rows = {}, _asides_between(sentence)
        for number, (name, position) in enumerate(_slots(order).items()):
            if position == THE_VERB:
                fillers[name] = verb
            elif position.role:
                span = spans[number // 2]
                words = without_punctuation(sentence.said.phrase(span))
                fillers[name] = self._argument(position.kind, words, sentence.concept(span))
            else:
                # Unlabelled words that were heard once are mostly another clause.
                row = [
                    aside for aside in rows[number // 2] if aside.role or self._asides[aside] > 1
                ]
                fillers |= {name: self._row(position.kind, row)} if row else {}
        self._clauses[order].count += 1
        self._clauses[order].fillers.update(fillers.items())

    def finish(self, frames: Mapping[Frame, Phrase]) -> dict[str, int]:
        """Add each clause under its frame's, as it was heard. Gives the count of each name."""
        counts = {}
        for order, clause in self._clauses.items():
            general = frames[order.frame]
            filled: Counter[str] = Counter()
            for (name, _), times in clause.fillers.items():
                filled[name] += times
            constituents: list[Constituent] = []
            bindings = set()
            for name, (role, kind) in _slots(order).items():
                if not filled[name]:
                    continue
                bindings.add(Binding(Slot(OWN, (role,) if role else ()), Slot(len(constituents))))
                if role:
                    constituents.append(Constituent(name, self._category(kind)))
                elif kind:
                    share = probability(filled[name] / clause.count, digits=2)
                    constituents.append(Constituent(name, self._category(f"{kind} asides"), share))
                else:
                    constituents += general.constituents
            clause.constituents, clause.order = tuple(constituents), in_sequence(len(constituents))
            clause.meaning = Pole(bindings=frozenset(bindings))
            clause.parents, clause.features = [general.name], general.features
            counts[self._inventory.include_with_counts(clause).name] = int(clause.count)
        return counts

    def _argument(self, kind: str, words: Sequence[str], concept: str) -> str:
        """It means its last word, and any last word may follow any lead of its kind."""
        given = self._given.join(self._category(kind), words, concept)
        if given or len(words) == 1:
            return given or self._word(words[0], Pole(concept), self._category(kind))
        leads, heads = self._category(f"{kind} lead"), self._category("head")
        fillers = {
            "lead": self._word(" ".join(words[:-1]), Pole(), leads),
            "head": self._given.join(heads, words[-1:], concept)
            or self._word(words[-1], Pole(concept), heads),
        }
        constituents = Constituent("lead", leads), Constituent("head", heads)
        return self._phrase(self._category(kind), constituents, Pole.headed(1), fillers)

    def _row(self, side: str, asides: Sequence[Aside]) -> str:
        """Modifiers and unlabelled words that follow each other, on one side of the verb."""
        rows, singles = self._category(f"{side} asides"), self._category(f"{side} aside")
        self._inventory.link(singles, rows)
        *others, rest = (self._word(a.spelling, self._meaning(a), singles) for a in asides)
        constituents = Constituent("first", singles), Constituent("rest", rows)
        for first in reversed(others):
            fillers = {"first": first, "rest": rest}
            rest = self._phrase(rows, constituents, Pole.headed(0, 1), fillers)
        return rest

    def _meaning(self, aside: Aside) -> Pole:
        if not aside.role:
            return Pole()
        event = Item(UNTYPED_CONCEPT, (Role(aside.role, "filler"),))
        pole = Pole.of(Meaning({"event": event, "filler": Item(aside.concept)}, ("event",)))
        return pole._replace(schema=None, roles=(aside.role,))

    def _category(self, words: str) -> str:
        return self._inventory.include(Category("-".join(map(title, words.split())))).name

    def _word(self, spelling: str, meaning: Pole, category: str) -> str:
        word = Word(title(spelling), spelling, meaning=meaning, parents=[category])
        return self._inventory.use(self._inventory.include(word).name)

    def _phrase(
        self, category: str, parts: tuple[Constituent, ...], meaning: Pole, fillers: dict[str, str]
    ) -> str:
        phrase = Phrase(f"Long-{category}", parts, meaning=meaning, parents=[category])
        return self._inventory.use(self._inventory.include(phrase).name, fillers)


def _slots(order: RoleOrder) -> dict[str, Position]:
    """Its positions by name, with one for asides before and after each."""
    names, side = constituent_names(HEAD), "early"
    slots = {names.new("aside"): Position("", side)}
    for position in order.positions:
        side = "late" if position == THE_VERB else side
        slots[names.new(f"{position.role}-phrase") if position.role else HEAD] = position
        slots[names.new("aside")] = Position("", side)
    return slots


def _core_spans(sentence: Sentence) -> list[Labelled]:
    """The verb, and the arguments that count in its frame."""
    return [span for span in sentence.said.spans if span.role == VERB or span in sentence.kinds]


def _asides_between(sentence: Sentence) -> list[list[Aside]]:
    """The asides before each of the core spans, and those after the last."""
    said, core = sentence.said, _core_spans(sentence)
    rows: list[list[Aside]] = [[]]
    done = 0
    for span in (*said.spans, None):
        unlabelled = without_punctuation(said.words[done : span and span.start])
        if unlabelled:
            rows[-1].append(Aside(" ".join(unlabelled)))
        if span in core:
            rows.append([])
        elif span:
            spelling = " ".join(without_punctuation(said.phrase(span)))
            rows[-1].append(Aside(spelling, sentence.concept(span), span.role.lower()))
        done = span.end if span else done
    return rows
