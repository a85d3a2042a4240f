"""ECG text to syntax tree and back."""

from ecgc.syntax.incremental import IncrementalParser
from ecgc.syntax.parser import parse
from ecgc.syntax.printer import unparse
from ecgc.syntax.quoting import quote_name

__all__ = ["IncrementalParser", "parse", "quote_name", "unparse"]
