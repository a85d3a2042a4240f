"""What a definition refers to, which is what its description length is counted in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecgc.compiler.scope import POLES
from ecgc.syntax import ast
from ecgc.syntax.alternatives import operands, type_names


class Mention(NamedTuple):
    """A reference to a `construction`, a `schema`, a type of `constraint`, or a `slot`."""

    kind: str
    name: str = ""


def mentions(definitions: Iterable[ast.Item]) -> Iterator[Mention]:
    """All that the length of some constructions is the sum over: the thesis's 7.2.5 to 7.2.7."""
    for definition in definitions:
        if isinstance(definition, ast.Construction):
            yield from (Mention("construction", parent.name) for parent in definition.parents)
            yield from _in_block(definition.constructional, "construction")
            yield from _in_block(definition.form, "schema")
            yield from _in_block(definition.meaning, "schema")


def _in_block(block: ast.Block | None, kind_of_roles: str) -> Iterator[Mention]:
    if block is None:
        return
    declared = [
        *(("construction", each.type) for each in block.constituents),
        *((kind_of_roles, role.type) for role in block.roles),
        *(("schema", type) for type in (block.type, *(each.type for each in block.evokes))),
    ]
    yield from (Mention(kind, name.name) for kind, type in declared for name in type_names(type))
    for constraint in block.constraints:
        yield Mention("constraint", constraint.operator)
        arguments = (constraint.left, *operands(constraint.right))
        yield from [Mention("slot")] * sum(map(_slots, arguments))


def _slots(argument: ast.Operand) -> int:
    """A pole is one slot with its owner: `t2.m.thrower` has two."""
    if not isinstance(argument, ast.Chain):
        return 1
    return max(1, argument.rooted + sum(name not in POLES for name in argument.names))
