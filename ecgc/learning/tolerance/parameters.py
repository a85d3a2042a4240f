"""What can be set."""

from attrs import field, frozen
from attrs.validators import ge


@frozen(kw_only=True)
class Parameters:
    """The table `[tolerance]` of `--parameters`."""

    verbs: str = field(default="", metadata={"file": True})
    """A file to use in place of the bundled verbs and their features."""
    min_types: int = field(default=3, validator=ge(2))
    """Under three verbs, N - N/ln N is negative, so that any rule would pass."""
