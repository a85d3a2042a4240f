"""Reading the annotations that say what to make of an unlisted word."""

from collections.abc import Mapping

from ecgc.compiler.counts import warn_of
from ecgc.compiler.guessing import (
    APPROXIMATE,
    CASES,
    ENCLITIC,
    NAMES,
    PROCLITIC,
    ROLE_IN_NAME,
    Guessing,
    Naming,
)
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Construction
from ecgc.diagnostics import did_you_mean
from ecgc.project.wordlists import number_in
from ecgc.syntax import ast


def compile_guessing(scopes: Scopes, constructions: Mapping[int, Construction]) -> Guessing:
    """Read the annotations of all constructions. An unsound one gets a warning."""
    namings, approximate, clitics = {}, {}, set()
    for type, scope in scopes.items():
        for note in scope.definition.annotations if type in constructions else ():
            if note.key == NAMES and _is_sound_naming(note, constructions[type], scopes):
                namings[type] = Naming(*note.arguments)
            elif note.key == APPROXIMATE:
                cost = number_in(note) if len(note.arguments) == 1 else None
                if cost is None:
                    hint = "write `//@ approximate COST`, with a cost of 0 or more"
                    warn_of(scopes, note, "this `approximate` cannot be read", hint)
                else:
                    approximate[type] = cost
            elif note.key in (PROCLITIC, ENCLITIC):
                clitics.add((note.key, type))
                if note.arguments:
                    hint = "write it alone, above the construction of the word that clings"
                    warn_of(scopes, note, f"`{note.key}` takes no arguments", hint)
    return Guessing(namings, approximate, frozenset(clitics))


def _is_sound_naming(note: ast.Annotation, construction: Construction, scopes: Scopes) -> bool:
    template, *case = note.arguments or ("",)
    if not template or " ".join(case) not in CASES:
        hint = "write `//@ names NAME`, and perhaps `lowercase` or `uppercase` after it"
        warn_of(scopes, note, "this `names` cannot be read", hint)
        return False
    form = construction.template.at("f")
    if form is None or not construction.patterns or construction.template.at("m") is None:
        message = "only a word that has a pattern and a meaning can name its concept"
        warn_of(scopes, note, message, None)
        return False
    roles = construction.template.roles(form)
    unknown = [role for role in ROLE_IN_NAME.findall(template) if role not in roles]
    for role in unknown:
        message = f"the pattern of `{construction.name}` has no group `{role}`"
        warn_of(scopes, note, message, did_you_mean(role, roles))
    return not unknown
