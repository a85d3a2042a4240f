"""What the meaning of an analysis can ask about its words, its context and its grammar."""

from functools import cached_property, lru_cache

from ecgc.analysis.concepts import concepts_of, type_of
from ecgc.analysis.mentions import Mentions
from ecgc.analysis.omissions import OMITTED
from ecgc.analysis.results import Analysis
from ecgc.compiler import Grammar


class AnalysisProvenance:
    """The `Provenance` of a meaning whose variables are the numbers of an analysis's nodes."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._grammar = analysis, analysis.grammar
        self.text = analysis.text

    def __reduce__(self) -> tuple[type, tuple[Analysis]]:
        return AnalysisProvenance, (self._analysis,)

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._analysis)

    def kinds(self, variable: str) -> set[str]:
        lattice, type = self._grammar.lattice, self._analysis.graph.types[int(variable)]
        return {lattice.names[each] for each in lattice.ancestors(type)}

    def span(self, variable: str) -> tuple[int, int] | None:
        phrase = self._mentions.phrase(int(variable))
        return self._analysis.characters(phrase) if phrase else None

    def trigger(self, variable: str) -> tuple[int, int] | None:
        word = self._mentions.triggers.get(int(variable))
        return self._analysis.characters(word) if word else None

    def referent(self, variable: str) -> str | None:
        from ecgc.analysis.context.resolution import CONTEXT_ROLE

        nodes = self._analysis.nodes
        context = nodes[0].roles.get(CONTEXT_ROLE)
        items = {} if context is None else nodes[context].roles
        return next((name for name, node in items.items() if node == int(variable)), None)

    def concepts(self) -> list[str]:
        return concepts_of(self._grammar)

    def has_concept(self, concept: str) -> bool:
        return None not in _parts(self._grammar, concept)

    def roles(self, concept: str) -> frozenset[str]:
        return _roles(self._grammar, concept)


def _parts(grammar: Grammar, concept: str) -> list[int | None]:
    type = type_of(grammar, concept)
    return [None] if type is None else [*grammar.lattice.parts(type)]


@lru_cache(maxsize=64)
def _roles(grammar: Grammar, concept: str) -> frozenset[str]:
    """The schema of a listed word has only its parents' roles, so the core is enough."""
    wanted = [type for type in _parts(grammar, concept) if type]
    roles = {role for type in wanted for role in grammar.members(type)}
    for schema in grammar.core_definitions(grammar.schemas):
        if all(grammar.lattice.under(schema.type, type) for type in wanted):
            roles.update(schema.members)
    # A construction may add roles to its meaning pole, whatever type that comes to have.
    for construction in grammar.core_definitions(grammar.constructions):
        pole = construction.template.at("m")
        if pole is not None:
            declared = grammar.members(construction.template.types[pole])
            roles.update(construction.template.arcs[pole].keys() - declared.keys())
    if any(slot.member.presence.omissible for slot in grammar.slots.all):
        roles.add(OMITTED)
    return frozenset(roles)
