"""The baseline `memorise`: one construction for each utterance, the thesis's "map all" (6.2.1)."""

from collections import Counter, defaultdict
from itertools import count

from ecgc.analysis import Analyzer
from ecgc.analysis.context import ContextGraph
from ecgc.analysis.meanings import meaning_of
from ecgc.corpus import Context
from ecgc.diagnostics import Span
from ecgc.features import postorder
from ecgc.learning.inventory import Phrase, Pole, Word
from ecgc.learning.inventory.borrowing import LIMITS
from ecgc.learning.inventory.concepts import add_concepts
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.roots import add_under_root
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.learning.task import Outcome, Task, omission
from ecgc.meaning import UNTYPED_CONCEPT, Meaning, same


def learn(task: Task) -> Outcome:
    """An utterance means the scene and the discourse space that it most often came with."""
    inventory = task.prior.inventory()
    given = GivenPhrases(task.prior, inventory, task.tokens)
    add_concepts(inventory, [_typed(c) for token in task.tokens for c in token.contexts])
    with_concepts = write_sound_grammar(task.prior, inventory, task.corpus)
    heard: dict[str, Counter[Pole]] = defaultdict(Counter)
    places: dict[str, Span] = {}
    omissions = []
    has_phrases = any(task.prior.original.of_kind(Phrase))
    analyzer = Analyzer(given.grammar) if has_phrases else None
    for token in task.track(task.tokens, "Memorising"):
        utterance = " ".join((token.utterance or "").split())
        places.setdefault(utterance, token.span)
        scenes = [context for context in token.contexts if context.scene]
        problems = [ContextGraph(with_concepts.grammar, scene).problems for scene in scenes]
        sound = [scene for scene, found in zip(scenes, problems, strict=True) if not found]
        if sound and not _is_understood(analyzer, utterance, sound):
            heard[utterance].update(Pole.of(_meaning(scene)) for scene in sound)
        elif scenes and not sound:
            omissions.append(omission(token.span, problems[0][0].message))
    names = (f"Utterance{number}" for number in count(1))
    free_names = (name for name in names if name not in inventory.entries)
    for utterance, meanings in heard.items():
        [(meaning, times)] = meanings.most_common(1)
        word = Word(next(free_names), utterance, meaning=meaning, prompted_by=places[utterance])
        word.heading = "Whole utterances"
        inventory.use(inventory.include(word).name, times=times)
    add_under_root(inventory, task.scene_concepts())
    return task.outcome(inventory, with_concepts.warnings, omissions)


def _is_understood(analyzer: Analyzer | None, utterance: str, scenes: list[Context]) -> bool:
    """If the prior gets an utterance right, a new entry would only take it from its phrases."""
    best = analyzer.analyze(utterance, limits=LIMITS).best if analyzer else None
    return best is not None and any(same(scene, meaning_of(best)) for scene in scenes)


def _meaning(context: Context) -> Meaning:
    """All but the bystanders, in an order that does not depend on how the roles are listed."""

    def fillers(name: str) -> list[str]:
        return [role.filler for role in sorted(context.items[name].roles) if not role.constant]

    wanted = (name for name in context.items if name not in context.participants)
    top = context.scene[0]
    items = {name: context.items[name] for name in (top, *postorder(wanted, fillers))}
    return _typed(Meaning(items, (top,)))


def _typed(meaning: Meaning) -> Meaning:
    """A node without a concept cannot be evoked."""
    return meaning.part({n for n, item in meaning.items.items() if item.concept != UNTYPED_CONCEPT})
