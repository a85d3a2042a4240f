"""Situations and constructions: trees whose nodes are sets of features."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from attrs import frozen

Path = tuple[str, ...]
"""A node, by the roles that lead to it. A role has one filler, so a tree embeds in only one way."""
Feature = tuple[str, str]
"""A role with its constant, or `TYPE` with a schema."""
Features = frozenset[Feature]
Facts = frozenset[tuple[Path, Feature]]
Words = tuple[str, ...]

HEAD: Path = ()
TYPE = ""


@frozen(slots=False)
class Situation:
    """A scene as a tree of nodes with features."""

    features: Mapping[Path, Features]
    """Every node comes after its parent."""

    @cached_property
    def below(self) -> dict[Path, frozenset[Path]]:
        """The nodes of each subtree, as seen from its top."""
        return {
            top: frozenset(node[len(top) :] for node in self.features if node[: len(top)] == top)
            for top in self.features
        }

    def facts(self, top: Path, nodes: Iterable[Path]) -> Facts:
        """The features of some nodes, whose paths start at `top`."""
        return _facts(frozenset((node, self.features[top + node]) for node in nodes))

    def coverage(self, nodes: frozenset[Path]) -> float:
        """A role is a node too, and is covered if both of its ends are."""
        roles = sum(node[:-1] in nodes for node in nodes if node)
        return (len(nodes) + roles) / (2 * len(self.features) - 1)


@lru_cache(maxsize=2**14)
def _facts(nodes: frozenset[tuple[Path, Features]]) -> Facts:
    """Equal sets are mostly one object, which makes them quick to look up."""
    return frozenset((node, each) for node, features in nodes for each in features)


class Form(NamedTuple):
    """A construction without its features. Derivations that differ in no form are one parse."""

    slots: tuple[Path, ...]
    """The node of each constituent, in the order of speech."""
    nodes: frozenset[Path]
    words: Words
    """Those of the head, or none if it is open. The other constituents are open."""

    @classmethod
    def of_word(cls, words: Words) -> "Form":
        """The form in which these words stand for one node."""
        return cls((HEAD,), frozenset({HEAD}), words)

    @property
    def is_word(self) -> bool:
        """Whether it stands for a single node."""
        return len(self.nodes) == 1

    @property
    def is_lexical(self) -> bool:
        """Whether it is a word or a holophrase, and so has no open constituent."""
        return len(self.slots) == 1

    def opened(self) -> "Form | None":
        """Without its words, unless it is lexical or they stand for several nodes."""
        return self._replace(words=()) if len(self.nodes) == len(self.slots) > 1 else None


class Construction(NamedTuple):
    """A form, with the features that it asks of each node."""

    form: Form
    facts: Facts

    def features(self, node: Path) -> Features:
        """Those that it asks of one node."""
        return frozenset(feature for path, feature in self.facts if path == node)

    def without_constants(self) -> "Construction":
        """With only the schemas among its features."""
        return self._replace(facts=frozenset(fact for fact in self.facts if fact[1][0] == TYPE))

    def covers(self, other: "Construction") -> bool:
        """Whether it is the same or more abstract, given that their constituents are aligned."""
        return self.facts <= other.facts and self.form.words in ((), other.form.words)
