"""The meaning graph, which is what a corpus gives, a suite expects and an analysis finds."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from ecgc.diagnostics import UnknownName, did_you_mean
from ecgc.features import postorder
from ecgc.meaning.provenance import Provenance

UNTYPED_CONCEPT = "_"
GROUP = "multi-sentence"
"""AMR's concept for a node that only holds unconnected graphs together."""
INVERSE = "-of"
"""After a role's name, it leads backwards: from the filler to the node that has the role."""


class MissingRole(KeyError):
    """A role was followed from a node that does not have it."""

    @classmethod
    def among(cls, node: str, role: str, roles: Collection[str]) -> "MissingRole":
        """The error for a node that has these other roles."""
        listed = ", ".join(f"`{each}`" for each in roles) or "none"
        return cls(
            f"{node} has no role `{role}`; {did_you_mean(role, roles) or f'it has {listed}'}"
        )

    def __str__(self) -> str:
        return str(self.args[0])  # a KeyError would put it in quotes


class Role(NamedTuple):
    """A role of a node, with one filler."""

    name: str
    filler: str
    """The variable of another node, or else a constant without its quotes."""
    constant: bool = False


class Item(NamedTuple):
    """What a graph says about one node. A role with several fillers is listed once for each."""

    concept: str
    roles: tuple[Role, ...] = ()


class Edge(NamedTuple):
    """The node `holder` has the node `filler` in its `role`."""

    holder: str
    role: str
    filler: str


@frozen
class Meaning:
    """A rooted graph of concepts, roles and constants. Nothing changes it once it is made.

    Two meanings are `==` if they also have the same variables, and their roles in the same order.
    `same` asks only whether they are the same graph.
    """

    items: Mapping[str, Item]
    """Each node by its variable."""
    tops: tuple[str, ...] = ()
    """The variable of the root, or one for each of several unconnected graphs."""
    literals: frozenset[str] = field(default=frozenset(), eq=False, repr=False, kw_only=True)
    """The tops that are constants in nobody's role. Each is a node with its text for a concept."""
    provenance: Provenance | None = field(default=None, eq=False, repr=False, kw_only=True)
    """The grammar and the sentence behind it, if it is the meaning of an analysis."""

    def __hash__(self) -> int:
        return hash((frozenset(self.items.items()), self.tops))

    def __str__(self) -> str:
        return self.to_penman()

    @property
    def top(self) -> "Instance | None":
        """The root, or the first of several. An empty meaning has none."""
        return self.instance(self.tops[0]) if self.tops else None

    def instance(self, variable: str) -> "Instance":
        """The node that has this variable, as a place from which to follow roles."""
        return Instance(self, variable)

    def instances(self, concept: str = UNTYPED_CONCEPT) -> list["Instance"]:
        """The nodes of a concept or of its subtypes; by default, all nodes.

        Raises `UnknownName` if a grammar is behind the meaning and has no such concept.
        """
        _check_concept(self, concept)
        return [self.instance(node) for node in self.items if self.is_a(node, concept)]

    def is_a(self, variable: str, concept: str) -> bool:
        """Whether a node has this concept or a subtype of it. Every node is a `_`."""
        if concept in (UNTYPED_CONCEPT, self.items[variable].concept):
            return True
        kinds = self.provenance.kinds(variable) if self.provenance else ()
        return all(part in kinds for part in concept.split(" & "))

    def match(self, pattern: str) -> dict[str, "Instance | str"] | None:
        """What the variables of a PENMAN pattern stand for, or None if it fits nowhere.

        A concept fits its subtypes too, and `?name` stands for any node or constant. For
        "Harry ran home", `(m / Motion :mover ?who :time ?when)` gives the `Run` as `m`, Harry as
        `who` and "past" as `when`.

        Raises `InputError` for a malformed pattern, and for a concept or role that the grammar
        does not have.
        """
        return next(self.matches(pattern), None)

    def matches(self, pattern: str) -> Iterator[dict[str, "Instance | str"]]:
        """Each way in which a PENMAN pattern fits, as `match` gives the first."""
        from ecgc.meaning.patterns import read_pattern

        return read_pattern(pattern).matches(self)

    def to_penman(self) -> str:
        """The graph in PENMAN, with a line for each role."""
        from ecgc.meaning.writing import write_meaning

        return write_meaning(self)

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The roles that lead to nodes, as opposed to constants."""
        return tuple(
            Edge(holder, role.name, role.filler)
            for holder, item in self.items.items()
            for role in item.roles
            if not role.constant
        )

    @cached_property
    def incoming(self) -> Mapping[str, list[Edge]]:
        """For each variable, the edges of which it is the filler."""
        incoming: dict[str, list[Edge]] = {variable: [] for variable in self.items}
        for edge in self.edges:
            incoming[edge.filler].append(edge)
        return incoming

    @cached_property
    def role_names(self) -> frozenset[str]:
        """The names of all the roles that occur."""
        return frozenset(role.name for item in self.items.values() for role in item.roles)

    def below(self, variable: str) -> list[str]:
        """The nodes that fill a node's roles."""
        return [role.filler for role in self.items[variable].roles if not role.constant]

    def neighbours(self, variable: str) -> list[str]:
        """The nodes that fill a node's roles, and then those whose roles it fills."""
        return [*self.below(variable), *(edge.holder for edge in self.incoming[variable])]

    def reach(self, starts: Iterable[str]) -> set[str]:
        """These nodes, and all that their roles lead to."""
        return set(postorder(starts, self.below))

    def sources(self, starts: Iterable[str] = ()) -> list[str]:
        """The fewest nodes that reach all that `starts` do not."""
        reached = self.reach(starts)

        def unreached_below(node: str) -> list[str]:
            return [filler for filler in self.below(node) if filler not in reached]

        found = []
        for node in reversed(postorder(self.items, unreached_below)):
            if node not in reached:
                reached.update(postorder([node], unreached_below))
                found.append(node)
        return found

    def part(self, variables: Collection[str]) -> "Meaning":
        """Only these nodes, without the roles that lead to others."""
        items = {}
        for variable, item in self.items.items():
            if variable in variables:
                roles = (role for role in item.roles if role.constant or role.filler in variables)
                items[variable] = Item(item.concept, tuple(roles))
        tops = tuple(top for top in self.tops if top in variables)
        return Meaning(items, tops, literals=self.literals, provenance=self.provenance)

    def with_one_top(self) -> "Meaning":
        """The graph as PENMAN has it: several tops stand under a node `multi-sentence`."""
        if len(self.tops) < 2:
            return self
        # No variable of a written graph has a space in it.
        group = "the group"
        members = tuple(Role(f"snt{number}", top) for number, top in enumerate(self.tops, 1))
        return Meaning({group: Item(GROUP, members), **self.items}, (group,))


