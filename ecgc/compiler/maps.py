"""The pairs of each map: which roles of its source and its target correspond, and which facts."""

from collections.abc import Mapping

from ecgc.compiler.chains import name_span, origin_of, report_missing, respellings
from ecgc.compiler.members import Scopes
from ecgc.compiler.nets import SOURCE, TARGET, Net, Pair
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import did_you_mean
from ecgc.features import Unifier, leaf
from ecgc.syntax import ast


def compile_maps(scopes: Scopes, nets: Mapping[str, Net]) -> dict[int, tuple[Pair, ...]]:
    """The pairs of each type that has any, inherited ones first."""
    facts = {place.name for net in nets.values() for place in net.places if place.arguments}
    maps: dict[int, tuple[Pair, ...]] = {}
    for scope in scopes.values():
        if isinstance(scope.definition, ast.Schema):
            pairs = [pair for parent in scope.parents for pair in maps.get(parent.type, ())]
            for line in scope.definition.body.pairs:
                pairs += filter(None, [_pair(scopes, scope, line, facts)])
            if pairs:
                maps[scope.type] = tuple(dict.fromkeys(pairs))
    return maps


def _pair(scopes: Scopes, scope: Scope, line: ast.Constraint, facts: set[str]) -> Pair | None:
    left, right = line.left, line.right
    assert isinstance(right, ast.Chain)
    assert isinstance(scope.definition, ast.Schema)
    pair = Pair(left.names, right.names, origin_of(line, scope.name))
    if scope.definition.kind != "map":
        message = f"`{scope.name}` is no map, so it cannot have pairs"
        hint = f"write `map {scope.name}`"
    elif left.names[:1] == (SOURCE,) and right.names[:1] == (TARGET,):
        found = [_leads_somewhere(scopes, scope, chain) for chain in (left, right)]
        return pair if all(found) else None
    elif _is_place(left) and _is_place(right):
        return pair if _is_fact(scopes, left, facts) else None
    else:
        message = "a pair leads from a role of the `source` to a role of the `target`"
        hint = "write it as `source.mover -> target.quantity`"
    scopes.problems.report("bad-pair", message, line.span, hint=hint)
    return None


def _is_place(chain: ast.Chain) -> bool:
    return not chain.rooted and len(chain.names) == 1 and chain.names[0] not in (SOURCE, TARGET)


def _is_fact(scopes: Scopes, chain: ast.Chain, facts: set[str]) -> bool:
    (name,) = chain.names
    if name not in facts:
        scopes.problems.report(
            "unknown-place",
            f"no x-schema has a fact `{name}`",
            chain.span,
            hint=did_you_mean(name, facts) or f"for a role, write `{SOURCE}.{name}`",
            suggestions=respellings(scopes, name, facts, chain.span),
        )
    return name in facts


def _leads_somewhere(scopes: Scopes, scope: Scope, chain: ast.Chain) -> bool:
    """Follow a chain through the map's template, where constraints may have narrowed a type."""
    unifier = Unifier(scopes.lattice)
    node = unifier.add(leaf(scope.type))
    for position, name in enumerate(chain.names):
        type = scopes.lattice.settled(unifier.types[node])
        members = scopes.members(type)
        if name not in members:
            span, reached = name_span(chain, position), chain.names[:position]
            report_missing(scopes, span, reached, type, name, members)
            return False
        if members[name].doubtful or not unifier.expand(node):
            return False  # that has been reported
        filler = unifier.follow(node, name)
        node = unifier.add(leaf(members[name].type)) if filler is None else filler
    return True
