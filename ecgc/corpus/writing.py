"""A corpus as text: entries of metadata and a graph."""

import re
from collections.abc import Iterable, Mapping

from ecgc.corpus.model import InputToken
from ecgc.meaning import Meaning, write_meaning
from ecgc.meaning.entries import KEY


def comment(key: str, value: str) -> str:
    """A line of metadata. A `::word` in the value is parted, since it would start another key."""
    line = KEY.sub(" :: ", re.sub(r"\s", " ", value))
    return f"# ::{key} {line.strip()}"


def entry(metadata: Mapping[str, str], meaning: Meaning) -> str:
    """A line for each key that has a value, and then the graph on one line."""
    return written_entry(metadata, write_meaning(meaning, one_line=True))


def written_entry(metadata: Mapping[str, str], graph: str) -> str:
    """The same, for a graph that is written already."""
    lines = [comment(key, value) for key, value in metadata.items() if value.strip()]
    return "\n".join([*lines, graph])


def sentence_entry(sentence: str, graph: str) -> str:
    """A graph that is written already, under its sentence."""
    return f"{comment('snt', sentence)}\n{graph}"


def token_entry(token: InputToken) -> str:
    """The text of an entry, for a token whose only context is a scene."""
    return entry(token.metadata, token.contexts[0])


def document(entries: Iterable[str]) -> str:
    """A corpus of these entries, with blank lines between them."""
    return "\n".join(f"{text}\n" for text in entries if text)
