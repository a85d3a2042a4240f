"""From a project to a `Grammar`: names, hierarchies, inheritance, templates and word order."""

from ecgc.compiler.cache import compile_files, digest_of, fingerprint, load, paused_collector
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.model import Construction, Member, Schema

__all__ = [
    "Construction",
    "Grammar",
    "Member",
    "Schema",
    "compile_files",
    "digest_of",
    "fingerprint",
    "load",
    "paused_collector",
]
