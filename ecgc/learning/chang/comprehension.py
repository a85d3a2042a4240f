"""What the learner makes of an input token with the grammar that it has so far."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from attrs import define, evolve, field

from ecgc.analysis import Analysis, Analyzer, Construct, Limits
from ecgc.analysis.context import ContextGraph, Resolution, Resolver, Scoring
from ecgc.analysis.forest import Mode
from ecgc.analysis.joints import Joints
from ecgc.analysis.limits import Budget
from ecgc.analysis.scanner import Scanner
from ecgc.analysis.word_lattice import Match, WordLattice
from ecgc.compiler import Grammar
from ecgc.compiler.slots import Slots
from ecgc.corpus import InputToken
from ecgc.diagnostics import Diagnostic
from ecgc.learning.chang.candidates import Candidates
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.lengths import Coverage
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.scenes import Referent, Scene
from ecgc.text import fold
from ecgc.text.characters import APOSTROPHES

LIMITS = Limits(seconds=inf, size=100_000)
"""A limit on time would make what is learned depend on the machine."""
ANALYSES = 3
"""How many of the analyzer's best are held against the context."""
ATTEMPTS = 3

Referents = dict[Construct, list[Referent]]


@define(eq=False)
class Episode:
    """An input token in the candidate scene that its words fit best."""

    utterance: str
    scene: Scene
    resolved: dict[object, tuple[Resolution, Coverage]] = field(factory=dict)
    """By the constructs of an analysis."""
    understood: dict[object, "Comprehension | None"] = field(factory=dict)
    """By the part of the grammar that it could use."""
    read: tuple[Scanner, WordLattice] | None = None
    """Its readings, which hold for as long as the scanner does."""


class Comprehension(NamedTuple):
    """An episode with its best analysis, resolved against the context."""

    episode: Episode
    sentence: WordLattice
    """With the words of the analysis, in which each affix is one."""
    candidates: Candidates
    analysis: Analysis
    referents: Referents
    """What each construct can refer to. A vague word has several options."""
    resolution: Resolution
    coverage: Coverage

    @property
    def scene(self) -> Scene:
        """The context that it was understood in."""
        return self.episode.scene

    @property
    def positions(self) -> list[int]:
        """The numbers of the words, without the punctuation."""
        return list(dict.fromkeys(self.sentence.positions))

    def word(self, number: int) -> str:
        """The word at a position, in small letters. A clitic has its apostrophe, known or not."""
        text, (start, end) = self.analysis.text, self.analysis.offsets[number]
        is_clitic = start > 1 and text[start - 1] in APOSTROPHES and text[start - 2].isalpha()
        return fold(text[start - 1 : end] if is_clitic else self.analysis.words[number])

    def uses(self, name: str) -> bool:
        """Whether the analysis has a construct of this construction."""
        return any(construct.name == name for construct in self.referents)

    def touch(self, left: Construct, right: Construct) -> bool:
        """Whether there is no word between them."""
        return not any(left.end <= position < right.start for position in self.sentence.positions)


