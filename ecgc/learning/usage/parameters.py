"""What can be set under `[usage]`."""

from attrs import field, frozen
from attrs.validators import ge, le


@frozen(kw_only=True)
class Parameters:
    """The table `[usage]` of `--parameters`."""

    memory: int = field(default=5, validator=ge(1))
    """How many earlier items ASSOCIATE compares a new one with."""
    least_share: float = field(default=0.25, validator=[ge(0), le(1)])
    """VERIFY sets a meaning aside if a word has it in less of its hearings. 0 turns VERIFY off."""
    longest_utterance: int = field(default=15, validator=ge(1))
    beam: int = field(default=30, validator=ge(1))
    """How many partial parses are continued at each word or constituent."""
    least_count: int = field(default=1, validator=ge(0))
    """A construction that was used less often is not written."""


DEFAULTS = Parameters()
