"""The rules of the ICSI ECG Analyzer, for grammars that are opened through a .prefs file."""

from ecgc.compiler.icsi.cost import LeftCornerCost
from ecgc.compiler.icsi.templates import IcsiRules
from ecgc.compiler.icsi.tokens import morphology

__all__ = ["IcsiRules", "LeftCornerCost", "morphology"]
