"""A hierarchy as a tree, as DOT and as plain data. Each grows only with its number of links."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ecgc.inspection import Hierarchy, Name
from ecgc.render.records import Record
from ecgc.render.terminal import faint, inert, strong, type_name

DEEPEST = 24
"""A tree goes on from the left margin after this many levels."""
LONGEST_LABEL = 200
SHAPES = {"schema": "box", "construction": "box, style=rounded", "ontology type": "ellipse"}


class Row(NamedTuple):
    """A line of the tree: a type, the `branch` that is drawn before it, and a `note` after it."""

    name: Name
    branch: str
    note: str


def rows(hierarchy: Hierarchy) -> Iterator[Row]:
    """The lines of a hierarchy's tree, from the top.

    A type stands under each of its parents, but its subcases are listed only once.
    """
    listed: set[Name] = set()
    for root in (name for name, parents in hierarchy.parents.items() if not parents):
        starts = [root]
        for start in starts:
            stack = [(start, "", "", 0)]
            while stack:
                name, branch, indent, depth = stack.pop()
                subcases, note = hierarchy.subcases[name], ""
                if name != root and not depth:
                    note = "continued"
                elif subcases and name in listed:
                    subcases, note = [], "subcases listed elsewhere"
                elif subcases and depth == DEEPEST:
                    starts.append(name)
                    subcases, note = [], "continued below"
                listed.add(name)
                yield Row(name, branch, note)
                for position, subcase in enumerate(reversed(subcases)):
                    corner, rail = ("├─ ", "│  ") if position else ("└─ ", "   ")
                    stack.append((subcase, indent + corner, indent + rail, depth + 1))


def hierarchy_text(hierarchy: Hierarchy) -> str:
    """The hierarchy for the terminal, with a tree for each kind of type."""

    def line(row: Row) -> str:
        focused = row.name in hierarchy.focus
        general = "general" if row.name in hierarchy.general else ""
        notes = ", ".join(filter(None, [general, row.note]))
        name = type_name(inert(row.name.text), bold=focused) + (" ◀" if focused else "")
        return faint(row.branch) + name + (faint(f"  ({notes})") if notes else "")

    return "\n\n".join(
        "\n".join([strong(f"{kind.capitalize()}s"), *map(line, group)])
        for kind, group in groupby(rows(hierarchy), lambda row: row.name.kind)
    )


def hierarchy_records(hierarchy: Hierarchy) -> Iterator[Record]:
    """A record for each type, with the names of its parents and its subcases."""
    for name, parents in hierarchy.parents.items():
        yield {
            "kind": f"general {name.kind}" if name in hierarchy.general else name.kind,
            "name": name.text,
            "parents": [parent.text for parent in parents],
            "subcases": [subcase.text for subcase in hierarchy.subcases[name]],
        }


def hierarchy_dot(hierarchy: Hierarchy) -> str:
    """Nodes go by number, since a name can be any text and can be used twice."""
    numbers = {name: number for number, name in enumerate(hierarchy.parents)}
    lines = ["rankdir=RL", 'node [fontname="sans-serif"]', "edge [arrowhead=empty]"]
    for name, number in numbers.items():
        looks = SHAPES[name.kind]
        if name in hierarchy.general:
            looks += ', style="rounded,dashed"'
        if name in hierarchy.focus:
            looks += ", penwidth=3"
        lines.append(f'n{number} [label="{_label(name.text)}", shape={looks}]')
        lines += (f"n{number} -> n{numbers[parent]}" for parent in hierarchy.parents[name])
    return "\n".join(["digraph hierarchy {", *(f"  {line}" for line in lines), "}"])


def _label(text: str) -> str:
    """Graphviz reads backslashes and HTML's entities in a label, and refuses a very long one."""
    text = text if len(text) <= LONGEST_LABEL else f"{text[:LONGEST_LABEL]}…"
    return inert(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
