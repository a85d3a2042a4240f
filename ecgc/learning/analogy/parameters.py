"""What can be set. The paper gives only the threshold."""

from attrs import field, frozen
from attrs.validators import ge, le


@frozen(kw_only=True)
class Parameters:
    """The table `[analogy]` of `--parameters`."""

    threshold: float = field(default=0.7, validator=[ge(0), le(1)])
    """How similar a sentence must be to what it joins."""
    cutoff: float = field(default=0.2, validator=[ge(0), le(1)])
    """A fact that becomes less probable than this wears away."""
    trickle: float = field(default=0.5, validator=[ge(0), le(100)])
    """How much of a match's score it passes on to each of its arguments."""
    retrieved: int = field(default=3, validator=ge(1))
    """How many of the items with the most similar content are compared by their structure."""
