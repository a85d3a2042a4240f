"""What a suite expects, and what came of it."""

from pathlib import Path
from typing import Literal

from attrs import field, frozen

from ecgc.analysis import Result
from ecgc.analysis.explanation import Explanation
from ecgc.corpus import Context
from ecgc.diagnostics import Diagnostic, Span
from ecgc.meaning.differences import Difference

Keyword = Literal[
    "uses", "avoids", "means", "contains", "allows", "analyses", "snapshot", "unknown"
]


@frozen
class Expectation:
    """One thing that a suite says of a sentence, such as `uses SelfMotion`."""

    keyword: Keyword
    span: Span = field(eq=False, repr=False)
    name: str = ""
    """The construction of `uses` and `avoids`, or the word of `unknown`."""
    meaning: Context | None = None
    """Of `means`, `contains` and `allows`."""
    count: int = 0
    """Of `analyses`."""


@frozen
class Case:
    """A sentence of a suite, with what is expected of it. A starred one should have no analysis."""

    sentence: str
    """The sentence, without its star."""
    span: Span = field(eq=False, repr=False)
    """Where it stands in its suite."""
    starred: bool = False
    """Whether it should have no analysis."""
    expectations: tuple[Expectation, ...] = ()
    """What the indented lines under it ask for."""

    def expected(self, *keywords: Keyword) -> list[Expectation]:
        """Those of its expectations that have one of these keywords."""
        return [each for each in self.expectations if each.keyword in keywords]


@frozen
class Suite:
    """The sentences of one `.suite` file, or the example sentences of a `.prefs` file."""

    path: Path
    """The file that it was read from."""
    cases: tuple[Case, ...] = ()
    """Its sentences, in the order of the file."""
    errors: tuple[Diagnostic, ...] = ()
    """A suite that has any is not run."""


@frozen
class Failure:
    """An expectation that was not met, with how the meanings differ or why the analysis failed."""

    diagnostic: Diagnostic
    differences: tuple[Difference, ...] = ()
    explanation: Explanation | None = field(default=None, repr=False)


@frozen
class Outcome:
    """What came of one sentence of a suite: its analyses, and the expectations that failed."""

    case: Case
    """The sentence, with what is expected of it."""
    result: Result = field(repr=False)
    """What the analyzer made of it."""
    failures: tuple[Failure, ...] = ()
    """One for each expectation that does not hold."""
    updated: bool = False
    """Whether its snapshot was added or replaced."""

    @property
    def passed(self) -> bool:
        """Whether all that was expected of the sentence holds."""
        return not self.failures


@frozen
class Report:
    """What came of all the suites that were run on a grammar."""

    outcomes: tuple[Outcome, ...]
    """One for each sentence that was run."""
    errors: tuple[Diagnostic, ...]
    """Why a suite could not be run or updated."""
    constructions: tuple[str, ...] = field(repr=False)
    """The grammar's own, without the general ones and those that it imports."""

    @property
    def passed(self) -> bool:
        """Whether every suite could be run, and every sentence passed."""
        return not self.errors and all(outcome.passed for outcome in self.outcomes)

    @property
    def unused(self) -> list[str]:
        """The constructions that are in the best analysis of no sentence that should have one."""
        analyses = (each.result.best for each in self.outcomes if not each.case.starred)
        used = {construct.name for best in analyses if best for construct in best.constructs}
        return [name for name in self.constructions if name not in used]
