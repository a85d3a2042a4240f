"""From one PENMAN graph to the contexts that it describes."""

from ecgc.corpus.model import Context
from ecgc.diagnostics import did_you_mean
from ecgc.meaning.entries import CONTEXT, PARTS, Source, malformed
from ecgc.meaning.reading import GraphReader, Tree, parse_tree, subtrees, written_concept

Part = tuple[str, Tree]
"""One of `PARTS`, with its node or the variable of one."""


def contexts(source: Source) -> tuple[Context, ...]:
    """Read a graph as a context for each candidate scene. A plain graph is just one scene."""
    top = parse_tree(source)
    variable, branches = top
    if variable is None:
        return (Context({}, source=source),)
    if written_concept(top, source) != CONTEXT:
        return (_context([(":scene", top)], source, frozenset()),)
    parts: list[Part] = branches[1:]
    for role, _ in parts:
        if role not in PARTS:
            hint = did_you_mean(role, PARTS) or f"it has {', '.join(PARTS)}"
            raise malformed(f"a context has no `{role}`", source.find(variable, role), hint)
    shared = [(role, target) for role, target in parts if role != ":candidate"]
    candidates = [[(":scene", target)] for role, target in parts if role == ":candidate"]
    everywhere = frozenset(node[0] for node in subtrees(top))
    return tuple(_context([*scene, *shared], source, everywhere) for scene in candidates or [[]])


def _context(parts: list[Part], source: Source, everywhere: frozenset[str]) -> Context:
    """`everywhere` also has the variables of the other candidate scenes."""
    reader = GraphReader(source, everywhere)
    tops: dict[str, list[str]] = {part: [] for part in PARTS}
    for part, target in parts:
        tops[part] += [target] if isinstance(target, str) else reader.add(target)
    for part, variables in tops.items():
        for variable in variables:
            if variable not in reader.concepts:
                message = f"`{part}` needs a node, and this context has no node `{variable}`"
                raise malformed(message, source.find("", variable))
    discourse = tops[":discourse"]
    if len(discourse) > 1:
        raise malformed("a context has one discourse space", source.find(discourse[1]))
    return Context(
        reader.items(),
        tuple(tops[":scene"]),
        participants=tuple(tops[":participant"]),
        discourse=discourse[0] if discourse else None,
        literals=frozenset(reader.literals),
        source=source,
    )
