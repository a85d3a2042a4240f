"""Faults of spacing: a break inside what joins, none between words, or an affix by itself."""

from collections.abc import Iterator
from itertools import pairwise

from ecgc.analysis.explanation.faults import Fault
from ecgc.analysis.nodes import Derivation
from ecgc.analysis.results import Construct
from ecgc.analysis.unpacking import Assembly, DraftConstruct
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Construction, Grammar
from ecgc.diagnostics import Label
from ecgc.features import Unifier, bits


def however_spaced(sentence: WordLattice) -> WordLattice:
    """The lattice in which each column is both a break and a joint."""
    columns = frozenset(range(len(sentence.positions) + 1))
    return sentence._replace(breaks=columns, joints=columns)


def spacing_faults(grammar: Grammar, sentence: WordLattice, tree: Derivation) -> Iterator[Fault]:
    """Where a tree of the lattice `however_spaced` does not fit the sentence as it was typed."""
    assembly = Assembly(grammar, Unifier(grammar.lattice))
    assembly.build(tree)
    for draft in assembly.drafts:
        construction = grammar.constructions[draft.type]
        for left, right in pairwise(draft.children):
            first, second = (sentence.quote(each.start, each.end) for each in (left, right))
            if _joins(construction, left, right):
                fits = right.start in sentence.joints
                message = f"{second} would have to join {first}, with no space between"
            else:
                fits = right.start in sentence.breaks
                message = f"{first} and {second} would have to be two words, with a space between"
            if not fits:
                order = construction.order.precedences
                said = [each for each in order if each.names == (left.role, right.role)]
                labels = tuple(Label(each.origin.span, "the order") for each in said)
                span = sentence.span(draft.start, draft.end)
                yield Fault("spacing", construction.name, *span, message, labels)


def _joins(construction: Construction, left: DraftConstruct, right: DraftConstruct) -> bool:
    names: list[str | None] = [member.name for member in construction.constituents]
    return names.index(right.role) in bits(construction.order.joined[names.index(left.role)])


def lone_affix(grammar: Grammar, piece: Construct, type: int) -> Fault:
    """All of the sentence is one word that the grammar only joins to a stem."""
    slot = grammar.slots.all[next(bits(grammar.slots.filled_by(type)))]
    message = f"`{piece.name}` is an affix, and needs a stem to join"
    label = Label(slot.member.origin.span, f"its place in `{slot.construction.name}`")
    return Fault("spacing", piece.name, piece.start, piece.end, message, (label,))
