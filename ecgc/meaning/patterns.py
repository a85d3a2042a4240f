"""Patterns: PENMAN graphs whose variables pick out parts of a meaning."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from attrs import evolve

from ecgc.diagnostics import Diagnostic, InputError, did_you_mean
from ecgc.meaning import spelling
from ecgc.meaning.entries import Source, malformed
from ecgc.meaning.graph import INVERSE, UNTYPED_CONCEPT, Instance, Meaning
from ecgc.meaning.matching import candidates, respelled
from ecgc.meaning.pairing import pairings
from ecgc.meaning.provenance import Provenance
from ecgc.meaning.reading import Branch, GraphReader, only_graph, parse_tree

WILDCARD = "?"
ROLES_LISTED = 12

Match = dict[str, Instance | str]
"""For each variable of a pattern, without its `?`, a node or the text of a constant."""


class Blank(NamedTuple):
    """A role of the pattern's node `holder`, whose filler is to be called `name`."""

    holder: str
    role: str
    name: str


class Pattern(NamedTuple):
    """`(s / Switch :device (d / Lamp) :state ?state)` has two nodes and one blank.

    Its nodes stand for different nodes, of those concepts or their subtypes. A blank stands for
    any filler, even one that something else in the pattern stands for too.
    """

    graph: Meaning
    blanks: tuple[Blank, ...]
    branches: tuple[Branch, ...]
    """All its roles, as they are written."""
    source: Source

    def matches(self, meaning: Meaning, at: str | None = None) -> Iterator[Match]:
        """Each way in which the pattern fits some part of a meaning, or with its top `at` a node.

        For the meaning of an analysis they come in the order of the sentence, and `InputError` is
        raised if the pattern names what the grammar does not have.
        """
        if meaning.provenance is None:
            return self._matches(meaning, at)
        problems = list(self._problems(meaning.provenance))
        if problems:
            # A pattern stands in a program, whose traceback shows only the messages.
            raise InputError(*map(_with_hint, problems))
        return iter(sorted(self._matches(meaning, at), key=partial(_places, meaning.provenance)))

    def _matches(self, meaning: Meaning, at: str | None) -> Iterator[Match]:
        graph = respelled(self.graph, meaning.role_names)
        options = candidates(graph, meaning)
        if at is not None:
            top = graph.tops[0]
            options[top] = [each for each in options[top] if each == at]
        for holder, role, _ in self.blanks:
            options[holder] = [each for each in options[holder] if role in meaning.instance(each)]
        for pairs in pairings(graph, meaning, options):
            nodes = {node: meaning.instance(other) for node, other in pairs.items()}
            named: Match = {node.removeprefix(WILDCARD): each for node, each in nodes.items()}
            fillers = {name: [each] for name, each in named.items()}
            for holder, role, name in self.blanks:
                here = nodes[holder].fillers(role)
                fillers[name] = [each for each in fillers.get(name, here) if each in here]
            for chosen in product(*fillers.values()):
                yield dict(zip(fillers, chosen, strict=True))

    def _problems(self, grammar: Provenance) -> Iterator[Diagnostic]:
        """What would keep the pattern from fitting any sentence of a grammar."""
        concepts = {}
        for node, item in self.graph.items.items():
            known = grammar.has_concept(item.concept)
            concepts[node] = item.concept if known else UNTYPED_CONCEPT
            if not known:
                hint = did_you_mean(item.concept, grammar.concepts())
                if item.concept.startswith(WILDCARD):
                    hint = "write `_` for any concept, and read the node's `concept`"
                message = f"the grammar has no schema `{item.concept}`"
                span = self.source.find(node, item.concept)
                yield Diagnostic("unknown-concept", message, span, hint=hint)
        for branch in self.branches:
            yield from self._role_problems(grammar, branch, concepts)
            if branch.target not in concepts and branch.target[0].isalpha():
                yield self._bare_word(grammar, branch)

    def _bare_word(self, grammar: Provenance, branch: Branch) -> Diagnostic:
        """PENMAN would take it for a string, but it is as likely to have lost its `?`."""
        word = branch.target
        meant = f"(x / {word})" if grammar.has_concept(word) else WILDCARD + word
        hint = f'write `{meant}`, or `"{word}"` for a string'
        span = self.source.find(branch.variable, word)
        return Diagnostic("bad-filler", f"there is no node `{word}`", span, hint=hint)

    def _role_problems(
        self, grammar: Provenance, branch: Branch, concepts: dict[str, str]
    ) -> Iterator[Diagnostic]:
        node, spelled, target = branch
        role, concept = _role(spelled), concepts[node]
        if role in grammar.roles(concept) or role in map(spelling.loosely, grammar.roles(concept)):
            return
        if role.endswith(INVERSE):
            role, concept = role.removesuffix(INVERSE), concepts.get(target, UNTYPED_CONCEPT)
        roles = grammar.roles(concept)
        if role not in roles:
            owner = "the grammar" if concept == UNTYPED_CONCEPT else f"`{concept}`"
            hint = did_you_mean(role, roles)
            if not hint and 0 < len(roles) <= ROLES_LISTED:
                hint = f"it has {', '.join(sorted(roles))}"
            span = self.source.find(node, f":{spelled}")
            yield Diagnostic("unknown-role", f"{owner} has no role `{role}`", span, hint=hint)


@lru_cache(maxsize=1024)
def read_pattern(text: str) -> Pattern:
    """The pattern that a text has. Raises `InputError` unless that is one PENMAN graph."""
    source = only_graph(text, "<pattern>")
    reader = GraphReader(source)
    tree = parse_tree(source)
    tops, branches = reader.add(tree), tuple(reader.branches)
    blanks, others = [], []
    for branch in branches:
        if branch.target.startswith(WILDCARD) and branch.target not in reader.concepts:
            name = branch.target.removeprefix(WILDCARD)
            if not name:
                raise malformed("this `?` has no name", source.find(branch.variable, WILDCARD))
            blanks.append(Blank(branch.variable, _role(branch.role), name))
        else:
            others.append(branch)
    reader.branches = others
    return Pattern(Meaning(reader.items(), tuple(tops)), tuple(blanks), branches, source)


def _with_hint(problem: Diagnostic) -> Diagnostic:
    message = f"{problem.message}; {problem.hint}" if problem.hint else problem.message
    return evolve(problem, message=message, hint=None)


def _places(sentence: Provenance, match: Match) -> list[tuple[int, int]]:
    """Where the words for each of a match's nodes stand. What is unspoken comes last."""
    end = len(sentence.text), len(sentence.text)
    nodes = (each for each in match.values() if isinstance(each, Instance))
    return [sentence.trigger(node.variable) or end for node in nodes]


def _role(spelled: str) -> str:
    """As `Instance.fillers` takes it, which follows an inverse backwards."""
    if spelling.is_inverse(spelled):
        return spelling.role_name(spelled.removesuffix(INVERSE)) + INVERSE
    return spelling.role_name(spelled)
