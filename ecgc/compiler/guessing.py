"""What a grammar says of unlisted words, by `//@ names` and `//@ approximate`."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

NAMES, APPROXIMATE = "names", "approximate"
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
