"""Utterances with their contexts. Nothing here knows about any grammar."""

from ecgc.corpus.model import Context, InputToken
from ecgc.corpus.reading import Contexts, locate, parse, read

__all__ = ["Context", "Contexts", "InputToken", "locate", "parse", "read"]