class Listener:
    """Analyzes tokens with the growing grammar."""

    def __init__(self, inventory: GrowingInventory, parameters: Parameters) -> None:
        self._inventory, self._parameters = inventory, parameters
        self._grammar = inventory.grammar.excerpt(())
        self._scoring = Scoring(unit_weight=parameters.unit_weight)
        self._scanner = Scanner(inventory.grammar.lexicon)
        self._scanned: tuple[object, ...] = (inventory.grammar.lexicon,)
        guessing = (c.construction for c in inventory.grammar.lexicon.open_classes if c.guesses)
        self._guesses = {each.type for each in guessing if not inventory.meaning(each.name)}
        self.problems: dict[str, Diagnostic] = {}
        """What the learner has had to leave out of the tokens, each thing once."""

    @property
    def scanner(self) -> Scanner:
        """It reads with the words and the affixes that are known now."""
        inventory, grammar = self._inventory, self._inventory.grammar
        if self._scanned != (grammar.lexicon, *inventory.joining):
            self._scanned = (grammar.lexicon, *inventory.joining)
            joints = None
            if inventory.joining:
                phrases = [inventory[name] for name in inventory.joining]
                slots = Slots(grammar.lattice, grammar.constructions, phrases)
                joints = Joints(evolve(self._grammar, slots=slots))
            self._scanner = Scanner(grammar.lexicon, joints)
        return self._scanner

    def _read(self, episode: Episode) -> WordLattice:
        scanner = self.scanner
        if episode.read is None or episode.read[0] is not scanner:
            sentence = scanner.read(episode.utterance)
            # An earlier run's guess at any word would leave nothing to be learned about it.
            matches = (m for m in sentence.matches if m.reading.construction not in self._guesses)
            episode.read = scanner, sentence._replace(matches=tuple(matches))
        return episode.read[1]

    def episode(self, token: InputToken) -> Episode | None:
        """None if the utterance is too long."""
        sentence = self.scanner.read(token.utterance or "")
        most = self._parameters.longest_utterance
        if len(set(sentence.positions)) > most:
            message = f"this utterance is passed over, like all with more than {most} words"
            hint = "the limit is the parameter `longest_utterance`"
            self.problems.setdefault(
                message, Diagnostic("too-long", message, token.span, hint=hint)
            )
            return None
        graphs = [ContextGraph(self._grammar, context) for context in token.contexts]
        for problem in (problem for graph in graphs for problem in graph.problems):
            self.problems.setdefault(problem.message, problem)
        constructions = self._inventory.grammar.constructions

        def fit(scene: Scene) -> int:
            matches = sentence.matches
            return len({m[:2] for m in matches if scene.referents(constructions[m.reading[0]])})

        scenes = (Scene(self._grammar.lattice, graph) for graph in graphs)
        return Episode(token.utterance or "", max(scenes, key=fit))

    def comprehend(self, episode: Episode) -> Comprehension | None:
        """The best analysis that is true of the context. None if no word is known."""
        sentence = self._read(episode)
        if not sentence.matches:
            return None
        sentence = sentence._replace(matches=tuple(self._fitting(sentence, episode.scene)))
        candidates = Candidates(self._inventory, episode.scene, sentence)
        key = (sentence.offsets, tuple(m[:2] for m in sentence.matches), candidates.signature())
        if key not in episode.understood:
            episode.understood[key] = self._best(episode, sentence, candidates)
        heard = episode.understood[key]
        return heard and heard._replace(candidates=candidates)

    def _best(
        self, episode: Episode, sentence: WordLattice, candidates: Candidates
    ) -> Comprehension | None:
        grammar, barred = self._inventory.grammar, set[int]()
        for attempt in range(ATTEMPTS + 1):
            if attempt == ATTEMPTS:
                barred = {t for t in candidates.reaches if grammar.constructions[t].constituents}
            analyses = _analyses(
                grammar.excerpt({*candidates.reaches, *self._open()}, barred), sentence
            )
            grounded = [(each, self._ground(each, episode.scene)) for each in analyses]
            true = [(each, referents) for each, referents in grounded if all(referents.values())]
            if true:
                analysis, referents = min(true, key=lambda pair: self._rank(pair[0]))
                scored = self._resolve(episode, analysis)
                if sentence.is_cut:
                    sentence = sentence.with_words(analysis.offsets)
                return Comprehension(episode, sentence, candidates, analysis, referents, *scored)
            barred.update(*(self._culprits(referents) for _, referents in grounded[:1]))
        return None

    def _open(self) -> Iterable[int]:
        """The prior's words by pattern, which an analyzer needs even if they fit no word here."""
        grammar = self._inventory.grammar
        types = (each.construction.type for each in grammar.lexicon.open_classes)
        return (above for type in types for above in grammar.lattice.ancestors(type))

    def _fitting(self, sentence: WordLattice, scene: Scene) -> Iterable[Match]:
        """Of a word's senses, those that the context has, if it has any."""
        constructions = self._inventory.grammar.constructions
        true = [m for m in sentence.matches if scene.referents(constructions[m.reading[0]])]
        settled = {match[:2] for match in true}
        return (m for m in sentence.matches if m[:2] not in settled or m in true)

    def _ground(self, analysis: Analysis, scene: Scene) -> Referents:
        """A learned construct that is false of the scene has no referents."""
        referents: Referents = {}
        for construct in reversed(analysis.constructs):
            pattern = self._inventory.pattern(construct.name)
            if pattern:
                options = [referents[child] for child in construct.children]
                found = (referent for referent, _ in scene.groundings(pattern, options))
                referents[construct] = list(dict.fromkeys(found))
            else:
                referents[construct] = self._referents(construct, scene, referents)
        return referents

    def _referents(self, construct: Construct, scene: Scene, inner: Referents) -> list[Referent]:
        """Those of a word, or of a phrase of the prior's, which is about what its head is about."""
        found: list[Referent] = [*scene.referents(self._inventory[construct.name])]
        head = self._inventory.head_of(construct.name)
        for child in (child for child in construct.children if child.role == head):
            found = [referent for referent in found if referent in inner[child]]
        return found or [None]

    def _culprits(self, referents: Referents) -> set[int]:
        false = (c for c, found in referents.items() if not found)
        lowest = (c.name for c in false if all(referents[child] for child in c.children))
        names = (
            above for name in lowest for above in self._inventory.constructions.ancestors(name)
        )
        return {self._inventory[name].type for name in names if self._inventory.pattern(name)}

    def _rank(self, analysis: Analysis) -> tuple[int, int, int]:
        """Fewest loose pieces; then the most said, since all of it is true.

        A link to the discourse space counts for a root only, so that imperatives do not nest.
        """
        said = 0
        for depth, construct in analysis.walk():
            pattern = self._inventory.pattern(construct.name)
            if pattern and pattern.joined:
                said += len(pattern.bindings)
            elif pattern and pattern.discourse:
                said += len(pattern.bindings) * (-1 if depth else 1)
        pieces = len(analysis.roots) + len(analysis.skipped)
        return pieces, len(analysis.skipped), -said

    def _resolve(self, episode: Episode, analysis: Analysis) -> tuple[Resolution, Coverage]:
        definitions = self._inventory.definitions
        key = tuple((definitions.get(c.name, c.name), c.start, c.end) for c in analysis.constructs)
        if key not in episode.resolved:
            resolution = Resolver(analysis, episode.scene.graph, self._scoring.weigh).best
            episode.resolved[key] = resolution, Coverage.of(resolution)
        return episode.resolved[key]


def _analyses(grammar: Grammar, sentence: WordLattice) -> list[Analysis]:
    return Analyzer(grammar).best(sentence, [Mode.PARTIAL], ANALYSES, Budget(LIMITS)).analyses
