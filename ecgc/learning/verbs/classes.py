"""Classes of verbs as a grammar. A verb stands in a frame if it is under the frame's category."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from ecgc.learning.inventory import (
    Category,
    Concept,
    Constituent,
    Inventory,
    Names,
    Phrase,
    Pole,
    Word,
    title,
)
from ecgc.learning.inventory.roots import add_root
from ecgc.learning.task import Outcome, Task, omission
from ecgc.learning.verbs.clauses import HEAD, Clauses, obstacle
from ecgc.learning.verbs.knowledge import Knowledge
from ecgc.learning.verbs.usages import Frame, Sentence, label, verb_span

Implied = Mapping[Frame, Mapping[str, str]]
"""The features that a frame implies, each with a comment."""


class VerbClass(NamedTuple):
    """Each member may stand in each of the frames."""

    name: str
    comments: Sequence[str]
    frames: Set[Frame]
    members: Set[str]


def frame_name(frame: Frame) -> str:
    """A frame as a part of a name: `V-NP`."""
    return "-".join(map(title, label(frame).split()))


def grammar_of_classes(
    task: Task,
    sentences: Sequence[Sentence],
    knowledge: Knowledge,
    classes: Sequence[VerbClass],
    implied: Implied,
) -> Outcome:
    """The grammar for a task's sentences, in which these classes say what verbs take."""
    obstacles = zip(task.tokens, map(obstacle, sentences), strict=True)
    omissions = [omission(token.span, cause) for token, cause in obstacles if cause]
    sentences = [sentence for sentence in sentences if not obstacle(sentence)]
    forms = [form for verb in knowledge.verbs.values() for form in verb.forms]
    event = Names([*forms, *(word for each in sentences for word in each.said.words)]).new("Event")
    inventory = task.prior.inventory()
    verb, clause = (inventory.include(Category(n, meaning=Pole(event))) for n in ("Verb", "Clause"))
    frames = {
        frame: _add_frame(inventory, frame, verb.name, clause.name, implied.get(frame, {}))
        for frame in sorted({sentence.usage.frame for sentence in sentences})
    }
    takers = {frame: phrase.constituents[0].type for frame, phrase in frames.items()}
    lemmas = _add_lemmas(inventory, sentences, classes, takers)
    verb_forms = _VerbForms(inventory)
    for lemma, category in lemmas.items():
        for form in knowledge.verbs[lemma].forms if lemma in knowledge.verbs else ():
            verb_forms.name(form, form, category)
    clauses = Clauses(inventory, event, sentences)
    counts: Counter[str] = Counter()
    for sentence in sentences:
        said, category = sentence.said, lemmas[sentence.usage.verb]
        inventory.use(verb_forms.name(" ".join(said.phrase(verb_span(said))), said.verb, category))
        counts[clauses.hear(sentence, category)] += 1
    clauses.finish(frames)
    _add_concepts(inventory, event, sentences, {concept for _, concept in verb_forms.names})
    add_root(inventory, clause.name, counts, ())
    return task.outcome(inventory, omissions=omissions)


class _VerbForms:
    """A verb's form is a word apart from the same one at the end of an argument."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.names: dict[tuple[str, str], str] = {}

    def name(self, spelling: str, concept: str, lemma: str) -> str:
        if (spelling, concept) not in self.names:
            word = Word(self._inventory.names.new(title(spelling)), spelling, meaning=Pole(concept))
            self.names[spelling, concept] = self._inventory.add(word).name
        self._inventory.link(self.names[spelling, concept], lemma)
        return self.names[spelling, concept]


def _add_frame(
    inventory: Inventory, frame: Frame, verb: str, clause: str, implied: Mapping[str, str]
) -> Phrase:
    """Add a category for the verbs that take a frame, and the general clause that has one."""
    takers = Category(f"Takes-{frame_name(frame)}", parents=[verb], heading="Frames")
    general = Phrase(
        f"{frame_name(frame)}-Clause",
        (Constituent(HEAD, inventory.include(takers).name),),
        general=True,
        meaning=Pole.headed(0),
        parents=[clause],
        features={f"has-{feature}": "yes" for feature in implied},
        notes=tuple(implied.values()),
        heading="Frames",
    )
    return inventory.include(general)


def _add_lemmas(
    inventory: Inventory,
    sentences: Sequence[Sentence],
    classes: Sequence[VerbClass],
    takers: Mapping[Frame, str],
) -> dict[str, str]:
    """The category of each verb, under its classes and any other frame in which it was heard."""
    listed: dict[str, set[Frame]] = defaultdict(set)
    for sentence in sentences:
        listed[sentence.usage.verb].add(sentence.usage.frame)
    memberships = defaultdict(list)
    for each in (each for each in classes if each.frames & takers.keys()):
        category = Category(inventory.names.new(f"{each.name}-Verb"), notes=tuple(each.comments))
        category.parents = [taker for frame, taker in takers.items() if frame in each.frames]
        category.heading = "Classes of verbs, each under the frames that it takes"
        inventory.add(category)
        for lemma in each.members:
            memberships[lemma].append(category.name)
            listed[lemma] -= each.frames
    lemmas = {}
    for lemma, frames in sorted(listed.items()):
        category = Category(inventory.names.new(f"{title(lemma)}-Verb"))
        category.parents = [*memberships[lemma], *(takers[frame] for frame in sorted(frames))]
        category.heading = "Verbs, under their classes and any listed frames"
        lemmas[lemma] = inventory.add(category).name
    return lemmas


def _add_concepts(
    inventory: Inventory, event: str, sentences: Sequence[Sentence], verbs: Set[str]
) -> None:
    """Every verb means an event, which has all the roles."""
    roles = sorted({span.role.lower() for each in sentences for span in each.said.arguments})
    poles = [word.meaning for word in inventory.of_kind(Word)]
    concepts = {pole.schema for pole in poles} | {e.schema for pole in poles for e in pole.evoked}
    inventory.concepts[event] = Concept(event, roles=dict.fromkeys(roles))
    for name in sorted(filter(None, concepts - {event})):
        inventory.concepts[name] = Concept(name, [event] if name in verbs else [])
