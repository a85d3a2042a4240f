"""Taking the words that a grammar calls `//@ proclitic` or `//@ enclitic` off unknown words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise

from ecgc.analysis.vocabulary import REMEMBERED_WORDS, Vocabulary
from ecgc.analysis.word_lattice import Stretch
from ecgc.compiler import Grammar
from ecgc.compiler.guessing import ENCLITIC, PROCLITIC
from ecgc.text import Token, lookup_key
from ecgc.text.clitics import Clitics, Host

IN_A_PATTERN = 8.0
"""What a pattern pays for taking a word with its clitic, as it must if a name only ends so."""


class CliticCutter:
    """Cuts each word in one way. A pattern can still take the parts together."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self._grammar, self._vocabulary = grammar, vocabulary
        self._clitics = Clitics(partial(self._is, PROCLITIC), partial(self._is, ENCLITIC))
        self._host = lru_cache(REMEMBERED_WORDS)(self._find_host)

    def apart(self, text: str, unknown: Token) -> Iterable[Token]:
        """The parts of a word that the grammar does not list."""
        host = self._host(unknown.word)
        return host.tokens(text, unknown) if host else [unknown]

    def charged(self, found: Iterable[Stretch], words: Sequence[Token]) -> Iterator[Stretch]:
        """The readings of patterns, each with a cost for the clitics inside it."""
        cuts = [
            right.start
            for left, right in pairwise(words)
            if left.end == right.start
            and (self._clitics.is_proclitic(left.word) or self._clitics.is_enclitic(right.word))
        ]
        for start, end, reading in found:
            cost = IN_A_PATTERN * sum(start < cut < end for cut in cuts)
            yield Stretch(start, end, reading._replace(cost=reading.cost + cost))

    def _find_host(self, word: str) -> Host | None:
        """The longest that is listed, or else what the longest clitics leave."""
        hosts = self._clitics.hosts(word)
        if not hosts or self._vocabulary.open_words.is_meant_for(word):
            return None
        return next((host for host in hosts if self._vocabulary.knows(host.word)), hosts[-1])

    def _is(self, kind: str, piece: str) -> bool:
        """Of a spelling with several words, it is the first that clings."""
        grammar = self._grammar
        phrases = grammar.lexicon.phrases_from(lookup_key(piece)) if kind == ENCLITIC else ()
        readings = (r for each in (piece, *phrases) for r in self._vocabulary.readings(each))
        return any(grammar.is_clitic(kind, reading.construction) for reading in readings)
