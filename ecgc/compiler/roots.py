"""Which constructions a complete analysis can be an instance of."""

from ecgc.compiler.grammar import Grammar


def is_root(grammar: Grammar, type: int) -> bool:
    """Whether a construction is `ROOT`, or stands for it as a subcase of a general `ROOT`."""
    root = grammar.root
    if root is None or type == root:
        return type == root
    return grammar.constructions[root].general and grammar.lattice.under(type, root)


def can_be_sentence(grammar: Grammar, type: int) -> bool:
    """Without a `ROOT`, any construction can."""
    return grammar.root is None or is_root(grammar, type)
