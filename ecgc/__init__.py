"""A toolchain for Embodied Construction Grammar."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecgc.analysis import Construct, Limits, Node, Semspec
    from ecgc.analysis.context import Resolution, Scores, Scoring
    from ecgc.analysis.frames import Frame, FrameRole
    from ecgc.api.analogy import Analogies, generalize
    from ecgc.api.checking import check, fix
    from ecgc.api.context import ScoredAnalysis, ScoredResult
    from ecgc.api.corpora import (
        Statistics,
        check_corpus,
        convert_corpus,
        corpus_statistics,
        generate_corpus,
        join_corpus,
        split_corpus,
    )
    from ecgc.api.evaluation import Evaluation, evaluate
    from ecgc.api.explanations import Explanation
    from ecgc.api.formatting import Formatted, format_files, format_source
    from ecgc.api.generation import Generation
    from ecgc.api.grammars import Grammar, load, loads
    from ecgc.api.learning import Learned, SelfTest, learn
    from ecgc.api.minimalist import Lexicon
    from ecgc.api.results import Analysis, Result
    from ecgc.api.simulation import Fact, Simulation, simulate
    from ecgc.api.starting import init
    from ecgc.api.suites import (
        Case,
        Change,
        Choice,
        Comparison,
        Outcome,
        Question,
        Report,
        Suite,
        compare,
        read_suites,
        run_suites,
        save_choice,
    )
    from ecgc.api.training import Trained, TrainingSettings, train
    from ecgc.api.views import View, show
    from ecgc.diagnostics import Diagnostic, InputError, Span, UnknownName
    from ecgc.meaning import Instance, Meaning, MissingRole

__all__ = [
    "Analogies",
    "Analysis",
    "Case",
    "Change",
    "Choice",
    "Comparison",
    "Construct",
    "Diagnostic",
    "Evaluation",
    "Explanation",
    "Fact",
    "Formatted",
    "Frame",
    "FrameRole",
    "Generation",
    "Grammar",
    "InputError",
    "Instance",
    "Learned",
    "Lexicon",
    "Limits",
    "Meaning",
    "MissingRole",
    "Node",
    "Outcome",
    "Question",
    "Report",
    "Resolution",
    "Result",
    "ScoredAnalysis",
    "ScoredResult",
    "Scores",
    "Scoring",
    "SelfTest",
    "Semspec",
    "Simulation",
    "Span",
    "Statistics",
    "Suite",
    "Trained",
    "TrainingSettings",
    "UnknownName",
    "View",
    "check",
    "check_corpus",
    "compare",
    "convert_corpus",
    "corpus_statistics",
    "evaluate",
    "fix",
    "format_files",
    "format_source",
    "generalize",
    "generate_corpus",
    "init",
    "join_corpus",
    "learn",
    "load",
    "loads",
    "read_suites",
    "run_suites",
    "save_choice",
    "show",
    "simulate",
    "split_corpus",
    "train",
]

_HOMES = (
    "diagnostics",
    "api.results",
    "api.grammars",
    "analysis",
    "analysis.frames",
    "meaning",
    "api.starting",
    "api.formatting",
    "api.views",
    "api.simulation",
    "api.context",
    "api.checking",
    "api.suites",
    "api.explanations",
    "api.generation",
    "api.corpora",
    "api.training",
    "api.learning",
    "api.evaluation",
    "api.minimalist",
    "api.analogy",
)
"""Searched in order, so those that are quick to import come first."""


def __getattr__(name: str) -> object:
    """Import on first use, so that a command loads only what it needs."""
    for home in _HOMES if name in __all__ else ():
        if name in vars(module := import_module(f"ecgc.{home}")):
            return globals().setdefault(name, vars(module)[name])
    raise AttributeError(f"module 'ecgc' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
