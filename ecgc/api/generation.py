"""Generating sentences: the ways to give a meaning, and results that can show themselves."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from attrs import frozen

from ecgc import analysis, corpus, generation
from ecgc.analysis.meanings import meaning_of
from ecgc.api.results import Analysis, parts_of
from ecgc.corpus import Context, InputToken
from ecgc.corpus.reading import decoded, tokens_of
from ecgc.corpus.writing import sentence_entry
from ecgc.diagnostics import Span
from ecgc.meaning import Meaning, spelling
from ecgc.meaning.entries import malformed
from ecgc.render.terminal import inert
from ecgc.render.text import LIMITS

GivenMeaning = str | analysis.Analysis | InputToken | Meaning


@frozen
class Generation(generation.Generation):
    """The sentences that `Grammar.generate` or `Grammar.sample` found. It is true if any were."""

    @classmethod
    def of(cls, result: generation.Generation) -> "Generation":
        """The generator's own result, with the methods of the API."""
        parts = parts_of(result)
        parts["sentences"] = tuple(
            found._replace(analysis=Analysis(**parts_of(found.analysis)))
            for found in result.sentences
        )
        return cls(**parts)

    @property
    def texts(self) -> list[str]:
        """The sentences as plain strings, without their analyses."""
        return [found.text for found in self.sentences]

    @property
    def trouble(self) -> str | None:
        """Why there is no sentence, or why there may be more."""
        if self.limit:
            outcome = "there may be more sentences" if self else "no sentence"
            return f"{outcome}: {LIMITS[self.limit]}"
        if self:
            return None
        reasons = [part.message for part in self.unexpressed]
        if self.closest and reasons:
            reasons.append(f'the closest phrase is "{self.closest}"')
        elif self.closest:
            reasons.append(
                f'"{self.closest}" has all the parts, but is no sentence with this meaning'
            )
        heading = "no sentence:" if reasons else "no sentence"
        return "\n  ".join([heading, *map(inert, reasons)])

    @property
    def remark(self) -> str | None:
        """What the sentences leave out of the meaning, and what they assume."""
        changes: dict[str, list[str]] = {}
        for change, variable, concept, role, value in self.adjustments:
            part = f"({variable} / {spelling.concept(concept)} :{spelling.role(role)}"
            changes.setdefault(change, []).append(f"`{part} {spelling.constant(value)})`")
        lines = (f"{change} {', '.join(parts)}" for change, parts in sorted(changes.items()))
        return inert("; ".join(lines)) or None

    def corpus_entries(self) -> list[str]:
        """Each sentence with its meaning, in PENMAN."""
        return [
            sentence_entry(found.text, meaning_of(found.analysis).to_penman())
            for found in self.sentences
        ]

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints for it."""
        return {
            "ms": round(self.ms, 3),
            "limit": self.limit,
            "sentences": [
                {
                    "text": found.text,
                    "score": found.score,
                    "constructs": [[c.name, c.start, c.end] for c in found.analysis.constructs],
                }
                for found in self.sentences
            ],
            "unexpressed": [part._asdict() for part in self.unexpressed],
            "closest": self.closest,
            "adjustments": [adjustment._asdict() for adjustment in self.adjustments],
        }

    def __str__(self) -> str:
        lines = list(map(inert, self.texts))
        lines += filter(None, [self.remark, self.trouble])
        return "\n".join(lines)


def generate(
    generator: generation.Generator,
    meaning: GivenMeaning,
    top: int,
    limits: analysis.Limits | None,
    exact: bool,
) -> Generation:
    """Does the work of `Grammar.generate`, so that only those who generate import this module."""
    if top < 1:
        raise ValueError("`top` must be at least 1")
    return Generation.of(generator.generate(_scene(meaning), top, limits, exact))


def sample(
    generator: generation.Generator,
    count: int,
    seed: int,
    start: int | None,
    max_words: int,
    limits: analysis.Limits | None,
) -> Generation:
    """Does the work of `Grammar.sample`. `start` is the type of the construction to begin with."""
    if min(count, max_words) < 1:
        raise ValueError("`count` and `max_words` must be at least 1")
    return Generation.of(generator.sample(count, seed, start, max_words, limits))


def read_meanings(
    texts: Sequence[str], source: str | BinaryIO | None
) -> list[Iterator[InputToken]]:
    """A reader for each text, and one for a corpus or a pipe. Each may end in an `InputError`."""
    readers = [corpus.parse(text, f"<meaning {number}>") for number, text in enumerate(texts, 1)]
    if isinstance(source, str):
        readers.append(corpus.read(source))
    elif source is not None:
        readers.append(tokens_of(decoded(source, "<stdin>"), "<stdin>"))
    return readers


def _scene(meaning: GivenMeaning) -> Meaning:
    if isinstance(meaning, analysis.Analysis):
        return meaning_of(meaning)
    if isinstance(meaning, str):
        tokens = list(corpus.parse(meaning))
        if len(tokens) != 1:
            message = f"a meaning is one PENMAN graph, and here there are {len(tokens)}"
            raise malformed(message, Span("<text>"))
        meaning = tokens[0]
    if isinstance(meaning, InputToken):
        if len(meaning.contexts) > 1:
            raise malformed(
                "this entry has several candidate scenes, so no one meaning", meaning.span
            )
        meaning = meaning.contexts[0]
    return meaning.without_surroundings() if isinstance(meaning, Context) else meaning
