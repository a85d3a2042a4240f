"""Inference by running x-schemas on a semspec (thesis sections 2.3.3 and 3.1.1)."""

from ecgc.simulation.engine import STEPS, run
from ecgc.simulation.results import Conclusion, Execution, Fact, Firing, Process

__all__ = ["STEPS", "Conclusion", "Execution", "Fact", "Firing", "Process", "run"]
