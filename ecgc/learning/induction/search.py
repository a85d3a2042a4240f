"""Choosing each pair's derivation by how well the derivations of all the others predict it.

A pair's own counts are taken out before it is judged. So a sense or a shape that only it would use
has to be paid for in full, and one that many pairs use is nearly free: the description length of
the corpus falls with each change.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import inf, log, prod
from typing import NamedTuple

from ecgc.learning.induction.anchoring import consistent
from ecgc.learning.induction.clues import Clues
from ecgc.learning.induction.derivation import Deriver, Habits
from ecgc.learning.induction.joint_moves import JointMove
from ecgc.learning.induction.pairs import CARRIED, SILENT, Anchors, Pair, Stretch
from ecgc.learning.induction.shapes import TEXT, Shape, Use

CONCENTRATION = 2.0
"""What a context has seen counts against its back-off as so many occurrences would."""
FILLER_CONCENTRATION = 20.0
"""The same for the words in a phrase's spaces, which vary much more."""
TYPICAL = 0.5
"""The power of how often a word is used so, which keeps common words from straying."""
NOVELTY = 3.0
"""A shape that has been used so often costs half as much again as a common one, for each part."""
FLAT = 1.0
"""In nats, for each part of a phrase beyond two."""
MARK = 1.0
"""In nats, for a punctuation mark that stands for an atom, since people often leave marks out."""
LONGEST_SPELLING = 8
CALM = 1000
CLEAR_GAIN = 2.0
"""In nats for each pair that it changes: what a joint move must gain."""
HOPELESS = -500.0
"""The score of a pair that has no derivation."""
SCORES_A_PROPOSAL = 4
"""So many derivations can be scored in the time that it takes to make one."""
UNSEEN = 0.1
"""What counts in place of a count of nothing."""


class _Choice(NamedTuple):
    """An outcome in a context, by the numbers of their counts, and what it backs off to."""

    outcome: int
    context: int
    concentration: float
    back_off: "_Choice | float"


class _Story(NamedTuple):
    """All that the probability of one derivation depends on."""

    choices: list[_Choice]
    typical: list[int]
    """For each word, the count of its use."""
    shapes: list[tuple[int, float]]
    """The count of each shape, and its size."""
    price: float
    words: list[int]
    """The count of each use of a word, whatever its length."""

    def counted(self) -> Iterator[int]:
        """The counts that the derivation adds to."""
        yield from self.words
        yield from (number for number, _ in self.shapes)
        for choice in self.choices:
            step: _Choice | float = choice
            while isinstance(step, _Choice):
                yield from (step.outcome, step.context)
                step = step.back_off


