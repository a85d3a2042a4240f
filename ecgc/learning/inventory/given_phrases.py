"""What a prior's own constructions make of a corpus, so that a model need not learn it again."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from attrs import define

from ecgc.analysis import Analysis, Analyzer, Construct
from ecgc.analysis.meanings import meaning_of
from ecgc.corpus import Context, InputToken
from ecgc.diagnostics import Span
from ecgc.learning.inventory.borrowing import LIMITS, Borrower, Pair
from ecgc.learning.inventory.entries import Phrase
from ecgc.learning.inventory.inventory import ROOT, Inventory
from ecgc.learning.inventory.prior import Prior
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.meaning import Meaning
from ecgc.text import fold_among, tokens_of

READINGS = 4
"""So many analyses of a stretch of words are looked at."""

Words = tuple[str, ...]


class GivenConstruct(NamedTuple):
    """A word or phrase of the prior, with what it means over some words."""

    name: str
    meaning: Meaning


@define(eq=False)
class _Pair:
    """An entry with one scene, as the `Borrower` takes it."""

    text: str
    words: Words
    punctuation: frozenset[str]
    context: Context
    span: Span
    joined: frozenset[int] = frozenset()


class GivenPhrases:
    """Making one adds to the inventory the new words that a person's phrases can take."""

    def __init__(
        self,
        prior: Prior,
        inventory: Inventory,
        tokens: Sequence[InputToken],
        pairs: Sequence[Pair] | None = None,
        learned_too: bool = False,
    ) -> None:
        """A model that has cut its `tokens` into words gives them as `pairs`.

        With `learned_too`, the prior's learned phrases take new words as a person's do.
        """
        self._inventory = inventory
        self.grammar = prior.grammar
        """The prior, with those new words."""
        self.understood: set[tuple[str, Context]] = set()
        """The sentences that those phrases get right, each with its meaning."""
        phrases = (p for p in inventory.of_kind(Phrase) if p.name != ROOT and not p.general)
        written = {phrase.name for phrase in phrases if learned_too or phrase.is_written}
        if written:
            borrower = Borrower(prior, inventory, written)
            understood = borrower.understood(_pairs(tokens) if pairs is None else pairs)
            self.understood = {(pair.text, pair.context) for pair in understood}
            if borrower.added:
                self.grammar = write_sound_grammar(prior, inventory, tokens[0].span).grammar
        self._has_entries = bool(inventory.entries)
        self._counted = {name for name, entry in inventory.entries.items() if entry.count}
        self.analyzer = Analyzer(self.grammar)
        self.constructs = cache(self._constructs)

    def understands(self, token: InputToken) -> bool:
        """Whether a person's phrases give an entry its meaning, so that it teaches nothing."""
        return any((token.utterance, context) in self.understood for context in token.contexts)

    def join(self, category: str, words: Sequence[str], concept: str | None) -> str | None:
        """If a person's word or phrase has this concept over these words, put it in a category.

        Gives its name, or None. It gets no count, which would make it pass for a learned one.
        """
        for name, meaning in self.constructs(tuple(words)):
            if name not in self._counted and meaning.items[meaning.tops[0]].concept == concept:
                if not self._inventory.constructions.under(name, category):
                    self._inventory.link(name, category)
                return name
        return None

    def _constructs(self, words: Words) -> list[GivenConstruct]:
        """The best few readings of these words as one word or phrase that has a meaning."""
        found = []
        for analysis in self._analyses(words, READINGS):
            whole = next((c for c in analysis.constructs if self._is_part(c, analysis)), None)
            if whole and meaning_of(analysis).tops:
                found.append(GivenConstruct(whole.name, meaning_of(analysis)))
        return found

    def stretches(self, words: Words) -> list[Words]:
        """Each word of an utterance, and each phrase of its best partial analysis."""
        found: list[Words] = [(word,) for word in words]
        for analysis in self._analyses(words, 1):
            found += (tuple(analysis.text_of(each).split()) for each in analysis.constructs)
        return list(dict.fromkeys(found))

    def _analyses(self, words: Words, top: int) -> Sequence[Analysis]:
        if not self._has_entries:
            return ()
        return self.analyzer.analyze(" ".join(words), top, partial=True, limits=LIMITS).analyses

    def _is_part(self, construct: Construct, analysis: Analysis) -> bool:
        """Whether it covers all the words, and can be a constituent of something learned."""
        is_whole = (construct.start, construct.end) == (0, len(analysis.words))
        return is_whole and construct.name != ROOT and construct.name in self._inventory.entries


def _pairs(tokens: Iterable[InputToken]) -> list[_Pair]:
    """Among several candidate scenes, a wrong one could give a new word its meaning."""
    certain = [t for t in tokens if t.utterance and len(t.contexts) == 1 and t.contexts[0].scene]
    cut = {token.utterance or "": tokens_of(token.utterance or "") for token in certain}
    spellings = {piece.word for pieces in cut.values() for piece in pieces}
    pairs: dict[tuple[str, Context], _Pair] = {}
    for token in certain:
        text, [context] = token.utterance or "", token.contexts
        words = tuple(fold_among(piece.word, spellings) for piece in cut[text])
        marks = frozenset(piece.word for piece in cut[text] if piece.is_punctuation)
        pairs.setdefault((text, context), _Pair(text, words, marks, context, token.span))
    return list(pairs.values())
