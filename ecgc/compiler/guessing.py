"""What a grammar says of unlisted words, by `//@ names`, `//@ approximate` and its clitics."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

NAMES, APPROXIMATE = "names", "approximate"
PROCLITIC, ENCLITIC = "proclitic", "enclitic"
KEYS = (NAMES, APPROXIMATE, PROCLITIC, ENCLITIC)
CASES: dict[str, Callable[[str], str]] = {"": str, "lowercase": str.lower, "uppercase": str.upper}
ROLE_IN_NAME = re.compile(r"\{([^{}]*)\}")


class Naming(NamedTuple):
    """How a word gives its meaning a concept that no schema declares."""

    template: str
    """The concept's name, with roles of the word's form in braces."""
    case: str = ""

    def name(self, form: Mapping[str, str]) -> str:
        """The concept, given the values of the form's roles."""
        return ROLE_IN_NAME.sub(lambda role: CASES[self.case](form.get(role[1], "")), self.template)


class Guessing(NamedTuple):
    """What a grammar's annotations say of unlisted words, by the types of constructions."""

    namings: Mapping[int, Naming] = {}
    approximate: Mapping[int, float] = {}
    """The cost at which a word under one is read for an unknown word that is spelled nearly so."""
    clitics: frozenset[tuple[str, int]] = frozenset()
    """Each that is annotated as a proclitic or an enclitic, after that key."""