class Search:
    """The counts of all the pairs' present derivations, and the way to better ones."""

    def __init__(self, pairs: Sequence[Pair], habits: Habits, clues: Clues) -> None:
        self._pairs, self._habits, self._clues = pairs, habits, clues
        self._numbers: dict[Hashable, int] = {}
        self._counts: list[float] = []
        self._choices: dict[Hashable, _Choice] = {}
        heard = Counter(word for pair in pairs for word in pair.words)
        total = heard.total()
        self._chances = {word: count / total for word, count in heard.items()}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        """For each kind of atom, all that has stood for it."""
        self._tried: dict[Pair, dict[Anchors, _Story | None]] = {pair: {} for pair in pairs}
        self._counted: dict[Pair, Anchors] = {}
        self._derived = 0

    def sweep(self, proposals: int) -> int:
        """Choose again for each pair, the least likely first. Gives the number that changed.

        It ends early once a long run of pairs has stayed as it was.
        """
        for pair in self._pairs:
            self._recount(pair)
        changed, calm, last = 0, 0, self._derived + proposals
        for pair in sorted(self._pairs, key=self._fit):
            if self._derived >= last or calm >= CALM:
                break
            before = pair.anchors
            self._choose_again(pair)
            changed += pair.anchors != before
            calm = calm + 1 if pair.anchors == before else 0
        return changed

    def try_together(self, moves: Iterable[JointMove], proposals: int) -> int:
        """Keep each move that makes the whole corpus clearly likelier. Gives their number."""
        for pair in self._pairs:
            self._recount(pair)
        kept, highest, last = 0, self._total(), self._derived + proposals
        for move in moves:
            if self._derived >= last:
                break
            new = {pair: move(pair) for pair in self._pairs}
            old = {pair: pair.anchors for pair in new if pair.anchors != new[pair]}
            self._change({pair: new[pair] for pair in old})
            for pair in old:
                self._choose_again(pair)
            total = self._total()
            self._derived += len(self._pairs) // SCORES_A_PROPOSAL
            if total > highest + CLEAR_GAIN * len(old):
                kept, highest = kept + 1, total
            else:
                self._change(old)
        return kept

    def _change(self, anchors: Mapping[Pair, Anchors]) -> None:
        for pair in anchors:
            pair.anchors = anchors[pair]
            self._recount(pair)

    def _choose_again(self, pair: Pair) -> None:
        self._count(pair, -1)
        pair.anchors = self._climb(pair)
        self._count(pair, 1)

    def _total(self) -> float:
        """The sum of the pairs' scores, each by the counts of the others."""
        total = 0.0
        for pair in self._pairs:
            self._count(pair, -1)
            total += max(HOPELESS, self._score(self._story(pair, pair.anchors)))
            self._count(pair, 1)
        return total

    def _fit(self, pair: Pair) -> float:
        """The count of the rarest sense or shape that a pair uses."""
        story = self._story(pair, pair.anchors)
        if story is None:
            return 0
        return min(self._counts[n] for n in (*story.typical, *(n for n, _ in story.shapes)))

    def _recount(self, pair: Pair) -> None:
        if self._counted.get(pair) != pair.anchors:
            if pair in self._counted:
                self._count(pair, -1)
            self._count(pair, 1)

    def _count(self, pair: Pair, times: int) -> None:
        if times > 0:
            self._counted[pair] = pair.anchors
            for atom, anchor in zip(pair.atoms, pair.anchors, strict=True):
                if anchor.start >= 0:
                    self._spellings[atom.kind].add(pair.spelling(anchor))
        story, counts = self._story(pair, self._counted[pair]), self._counts
        for number in story.counted() if story else ():
            counts[number] += times

    def _climb(self, pair: Pair) -> Anchors:
        """Go through the atoms, and keep each change of one that makes the pair likelier."""
        best, highest = pair.anchors, self._score(self._story(pair, pair.anchors))
        deriver, options = Deriver(pair, self._habits), self._options(pair)
        for atom in options:
            for anchors in list(_moves(pair, best, atom, options)):
                score = self._score(self._story(pair, anchors, deriver))
                if score > highest + 1e-9:
                    best, highest = anchors, score
        return best

    def _options(self, pair: Pair) -> dict[int, list[Stretch]]:
        """The stretches that may stand for each atom."""
        size, owners = len(pair.words), pair.owners()
        stretches = defaultdict(list)
        for start in range(size):
            for end in range(start + 1, min(size, start + LONGEST_SPELLING) + 1):
                if owners[end - 1] in pair.copied:
                    break
                stretches[pair.spelling(Stretch(start, end))].append(Stretch(start, end))
        options = {}
        for number in pair.open_atoms():
            kind = pair.atoms[number].kind
            found = {Stretch(place, place + 1) for place in pair.hints.get(number, ())}
            for spelling in self._spellings[kind].intersection(stretches):
                if self._counts[self._number(("spelling", kind, spelling))]:
                    found.update(stretches[spelling])
            options[number] = sorted(found)
        return options

    def _score(self, story: _Story | None) -> float:
        if story is None:
            return -inf
        counts = self._counts
        score = sum(map(log, map(self._chance, story.choices))) - story.price
        score += TYPICAL * sum(log(counts[number] + UNSEEN) for number in story.typical)
        return score - sum(
            size * log(1 + NOVELTY / (counts[n] + UNSEEN)) for n, size in story.shapes
        )

    def _chance(self, choice: _Choice | float) -> float:
        if isinstance(choice, float):
            return choice
        outcome, context, weight, back_off = choice
        expected = weight * self._chance(back_off)
        return (self._counts[outcome] + expected) / (self._counts[context] + weight)

    def _story(self, pair: Pair, anchors: Anchors, deriver: Deriver | None = None) -> _Story | None:
        tried = self._tried[pair]
        if anchors not in tried:
            self._derived += 1
            top = (deriver or Deriver(pair, self._habits)).derive(anchors)
            tried[anchors] = self._told(pair, anchors, top) if top else None
        return tried[anchors]

    def _told(self, pair: Pair, anchors: Anchors, top: Use) -> _Story:
        choices = list(self._of_atoms(pair, anchors))
        typical, shapes, price = [], [], 0.0
        words = []
        lengths = {
            pair.spelling(each): each.end - each.start for each in anchors if each.start >= 0
        }
        uses = [top]
        for use in uses:
            uses += use.parts
            if isinstance(use.of, Shape):
                number, size = self._number(use.of), use.of.size
                shapes.append((number, max(1, size - 1) + _silent_atoms(use.of) / 2))
                price += FLAT * max(0, size - 2)
                for place, space in enumerate(use.spaces):
                    if use.of.whole or 0 < place < size:
                        choices += [self._filler(number, place, word) for word in (*space, "")]
                        fillers = [self._number(("idle", word)) for word in space]
                        typical += fillers
                        words += fillers
            elif use.of.meaning != TEXT:
                words.append(self._number(use.of))
                typical += [words[-1]] * lengths[use.of.spelling]
                price += MARK * (use.of.spelling in pair.punctuation)
        return _Story(choices, typical, shapes, price, words)

    def _of_atoms(self, pair: Pair, anchors: Anchors) -> Iterator[_Choice]:
        """Whether each atom has a word, which word, and on which side of its parent's."""
        for number in pair.open_atoms():
            atom, anchor = pair.atoms[number], anchors[number]
            kind, voice = atom.kind, min(anchor.start, 0)
            yield self._choices.get(("voice", kind, voice)) or self._choice(
                ("voice", kind, voice), self._choice(("voices", atom.constant, voice), 1 / 3)
            )
            if voice == 0:
                spelling = pair.spelling(anchor)
                key = ("spelling", kind, spelling)
                if key not in self._choices:
                    chance = prod(self._chances[word] for word in pair.words[slice(*anchor)])
                    self._choice(key, min(1.0, chance * self._clues.favour(spelling, kind)))
                yield self._choices[key]
                if number and anchors[atom.parent].start >= 0:
                    side, holder = anchor > anchors[atom.parent], pair.atoms[atom.parent].label
                    yield self._choices.get(("side", holder, atom.role, side)) or self._choice(
                        ("side", holder, atom.role, side),
                        self._choice(("sides", atom.role, side), 1 / 2),
                    )

    def _filler(self, shape: int, place: int, word: str) -> _Choice:
        """The next word in a space. The empty word ends it."""
        key = ("filler", shape, place, word)
        return self._choices.get(key) or self._choice(
            key,
            self._choice(("fillers", word), self._chances.get(word, 1.0) / 2, FILLER_CONCENTRATION),
            FILLER_CONCENTRATION,
        )

    def _choice(
        self, key: tuple[Hashable, ...], back_off: _Choice | float, weight: float = CONCENTRATION
    ) -> _Choice:
        """The last of the `key` is the outcome, and the rest its context."""
        if key not in self._choices:
            self._choices[key] = _Choice(
                self._number(key), self._number(key[:-1]), weight, back_off
            )
        return self._choices[key]

    def _number(self, key: Hashable) -> int:
        number = self._numbers.setdefault(key, len(self._counts))
        if number == len(self._counts):
            self._counts.append(0)
        return number


