"""Understanding in context: resolution, and the scores of analyses (thesis chapter 4)."""

from ecgc.analysis.context.graph import ContextGraph
from ecgc.analysis.context.interpretation import CANDIDATES, Interpretation, highest_scoring, ranked
from ecgc.analysis.context.resolution import Resolution, Resolver
from ecgc.analysis.context.scores import Scores, Scoring, score

__all__ = [
    "CANDIDATES",
    "ContextGraph",
    "Interpretation",
    "Resolution",
    "Resolver",
    "Scores",
    "Scoring",
    "highest_scoring",
    "ranked",
    "score",
]
