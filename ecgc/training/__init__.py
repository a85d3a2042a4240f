"""Fitting the weights of a grammar to sentences whose right analyses can be told from wrong."""

from ecgc.training.examples import CorpusExample, Example, SuiteExample
from ecgc.training.trainer import Standing, TrainingSettings, fit_weights, standing
from ecgc.training.writing import weight_block

__all__ = [
    "CorpusExample",
    "Example",
    "Standing",
    "SuiteExample",
    "TrainingSettings",
    "fit_weights",
    "standing",
    "weight_block",
]
