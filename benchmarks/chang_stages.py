"""The course of learning, in the terms of section 8.2.1."""

from collections.abc import Iterator
from typing import NamedTuple

from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import CategoryPattern, Pattern
from ecgc.learning.chang.training import Training
from ecgc.learning.chang.weighing import Proposal

STAGES = ("concrete pair", "small category", "item-based", "nesting", "join")


class Milestone(NamedTuple):
    """The first construction of a stage, with the number of tokens heard; and how many it has."""

    heard: int
    name: str
    total: int


def milestones(training: Training) -> dict[str, Milestone]:
    """Run a training, and note when each stage is first reached."""
    found: dict[str, Milestone] = {}
    inventory, known = training.learner.inventory, set[str]()
    for heard, (_, steps) in enumerate(training, 1):
        for chosen in (s.chosen for s in steps if s.chosen and s.chosen.name not in known):
            known.add(chosen.name)
            for stage in _stages(inventory, chosen):
                first = found.get(stage, Milestone(heard, chosen.name, 0))
                found[stage] = first._replace(total=first.total + 1)
    return found


def _stages(inventory: GrowingInventory, chosen: Proposal) -> Iterator[str]:
    """An item-based construction has a fixed word or verb, beside a slot for a whole kind."""
    pattern = chosen.definition
    if not isinstance(pattern, Pattern):
        return
    kind, names = chosen.operation.kind, pattern.constituents
    open = [name for name in names if inventory[name].general]
    wide = [name for name in open if _is_wide(inventory, name)]
    holds = (
        len(names) == 2 and all(inventory[name].spelling for name in names),
        kind == "merge" and bool(open) and not wide,
        0 < len(wide) < len(names),
        any(map(inventory.pattern, names)),
        kind == "join",
    )
    yield from (stage for stage, held in zip(STAGES, holds, strict=True) if held)


def _is_wide(inventory: GrowingInventory, category: str) -> bool:
    definition = inventory.definitions.get(category)
    is_enumerated = isinstance(definition, CategoryPattern) and definition.members
    return not is_enumerated and bool(inventory.subschemas.get(inventory.meaning(category) or ""))
