"""The learner's steps, in order."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from attrs import evolve

from ecgc.compiler import paused_collector
from ecgc.diagnostics import Diagnostic
from ecgc.learning.going_on import RULED_OUT, reconciled
from ecgc.learning.induction.anchoring import FEW, anchor, drop_idle_marks
from ecgc.learning.induction.classes import label
from ecgc.learning.induction.clitics import find_clitics, mark_clitics
from ecgc.learning.induction.clues import Clues, Known
from ecgc.learning.induction.clustering import Prices
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.constructions import Constructions
from ecgc.learning.induction.contrasts import attach_contrasts
from ecgc.learning.induction.copying import anchor_copied_text
from ecgc.learning.induction.derivation import Deriver, Habits
from ecgc.learning.induction.entities import name_entities
from ecgc.learning.induction.first_weights import first_weights
from ecgc.learning.induction.forms import Forms
from ecgc.learning.induction.gaps import find_gaps
from ecgc.learning.induction.given import Given
from ecgc.learning.induction.guesses import approximate_families, guessing_uses, newcomers
from ecgc.learning.induction.joint_moves import joint_moves
from ecgc.learning.induction.markers import fix_markers
from ecgc.learning.induction.multiwords import grow_anchors
from ecgc.learning.induction.pairs import Pair, read_pairs, repeated_roles
from ecgc.learning.induction.parameters import Parameters
from ecgc.learning.induction.reuse import use_phrases, use_words
from ecgc.learning.induction.rules import Rules
from ecgc.learning.induction.search import Search
from ecgc.learning.induction.shapes import Sense, Use
from ecgc.learning.induction.tables import anchor_whole, is_table
from ecgc.learning.induction.trials import candidates, misread
from ecgc.learning.induction.tuning import Weigher, tuned_changes
from ecgc.learning.induction.word_formation import unheard_words
from ecgc.learning.inventory import Inventory
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.learning.task import Outcome, Task, omission
from ecgc.training.trainer import with_changes
from ecgc.training.writing import weights_in_block, with_block

SAMPLE = 0.2
"""A corpus with a smaller share of all that is learned from is too little to go by. Its new words
are first tried in all the prior's phrases, and it makes no new guesses."""
JOINT_SWEEPS = 2
"""After each of the first so many sweeps, many pairs are also changed at once."""
JOINT_PAIRS = 2000
"""Not so in a larger corpus, whose first alignment is surer than the gain of such a change."""
SETTLED = 0.002
"""The search ends once a sweep changes under this share of the pairs."""


def learn(task: Task) -> Outcome:
    """The seed has no effect: the same corpus always gives the same grammar."""
    outcome = _Learner(task).learn()
    if _ruled_out(outcome):
        # A suite may star "the fox chases", which is a phrase only if subjects are taken first.
        return min(outcome, _Learner(task, other_side_first=True).learn(), key=_ruled_out)
    return outcome


def _ruled_out(outcome: Outcome) -> int:
    return sum(each.message == RULED_OUT for each in outcome.omissions)


