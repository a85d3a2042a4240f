"""The feature structure of a definition, under either set of rules."""

from functools import cached_property

from ecgc.analysis import Node
from ecgc.compiler import Grammar
from ecgc.features import Graph, leaf
from ecgc.features.sets import spread_key
from ecgc.inspection.model import Template, names_of
from ecgc.project import Project
from ecgc.syntax import ast

POLES = ("f", "m")


class Templates:
    """Turns the compiler's graphs into `Template`s, whose roles are in their declared order."""

    def __init__(self, grammar: Grammar, project: Project) -> None:
        self._grammar, self._project = grammar, project

    def of(self, type: int) -> Template | None:
        """The template of a schema or a construction. An ontology type has none."""
        grammar = self._grammar
        if type in grammar.constructions:
            return _template(grammar, grammar.constructions[type].template, 0)
        if type not in grammar.schemas:
            return None
        if self._project.rules == "icsi":
            probing, graphs = self._probes
            graph = graphs.get(grammar.schemas[type].name)
            if graph is not None:
                return _template(probing, graph, graph.roles(0)["m"])
        return _template(grammar, grammar.lattice.templates.get(type) or leaf(type), 0)

    @cached_property
    def _probes(self) -> tuple[Grammar, dict[str, Graph]]:
        """By ICSI's rules a schema unfolds only as a meaning, so each is made a construction's."""
        from ecgc.compiler.compilation import Compilation

        schemas = [d for d in self._project.definitions if isinstance(d, ast.Schema)]
        probes = [
            ast.Construction(
                s.name, general=True, meaning=ast.Block(ast.TypeName(s.name, span=s.name_span))
            )
            for s in schemas
        ]
        project = Project("icsi", (*schemas, *probes), self._project.ontology)
        grammar = Compilation(project).grammar
        return grammar, {c.name: c.template for c in grammar.constructions.values()}


def _template(grammar: Grammar, graph: Graph, root: int) -> Template:
    """What `root` reaches, numbered breadth first."""
    order, numbers, nodes = [root], {root: 0}, []
    for node in order:
        roles = _in_declared_order(grammar, graph, node)
        for filler in roles.values():
            if filler not in numbers:
                numbers[filler] = len(order)
                order.append(filler)
        type = grammar.lattice.names[graph.types[node]] or None
        nodes.append(Node(type, graph.values[node], {r: numbers[n] for r, n in roles.items()}))
    origins = (
        (graph.type_origins if graph.values[node] is None else graph.value_origins)[node]
        for node in order
    )
    types = (names_of(grammar, graph.types[node]) for node in order)
    return Template(tuple(nodes), tuple(types), tuple(origins))


def _in_declared_order(grammar: Grammar, graph: Graph, node: int) -> dict[str, int]:
    roles, type = graph.roles(node), graph.types[node]
    if not roles:
        return roles
    last = POLES if type in grammar.constructions else ()
    declared = (name for name in grammar.members(type) if name not in last)
    ordered: dict[str, int] = {}
    for name in (name for name in (*declared, *last, *roles) if name in roles):
        if graph.types[roles[name]] in grammar.lattice.member_types:
            members = dict.fromkeys(graph.roles(roles[name]).values())
            ordered |= {spread_key(name, number): each for number, each in enumerate(members)}
        else:
            ordered[name] = roles[name]
    return ordered
