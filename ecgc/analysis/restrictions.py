"""How much of each feature structure the search keeps.

The less it keeps, the more constructs count as one and the more unifications are known already.
Knowing less never makes a unification fail, and each analysis is checked in full afterwards.
"""

from collections.abc import Mapping

from ecgc.analysis.memo import Memo
from ecgc.compiler import Construction, Grammar
from ecgc.features import UNTYPED, Graph, Lattice, Unifier

Visible = Mapping[int, frozenset[str] | None]
"""For each type, the roles that its nodes keep. None stands for all."""


class Restriction:
    """Drops only the members of constructs that no chain reaches, and what lies below `depth`."""

    def __init__(self, grammar: Grammar, depth: int) -> None:
        self._grammar, self.depth = grammar, depth
        self.visible: Visible = Memo(grammar.restrictor.visible)
        """While a construct is unfinished."""
        self.visible_in_whole = self.visible

    def unifier(self) -> Unifier:
        """A new one, for structures that are restricted in this way."""
        return Unifier(self._grammar.lattice)

    def of_template(self, template: Graph) -> Graph:
        """What a phrase starts from."""
        return template

    def of_word(self, word: Graph) -> Graph:
        """What a word starts from."""
        return word


class Lean(Restriction):
    """Also drops sets, roles that only repeat their declarations, and listed words' own types."""

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar, grammar.restrictor.depth)
        self._words: dict[bytes, Graph] = {}

    def of_template(self, template: Graph) -> Graph:
        return self._grammar.restrictor.lean(template)

    def of_word(self, word: Graph) -> Graph:
        listed, unifier = self._grammar.listed, self.unifier()
        unifier.add(listed.look_alikes.blurred(word) if listed else word)
        seen, _ = unifier.freeze(visible=self.visible_in_whole)
        key = seen.key()
        if key not in self._words:
            self._words[key] = self._grammar.restrictor.lean(seen)
        return self._words[key]


class Sketch(Lean):
    """Also drops the participants of a whole construct's meaning.

    It suits a search that unifies every tree near the best, since those differ mostly in their
    participants. A meaning keeps its type, and the strings that some phrase may ask for.
    """

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        constructions = list(grammar.core_definitions(grammar.constructions))
        self._meanings = {each.meaning for each in constructions} - {UNTYPED}
        self._features = _features(constructions)
        self.visible_in_whole = Memo(self._visible_in_whole)
        self._templates = Memo(self._lean_template)

    def unifier(self) -> Unifier:
        return _WithTemplates(self._grammar.lattice, self._templates)

    def _visible_in_whole(self, type: int) -> frozenset[str] | None:
        is_meaning = not self._meanings.isdisjoint(self._grammar.lattice.ancestors(type))
        return self._features if is_meaning else self.visible[type]

    def _lean_template(self, type: int) -> Graph | None:
        template = self._grammar.lattice.templates.get(type)
        lean = self._grammar.restrictor.lean(template) if template else None
        # A template without roles would leave its node as bare as it was, to be expanded for ever.
        return lean if lean and lean.arcs[0] else None


class _WithTemplates(Unifier):
    """Gives nodes other templates than the lattice's."""

    __slots__ = ("_templates",)

    def __init__(self, lattice: Lattice, templates: Mapping[int, Graph | None]) -> None:
        super().__init__(lattice)
        self._templates = templates

    def template_of(self, type: int) -> Graph | None:
        return self._templates[type]


def _features(constructions: list[Construction]) -> frozenset[str]:
    """The roles that some phrase mentions, and that some construction gives a string."""
    mentioned, valued = set[str](), set[str]()
    for construction in constructions:
        for binding in construction.bindings:
            if binding.value is not None:
                valued.add(binding.left[-1])
            if construction.constituents:
                mentioned.update(binding.left, binding.right or ())
    return frozenset(mentioned & valued)
