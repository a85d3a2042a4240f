"""A context as a feature structure of one grammar's schemas."""

from collections import defaultdict

from ecgc.analysis.concepts import hint_for_unknown, type_of
from ecgc.analysis.context.parts import Parts
from ecgc.analysis.omissions import OMITTED
from ecgc.analysis.repeats import spread
from ecgc.compiler import Grammar
from ecgc.corpus import Context
from ecgc.diagnostics import Diagnostic, did_you_mean
from ecgc.features import UNTYPED, Graph, Unifier, leaf, postorder, role_name
from ecgc.features.deciding import narrow
from ecgc.features.sets import SEPARATOR, spread_key
from ecgc.meaning import Role
from ecgc.meaning.matching import respelled

FIRST_KEY = 900_000
"""A context numbers the fillers of repeated roles from here, apart from those of any analysis."""


class ContextGraph:
    """A context in the form that can be unified with an analysis.

    Whatever the grammar cannot express is left out, and is among the `problems`.
    """

    def __init__(self, grammar: Grammar, context: Context) -> None:
        self.context = context
        builder = _Builder(grammar, context)
        self.problems = tuple(builder.problems)
        if builder.unifier.has_sets():
            spread(builder.unifier, number=FIRST_KEY)
        self.graph = builder.unifier.freeze()[0]
        self.items = {name: self.graph.arcs[0][name] for name in context.items}
        """Each context item's node, by its variable. These are the roles of node 0."""
        roles = _filled(self.graph, list(self.items.values()))
        self.parts = Parts(self.items.values(), roles, self.graph, grammar.lattice)


def _filled(graph: Graph, items: list[int]) -> dict[int, dict[str, int]]:
    """The roles that lead to an item or a constant, of which a schema may have bound some."""
    holders = defaultdict(list)
    for node in range(1, len(graph.types)):
        for filler in graph.roles(node).values():
            holders[filler].append(node)
    constants = [node for node, value in enumerate(graph.values) if value is not None]
    filled = set(postorder([*items, *constants], holders.__getitem__))
    return {n: {r: f for r, f in graph.roles(n).items() if f in filled} for n in sorted(filled)}


def identify(unifier: Unifier, one: int, other: int, items: list[int]) -> Unifier | None:
    """A copy with two nodes unified. None if they clash, or if that makes two items one."""
    twin = unifier.copy()  # since a failed unification cannot be undone
    if not (twin.unify(one, other) and narrow(twin)):
        return None
    nodes = {*map(twin.find, items)}
    if len(nodes) < len(items) or (twin.lattice.member_types and _adds_filler(twin, nodes)):
        return None
    return twin


def _adds_filler(unifier: Unifier, items: set[int]) -> bool:
    """Whether an analysis gives an item's repeated role another item than the context lists."""
    for item in items:
        listed: dict[str, set[int]] = defaultdict(set)
        claimed = []
        for key, distance in unifier.arcs[item].items():
            if SEPARATOR in key:
                role, filler = role_name(key), unifier.find(item + distance)
                if key > spread_key(role, FIRST_KEY):
                    listed[role].add(filler)
                elif filler in items:
                    claimed.append((role, filler))
        if any(role in listed and filler not in listed[role] for role, filler in claimed):
            return True
    return False


class _Builder:
    def __init__(self, grammar: Grammar, context: Context) -> None:
        self._grammar, self._context = grammar, context
        self.problems: list[Diagnostic] = []
        self.unifier = Unifier(grammar.lattice)
        root = self.unifier.add(leaf())
        self._types = {name: self._type(name) for name in context.items}
        self._nodes = {name: self._instance(type or UNTYPED) for name, type in self._types.items()}
        types = {type for type in self._types.values() if type is not None}
        roles = {role for type in types for role in grammar.members(type)}
        for name, item in respelled(context, roles).items.items():
            self.unifier.link(root, name, self._nodes[name])
            type = self._types[name]
            if type is not None:
                for role in item.roles:
                    self._fill(name, type, role)

    def _type(self, name: str) -> int | None:
        concept = self._context.items[name].concept
        type = type_of(self._grammar, concept)
        if type is None:
            hint = hint_for_unknown(self._grammar, concept)
            message = f"the grammar has no schema `{concept}`"
            self._report("unknown-concept", message, name, concept, hint)
        return type

    def _instance(self, type: int) -> int:
        node = self.unifier.add(leaf(type))
        self.unifier.expand(node)
        return node

    def _fill(self, name: str, type: int, role: Role) -> None:
        concept, members = self._context.items[name].concept, self._grammar.members(type)
        if role.name not in members:
            if role.name == OMITTED:
                return  # it is about the words, and a context holds what they are about
            hint = did_you_mean(role.name, members) or f"it has {', '.join(members) or 'none'}"
            message = f"`{concept}` has no role `{role.name}`"
            self._report("unknown-role", message, name, f":{role.name}", hint)
            return
        unifier, declared = self.unifier, members[role.name].type
        slot = unifier.follow(self._nodes[name], role.name)
        repeated = members[role.name].repeated
        if slot is None:
            slot = unifier.add(leaf(unifier.lattice.set_of(declared) if repeated else declared))
            unifier.link(self._nodes[name], role.name, slot)
        place = unifier.add(leaf(declared)) if repeated else slot
        filler = unifier.add(leaf(value=role.filler)) if role.constant else self._nodes[role.filler]
        filled = identify(unifier, filler, place, list(self._nodes.values()))
        if filled and (not repeated or filled.include(slot, filler)):
            self.unifier = filled
            return
        what = f'"{role.filler}"' if role.constant else self._context.items[role.filler].concept
        message = f"`{what}` cannot fill the role `{role.name}` of this `{concept}`"
        wanted = self._grammar.lattice.names[declared] or "one filler"
        hint = (
            f"it takes {wanted}, and must agree with the other roles and the schema's constraints"
        )
        self._report("bad-filler", message, name, f":{role.name}", hint)

    def _report(self, code: str, message: str, name: str, word: str, hint: str | None) -> None:
        span = self._context.source.find(name, word)
        self.problems.append(Diagnostic(code, message, span, hint=hint))
