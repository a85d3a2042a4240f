"""What can be set. The defaults are those of section 8.1.3, where that gives a value."""

from attrs import field, frozen
from attrs.validators import ge, gt, in_, le


@frozen(kw_only=True)
class Parameters:
    """The table `[chang]` of `--parameters`."""

    # Analysis
    longest_utterance: int = field(default=15, validator=ge(1))
    unit_weight: float = field(default=2.0, validator=gt(0))
    """A word or a schema, against a relation, in form and meaning recall."""

    # Operations
    path_distance: int = field(default=3, validator=in_((2, 3)))
    merge_distance: int = field(default=2, validator=ge(0))
    leap_members: int = field(default=3, validator=ge(1))
    recency: int = field(default=50, validator=ge(0))
    """How many of the constructions that were last used are candidates for merging."""
    focus: str = "joint-attention"
    """The role of the discourse space that a vague word is taken to be about."""
    hearings: int = field(default=2, validator=ge(1))
    reliability: float = field(default=0.9, validator=[gt(0), le(1)])
    chance: float = field(default=0.05, validator=[gt(0), le(1)])
    """An unknown word means what holds in a `reliability` share of at least so many `hearings`,
    if the chance of that without the word is no more than this."""

    # Description length
    construction_cost: float = field(default=2.0, validator=ge(0))
    schema_cost: float = field(default=4.0, validator=ge(0))
    constraint_cost: float = field(default=1.0, validator=ge(0))
    slot_cost: float = field(default=1.0, validator=ge(0))
    letter_cost: float = field(default=2.0, validator=ge(0))
    """Of each letter in a word that an analysis leaves out."""
    reference_costs: bool = False
    uniform_constituents: bool = False
    grammar_weight: float = field(default=1 / 3, validator=[ge(0), le(1)])
    leftovers: str = field(default="parts", validator=in_(("parts", "recall")))
    """What an analysis leaves unmatched is paid for part by part, or as in formula 7.2.13."""
    threshold: float = 0.0
    """The most that an operation may add to the total length."""
    recent: int = field(default=4, validator=ge(1))
    challenge: int = field(default=3, validator=ge(0))
    random: int = field(default=3, validator=ge(0))

    # Training
    passes: int = field(default=2, validator=ge(1))
    fewest_tokens: int = field(default=400, validator=ge(0))
    """A small corpus gets more passes, until so many tokens are heard or a pass teaches nothing."""

    # Beyond the thesis
    operations: int = field(default=1, validator=ge(1))
    """For each token."""
    lift: bool = False
    """Generalize each mapping at once, as far as its roles allow."""
    idle_words: bool = False
    """Attach a word that the contexts give no meaning to its neighbour, as `unexplained`."""
    guess: bool = False
    """With `idle_words`, do the same for words that have never been heard."""


THESIS = Parameters()
EXTENDED = Parameters(operations=8, lift=True, idle_words=True, guess=True)
