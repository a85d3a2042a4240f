"""The learner's steps, in order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ecgc.compiler import paused_collector
from ecgc.diagnostics import Diagnostic
from ecgc.learning.induction.anchoring import anchor
from ecgc.learning.induction.classes import label
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.constructions import Constructions
from ecgc.learning.induction.examples import Example, examples
from ecgc.learning.induction.rules import Rules
from ecgc.learning.induction.trials import candidates, misread, understood
from ecgc.learning.induction.uses import Use, uses
from ecgc.learning.induction.word_formation import unheard_words
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.learning.task import Outcome, Task, omission


def learn(task: Task) -> Outcome:
    """Nothing here is random, so the seed has no effect."""
    say = task.trace or (lambda line: None)
    inventory, concepts = task.prior.inventory(), task.scene_concepts()
    with paused_collector():
        pairs = examples(task.track(task.tokens, "Reading"), task.prior.grammar.lexicon.has)
        ontology = Ontology(inventory, [pair.meaning for pair in pairs])
        rules = _induce(_mapped(pairs, task, ontology, say), ontology, say)
        constructions = Constructions(inventory, rules, ontology)
        constructions.add_sentences(concepts)
        source, grammar, warnings = write_sound_grammar(task.prior, inventory, task.corpus)
    idioms = misread(candidates(pairs), grammar)
    del grammar  # so that two compiled grammars are never in memory at once
    if idioms:
        constructions.add_idioms(idioms, concepts)
        source, _, more = write_sound_grammar(task.prior, inventory, task.corpus)
        warnings += more
    omissions = tuple(_omissions(pairs, set(idioms)))
    # What does not compile because of a known flaw in its entry is not reported twice.
    explained = {each.span for each in omissions}
    warnings = [each for each in warnings if each.span not in explained]
    learned = tuple(entry.name for entry in inventory.learned())
    return Outcome(source, learned, tuple(warnings), omissions)


def _mapped(
    pairs: Sequence[Example], task: Task, ontology: Ontology, say: Callable[[str], None]
) -> list[Use]:
    anchor(pairs)
    anchored = sum(len(pair.anchors) for pair in pairs)
    nodes = sum(len(pair.meaning.items) for pair in pairs)
    say(f"{len(pairs):,} distinct pairs: a word stands for {anchored:,} of their {nodes:,} nodes")
    covered = understood(pairs, task.prior, ontology.sign)
    if covered:
        say(f"{len(covered):,} are left to the prior's own phrases")
    used = uses([pair for pair in pairs if pair not in covered])
    say(f"{sum(use.parent is None for use in used):,} pairs are mapped to phrases")
    return used


def _induce(used: Sequence[Use], ontology: Ontology, say: Callable[[str], None]) -> Rules:
    label(used, ontology.kind)
    rules = Rules(used, ontology.kind)
    say(f"merged into {len(rules.by_label)} constructions, {len(rules.classes)} word classes")
    for word_class, sense in list(unheard_words(rules.classes, ontology)):
        rules.classes[word_class][sense] = 0
    return rules


def _omissions(pairs: Sequence[Example], listed: set[Example]) -> Iterator[Diagnostic]:
    for pair in pairs:
        cause = _unwritable(pair) or (pair.passed_over if pair not in listed else None)
        if cause:
            yield omission(pair.span, cause)


def _unwritable(pair: Example) -> str | None:
    for item in pair.meaning.items.values():
        if len(item.roles) > 1:
            [(role, times)] = Counter(role.name for role in set(item.roles)).most_common(1)
            if times > 1:
                return f"the role `{role}` has several fillers, and in the grammar it holds one"
    if pair.is_partial:
        return "parts of the scene are not connected, and only the first of them is learned"
    return None
