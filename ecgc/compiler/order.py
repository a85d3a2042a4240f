"""Word order: from `before`, `meets` and `joins` to bit sets for each constituent."""

from collections.abc import Sequence

from ecgc.compiler.model import Precedence, WordOrder
from ecgc.compiler.problems import Problems
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Label
from ecgc.features import Origin, bits


def word_order(
    scope: Scope, precedences: Sequence[Precedence], problems: Problems, dropped: set[Origin]
) -> WordOrder:
    """Which of a construction's constituents come before which, given its `precedences`.

    An impossible constraint is reported and joins `dropped`, to keep it from subcases.
    """
    index = {member.name: i for i, member in enumerate(scope.constituents)}
    later, run, joined = ([0] * len(index) for _ in range(3))
    accepted: list[Precedence] = []
    for precedence in precedences:
        if precedence.origin in dropped or not set(precedence.names) <= index.keys():
            continue
        first, second = index[precedence.first], index[precedence.second]
        if first == second or later[second] >> first & 1:
            _report_cycle(scope, precedence, accepted, problems)
            dropped.add(precedence.origin)
            continue
        accepted.append(precedence)
        _extend(later, first, second)
        if precedence.adjacent:
            _extend(run, first, second)
        if precedence.joined:
            _extend(joined, first, second)
    earlier = [0] * len(index)
    for i, after in enumerate(later):
        for j in bits(after):
            earlier[j] |= 1 << i
    order = WordOrder(tuple(earlier), tuple(run), tuple(joined), tuple(accepted))
    _check_adjacency(scope, accepted, order, later, problems, dropped)
    return order


def _extend(closure: list[int], first: int, second: int) -> None:
    """Add a pair to a transitive relation, which has a bit set of successors for each member."""
    gained = 1 << second | closure[second]
    for i, reached in enumerate(closure):
        if i == first or reached >> first & 1:
            closure[i] |= gained


def _report_cycle(
    scope: Scope, closing: Precedence, accepted: list[Precedence], problems: Problems
) -> None:
    import networkx as nx

    order: nx.DiGraph[str] = nx.DiGraph()
    order.add_node(closing.second)
    order.add_edges_from((p.first, p.second, {"origin": p.origin}) for p in accepted)
    path = nx.shortest_path(order, closing.second, closing.first)
    others = [order.edges[pair]["origin"] for pair in nx.utils.pairwise(path)]
    message = f"in `{scope.name}`, `{closing.first}` would have to come before itself"
    _report(scope, message, [closing.origin, *others], problems)


def _check_adjacency(
    scope: Scope,
    accepted: list[Precedence],
    order: WordOrder,
    later: list[int],
    problems: Problems,
    dropped: set[Origin],
) -> None:
    """Two required constituents cannot meet if a third has to stand between or in their place."""
    constituents = scope.constituents
    index = {member.name: i for i, member in enumerate(constituents)}
    required = sum(1 << i for i, member in enumerate(constituents) if not member.presence.absent)
    meetings = [
        precedence
        for precedence in accepted
        if precedence.adjacent and all(required >> index[name] & 1 for name in precedence.names)
    ]
    for position, meeting in enumerate(meetings):
        between = later[index[meeting.first]] & order.earlier[index[meeting.second]] & required
        rivals = [
            other.origin
            for other in meetings[:position]
            if (other.first == meeting.first) != (other.second == meeting.second)
        ]
        if between:
            name = constituents[next(bits(between))].name
            reason = f"`{name}` comes between them"
            rivals = [p.origin for p in reversed(accepted) if name in p.names]
        elif rivals:
            reason = f"`{rivals[0].text}` takes that place"
        else:
            continue
        verb = "join" if meeting.joined else "meet"
        message = f"in `{scope.name}`, `{meeting.first}` cannot {verb} `{meeting.second}`: {reason}"
        _report(scope, message, [meeting.origin, *rivals], problems)
        dropped.add(meeting.origin)
        return


def _report(scope: Scope, message: str, involved: list[Origin], problems: Problems) -> None:
    primary = next((origin for origin in involved if origin.owner == scope.name), scope.origin)
    labels = [Label(o.span, f"required by `{o.owner}`") for o in involved if o != primary]
    problems.report("impossible-order", message, primary.span, *labels)
