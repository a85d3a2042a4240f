"""How well grammars, written or learned, understand a corpus."""

from ecgc.learning.evaluation.errors import ErrorGroup
from ecgc.learning.evaluation.experiments import Design, Experiment, Subject
from ecgc.learning.evaluation.measuring import Meter
from ecgc.learning.evaluation.results import Figure, Results, Run

__all__ = ["Design", "ErrorGroup", "Experiment", "Figure", "Meter", "Results", "Run", "Subject"]
