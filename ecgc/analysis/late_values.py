"""The values that only a whole tree can give: the text that a construct covers, and calculations.

The search does without them, so they keep no constructs apart. If a constraint tests one, a tree
that fails the test is dropped when it is unpacked.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar
from ecgc.compiler.model import COVERED_TEXT, Calculation, Path
from ecgc.features import Unifier, leaf
from ecgc.text import as_seen
from ecgc.text.numbers import calculate

if TYPE_CHECKING:
    from ecgc.analysis.unpacking import DraftConstruct


def fill_late_values(
    grammar: Grammar, unifier: Unifier, drafts: Sequence[DraftConstruct], sentence: WordLattice
) -> bool:
    """Put the values into the unified templates of a tree's constructs. False on a clash."""
    calculations: list[tuple[int, Calculation]] = []
    for draft in drafts:
        node = unifier.follow(draft.node, COVERED_TEXT)
        if node is not None and not _fill(unifier, node, _text_of(draft, sentence)):
            return False
        for calculation in grammar.constructions[draft.type].calculations:
            calculations.append((draft.node, calculation))
    return _calculate_all(unifier, calculations)


def _fill(unifier: Unifier, node: int, value: str) -> bool:
    return unifier.unify(node, unifier.add(leaf(value=value)))


def _text_of(draft: DraftConstruct, sentence: WordLattice) -> str:
    start, _ = _extent(draft, 0, sentence)
    _, end = _extent(draft, -1, sentence)
    return as_seen(sentence.text[start:end])


def _extent(draft: DraftConstruct, side: int, sentence: WordLattice) -> tuple[int, int]:
    """The characters of a construct's first word if `side` is 0, or of its last if it is -1."""
    while draft.children:
        draft = draft.children[side]
    first, end = sentence.word_span(draft.start, draft.end)
    return draft.extent or (sentence.offsets[first][0], sentence.offsets[end - 1][1])


def _calculate_all(unifier: Unifier, waiting: list[tuple[int, Calculation]]) -> bool:
    """Each waits until both of its operands have values. If they get none, it says nothing."""
    while waiting:
        unready = []
        for construct, calculation in waiting:
            first = _operand(unifier, construct, calculation.first)
            second = _operand(unifier, construct, calculation.second)
            if first is None or second is None:
                unready.append((construct, calculation))
                continue
            result = calculate(first, calculation.sign, second)
            node = _node_at(unifier, construct, calculation.result)
            if result is None or (node is not None and not _fill(unifier, node, result)):
                return False
        if len(unready) == len(waiting):
            break
        waiting = unready
    return True


def _operand(unifier: Unifier, construct: int, operand: Path | str) -> str | None:
    if isinstance(operand, str):
        return operand
    node = _node_at(unifier, construct, operand)
    return None if node is None else unifier.values[node]


def _node_at(unifier: Unifier, construct: int, path: Path) -> int | None:
    node: int | None = construct
    for role in path:
        node = None if node is None else unifier.follow(node, role)
    if node is None and path[-2:] == ("f", "text"):
        return _node_at(unifier, construct, (*path[:-2], COVERED_TEXT))
    return node
