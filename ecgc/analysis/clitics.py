"""Taking the words that a grammar calls `//@ proclitic` or `//@ enclitic` off unknown words.

The likeliest cut of a word gives its tokens. The readings of cuts that leave more of the host stand
beside theirs, and the analysis chooses.
"""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache, partial
from unicodedata import normalize

from ecgc.analysis.vocabulary import REMEMBERED_WORDS, Vocabulary
from ecgc.analysis.word_lattice import Cuts, Stretch
from ecgc.compiler import Grammar
from ecgc.compiler.guessing import ENCLITIC, PROCLITIC
from ecgc.text import Token, lookup_key
from ecgc.text.clitics import Clitics, Cut, Host

LETTER = 2.5
"""What a pattern pays for each letter of a clitic that it takes, as it must if a name only looks as
if it had one. About one word in twelve ends in a given letter."""


class CliticCutter:
    """Finds the clitics of one grammar."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self._grammar, self._vocabulary = grammar, vocabulary
        self._clitics = Clitics(partial(self._is, PROCLITIC), partial(self._is, ENCLITIC))
        self._hosts = lru_cache(REMEMBERED_WORDS)(self._find_hosts)

    def apart(self, text: str, words: Iterable[Token]) -> Iterator[Token]:
        """The tokens of each word's likeliest cut."""
        for word in words:
            cuts = self._cuts(text, word)
            yield from cuts[0].tokens if cuts else [word]

    def added(self, text: str, words: Iterable[Token], to: Cuts) -> Cuts:
        """With the clitics of each word's likeliest cut, and the readings of its other cuts."""
        hosted = [cuts for word in words if (cuts := self._cuts(text, word))]
        if not hosted:
            return to
        others = [cut for _, *rest in hosted for cut in rest]
        clitics = (clitic for likeliest, *_ in hosted for clitic in likeliest.clitics)
        return to._replace(
            breaks=frozenset(t.start for cut in others for t in cut.tokens).union(to.breaks or ()),
            guessed=[*to.guessed, *(each for cut in others for each in self._readings(text, cut))],
            clitics=frozenset(place for each in clitics for place in range(each.start, each.end)),
        )

    def _cuts(self, text: str, word: Token) -> list[Cut]:
        return [host.cut(text, word) for host in self._hosts(word.word)]

    def _readings(self, text: str, cut: Cut) -> Iterator[Stretch]:
        for word, start, end, _ in cut.tokens:
            yield from (Stretch(start, end, each) for each in self._vocabulary.readings(word))
        yield from self._vocabulary.open_words.at(text, cut.host.start, cut.host.end, guess=True)

    def _find_hosts(self, word: str) -> list[Host]:
        """The longest that is listed, or else the shortest, and then those that include it."""
        vocabulary = self._vocabulary
        hosts = [] if vocabulary.knows(word) else self._clitics.hosts(word)
        if not hosts or vocabulary.open_words.is_meant_for(word):
            return []
        first = next((host for host in hosts if vocabulary.knows(host.word)), hosts[-1])
        return [first, *(host for host in hosts if host != first and host.includes(first))]

    def _is(self, kind: str, piece: str) -> bool:
        """Of a spelling with several words, it is the first that clings."""
        grammar = self._grammar
        phrases = grammar.lexicon.phrases_from(lookup_key(piece)) if kind == ENCLITIC else ()
        readings = (r for each in (piece, *phrases) for r in self._vocabulary.readings(each))
        return any(grammar.is_clitic(kind, reading.construction) for reading in readings)


def charged(text: str, found: Iterable[Stretch], clitics: Set[int]) -> Iterator[Stretch]:
    """With each pattern's cost for the letters of clitics. A Korean syllable has several."""
    for start, end, reading in found:
        if reading.extent:
            taken = "".join(text[place] for place in range(start, end) if place in clitics)
            reading = reading._replace(cost=reading.cost + LETTER * len(normalize("NFD", taken)))
        yield Stretch(start, end, reading)
