"""From a fact that a meaning gets wrong to the construction that put it there."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ecgc.analysis import Analysis
from ecgc.analysis.mentions import Mentions
from ecgc.analysis.results import Construct
from ecgc.compiler import Construction, Grammar
from ecgc.diagnostics import Span
from ecgc.learning.evaluation.errors import Cause, Diagnosis
from ecgc.meaning import Meaning, Role
from ecgc.meaning.differences import Difference, differences
from ecgc.meaning.matching import respelled

DIFFERENCES_SHOWN = 2


class _Fact(NamedTuple):
    """A role, with the concept that has it and the concept or the constant that fills it."""

    concept: str
    role: str
    filler: str
    constant: bool


def concepts_in(meaning: Meaning) -> Counter[str]:
    """How many nodes have each concept."""
    return Counter(item.concept for item in meaning.items.values())


def place_of(grammar: Grammar, name: str) -> Span | None:
    """Where a construction is written."""
    type = grammar.find("construction", name)
    return grammar.constructions[type].origin.span if type else None


def told(listed: Sequence[Difference]) -> str:
    """The first few differences, on one line."""
    return "; ".join(
        f"{each.path}: expected {each.expected or 'nothing'}, found {each.found or 'nothing'}"
        for each in listed[:DIFFERENCES_SHOWN]
    )


def _facts(meaning: Meaning) -> Iterator[tuple[_Fact, str, Role]]:
    for node, (concept, roles) in meaning.items.items():
        for role in roles:
            filler = role.filler if role.constant else meaning.items[role.filler].concept
            yield _Fact(concept, role.name, filler, role.constant), node, role


class Blame:
    """Compares the meaning of an analysis with the expected one: concepts first, then roles."""

    def __init__(self, analysis: Analysis, expected: Meaning, found: Meaning) -> None:
        self._analysis, self._grammar, self._found = analysis, analysis.grammar, found
        self._expected = respelled(expected, found.role_names)
        self._differences = differences(expected, found)
        self._triggers = Mentions(analysis).triggers

    def diagnosis(self, speakers: Mapping[str, str]) -> Diagnosis:
        """`speakers` has, for each concept, a word of the sentence that can give it."""
        wanted, given = concepts_in(self._expected), concepts_in(self._found)
        missing, extra = wanted - given, given - wanted
        if missing and extra:
            swaps = ((d.expected, d.found) for d in self._differences)
            fitting = ((a, b) for a, b in swaps if a and b and a in missing and b in extra)
            right, wrong = next(fitting, (min(missing), min(extra)))
            problem = f"it gives `{wrong}` where `{right}` is wanted"
            return self._blaming("wrong concept", self._giver_of(wrong), problem)
        if extra:
            problem = f"it gives `{min(extra)}`, which is not wanted"
            return self._blaming("extra", self._giver_of(min(extra)), problem)
        if missing:
            return self._missing_concept(min(missing), speakers.get(min(missing)))
        return self._by_roles()

    def _missing_concept(self, concept: str, word: str | None) -> Diagnosis:
        if word is None:
            problem = f"no word gives `{concept}`; add a word or a phrase that does"
            return self._diagnosis("missing", "", problem, None)
        problem = f"it can give `{concept}`, but no construction takes it where it is wanted"
        return self._diagnosis("missing", word, problem, place_of(self._grammar, word))

    def _by_roles(self) -> Diagnosis:
        wanted = Counter(fact for fact, _, _ in _facts(self._expected))
        found = list(_facts(self._found))
        given = Counter(fact for fact, _, _ in found)
        missing, extra = wanted - given, given - wanted
        for fact, node, role in (each for each in found if each[0] in extra):
            binder, name = self._binder_of(node, role), f"`:{fact.role}`"
            for right in missing:
                if right.filler == fact.filler and right.role != fact.role:
                    problem = f"it fills {name} where `:{right.role}` is wanted"
                    return self._blaming("wrong role or attachment", binder, problem, role)
            if fact.constant and any(right[:2] == fact[:2] for right in missing):
                problem = f"it gives {name} another value than is wanted"
                return self._blaming("wrong concept", binder, problem, role)
            if missing:
                problem = f"it attaches {name} wrongly"
                return self._blaming("wrong role or attachment", binder, problem, role)
            return self._blaming("extra", binder, f"it fills {name}, which is not wanted", role)
        for fact in missing:
            problem = f"nothing fills `:{fact.role}` of the `{fact.concept}` that it gives"
            return self._blaming("missing", self._giver_of(fact.concept), problem)
        problem = "the concepts and roles are right, but not the top, or which nodes are shared"
        return self._blaming("wrong role or attachment", self._top_phrase(), problem)

    def _top_phrase(self) -> Construct:
        phrase = self._analysis.roots[0]
        while len(phrase.children) == 1:
            phrase = phrase.children[0]
        return phrase

    def _giver_of(self, concept: str) -> Construct:
        """The smallest construct whose own construction has a concept that the meaning has."""
        node = next(node for node, item in self._found.items.items() if item.concept == concept)
        type, around = self._analysis.graph.types[int(node)], self._around(node)
        every = (*around, *reversed(self._analysis.constructs))
        return next((c for c in every if type in self._of(c).template.types), around[0])

    def _binder_of(self, node: str, role: Role) -> Construct:
        """The smallest construct over both ends of a role whose constraints name that role."""
        around = self._around(node) if role.constant else self._around(node, role.filler)
        naming = [each for each in around if self._binding(each, role)]
        if role.constant:
            every = reversed(self._analysis.constructs)
            naming = [each for each in every if self._binding(each, role)]
            naming.sort(key=lambda each: role.filler not in self._analysis.text_of(each))
        return (naming or around)[0]

    def _around(self, *nodes: str) -> list[Construct]:
        """The constructs over the words that evoke some nodes, the smallest first."""
        words = [self._triggers[int(node)] for node in nodes if int(node) in self._triggers]
        covering = [
            each
            for each in reversed(self._analysis.constructs)
            if all(each.start <= word.start and word.end <= each.end for word in words)
        ]
        return covering if words else [self._top_phrase()]

    def _binding(self, construct: Construct, role: Role) -> Span | None:
        """The place of a constraint by which a construct's construction can fill a role so."""
        for binding in self._of(construct).bindings:
            ends = (chain[-1] for chain in (binding.left, binding.right) if chain)
            if role.name in ends and binding.value in (None, role.filler):
                return binding.origin.span
        return None

    def _of(self, construct: Construct) -> Construction:
        return self._grammar.constructions[self._analysis.graph.types[construct.node]]

    def _blaming(
        self, cause: Cause, construct: Construct, problem: str, role: Role | None = None
    ) -> Diagnosis:
        place = (role and self._binding(construct, role)) or self._of(construct).origin.span
        return self._diagnosis(cause, construct.name, problem, place)

    def _diagnosis(self, cause: Cause, edit: str, problem: str, place: Span | None) -> Diagnosis:
        return Diagnosis(cause, edit, problem, place, self._analysis.text, told(self._differences))
