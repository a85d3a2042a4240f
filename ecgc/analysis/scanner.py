"""From a text as typed to its lattice of readings.

The lexicon says what a spelling can be. Each `Segmenter` here says which stretches of a text are
worth looking up in its sources of words.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol

from ecgc.analysis.clitics import CliticCutter, charged
from ecgc.analysis.cutting import Cutter
from ecgc.analysis.joints import Joints
from ecgc.analysis.near_words import NearWords
from ecgc.analysis.punctuation import OptionalMarks
from ecgc.analysis.vocabulary import REMEMBERED_WORDS, Vocabulary
from ecgc.analysis.word_lattice import Cuts, Stretch, WordLattice
from ecgc.analysis.word_weights import among_neighbours
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Lexicon
from ecgc.text import Token, fold, lookup_key, tokenize
from ecgc.text.case import is_in_capitals, may_begin_sentence
from ecgc.text.scripts import is_unspaced
from ecgc.text.tokenizer import cut_at, number_edges


class Segmenter(Protocol):
    """One way to find readings in a text."""

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        """Yield each reading with its stretch, which may be several tokens or a part of one."""


class WholeWords:
    """Each token is a word."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        for token in tokens:
            for reading in self._vocabulary.readings(token.word):
                yield Stretch(token.start, token.end, reading)


class Phrases:
    """Several tokens are one spelling, such as `ice cream`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lengths = lru_cache(REMEMBERED_WORDS)(self._phrase_lengths)

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        for first, token in enumerate(tokens):
            for length in self._lengths(token.word):
                run = tokens[first : first + length]
                if len(run) == length:
                    for reading in self._vocabulary.readings(" ".join(t.word for t in run)):
                        yield Stretch(token.start, run[-1].end, reading)

    def _phrase_lengths(self, first_word: str) -> list[int]:
        phrases = self._vocabulary.lexicon.phrases_from(lookup_key(first_word))
        return sorted({phrase.count(" ") + 1 for phrase in phrases})


class Scanner:
    """Reads texts with one lexicon."""

    def __init__(
        self, lexicon: Lexicon, joints: Joints | None = None, grammar: Grammar | None = None
    ) -> None:
        """With a grammar's `joints`, words are also cut into the pieces that it joins.

        With the `grammar` itself, clitics and near spellings are read, and readings are weighed.
        """
        self._near = NearWords(grammar) if grammar and grammar.guessing.approximate else None
        self._weights = grammar.weights if grammar and grammar.weights.weighs_neighbours else None
        self._vocabulary = vocabulary = Vocabulary(lexicon)
        self.cutter = Cutter(vocabulary, joints)
        self._clitics = None
        if grammar and grammar.guessing.clitics:
            self._clitics = CliticCutter(grammar, vocabulary)
        self._segmenters: list[Segmenter] = [WholeWords(vocabulary), Phrases(vocabulary)]
        self._marks = OptionalMarks(vocabulary)

    def read(self, text: str) -> WordLattice:
        """The word lattice of a text. Punctuation that the grammar lacks is passed over."""
        open_words = self._vocabulary.open_words
        open_words.begin_text()
        cuts = self._cuts(text)
        tokens = cuts.tokens
        known = list(filter(self._is_heard, tokens))
        words = [token for token in known if not self._marks.is_optional(token)]
        found = [stretch for each in self._segmenters for stretch in each.find(words)]
        found += cuts.found
        found += self._behind_capitals(text, words)
        listed = _covered(words, found) if open_words or self._near else set()
        if open_words:
            found += open_words.find(text, tokens, set(words), listed)
        if self._near:
            found += self._near.find(word for word in words if word not in listed)
        found += cuts.guessed
        if cuts.clitics:
            found = list(charged(text, found, cuts.clitics))
        if cuts.misfits:
            found += _outside(_covered(words, found), cuts.misfits)
        marks = self._marks.offered(known, found) if len(words) < len(known) else []
        if marks:
            found = list(self._marks.across(words, marks, found))
        sentence = WordLattice.of(text, tokens, words, marks, found, cuts.breaks)
        if cuts.clitics:
            sentence = sentence.with_clitics(cuts.clitics)
        if self._weights:
            sentence = among_neighbours(sentence, self._weights)
        return sentence._replace(cut_short=True) if open_words.cut_short else sentence

    def wording(self, text: str) -> tuple[str, ...]:
        """The words of a text, but for case and for punctuation that could be left out."""
        known = filter(self._is_heard, self._cuts(text).tokens)
        return tuple(fold(token.word) for token in known if not self._marks.is_optional(token))

    def _behind_capitals(self, text: str, words: Sequence[Token]) -> Iterator[Stretch]:
        """The library's name `Will` must not hide `will` where a capital says nothing."""
        for word, start, end, _ in words:
            if not word.islower() and (is_in_capitals(word) or may_begin_sentence(text, start)):
                yield from (Stretch(start, end, each) for each in self._vocabulary.hidden_by(word))

    def _is_heard(self, token: Token) -> bool:
        if not token.is_punctuation:
            return True
        return self._vocabulary.knows(token.word) or self._marks.is_optional(token)

    def _cuts(self, text: str) -> Cuts:
        cutter, knows = self.cutter, self._vocabulary.knows
        is_cut = bool(cutter.joints) or is_unspaced(text)
        words = self._tokens(text, (lambda w: knows(w) or cutter.can_cut(w)) if is_cut else knows)
        parted = self._clitics.apart(text, words) if self._clitics else words
        tokens = [part for word in parted for part in self._number_apart(word)]
        cuts = cutter.cut(text, tokens) if is_cut else Cuts(tokens)
        return self._clitics.added(text, words, cuts) if self._clitics else cuts

    def _tokens(self, text: str, knows: Callable[[str], bool]) -> list[Token]:
        joined: list[Token] = []
        rest = tokenize(text, knows)[::-1]
        can_join = self._vocabulary.lexicon.has_joined_forms
        while rest:
            token = rest.pop()
            if rest and can_join and self._vocabulary.joins(token.word, rest[-1].word):
                second = rest.pop()
                token = Token(f"{token.word}_{second.word}", token.start, second.end)
            joined.append(token)
        return joined

    def _number_apart(self, token: Token) -> Iterable[Token]:
        """`7pm` is two words if `pm` is listed, and no word or pattern is meant for the whole."""
        word, vocabulary = token.word, self._vocabulary
        edges = number_edges(word) if word[0].isdigit() else []
        if not edges or vocabulary.knows(word) or not vocabulary.knows(word[edges[0] :]):
            return [token]
        return [token] if vocabulary.open_words.is_meant_for(word) else cut_at(token, edges)


def _covered(words: Sequence[Token], found: Sequence[Stretch]) -> set[Token]:
    """The words that have a reading from end to end, alone or with their neighbours."""
    read = {place for stretch in found for place in range(stretch.start, stretch.end)}
    return {word for word in words if read.issuperset(range(word.start, word.end))}


def _outside(words: Iterable[Token], stretches: Iterable[Stretch]) -> list[Stretch]:
    """The stretches that begin in none of some words."""
    places = {place for word in words for place in range(word.start, word.end)}
    return [stretch for stretch in stretches if stretch.start not in places]
