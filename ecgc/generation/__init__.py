"""From a meaning to the sentences that have it, and sentences at random."""

from ecgc.generation.generator import Generation, Generator
from ecgc.generation.unexpressed import UnexpressedPart
from ecgc.generation.wording import Wording

__all__ = ["Generation", "Generator", "UnexpressedPart", "Wording"]
