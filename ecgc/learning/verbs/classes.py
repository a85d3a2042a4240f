"""Classes of verbs as a grammar. A verb stands in a frame if it is under the frame's category."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Names,
    Phrase,
    Pole,
    Word,
    title,
)
from ecgc.learning.inventory.concepts import add_meant_concepts
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.roots import add_root
from ecgc.learning.task import Outcome, Task, omission
from ecgc.learning.verbs.clauses import HEAD, Clauses, obstacle
from ecgc.learning.verbs.knowledge import Knowledge
from ecgc.learning.verbs.usages import Frame, Sentence, label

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
    inventory = task.prior.inventory()
    given = GivenPhrases(task.prior, inventory, task.tokens)
    pairs = zip(task.tokens, sentences, strict=True)
    new = [(token, each, obstacle(each)) for token, each in pairs if not given.understands(token)]
    omissions = [omission(token.span, cause) for token, _, cause in new if cause]
    sentences = [sentence for _, sentence, cause in new if not cause]
    if not sentences:
        return task.outcome(inventory, omissions=omissions)
    roles = sorted({span.role.lower() for each in sentences for span in each.said.arguments})
    event = Pole(roles=tuple(roles))
    verb, clause = (inventory.include(Category(name, meaning=event)) for name in ("Verb", "Clause"))
    frames = {
        frame: _add_frame(inventory, frame, verb.name, clause.name, implied.get(frame, {}))
        for frame in sorted({sentence.usage.frame for sentence in sentences})
    }
    takers = {frame: phrase.constituents[0].type for frame, phrase in frames.items()}
    lemmas = _add_lemmas(inventory, sentences, classes, takers)
    clauses, verbs = Clauses(inventory, given, sentences), _VerbForms(inventory, given)
    for sentence in sentences:
        span, category = sentence.said.verb_span, lemmas[sentence.usage.verb]
        verbs.add(sentence.said.phrase(span), sentence.concept(span), category, times=1)
        clauses.hear(sentence, category)
    for lemma, category in lemmas.items():
        for form in knowledge.verbs[lemma].forms if lemma in knowledge.verbs else ():
            verbs.add_unheard(form, category)
    counts = clauses.finish(frames)
    add_meant_concepts(inventory, task.scenes())
    add_root(inventory, clause.name, counts, task.scene_concepts())
    return task.outcome(inventory, omissions=omissions)


class _VerbForms:
    """A verb's form is a word apart from the same one at the end of an argument."""

    def __init__(self, inventory: Inventory, given: GivenPhrases) -> None:
        self._inventory, self._given = inventory, given
        self._names = {
            (word.spelling, word.meaning.schema): word.name
            for word in inventory.of_kind(Word)
            if any(parent.endswith("-Verb") for parent in word.parents)
        }
        self._spellings = {word.spelling for word in inventory.of_kind(Word)}

    def add(self, words: Sequence[str], concept: str, lemma: str, times: int) -> None:
        inventory, spelling = self._inventory, " ".join(words)
        self._spellings.add(spelling)
        if self._given.join(lemma, words, concept):
            return
        if (spelling, concept) not in self._names:
            name = inventory.names.new(inventory.apart(title(spelling)))
            inventory.add(Word(name, spelling, meaning=Pole(concept)))
            self._names[spelling, concept] = name
        inventory.link(inventory.use(self._names[spelling, concept], times=times), lemma)

    def add_unheard(self, form: str, lemma: str) -> None:
        """It means itself, unless the corpus or the prior has said what it means."""
        if form not in self._spellings or (form, form) in self._names:
            self.add([form], form, lemma, times=0)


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
        category = Category(f"{each.name}-Verb", notes=tuple(each.comments))
        category.parents = [taker for frame, taker in takers.items() if frame in each.frames]
        category.heading = "Classes of verbs, each under the frames that it takes"
        name = inventory.include(category).name
        for lemma in each.members:
            memberships[lemma].append(name)
            listed[lemma] -= each.frames
    lemmas, names = {}, Names(name for each in memberships.values() for name in each)
    for lemma, frames in sorted(listed.items()):
        category = Category(names.new(f"{title(lemma)}-Verb"))
        category.parents = [*memberships[lemma], *(takers[frame] for frame in sorted(frames))]
        category.heading = "Verbs, under their classes and any listed frames"
        lemmas[lemma] = inventory.include(category).name
    return lemmas
