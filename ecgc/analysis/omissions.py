"""Participants that a sentence has without words: the constituents that it omits."""

from ecgc.meaning import Role

OMITTED = Role("omitted", "yes", constant=True)
"""What marks such a participant in a meaning."""
