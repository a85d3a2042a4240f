"""A bottom-up chart recognizer, whose chains hold spans of the sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from ecgc.learning.minimalist.derivation import Chain, Expression, Piece, steps
from ecgc.learning.minimalist.lexicon import LexicalItem, is_silent, pronounced


def recognizes(entries: Iterable[LexicalItem], words: Sequence[str]) -> bool:
    """Silent words may be left out of `words`, and say nothing if they are there."""
    heard = pronounced(words)
    spans: dict[str, list[Piece]] = defaultdict(list)
    for place, word in enumerate(heard):
        spans[word].append((place, place + 1))
    axioms = [
        Expression(Chain(features, span), lexical=True)
        for word, features in entries
        for span in ([()] if is_silent(word) else spans[word])
    ]
    whole = (0, len(heard)) if heard else ()
    derived = chain(axioms, (result for result, _ in steps(axioms, _adjoined)))
    return any(each.is_sentence and each.chain.piece == whole for each in derived)


def _adjoined(left: Piece, right: Piece) -> Piece | None:
    """Silence has no span, so it fits anywhere."""
    if not left or not right:
        return left or right
    return (left[0], right[1]) if left[1] == right[0] else None
