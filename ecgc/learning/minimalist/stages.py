"""The stages that a lexicon's derivations go through, which are finitely many without their words.

ECG has no empty constructs, so a step is written together with all the silent steps below it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecgc.learning.minimalist.derivation import Chain, Expression, Piece, steps
from ecgc.learning.minimalist.lexicon import CATEGORY, LexicalItem, is_silent

PRONOUNCED: Piece = (0,)
"""In place of a chain's words, if any of them is pronounced."""


class Step(NamedTuple):
    """A merge of two parts, or a move in one."""

    premises: tuple[Expression, ...]
    parts: tuple["Tree", ...] = ()
    """What stands for each premise."""


Tree = Step | LexicalItem | Expression
"""A piece of a derivation. Its leaves are words, and pronounced phrases of any derivation."""


class Stages:
    """The expressions that can be part of a pronounced sentence, with the ways to derive them.

    In place of its head's number, a chain has how many arcs that head has in all.
    """

    def __init__(self, entries: Sequence[LexicalItem]) -> None:
        self._ways: dict[Expression, dict[LexicalItem | Step, None]] = defaultdict(dict)
        words = {entry: _word(entry) for entry in entries}
        for entry, word in words.items():
            self._ways[_plain(word)][entry] = None
        for result, premises in steps(words.values(), lambda left, right: left or right):
            self._ways[_plain(result)][Step(tuple(map(_plain, premises)))] = None
        self.useful = [each for each in self._ways if each.is_sentence and is_pronounced(each)]
        """The sentence comes first."""
        known = set(self.useful)
        for expression in self.useful:
            below = (way.premises for way in self._ways[expression] if isinstance(way, Step))
            new = dict.fromkeys(each for parts in below for each in parts if each not in known)
            known.update(new)
            self.useful += new

    def trees(self, expression: Expression, above: tuple[Expression, ...] = ()) -> Iterator[Tree]:
        """Each way to derive an expression from pronounced phrases and silent words."""
        for way in self._ways[expression]:
            if isinstance(way, LexicalItem):
                yield way
            else:
                choices = self._parts(way.premises, (*above, expression))
                yield from (way._replace(parts=parts) for parts in choices)

    def _parts(
        self, premises: tuple[Expression, ...], above: tuple[Expression, ...]
    ) -> Iterator[tuple[Tree, ...]]:
        """A silent phrase inside one of its own kind adds no sentence, and would have no end."""
        if not premises:
            yield ()
        elif all(is_pronounced(each) or each not in above for each in premises):
            first = premises[0]
            for tree in [first] if is_pronounced(first) else self.trees(first, above):
                yield from ((tree, *rest) for rest in self._parts(premises[1:], above))


def is_pronounced(expression: Expression) -> bool:
    """Whether it has a pronounced word, outside of any phrase that is still to move."""
    return expression.chain.piece == PRONOUNCED


def arcs_left(chain: Chain) -> int:
    """How many phrases it has yet to select or attract."""
    return [feature.kind for feature in chain.features].index(CATEGORY)


def _word(entry: LexicalItem) -> Expression:
    chain = Chain(entry.features, () if is_silent(entry.word) else PRONOUNCED)
    return Expression(chain._replace(head=arcs_left(chain)), lexical=True)


def _plain(expression: Expression) -> Expression:
    """Once a phrase is complete, it makes no difference how many arcs went into it."""
    movers = tuple(mover._replace(head=0) for mover in expression.movers)
    if arcs_left(expression.chain):
        return expression._replace(movers=movers)
    return Expression(expression.chain._replace(head=0), movers)
