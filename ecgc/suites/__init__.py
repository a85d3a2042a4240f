"""Sentences with expectations, for `ecgc test`."""

from ecgc.suites.model import Case, Expectation, Failure, Outcome, Report, Suite

__all__ = ["Case", "Expectation", "Failure", "Outcome", "Report", "Suite"]
