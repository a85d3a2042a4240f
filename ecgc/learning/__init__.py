"""Learning constructions from utterances in context."""

from ecgc.learning.inventory import Prior
from ecgc.learning.models import MODELS, PARAMETERS, Model
from ecgc.learning.task import Outcome, Task

__all__ = ["MODELS", "PARAMETERS", "Model", "Outcome", "Prior", "Task"]
