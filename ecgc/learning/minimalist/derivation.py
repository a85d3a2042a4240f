"""Merge and move, on tuples of chains. The recognizer and the generator share them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ecgc.learning.minimalist.lexicon import CATEGORY, LICENSOR, SELECTOR, START, Feature

Piece = tuple[int, ...]
"""What stands for a chain's words: their span in a sentence, their numbers, or nothing."""
Join = Callable[[Piece, Piece], Piece | None]
"""One piece after another, if they can stand so."""

SENTENCE = (Feature(CATEGORY, START),)


class Chain(NamedTuple):
    """A piece of a sentence, with the features that it has yet to check."""

    features: tuple[Feature, ...]
    piece: Piece = ()
    head: int = 0
    """The number of its head word, where arcs are wanted."""


class Expression(NamedTuple):
    """A head's chain, with the chains inside it that are still to move."""

    chain: Chain
    movers: tuple[Chain, ...] = ()
    lexical: bool = False

    @property
    def is_sentence(self) -> bool:
        """Whether only the category of a sentence is left."""
        return self.chain.features == SENTENCE and not self.movers

    def attracted(self) -> Chain | None:
        """The mover that its licensor calls for."""
        wanted = self.chain.features[0].name
        return next((each for each in self.movers if each.features[0].name == wanted), None)


def concatenated(left: Piece, right: Piece) -> Piece:
    """The join that lets any two pieces stand together."""
    return left + right


def merge(head: Expression, phrase: Expression, join: Join) -> Expression | None:
    """A head with the phrase that it selects. None if they cannot stand so."""
    return _checked(head, phrase.chain, [*head.movers, *phrase.movers], join)


def move(head: Expression, join: Join) -> Expression | None:
    """A head with the mover that it attracts. None if it has no such mover."""
    mover = head.attracted()
    if not mover:
        return None
    return _checked(head, mover, [each for each in head.movers if each is not mover], join)


def _checked(head: Expression, other: Chain, movers: list[Chain], join: Join) -> Expression | None:
    """A word's complement goes on its right, and all else on the left, unless it is to move on."""
    features, own, number = head.chain
    piece: Piece | None = own
    if other.features[1:]:
        movers.append(other._replace(features=other.features[1:]))
    elif head.lexical != features[0].flipped:
        piece = join(own, other.piece)
    else:
        piece = join(other.piece, own)
    shortest_move = len({mover.features[0] for mover in movers}) == len(movers)
    if piece is None or not shortest_move:
        return None
    return Expression(Chain(features[1:], piece, number), tuple(sorted(movers)))


def steps(
    words: Iterable[Expression], join: Join
) -> Iterator[tuple[Expression, tuple[Expression, ...]]]:
    """Every way to derive an expression from others, starting from the words."""
    agenda = list(dict.fromkeys(words))
    known = set(agenda)
    selecting: dict[str, list[Expression]] = defaultdict(list)
    selectable: dict[str, list[Expression]] = defaultdict(list)
    for each in agenda:
        kind, name, _ = each.chain.features[0]
        premises: list[tuple[Expression, ...]]
        if kind == LICENSOR:
            premises = [(each,)]
        elif kind == SELECTOR:
            selecting[name].append(each)
            premises = [(each, phrase) for phrase in selectable[name]]
        else:
            selectable[name].append(each)
            premises = [(head, each) for head in selecting[name]]
        for parts in premises:
            result = merge(parts[0], parts[1], join) if parts[1:] else move(parts[0], join)
            if result:
                yield result, parts
                if result not in known:
                    known.add(result)
                    agenda.append(result)
