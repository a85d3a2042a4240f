"""Compiling what has been written, and leaving out whatever does not compile."""

from bisect import bisect_right
from copy import deepcopy
from typing import NamedTuple

from attrs import evolve

from ecgc.compiler import Grammar
from ecgc.diagnostics import Diagnostic, InputError, Span, errors
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.prior import Prior
from ecgc.learning.inventory.writer import write_grammar
from ecgc.syntax import ast


class SoundGrammar(NamedTuple):
    """A written grammar without errors, with a warning for each thing that had one."""

    source: str
    grammar: Grammar
    warnings: list[Diagnostic]


def write_sound_grammar(prior: Prior, inventory: Inventory, corpus: Span) -> SoundGrammar:
    """Take out of the inventory what has an error and whatever depends on that, and write it.

    A warning stands at the entry of the corpus that called for the construction, or at `corpus`.
    """
    warnings: list[Diagnostic] = []
    tried = None
    while True:
        source = write_grammar(prior, inventory)
        compilation = prior.compiled(source)
        grammar = compilation.grammar
        found = errors(grammar.diagnostics)
        if not found:
            return SoundGrammar(source, grammar, warnings)
        definitions = sorted(
            compilation.project.definitions, key=lambda definition: definition.span
        )
        starts = [definition.span.line for definition in definitions]
        faulty = [definitions[bisect_right(starts, error.span.line) - 1] for error in found]
        if not warnings:  # the errors of later rounds only follow from these
            for error, definition in zip(found, faulty, strict=True):
                entry = inventory.entries.get(definition.name)
                warnings.append(_warning(error, (entry and entry.prompted_by) or corpus, prior))
        if source == tried:
            raise InputError(*(evolve(warning, severity="error") for warning in warnings))
        tried = source
        _take_back(faulty, prior, inventory)


def _take_back(
    faulty: list[ast.Schema | ast.Construction], prior: Prior, inventory: Inventory
) -> None:
    """New entries go, and those of the prior become as they were."""
    original, new = prior.original, set()
    for definition in faulty:
        name = definition.name
        if isinstance(definition, ast.Schema):
            orphan = evolve(inventory.concepts[name], parents=[])
            inventory.concepts[name] = deepcopy(original.concepts.get(name, orphan))
        elif name not in inventory.given:
            new.add(name)
        elif name in original.entries:
            if inventory.entries[name] == original.entries[name]:
                # It is untouched, so a role that some schema gained is in the way of its names.
                inventory.concepts.update(deepcopy(original.concepts))
            inventory.entries[name] = deepcopy(original.entries[name])
    inventory.remove(new)


def _warning(error: Diagnostic, span: Span, prior: Prior) -> Diagnostic:
    message = f"a construction that the corpus calls for is left out: {error.message}"
    hint = "the prior's schemas may lack the roles and types that the corpus uses"
    return Diagnostic(error.code, message, span, "warning", hint=hint if prior.files else None)
