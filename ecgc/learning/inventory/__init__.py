"""What all learners of ECG share: one inventory, with one reader and one writer."""

from ecgc.learning.inventory.entries import (
    Category,
    Concept,
    Constituent,
    Entry,
    Order,
    Phrase,
    Word,
    in_sequence,
    probability,
)
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.names import Names, constituent_names, title
from ecgc.learning.inventory.poles import OWN, Binding, Evoked, Pole, Slot, Value
from ecgc.learning.inventory.prior import Prior
from ecgc.syntax.ast import Annotation

__all__ = [
    "OWN",
    "Annotation",
    "Binding",
    "Category",
    "Concept",
    "Constituent",
    "Entry",
    "Evoked",
    "Inventory",
    "Names",
    "Order",
    "Phrase",
    "Pole",
    "Prior",
    "Slot",
    "Value",
    "Word",
    "constituent_names",
    "in_sequence",
    "probability",
    "title",
]
