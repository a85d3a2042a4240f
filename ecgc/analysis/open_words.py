"""Finding the words of a text that patterns accept, and guessing at the unknown ones.

A pattern is tried on each token, and on each run of tokens that are written together, so it can
claim what the tokenizer has cut. Its reading stands beside any others, and the analysis chooses.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from time import process_time
from typing import TypeVar

from ecgc.analysis.word_lattice import Stretch
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.open_words import OpenClass
from ecgc.features import Graph
from ecgc.text import Token, as_seen, fold
from ecgc.text.case import is_in_capitals, may_begin_sentence
from ecgc.text.characters import is_mark
from ecgc.text.scripts import is_unspaced

REMEMBERED_TEXTS = 20_000
SECONDS_A_TEXT = 2.0
"""For all patterns together."""
SWALLOWING = 8.0
"""What a guess pays for each listed word that it takes in, where no spaces show the ends of an
unknown word. It is more than a word usually costs, or a guess would take the whole sentence."""

T = TypeVar("T")
Classes = tuple[OpenClass, ...]
Run = tuple[int, int]
"""The numbers of a first and a last token."""


class OpenWords:
    """The readings that a grammar's patterns give. It is false if the grammar has none."""

    def __init__(self, classes: Sequence[OpenClass]) -> None:
        self._all = tuple(classes)
        self._matching = tuple(each for each in classes if not each.guesses)
        self._placed = {
            (opens, guess): tuple(c for c in tried if c.may_stand(opens))
            for opens in (True, False)
            for guess, tried in ((True, self._all), (False, self._matching))
        }
        """By whether a word opens a sentence, and whether it is to be guessed at."""
        self._fitting = lru_cache(REMEMBERED_TEXTS)(self._find_fitting)
        self._viable = lru_cache(REMEMBERED_TEXTS)(self._find_viable)
        self._slow: set[OpenClass] = set()
        self.cut_short = False
        """Whether a pattern ran out of time on the latest text, which may so lack readings."""

    def __bool__(self) -> bool:
        return bool(self._all)

    def begin_text(self) -> None:
        """Give the patterns that ran out of time on the last text another chance."""
        if self._slow:
            self._slow.clear()
            self._fitting.cache_clear()
            self._viable.cache_clear()
        self.cut_short = False

    def has_marks(self, word: str) -> bool:
        """Whether a word is all marks, as `:-)` is, and some pattern is meant for it."""
        return bool(self._matching) and all(map(is_mark, word)) and self.is_meant_for(word)

    def is_meant_for(self, word: str) -> bool:
        """Whether a pattern matches a word. One that takes any letters, as `.+` does, is not."""
        for_letters = self._fitting("a" * len(word), self._matching, False)
        return bool(self._fitting(word, self._matching, False).keys() - for_letters)

    def at(self, text: str, start: int, end: int, guess: bool = False) -> list[Stretch]:
        """The readings of `text[start:end]`. Guesses are among them only with `guess`."""
        classes = self._all if guess else self._matching
        fitting = self._fitting(as_seen(text[start:end]), classes, False)
        return [Stretch(start, end, _reading(*found, start, end)) for found in fitting.items()]

    def find(
        self, text: str, tokens: Sequence[Token], words: Container[Token], known: Container[Token]
    ) -> Iterator[Stretch]:
        """The readings of a text's `tokens`, of which an analysis must cover the `words`.

        A guess needs a word that is not `known`. Each stretch begins and ends with a word, and
        punctuation beyond that is only in the `extent` of its reading.
        """
        found = dict(self._runs(text, tokens, _near_unknown(tokens, words, known)))
        for (first, last), fitting in found.items():
            own = [token for token in tokens[first : last + 1] if token in words]
            if not own:
                continue
            listed = [token.word for token in own if token in known]
            is_known, cost = len(listed) == len(own), SWALLOWING * sum(map(is_unspaced, listed))
            # Punctuation at an edge is taken only by a pattern that needs it.
            without_first = found.get((first + 1, last), ()) if tokens[first].is_punctuation else ()
            without_last = found.get((first, last - 1), ()) if tokens[last].is_punctuation else ()
            for kind, graph in fitting.items():
                is_too_wide = kind in without_first or kind in without_last
                if not is_too_wide and not (kind.guesses and is_known):
                    reading = _reading(kind, graph, tokens[first].start, tokens[last].end)
                    if kind.guesses and cost:
                        reading = reading._replace(cost=cost)
                    yield Stretch(own[0].start, own[-1].end, reading)

    def _runs(
        self, text: str, tokens: Sequence[Token], guessed: Container[Token]
    ) -> Iterator[tuple[Run, dict[OpenClass, Graph]]]:
        """Each run of tokens that some patterns fit. A guess begins with a `guessed` one."""
        deadline = process_time() + SECONDS_A_TEXT
        for first, token in enumerate(tokens):
            if process_time() > deadline:
                self.cut_short = True
                return
            opens = may_begin_sentence(text, token.start)
            # The first letter rules most patterns out, and the same few letters recur.
            word = token.word
            classes = self._viable(word[0], self._placed[opens, token in guessed], True, False)
            for last in range(first, len(tokens)):
                if last > first:
                    is_apart = tokens[last].start > tokens[last - 1].end
                    classes = self._viable(word, classes, opens, is_apart)
                    if not classes:
                        break
                    word = " ".join(as_seen(text[token.start : tokens[last].end]).split())
                fitting = self._fitting(word, classes, opens)
                if fitting:
                    yield (first, last), fitting

    def _find_fitting(self, word: str, classes: Classes, opens: bool) -> dict[OpenClass, Graph]:
        """Each class that fits a word, with the word's feature structure."""
        fitting = {}
        for kind in classes:
            for spelling in _spellings(word, kind, opens):
                form = self._in_time(kind, kind.form_of, spelling)
                graph = kind.instance({**form, "orth": word}) if form else None
                if graph:
                    fitting[kind] = graph
                    break
        return fitting

    def _find_viable(self, word: str, classes: Classes, opens: bool, is_apart: bool) -> Classes:
        """The classes that might fit a text that goes on from this word, perhaps after a space."""
        if is_apart:
            word, classes = f"{word} ", tuple(kind for kind in classes if kind.takes_spaces)
        return tuple(
            kind
            for kind in classes
            if any(
                self._in_time(kind, kind.may_begin_with, s) for s in _spellings(word, kind, opens)
            )
        )

    def _in_time(self, kind: OpenClass, test: Callable[[str], T], word: str) -> T | None:
        """A pattern that runs out of time fits nothing more in this text."""
        if kind in self._slow:
            return None
        try:
            return test(word)
        except TimeoutError:
            self._slow.add(kind)
            self.cut_short = True
            return None


def _near_unknown(
    tokens: Sequence[Token], words: Container[Token], known: Container[Token]
) -> set[Token]:
    """The unknown words, and the tokens that are written together with one."""
    pieces: list[list[Token]] = []
    for token in tokens:
        if not pieces or token.start > pieces[-1][-1].end:
            pieces.append([])
        pieces[-1].append(token)
    unsure = (piece for piece in pieces if any(t in words and t not in known for t in piece))
    return {token for piece in unsure for token in piece}


def _spellings(word: str, kind: OpenClass, opens: bool) -> tuple[str, ...]:
    """A guess looks past capitals that say nothing: one that `opens` a sentence, or all."""
    if kind.guesses and not word.islower() and (opens or is_in_capitals(word)):
        return word, fold(word)
    return (word,)


def _reading(kind: OpenClass, graph: Graph, start: int, end: int) -> Reading:
    return Reading(kind.construction.type, graph, extent=(start, end))
