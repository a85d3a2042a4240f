"""A grammar's types under the names that PENMAN gives them."""

from ecgc.compiler import Grammar
from ecgc.features import UNTYPED
from ecgc.meaning import UNTYPED_CONCEPT


def type_of(grammar: Grammar, concept: str) -> int | None:
    """The schema or ontology type that a concept names, if there is one."""
    if concept == UNTYPED_CONCEPT:
        return UNTYPED
    if concept.startswith("@"):
        return grammar.find("ontology type", concept[1:]) or grammar.find("schema", concept)
    return grammar.find("schema", concept)


def concepts_of(grammar: Grammar) -> list[str]:
    """The names of all the types that a meaning can have."""
    ontology = (f"@{name}" for name in grammar.names("ontology type"))
    return [UNTYPED_CONCEPT, *grammar.names("schema"), *ontology]
