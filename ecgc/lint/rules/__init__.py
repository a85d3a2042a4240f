"""The rules, by subject. Importing a module registers its rules."""

from ecgc.lint.rule import RULES
from ecgc.lint.rules import (  # noqa: F401
    alternatives,
    constraints,
    cycles,
    declarations,
    icsi_assignments,
    icsi_blocks,
    joints,
    order,
    punctuation,
    side_files,
    slots,
    strings,
    tokens,
    usage,
    xschemas,
)

__all__ = ["RULES"]
