"""Sentence-meaning pairs, with their words and nodes numbered."""

from collections import Counter
from collections.abc import Callable, Iterable
from sys import intern
from typing import NamedTuple

from attrs import define, field

from ecgc.corpus import Context, InputToken
from ecgc.diagnostics import Span
from ecgc.features import postorder
from ecgc.meaning import Item, Meaning, Role
from ecgc.text import Token, fold_among, tokens_of

TOP = "0"
"""The variable of every example's top."""


class Constant(NamedTuple):
    """A role of a node that has a constant for its filler."""

    node: str
    role: str
    value: str

    @property
    def kind(self) -> tuple[str, str]:
        """The role and the value, whichever node has them."""
        return self.role, self.value


@define(eq=False)
class Example:
    """A distinct pair of a sentence and a meaning, with what is found out about it."""

    text: str
    words: tuple[str, ...]
    punctuation: frozenset[str]
    """Those of its words that the analyzer may pass over."""
    meaning: Meaning
    context: Context
    span: Span
    """The first entry of the corpus that has it."""
    count: int = 0
    constants: tuple[Constant, ...] = ()
    anchors: dict[str, int] = field(factory=dict)
    """For each node that a word stands for, that word's position."""
    triggers: dict[Constant, int] = field(factory=dict)
    """For each constant that a word other than its node's own calls for, that word's position."""
    passed_over: str | None = None
    """Why no phrases are learned from it, if none are."""

    @property
    def is_partial(self) -> bool:
        """Whether its meaning lacks a part of the scene that nothing connects with the rest."""
        scene = self.context.scene
        return len(scene) > 1 and not set(scene) <= set(_connected(self.context))

    def concept(self, node: str) -> str:
        """The concept of one of its nodes."""
        return self.meaning.items[node].concept

    def mean(self, meaning: Meaning) -> None:
        """Give it a meaning, and list that one's constants."""
        self.meaning = meaning
        self.constants = tuple(
            Constant(node, role.name, role.filler)
            for node, item in meaning.items.items()
            for role in item.roles
            if role.constant
        )


def examples(corpus: Iterable[InputToken], known: Callable[[str], bool]) -> list[Example]:
    """The distinct pairs. An utterance with several candidate scenes is paired with each."""
    entries = list(corpus)
    texts = dict.fromkeys(entry.utterance or "" for entry in entries)
    sentences = {text: _words(tokens_of(text, known)) for text in texts}
    spellings = _usual_spellings(Counter(w for words, _ in sentences.values() for w in words))
    found: dict[tuple[object, ...], Example] = {}
    for entry in entries:
        text = entry.utterance or ""
        as_written, punctuation = sentences[text]
        words = tuple(spellings[word] for word in as_written)
        for context in entry.contexts:
            if words and context.scene:
                meaning = _numbered(context)
                example = Example(text, words, punctuation, meaning, context, entry.span)
                example.mean(meaning)
                found.setdefault((words, meaning), example).count += 1
    return list(found.values())


def _words(tokens: list[Token]) -> tuple[list[str], frozenset[str]]:
    words = [token.word for token in tokens]
    return words, frozenset(token.word for token in tokens if token.is_punctuation)


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """`The` is `the`, as the analyzer has it, unless it is the commoner of the two by far."""
    small = {word: fold_among(word, counts) for word in counts}
    return {
        word: small[word] if counts[small[word]] * 10 >= count else word
        for word, count in counts.items()
    }


def _connected(context: Context) -> list[str]:
    """What the scene's first item is connected with, in one order whatever that of the roles."""
    items = context.items
    neighbours = {
        name: [role.filler for role in sorted(item.roles) if not role.constant]
        for name, item in items.items()
    }
    for name, item in items.items():
        for role in item.roles:
            if not role.constant:
                neighbours[role.filler].append(name)
    return postorder(context.scene[:1], neighbours.__getitem__)[::-1]


def _numbered(context: Context) -> Meaning:
    """With numbers for variables, so that the same meaning is an equal one."""
    numbers = {name: intern(str(number)) for number, name in enumerate(_connected(context))}
    items = {}
    for name, number in numbers.items():
        concept, roles = context.items[name]
        renamed = (r if r.constant else Role(r.name, numbers[r.filler]) for r in sorted(roles))
        items[number] = Item(concept, tuple(renamed))
    return Meaning(items, (TOP,))
