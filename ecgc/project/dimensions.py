"""A schema's `dimension` lines, as the schemas that they are short for."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod

from ecgc.diagnostics import Diagnostic
from ecgc.project.mentions import Defined
from ecgc.syntax import ast

MOST_CELLS = 5000
CROSSED = " & "
"""It stands between the values that make up the name of a cell."""


def definitions_among(items: Iterable[ast.Item], problems: list[Diagnostic]) -> list[Defined]:
    """The schemas and constructions of some items, with the values and cells of dimensions."""
    found: list[Defined] = []
    for item in items:
        if isinstance(item, Defined):
            found.append(item)
        if isinstance(item, ast.Schema) and item.dimensions:
            found += [*_values(item), *_cells(item, problems)]
    return found


def _values(schema: ast.Schema) -> Iterator[ast.Schema]:
    parent = ast.TypeName(schema.name, span=schema.name_span)
    for dimension in schema.dimensions:
        for value in dimension.values:
            yield ast.Schema(
                value.name, (parent,), span=dimension.span, name_span=value.span, implied=True
            )


def _cells(schema: ast.Schema, problems: list[Diagnostic]) -> Iterator[ast.Schema]:
    """A subcase for each way to take one value of each dimension, so that those values unify."""
    values = [dimension.values for dimension in schema.dimensions]
    names = [value.name for each in values for value in each]
    if len(values) < 2 or len(set(names)) < len(names):  # a name that is there twice is reported
        return
    if prod(map(len, values)) > MOST_CELLS:
        message = f"the dimensions of `{schema.name}` cross in more than {MOST_CELLS:,} ways"
        hint = "only features that are syncretic together need to share a schema"
        problems.append(Diagnostic("too-large", message, schema.name_span, hint=hint))
        return
    for cell in product(*values):
        name, span = CROSSED.join(sorted(value.name for value in cell)), schema.name_span
        yield ast.Schema(name, cell, span=span, name_span=span, implied=True)
