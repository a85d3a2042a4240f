"""What can be set."""

from attrs import frozen


@frozen(kw_only=True)
class Parameters:
    """The table `[minimalist]` of `--parameters`."""

    skip: bool = False
    """Whether a sentence that breaks rigidity or has no derivation is left out, with a warning."""
