"""From a project to a `Grammar`: names, hierarchies, inheritance, templates and word order."""

from ecgc.compiler.cache import (
    StoredMemo,
    compile_files,
    digest_of,
    fingerprint,
    load,
    paused_collector,
    read_files,
)
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.model import Construction, Member, Schema

__all__ = [
    "Construction",
    "Grammar",
    "Member",
    "Schema",
    "StoredMemo",
    "compile_files",
    "digest_of",
    "fingerprint",
    "load",
    "paused_collector",
    "read_files",
]
