"""A grammar's types under the names that PENMAN gives them."""

from functools import lru_cache, partial

from ecgc.analysis.memo import Memo
from ecgc.compiler import Grammar
from ecgc.diagnostics import did_you_mean
from ecgc.features import UNTYPED
from ecgc.meaning import UNTYPED_CONCEPT


def type_of(grammar: Grammar, concept: str) -> int | None:
    """The schema or ontology type that a concept names, if there is one."""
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
