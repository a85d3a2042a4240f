"""Meanings as graphs: how they are held, read, written and compared. Nothing here knows ECG."""

from ecgc.meaning.building import MeaningBuilder
from ecgc.meaning.graph import (
    GROUP,
    UNTYPED_CONCEPT,
    Edge,
    Instance,
    Item,
    Meaning,
    MissingRole,
    Role,
)
from ecgc.meaning.matching import contains, same
from ecgc.meaning.reading import read_meaning
from ecgc.meaning.writing import write_meaning

__all__ = [
    "GROUP",
    "UNTYPED_CONCEPT",
    "Edge",
    "Instance",
    "Item",
    "Meaning",
    "MeaningBuilder",
    "MissingRole",
    "Role",
    "contains",
    "read_meaning",
    "same",
    "write_meaning",
]
