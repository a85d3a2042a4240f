"""Learning as processing: VERIFY, UPDATE, SYNTAGMATIZE and ASSOCIATE, after each best parse."""

from collections import deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from random import Random
from typing import NamedTuple

from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.parameters import DEFAULTS, Parameters
from ecgc.learning.usage.parsing import Derivation, Parse, Parser, ngrams
from ecgc.learning.usage.situations import HEAD, Construction, Form, Path, Situation, Words

TIE = 1e-9


class Reading(NamedTuple):
    """An utterance, with the situation that it was taken to be about."""

    words: Words
    situation: Situation
    parse: Parse

    def ignored(self) -> list[object]:
        """The words, with something that equals nothing else in the place of an analyzed one."""
        analyzed = self.parse.positions()
        return [object() if at in analyzed else word for at, word in enumerate(self.words)]

    def construction(self, node: Path, form: Form) -> Construction:
        """With all the features that the situation has."""
        return Construction(form, self.situation.facts(node, form.nodes))


class Learner:
    """Hears one utterance after another, and remembers the last few."""

    def __init__(self, seed: int = 0, parameters: Parameters = DEFAULTS) -> None:
        self.grammar = Constructicon(parameters.least_share)
        self._random, self._beam = Random(seed), parameters.beam
        self._memory: deque[Reading] = deque(maxlen=parameters.memory)

    def understand(self, words: Words, situations: Sequence[Situation]) -> Reading:
        """Chance decides between situations that are parsed equally well, or not at all."""
        readings = [
            Reading(words, each, Parser(self.grammar, words, each, self._beam).best())
            for each in situations
        ]
        best = max(each.parse.score for each in readings)
        return self._random.choice([each for each in readings if each.parse.score > best - TIE])

    def hear(self, words: Words, situations: Sequence[Situation]) -> Reading:
        """Returns how the utterance was understood before anything was learned from it."""
        reading = self.understand(words, situations)
        self.grammar.verifier.observe(ngrams(words), situations)
        outermost: dict[Path, Derivation] = {}
        for each in reading.parse.used():
            self.grammar.use(reading.construction(each.node, each.form))
            outermost.setdefault(each.node, each)
        for top in outermost.values():
            syntagm = syntagmatized(reading, top)
            if syntagm:
                self.grammar.add(syntagm)
        for earlier in self._memory:
            for construction in associated(reading, earlier):
                self.grammar.add(construction)
        self._memory.append(reading)
        return reading


def syntagmatized(reading: Reading, top: Derivation) -> Construction | None:
    """One construction for a derivation and those that were concatenated in its roles."""
    loose = [each for each in reading.parse.parts if each.node and each.node[:-1] == top.node]
    if not loose:
        return None
    parts = sorted([*(top.parts or [top]), *loose], key=lambda part: part.start)
    slots = tuple(part.node[len(top.node) :] for part in parts)
    head = parts[slots.index(HEAD)]
    form = Form(slots, top.form.nodes.union(slots), reading.words[head.start : head.end])
    return reading.construction(top.node, form)


def associated(new: Reading, old: Reading) -> Iterator[Construction]:
    """Each shared run of ignored words, with each largest shared subtree that is not analyzed."""
    runs = SequenceMatcher(None, new.ignored(), old.ignored(), False).get_matching_blocks()
    phrases = [new.words[start : start + size] for start, _, size in runs if size]
    for words, (top, nodes) in product(phrases, _shared_trees(new, old) if phrases else ()):
        yield new.construction(top, Form((HEAD,), nodes, words))


def _shared_trees(new: Reading, old: Reading) -> Iterator[tuple[Path, frozenset[Path]]]:
    trees: dict[tuple[Path, Path], set[Path]] = {}
    tops: dict[tuple[Path, Path], tuple[Path, Path]] = {}
    for (a, ours), (b, theirs) in product(*(r.situation.features.items() for r in (new, old))):
        if ours == theirs and a not in new.parse.covered and b not in old.parse.covered:
            same_role = a and a[-1:] == b[-1:]
            top = tops[a, b] = tops.get((a[:-1], b[:-1]), (a, b)) if same_role else (a, b)
            trees.setdefault(top, set()).add(a[len(top[0]) :])
    return ((top, frozenset(nodes)) for (top, _), nodes in trees.items())