@frozen(repr=False, eq=False)
class Instance:
    """A node of a meaning, from which roles can be followed forwards and backwards.

    `run["mover"]` is the filler of a role, and `harry["mover-of"]` is the node that has it.
    """

    meaning: Meaning
    """The graph that it is a node of."""
    variable: str
    """Its name in that graph, as PENMAN prints it."""

    @property
    def concept(self) -> str:
        """The name of its schema or type, or `_` if it has none."""
        return self.meaning.items[self.variable].concept

    @property
    def roles(self) -> list[str]:
        """The names of its filled roles."""
        return list(dict.fromkeys(role.name for role in self.meaning.items[self.variable].roles))

    @property
    def span(self) -> tuple[int, int] | None:
        """Where its `text` starts and ends among the characters of the sentence."""
        provenance = self.meaning.provenance
        return provenance.span(self.variable) if provenance else None

    @property
    def text(self) -> str | None:
        """The whole phrase that means it, as it was written: "the red ball". None if unspoken."""
        return self._written(self.span)

    @property
    def word(self) -> str | None:
        """The word or words that evoke it, as they were written: "ball". None if unspoken."""
        provenance = self.meaning.provenance
        return self._written(provenance.trigger(self.variable) if provenance else None)

    @property
    def referent(self) -> str | None:
        """The variable of the context's item that it was resolved to, if there is one."""
        provenance = self.meaning.provenance
        return provenance.referent(self.variable) if provenance else None

    def is_a(self, concept: str) -> bool:
        """Whether it has this concept or a subtype. Raises `UnknownName` for a misspelt one."""
        _check_concept(self.meaning, concept)
        return self.meaning.is_a(self.variable, concept)

    def fillers(self, role: str) -> list["Instance | str"]:
        """All that fill a role: nodes, or the text of constants.

        Raises `UnknownName` if a grammar is behind the meaning and nothing in it has such a role.
        """
        meaning = self.meaning
        own = [each for each in meaning.items[self.variable].roles if each.name == role]
        if not own:
            _check_role(meaning, role)
            stem = role.removesuffix(INVERSE)
            edges = meaning.incoming[self.variable] if stem != role else ()
            return [meaning.instance(edge.holder) for edge in edges if edge.role == stem]
        return [each.filler if each.constant else meaning.instance(each.filler) for each in own]

    def holders(self, role: str | None = None) -> list["Instance"]:
        """The nodes in which it fills this role, or any role."""
        if role is not None:
            _check_role(self.meaning, role)
        edges = self.meaning.incoming[self.variable]
        holders = dict.fromkeys(edge.holder for edge in edges if role in (None, edge.role))
        return [self.meaning.instance(holder) for holder in holders]

    def get(self, role: str) -> "Instance | str | None":
        """The first filler of a role, or None if it is not filled. `[role]` raises instead."""
        return next(iter(self.fillers(role)), None)

    def match(self, pattern: str) -> "dict[str, Instance | str] | None":
        """Like `Meaning.match`, but the pattern's outermost node has to be this one."""
        from ecgc.meaning.patterns import read_pattern

        return next(read_pattern(pattern).matches(self.meaning, self.variable), None)

    def __getitem__(self, role: str) -> "Instance | str":
        filler = self.get(role)
        if filler is None:
            inverses = (edge.role + INVERSE for edge in self.meaning.incoming[self.variable])
            roles = dict.fromkeys([*self.roles, *inverses])
            raise MissingRole.among(f"this `{self.concept}`", role, roles)
        return filler

    def __contains__(self, role: str) -> bool:
        return bool(self.fillers(role))

    def __iter__(self) -> Iterator[str]:
        return iter(self.roles)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Instance):
            return NotImplemented
        return self.variable == other.variable and self.meaning == other.meaning

    def __hash__(self) -> int:
        return hash(self.variable)

    def __repr__(self) -> str:
        text = self.text
        return f"<{self.concept} {text!r}>" if text else f"({self.variable} / {self.concept})"

    def _written(self, span: tuple[int, int] | None) -> str | None:
        provenance = self.meaning.provenance
        return provenance.text[span[0] : span[1]] if provenance and span else None


def _check_concept(meaning: Meaning, concept: str) -> None:
    if meaning.provenance and not meaning.provenance.has_concept(concept):
        raise UnknownName("schema", concept, meaning.provenance.concepts())


def _check_role(meaning: Meaning, role: str) -> None:
    if meaning.provenance and role not in meaning.role_names:
        known = meaning.provenance.roles(UNTYPED_CONCEPT)
        if role not in known and role.removesuffix(INVERSE) not in known:
            suffix = INVERSE if role.endswith(INVERSE) else ""
            raise UnknownName("role", role, [each + suffix for each in known])
