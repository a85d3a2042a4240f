"""Sentence-meaning pairs as numbered words and nodes."""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import define, field

from ecgc.corpus import Context, InputToken
from ecgc.features import postorder
from ecgc.learning.meanings import Arc, Constant, Meaning
from ecgc.text import fold, tokens_of


@define(eq=False)
class Example:
    text: str
    words: tuple[str, ...]
    meaning: Meaning
    context: Context
    count: int = 0
    anchors: dict[int, int] = field(factory=dict)
    """For each node that a word stands for, that word's position."""
    triggers: dict[Constant, int] = field(factory=dict)
    """For each constant that a word other than its node's own calls for, that word's position."""


def examples(corpus: Iterable[InputToken], known: Callable[[str], bool]) -> list[Example]:
    """The distinct pairs. An utterance with several candidate scenes is paired with each."""
    tokens = list(corpus)
    sentences = {
        token.utterance: [each.word for each in tokens_of(token.utterance or "", known)]
        for token in tokens
    }
    spellings = _usual_spellings(Counter(w for words in sentences.values() for w in words))
    found: dict[tuple[object, ...], Example] = {}
    for token in tokens:
        words = tuple(spellings[word] for word in sentences[token.utterance])
        for context in token.contexts:
            if words and context.scene:
                meaning = _meaning(context)
                example = Example(token.utterance or "", words, meaning, context)
                found.setdefault((words, meaning), example).count += 1
    return list(found.values())


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """`The` is `the`, as the analyzer has it, unless it is the commoner of the two by far."""
    return {
        word: fold(word) if counts[fold(word)] * 10 >= count else word
        for word, count in counts.items()
    }


def _meaning(context: Context) -> Meaning:
    """What the scene's first item is connected with, numbered whatever the order of the roles."""
    items = context.items
    neighbours = {
        name: [role.filler for role in sorted(item.roles) if not role.constant]
        for name, item in items.items()
    }
    for name, item in items.items():
        for role in item.roles:
            if not role.constant:
                neighbours[role.filler].append(name)
    order = postorder(context.scene[:1], neighbours.__getitem__)[::-1]
    numbers = {name: number for number, name in enumerate(order)}
    roles = [(numbers[name], role) for name in order for role in sorted(items[name].roles)]
    return Meaning(
        tuple(items[name].concept for name in order),
        tuple(Arc(n, role.name, numbers[role.filler]) for n, role in roles if not role.constant),
        tuple(Constant(n, role.name, role.filler) for n, role in roles if role.constant),
    )
