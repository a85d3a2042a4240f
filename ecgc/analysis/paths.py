"""Following a dotted path through an analysis, by its roles or as PENMAN prints them."""

from ecgc.analysis.meanings import meaning_of
from ecgc.analysis.results import Analysis
from ecgc.features import role_name
from ecgc.meaning import Meaning, spelling
from ecgc.meaning.graph import INVERSE, MissingRole


def node_at(analysis: Analysis, path: str) -> int:
    """The number of the node at a path from node 0. Raises `MissingRole`."""
    node, steps = 0, path.split(".") if path else []
    for position, step in enumerate(steps):
        # Of a repeated role's fillers, a path takes the first.
        roles = {role_name(key): n for key, n in reversed(analysis.nodes[node].roles.items())}
        if step not in roles:
            spelled = {spelling.role(name): filler for name, filler in roles.items()}
            roles = _inverse_roles(meaning_of(analysis), str(node)) | spelled | roles
        if step not in roles:
            type, value, _ = analysis.nodes[node]
            place = f"`{'.'.join(steps[:position])}`" if position else "the root"
            kind = type if value is None else f'"{value}"'
            raise MissingRole.among(f"{place} ({kind})" if kind else place, step, roles)
        node = roles[step]
    return node


def _inverse_roles(meaning: Meaning, node: str) -> dict[str, int]:
    """The roles that lead back from a node. Node 0 has those of `multi-sentence` instead."""
    if node not in meaning.items:
        tops = meaning.tops if node == "0" and len(meaning.tops) > 1 else ()
        return {f"snt{number}": int(top) for number, top in enumerate(tops, 1)}
    roles: dict[str, int] = {}
    # PENMAN prints an inverse only for a holder that no role leads to, so those come first.
    reached = meaning.reach(meaning.tops)
    for edge in sorted(meaning.incoming[node], key=lambda edge: edge.holder in reached):
        roles.setdefault(edge.role + INVERSE, int(edge.holder))
        roles.setdefault(spelling.role(edge.role, inverse=True), int(edge.holder))
    return roles
