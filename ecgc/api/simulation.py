"""Simulating what a sentence means."""

from collections.abc import Mapping

from attrs import field, frozen

from ecgc.api.context import ScoredAnalysis
from ecgc.api.results import Analysis, parts_of
from ecgc.simulation import STEPS, Execution, Fact, run

__all__ = ["Fact", "Simulation", "simulate"]


@frozen
class Simulation(Execution):
    """What follows from an analysis: the facts before and after, and the steps in between."""

    analysis: Analysis = field(repr=False, eq=False)
    """The analysis that was simulated."""

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints under `simulation`."""
        from ecgc.render.simulation import execution_record

        return execution_record(self)

    def to_terminal(self, trace: bool = False) -> str:
        """What `ecgc simulate` prints, with colours. With `trace`, each firing is listed."""
        from ecgc.render.simulation import execution_text

        return execution_text(self, trace)

    def __str__(self) -> str:
        from click import unstyle

        return unstyle(self.to_terminal())


def simulate(
    analysis: Analysis, *, world: Mapping[Fact, int] = {}, seed: int = 0, steps: int = STEPS
) -> Simulation:
    """Run the grammar's x-schemas on an analysis: on its resolved meaning, if it has a context.

    `world` has the facts that are known beforehand, such as an earlier simulation's `after`.
    """
    if not isinstance(analysis, Analysis):
        raise TypeError(f"expected an analysis, such as a result's `best`, not {analysis!r:.40}")
    if steps < 1:
        raise ValueError("`steps` must be at least 1")
    if any(tokens < 0 for tokens in world.values()):
        raise ValueError("a fact cannot have fewer than 0 tokens")
    resolution = analysis.resolution if isinstance(analysis, ScoredAnalysis) else None
    known = {Fact(name, tuple(about)): tokens for (name, about), tokens in world.items()}
    execution = run(resolution.resolved if resolution else analysis, known, seed, steps)
    return Simulation(**parts_of(execution), analysis=analysis)
