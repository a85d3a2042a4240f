"""The learner's constants. `docs/reference/learned-grammars.md` says what each does."""

from attrs import field, frozen
from attrs.validators import ge, gt, le


@frozen
class Parameters:
    """The table `[induction]` of a file of parameters."""

    sweeps: int = field(default=5, validator=ge(0))
    """How often each pair's derivation is chosen again, given all the others."""
    proposals: int = field(default=50_000, validator=ge(0))
    """The most new derivations that one sweep tries. The least likely pairs come first."""
    definition: float = field(default=12.0, validator=ge(0))
    """The price of one more class or construction, in nats."""
    memory: int = field(default=2500, validator=gt(0))
    """A corpus weighs as much as so many sentences at most, which keeps the grammar small."""
    support: int = field(default=2, validator=gt(0))
    """So many pairs must call for a phrase, if the corpus is large enough to tell."""
    overlap: float = field(default=0.3, validator=[ge(0), le(1)])
    """Two slots share a category if one is used to this share of the other's fillers."""
    passing: float = field(default=0.1, validator=[ge(0), le(1)])
    """A word can be passed over if the corpus passes over this share of its occurrences."""
    trials: int = field(default=4_000_000, validator=ge(0))
    """How much analyzing may go into finding exceptions, in the units of the size limit."""
    tuning: int = field(default=8_000_000, validator=ge(0))
    """How much analyzing may go into correcting the weights, in the same units."""
    tolerance: float = field(default=0.3, validator=ge(0))
    """Uses of a shape are one construction if they differ by fewer nats each."""
    selection: float = field(default=1.5, validator=ge(0))
    """How much it counts which concepts suit which roles, against which words mean them."""
    large: int = field(default=60, validator=ge(0))
    """With more phrases, a slot loses the fillers that it has conspicuously never had."""
    longest: int = field(default=100, validator=gt(0))
    """A sentence of more words adds little to what shorter ones show, and costs much."""