class _Learner:
    def __init__(self, task: Task, other_side_first: bool = False) -> None:
        self._other_side_first = other_side_first
        self._task, self._parameters = task, task.parameters_or(Parameters())
        self._say: Callable[[str], None] = task.trace or (lambda line: None)
        self._inventory: Inventory = task.prior.inventory()
        self._given = Given(self._inventory)
        self._novelty = len(task.tokens) / (len(task.tokens) + self._given.heard or 1)
        """The corpus's share of all the sentences that the grammar will have been learned from."""
        self._phrases: GivenPhrases | None = None

    def learn(self) -> Outcome:
        task, inventory = self._task, self._inventory
        with paused_collector():
            clitics, known = find_clitics(task.tokens, inventory), task.prior.grammar.lexicon.has
            pairs = read_pairs(task.track(task.tokens, "Reading"), known, clitics)
            pairs = self._not_understood(pairs)
        short = [pair for pair in pairs if len(pair.words) <= self._parameters.longest]
        if not short:
            source, _, warnings = write_sound_grammar(task.prior, inventory, task.corpus)
            return self._outcome(source, warnings, list(self._omissions(pairs, set())))
        with paused_collector():
            constructions, uses, weigh = self._induce(short)
            mark_clitics(inventory, clitics)
            inventory.weights |= weigh(uses)
            source, grammar, warnings = write_sound_grammar(task.prior, inventory, task.corpus)
        changes = tuned_changes(grammar, uses, weigh, self._parameters.tuning, self._say)
        written = weights_in_block(source)
        inventory.weights |= {each: written.get(each, 0) + changes[each] for each in changes}
        grammar = with_changes(grammar, changes)
        idioms = misread(candidates(short), grammar, self._parameters.trials)
        del grammar  # so that two compiled grammars are never in memory at once
        self._say(f"{len(idioms):,} sentences are listed whole")
        if idioms:
            constructions.add_idioms(idioms, task.scene_concepts())
            source, _, more = write_sound_grammar(task.prior, inventory, task.corpus)
            warnings += more
        elif changes:
            source = with_block(source, changes)
        return self._outcome(source, warnings, list(self._omissions(pairs, set(idioms))))

    def _outcome(
        self, source: str, warnings: list[Diagnostic], omitted: list[Diagnostic]
    ) -> Outcome:
        learned = tuple(entry.name for entry in self._inventory.learned())
        outcome = Outcome(source, learned, tuple(warnings), tuple(omitted))
        return reconciled(outcome, self._inventory, self._task.prior, self._task.tokens)

    def _not_understood(self, pairs: list[Pair]) -> list[Pair]:
        is_few = self._novelty < SAMPLE
        if not (self._given.written or is_few):
            return pairs
        phrases = GivenPhrases(self._task.prior, self._inventory, self._task.tokens, pairs, is_few)
        self._say(f"{len(phrases.understood):,} pairs are left to the prior's own phrases")
        self._given, self._phrases = Given(self._inventory), phrases
        return [pair for pair in pairs if (pair.text, pair.context) not in phrases.understood]

    def _induce(self, pairs: list[Pair]) -> tuple[Constructions, list[Use], Weigher]:
        inventory = self._inventory
        ontology = Ontology(inventory, [pair.context for pair in pairs], repeated_roles(pairs))
        habits = _align(pairs, ontology.repeated, self._given.known, self._parameters, self._say)
        habits = habits._replace(rightward=habits.rightward != self._other_side_first)
        trees = (Deriver(pair, habits).derive(pair.anchors) for pair in pairs)
        rules = self._generalize(list(filter(None, trees)), ontology)
        constructions = Constructions(inventory, rules, ontology, self._given)
        constructions.add_sentences(self._task.scene_concepts())
        weigh = partial(
            first_weights,
            written=constructions,
            family=ontology.family,
            selection=self._parameters.selection,
        )
        return constructions, rules.uses, weigh

    def _generalize(self, sentences: Sequence[Use], ontology: Ontology) -> Rules:
        def all_uses() -> list[Use]:
            return [use for top in sentences for use in top.within()]

        parameters = self._parameters
        weight = min(1, parameters.memory / max(1, len(sentences)))
        prices = Prices(parameters.definition, 1.0, weight, parameters.tolerance)
        if self._phrases:
            use_phrases(sentences, self._given, self._phrases)
        use_words(all_uses(), self._given, self._inventory)
        attach_contrasts(all_uses())
        find_gaps(sentences)
        fix_markers(all_uses(), prices)
        uses = all_uses()
        # The prior has paid for its classes, and a few more pairs are too little to doubt them by.
        word_prices = evolve(prices, definition=self._novelty * prices.definition, tolerance=0)
        new = newcomers(uses) if self._novelty >= SAMPLE else []
        approximate = approximate_families(uses, new, ontology.family)
        forms = Forms(use for use in uses if use.of not in self._given.reused)

        def likeness(sense: Sense) -> Hashable:
            return self._given.class_of(sense) or forms.likeness(sense)

        label(uses, ontology.family, prices, word_prices, likeness)
        uses += list(guessing_uses(uses, new, ontology.family))
        rules = Rules(uses, forms, ontology.family, ontology.repeated, parameters)
        rules.approximate = approximate
        self._say(f"{len(rules.by_label)} constructions, {len(rules.classes)} word classes")
        listed = {n: words for n, words in rules.classes.items() if not rules.is_guess(n)}
        for word_class, sense in list(unheard_words(listed, ontology, self._given)):
            rules.classes[word_class][sense] = 0
        return rules

    def _omissions(self, pairs: Sequence[Pair], listed: set[Pair]) -> Iterator[Diagnostic]:
        longest = self._parameters.longest
        for pair in pairs:
            if pair in listed:
                continue
            if len(pair.words) > longest:
                yield omission(pair.span, f"the sentence has more than {longest} words")
            elif max(pair.anchors).start < 0:
                cause = "no word of the sentence was found to stand for any of its nodes"
                yield omission(pair.span, cause)


def _align(
    pairs: Sequence[Pair],
    repeated: frozenset[str],
    known: Known,
    parameters: Parameters,
    say: Callable[[str], None],
) -> Habits:
    """Give each pair its anchors. With the habits, they decide its derivation."""
    if is_table(pairs):
        anchor_whole(pairs, known)
        return Habits.of(pairs, repeated)
    anchor_copied_text(pairs)
    name_entities(pairs)
    clues = Clues((atom.kind for pair in pairs for atom in pair.atoms), known)
    anchor(pairs, clues)
    grow_anchors(pairs, clues)
    say(f"{len(pairs):,} distinct pairs are aligned")
    habits = Habits.of(pairs, repeated)
    search = Search(pairs, habits, clues)
    for sweep in range(parameters.sweeps if len(pairs) > FEW else 0):
        changed = search.sweep(parameters.proposals)
        grow_anchors(pairs, clues)
        say(f"{changed:,} pairs have a likelier derivation")
        if sweep < JOINT_SWEEPS and len(pairs) <= JOINT_PAIRS:
            moved = search.try_together(joint_moves(pairs), parameters.proposals // JOINT_SWEEPS)
            say(f"{moved:,} changes to many pairs at once make the corpus likelier")
            changed += moved * len(pairs)
        if changed <= SETTLED * len(pairs):
            break
    del search
    drop_idle_marks(pairs, known)
    return habits
