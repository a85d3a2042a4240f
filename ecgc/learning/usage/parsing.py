"""The most probable parse, by COMBINE, CONCATENATE, BOOTSTRAP and IGNORE."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeVar

from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.situations import HEAD, Features, Form, Path, Situation, Words

IGNORE = 2
"""An ignored word costs as much as so many unseen constructions. The other two cost one."""


class Derivation(NamedTuple):
    """A construction at a node, over the words from `start` to `end`."""

    score: float
    start: int
    end: int
    covered: frozenset[Path]
    node: Path
    form: Form
    parts: tuple["Derivation", ...] = ()
    """One for each constituent, the head's own words included."""


class Parse(NamedTuple):
    """A concatenation of derivations, and the words between them ignored."""

    score: float
    start: int
    end: int
    covered: frozenset[Path]
    parts: tuple[Derivation, ...]

    def used(self) -> Iterator[Derivation]:
        """Each derivation, and after it all that fills an open constituent of it."""
        stack = list(self.parts)
        while stack:
            each = stack.pop()
            yield each
            stack += (p for p in each.parts if p.node != each.node or not each.form.words)

    def positions(self) -> set[int]:
        """Those of the words that are not ignored."""
        leaves = (p for each in self.used() for p in each.parts or [each] if not p.parts)
        return {position for leaf in leaves for position in range(leaf.start, leaf.end)}


Scored = TypeVar("Scored", Parse, Derivation)
NOTHING = Parse(0.0, 0, 0, frozenset(), ())


class Parser:
    """For one utterance in one situation."""

    def __init__(self, grammar: Constructicon, words: Words, situation: Situation, beam: int):
        self._verifier, self._words, self._beam = grammar.verifier, words, beam
        self._unseen = grammar.unseen
        self._found: dict[Path, list[Derivation]] = {}
        self._guesses: dict[Path, list[Derivation]] = {}
        self._places = ngrams(words)
        heard = [(), *self._places]
        fitting = {node: grammar.fitting(situation, node, heard) for node in situation.features}
        self._known = {form.words for forms in fitting.values() for form in forms}
        for node in reversed(list(situation.features)):
            self._guesses[node] = list(self._bootstrapped(node, situation.features[node]))
            self._found[node] = self._derivations(node, fitting[node])

    def best(self) -> Parse:
        """The most probable parse. There is always one, since any word can be ignored."""
        size, found = len(self._words), [d for each in self._found.values() for d in each]
        ending: list[list[Parse]] = [[NOTHING], *([] for _ in self._words)]
        for position in range(size):
            starting = [each for each in found if each.start == position]
            for parse in self._pruned(ending[position]):
                score = parse.score + IGNORE * self._unseen
                ending[position + 1].append(parse._replace(score=score, end=position + 1))
                for each in starting:
                    if parse.covered.isdisjoint(each.covered):
                        joint = self._unseen * bool(parse.parts)
                        ending[each.end].append(_extended(parse, each, joint))
        return self._interleaved(self._pruned(ending[size])[0], found)

    def _interleaved(self, parse: Parse, found: list[Derivation]) -> Parse:
        """Also concatenate what stands between the constituents of a phrase, the best first.

        Otherwise "give it" would ignore the recipient of "give mommy it" for ever.
        """

        def gain(each: Derivation) -> float:
            return each.score + self._unseen * (1 - IGNORE * (each.end - each.start))

        analyzed = parse.positions()
        for each in sorted(found, key=gain, reverse=True):
            positions = range(each.start, each.end)
            is_free = analyzed.isdisjoint(positions) and parse.covered.isdisjoint(each.covered)
            if is_free and gain(each) > 0:
                analyzed.update(positions)
                covered, parts = parse.covered | each.covered, (*parse.parts, each)
                parse = parse._replace(score=parse.score + gain(each), covered=covered, parts=parts)
        return parse

    def _derivations(self, node: Path, forms: dict[Form, float]) -> list[Derivation]:
        lexical = [
            each._replace(score=score, form=form, covered=_placed(node, form))
            for form, score in forms.items()
            if form.is_lexical
            for each in self._spoken(node, form.words)
        ]
        heads = [*(each for each in lexical if each.form.is_word), *self._guesses[node]]
        phrasal = [
            Derivation(score + p.score, p.start, p.end, covered, node, form, p.parts)
            for form, score in forms.items()
            if not form.is_lexical
            for p in self._combined(node, form, heads)
            for covered in [p.covered | _placed(node, form)]
        ]
        return self._pruned([*lexical, *phrasal])

    def _combined(self, node: Path, form: Form, heads: list[Derivation]) -> list[Parse]:
        """The ways to fill the constituents from the left."""
        heads = list(self._spoken(node, form.words)) if form.words else heads
        if not heads:
            return []
        ways = [NOTHING]
        for slot in form.slots:
            below = node + slot
            fillers = heads if slot == HEAD else [*self._found[below], *self._guesses[below]]
            ways = self._pruned(
                _extended(way, each, IGNORE * self._unseen * (each.start - way.end) * bool(way.end))
                for way in ways
                for each in fillers
                if each.start >= way.end
            )
        return ways

    def _spoken(self, node: Path, words: Words) -> Iterator[Derivation]:
        for at in self._places[words]:
            end = at + len(words)
            yield Derivation(0.0, at, end, frozenset({node}), node, Form.of_word(words))

    def _bootstrapped(self, node: Path, meaning: Features) -> Iterator[Derivation]:
        """A word is unknown if no construction with it fits anywhere in the situation."""
        for word in dict.fromkeys(self._words):
            if (word,) not in self._known and not self._verifier.refutes((word,), meaning):
                yield from (d._replace(score=self._unseen) for d in self._spoken(node, (word,)))

    def _pruned(self, rivals: Iterable[Scored]) -> list[Scored]:
        """The best for each span and set of nodes, judged as if all other words were ignored."""
        best: dict[object, Scored] = {}
        gain = -IGNORE * self._unseen
        for each in sorted(rivals, key=lambda r: -r.score - gain * (r.end - r.start)):
            best.setdefault((each.start, each.end, each.covered), each)
        return list(best.values())[: self._beam]


@lru_cache(maxsize=1)
def ngrams(words: Words) -> dict[Words, list[int]]:
    """Each run of words in an utterance, with the positions at which it starts."""
    found = defaultdict(list)
    for start, end in combinations(range(len(words) + 1), 2):
        found[words[start:end]].append(start)
    return dict(found)


def _extended(parse: Parse, part: Derivation, cost: float) -> Parse:
    start = parse.start if parse.end else part.start
    covered = parse.covered | part.covered
    return Parse(parse.score + part.score + cost, start, part.end, covered, (*parse.parts, part))


def _placed(node: Path, form: Form) -> frozenset[Path]:
    return frozenset(node + each for each in form.nodes)