def _silent_atoms(shape: Shape) -> int:
    below = sum(branch.fragment.place is None for _, branch in shape.meaning.edges())
    return below + (shape.head is None)


def _moves(
    pair: Pair, anchors: Anchors, atom: int, options: dict[int, list[Stretch]]
) -> Iterator[Anchors]:
    """The anchors that differ from these in one atom, and in those whose words it takes."""
    old, parent = anchors[atom], pair.atoms[atom].parent

    def changed(changes: dict[int, Stretch]) -> Anchors:
        return consistent(pair, [changes.get(number, own) for number, own in enumerate(anchors)])

    for new in (SILENT, CARRIED, *options[atom]):
        if new == old:
            continue
        ousted = [
            other
            for other, own in enumerate(anchors)
            if other != atom and own.start < new.end and new.start < own.end and new.start >= 0
        ]
        quiet = {other: CARRIED if pair.atoms[other].constant else SILENT for other in ousted}
        yield changed(quiet | {atom: new})
        for other in ousted:
            if old in options[other] and (old.end <= new.start or new.end <= old.start):
                yield changed(quiet | {atom: new, other: old})
    if old.start >= 0 and atom and anchors[parent] == SILENT and (parent or parent in pair.hints):
        yield changed({parent: old, atom: CARRIED})
