"""A grammar's types under the names that PENMAN gives them."""

import re
from ast import literal_eval
from functools import lru_cache, partial, reduce

from ecgc.analysis.memo import Memo
from ecgc.compiler import Grammar
from ecgc.compiler.alternatives import split_options
from ecgc.diagnostics import did_you_mean
from ecgc.features import CLASH, UNTYPED, Choice, Lattice
from ecgc.meaning import UNTYPED_CONCEPT

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_PIECE = re.compile(rf"(^not |, not |, | \| |^)({_STRING}|.+?)(?=, | \| |\Z)")
"""One name or string of an undecided concept, after the sign that leads to it."""


def concept_of(lattice: Lattice, type: int) -> str:
    """A type's name. Strings in it have single quotes, since PENMAN puts all of it in double."""
    choice = lattice.choices.get(lattice.settled(type))
    return choice.name(lattice, repr) if choice else lattice.names[type] or UNTYPED_CONCEPT


def type_of(grammar: Grammar, concept: str) -> int | None:
    """The type that has a concept for its name, such as `Dog`, `Cat | Dog` or `not 'past'`."""
    type = _declared(grammar, concept)
    return _undecided(grammar, concept) if type is None and " " in concept else type


def _undecided(grammar: Grammar, concept: str) -> int | None:
    allowed: list[int | str] = []
    excluded: list[int | str] = []
    for sign, piece in _PIECE.findall(concept):
        meant = _string(piece) if re.fullmatch(_STRING, piece) else _met(grammar, piece)
        if meant is None:
            return None
        (excluded if sign.endswith("not ") else allowed).append(meant)
    types, values = split_options(allowed)
    excluded_types, excluded_values = split_options(excluded)
    choice = Choice(types or frozenset([UNTYPED]), excluded_types, values or None, excluded_values)
    type = grammar.lattice.type_of(choice)
    return None if type in (CLASH, UNTYPED) else type


def _string(quoted: str) -> str | None:
    try:
        return str(literal_eval(quoted))
    except (SyntaxError, ValueError):
        return None


def _met(grammar: Grammar, concept: str) -> int | None:
    parts = [_declared(grammar, name) or CLASH for name in concept.split(" & ")]
    met = reduce(lambda a, b: CLASH if CLASH in (a, b) else grammar.lattice.meet(a, b), parts)
    return None if met == CLASH else met


def _declared(grammar: Grammar, concept: str) -> int | None:
    if concept == UNTYPED_CONCEPT:
        return UNTYPED
    if concept.startswith("@"):
        return grammar.find("ontology type", concept[1:]) or grammar.find("schema", concept)
    return grammar.find("schema", concept)


def hint_for_unknown(grammar: Grammar, concept: str) -> str | None:
    """The concept that may have been meant. A corpus asks about the same few again and again."""
    return _hints(grammar)[concept]


@lru_cache(maxsize=2)
def _hints(grammar: Grammar) -> Memo[str, str | None]:
    return Memo(partial(did_you_mean, known=concepts_of(grammar)))


def concepts_of(grammar: Grammar) -> list[str]:
    """The names of all the types that a meaning can have."""
    ontology = (f"@{name}" for name in grammar.names("ontology type"))
    return [UNTYPED_CONCEPT, *grammar.names("schema"), *ontology]
