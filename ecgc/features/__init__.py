"""Typed feature structures and their unification. Nothing here knows about ECG."""

from ecgc.features.choices import Choice
from ecgc.features.graph import CLASH, UNTYPED, Graph, Origin, bits, leaf, postorder
from ecgc.features.lattice import Lattice, StrictLattice
from ecgc.features.sets import role_name
from ecgc.features.tracing import Clash, Side, TracingUnifier
from ecgc.features.unifier import Unifier

__all__ = [
    "CLASH",
    "UNTYPED",
    "Choice",
    "Clash",
    "Graph",
    "Lattice",
    "Origin",
    "Side",
    "StrictLattice",
    "TracingUnifier",
    "Unifier",
    "bits",
    "leaf",
    "postorder",
    "role_name",
]
