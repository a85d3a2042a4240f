"""What a definition refers to, which is what its description length is counted in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecgc.compiler.scope import POLES
from ecgc.syntax import ast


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
    yield from (Mention("construction", each.type.name) for each in block.constituents)
    yield from (Mention(kind_of_roles, role.type.name) for role in block.roles if role.type)
    declared = (block.type, *(evoked.type for evoked in block.evokes))
    yield from (Mention("schema", type.name) for type in declared if type)
    for constraint in block.constraints:
        yield Mention("constraint", constraint.operator)
        yield from [Mention("slot")] * (_slots(constraint.left) + _slots(constraint.right))


def _slots(argument: ast.Chain | ast.TypeName | ast.Text) -> int:
    """A pole is one slot with its owner: `t2.m.thrower` has two."""
    if not isinstance(argument, ast.Chain):
        return 1
    return max(1, argument.rooted + sum(name not in POLES for name in argument.names))
