"""The table `[bayes]`."""

from attrs import field, frozen
from attrs.validators import ge, gt, le


@frozen(kw_only=True)
class Parameters:
    """The table `[bayes]` of `--parameters`."""

    verbs: str = field(default="", metadata={"file": True})
    """A file to use in place of the bundled verbs and their features."""
    smoothing: float = field(default=1e-4, validator=[ge(1e-12), le(1e6)])
    """By default a usage can join a cluster that lacks one of its values, but hardly two."""
    membership: float = field(default=0.05, validator=[gt(0), le(1)])
    """A verb is also written under each cluster that is so probable, given it and its meaning."""
