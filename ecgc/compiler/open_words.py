"""The words that no list holds: those of the constructions that have patterns."""

import re
from collections.abc import Iterable, Mapping

from ecgc.compiler.model import Construction
from ecgc.features import Graph, Lattice, Unifier, leaf
from ecgc.text.expressions import PATIENCE, expression

SENTENCE_INITIAL = "sentence-initial"
"""A role of the form, by whose value "yes" or "no" a pattern tells what a capital is worth."""

FormRoles = Mapping[str, str]
"""What a word gives to the roles of its form: `orth`, and the groups of the patterns."""


class OpenClass:
    """A construction with patterns. Its methods raise `TimeoutError` if one takes too long."""

    def __init__(self, lattice: Lattice, construction: Construction) -> None:
        self._lattice, self.construction = lattice, construction
        self.guesses = any(pattern.guesses for pattern in construction.patterns)
        """Whether it is only for words that the grammar does not list."""
        self.sources = [pattern.source for pattern in construction.patterns]
        # A negative lookahead may reject a beginning, and yet allow the whole word.
        beginnings = (re.sub(r"(?<!\\)\(\?!", "(?=|", source) for source in self.sources)
        # They are compiled here so that they go into the cache, which is quicker than compiling.
        self._wholes = list(map(expression, self.sources))
        self._beginnings = list(map(expression, beginnings))
        self.roles = list(construction.template.arcs[construction.template.at("f") or 0])
        """Those of its form."""
        node = construction.template.at("f", SENTENCE_INITIAL)
        self._initial = None if node is None else construction.template.values[node]
        self.takes_spaces = not self.guesses and any(
            " " in source or r"\s" in source for source in self.sources
        )

    def may_stand(self, first: bool) -> bool:
        """Whether its words may be the first of a sentence, or else whether they may come later."""
        return self._initial != ("no" if first else "yes")

    def form_of(self, text: str) -> FormRoles | None:
        """The roles of the form of a word, or None if a pattern does not fit all of it."""
        roles = {"orth": text}
        for whole in self._wholes:
            match = whole.fullmatch(text, timeout=PATIENCE)
            if match is None:
                return None
            groups = match.capturesdict().items()
            roles.update((name, "".join(parts)) for name, parts in groups if any(parts))
        return roles

    def may_begin_with(self, text: str) -> bool:
        """Whether a word might be this text, or this text and more."""
        return all(
            beginning.fullmatch(text, partial=True, timeout=PATIENCE)
            for beginning in self._beginnings
        )

    def instance(self, form: FormRoles) -> Graph | None:
        """The feature structure of a word with this form, or None if a constraint forbids it."""
        template, unifier = self.construction.template, Unifier(self._lattice)
        unifier.add(template)
        for role, text in form.items():
            node = template.at("f", role)
            if node is not None and not unifier.unify(node, unifier.add(leaf(value=text))):
                return None
        graph, _ = unifier.freeze()
        return graph


def open_classes(lattice: Lattice, constructions: Iterable[Construction]) -> list[OpenClass]:
    """One for each usable construction that has a pattern."""
    return [OpenClass(lattice, each) for each in constructions if each.patterns and each.usable]
