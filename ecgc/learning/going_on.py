"""The last steps of going on from a prior: its suites must pass, and its files may have to stay."""

from collections.abc import Sequence

from ecgc.corpus import InputToken
from ecgc.learning.inventory import Inventory, Prior
from ecgc.learning.inventory.changes import Changes
from ecgc.learning.inventory.restraint import Restraint
from ecgc.learning.inventory.separation import separated
from ecgc.learning.task import Outcome, omission

RULED_OUT = "its analysis would make a sentence of the prior's suites fail"


def reconciled(
    outcome: Outcome, inventory: Inventory, prior: Prior, tokens: Sequence[InputToken]
) -> Outcome:
    """An outcome that passes the prior's suites, and tells what was done to the prior."""
    if prior.suites:
        return _rewritten(outcome, inventory, prior, tokens)
    return outcome._replace(changes=Changes.of(prior, inventory) if prior.sources else None)


def apart(outcome: Outcome, prior: Prior, tokens: Sequence[InputToken]) -> Outcome:
    """An outcome with `changes`, said so that none of them is to the prior's own definitions."""
    assert outcome.changes
    return _rewritten(outcome, separated(prior.original, outcome.changes.inventory), prior, tokens)


def _rewritten(
    outcome: Outcome, inventory: Inventory, prior: Prior, tokens: Sequence[InputToken]
) -> Outcome:
    restraint = Restraint(prior, inventory, tokens)
    source, _, warnings = restraint.write()
    lost = (omission(entry, RULED_OUT) for entry in sorted(restraint.lost))
    return outcome._replace(
        source=source,
        learned=tuple(entry.name for entry in inventory.learned()),
        warnings=tuple(dict.fromkeys((*outcome.warnings, *warnings))),
        omissions=(*outcome.omissions, *lost),
        changes=Changes.of(prior, inventory),
    )
