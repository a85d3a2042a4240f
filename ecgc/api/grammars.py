"""Loading a grammar, and analyzing with it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import fspath
from typing import TYPE_CHECKING

from attrs import evolve

from ecgc import compiler, project
from ecgc.analysis import Analyzer, Limits
from ecgc.api.results import Analysis, Result, parts_of
from ecgc.api.sources import Origin, Source
from ecgc.compiler.by_name import ByName
from ecgc.diagnostics import InputError, UnknownName, errors
from ecgc.files import Target

if TYPE_CHECKING:
    from ecgc.analysis.context import Scoring
    from ecgc.analysis.explanation import Profile
    from ecgc.api.context import ContextLike
    from ecgc.api.explanations import Explanation
    from ecgc.api.generation import Generation, GivenMeaning
    from ecgc.api.views import View
    from ecgc.compiler.model import Kind
    from ecgc.generation import Generator
    from ecgc.inspection import Inspector
    from ecgc.inspection.catalogue import Catalogue
    from ecgc.suites.choosing import Choice


class Grammar:
    """A compiled grammar that has no errors. Make one with `load` or `loads`."""

    def __init__(self, compiled: compiler.Grammar, source: Source | None = None) -> None:
        found = errors(compiled.diagnostics)
        if found:
            raise InputError(*found)
        self.compiled = compiled
        self._source = source or Source()
        self._analyzer = Analyzer(compiled)

    @property
    def schemas(self) -> Mapping[str, compiler.Schema]:
        """The compiled schemas, by name."""
        return ByName(self.compiled, "schema", self.compiled.schemas)

    @property
    def constructions(self) -> Mapping[str, compiler.Construction]:
        """The compiled constructions, by name."""
        return ByName(self.compiled, "construction", self.compiled.constructions)

    def analyze(
        self,
        sentence: str,
        *,
        top: int = 1,
        partial: bool = False,
        limits: Limits | None = None,
        context: "ContextLike | None" = None,
        scoring: "Scoring | None" = None,
    ) -> Result:
        """The `top` best analyses. With `partial`, they may skip words and have several roots.

        With a `context` or a `scoring`, it is a `ScoredResult`, ranked by the thesis's scores.
        """
        if not isinstance(sentence, str):
            raise TypeError(f"a sentence is one string, not {type(sentence).__name__}")
        if top < 1:
            raise ValueError("`top` must be at least 1")
        if context is None and scoring is None:
            return Result.of(self._analyzer.analyze(sentence, top, partial, limits))
        from ecgc.api.context import CANDIDATES, scored

        candidates = self._analyzer.analyze(sentence, max(top, CANDIDATES), partial, limits)
        return scored(self.compiled, candidates, top, context, scoring, limits)

    def choose(
        self, sentence: str, *, top: int = 100, limits: Limits | None = None
    ) -> "Choice[Analysis]":
        """The meanings of the `top` best analyses, with questions that tell them apart."""
        from ecgc.suites.choosing import Choice

        result = self.analyze(sentence, top=top, limits=limits)
        is_exhaustive = len(result.analyses) < top and not result.limit
        return Choice.among(sentence, result.analyses, is_exhaustive)

    def explain(
        self, sentence: str, *, expect: str | None = None, limits: Limits | None = None
    ) -> "Explanation":
        """Why a sentence has no analysis, or why its best one lacks the construction `expect`."""
        from ecgc.analysis.explanation import explain
        from ecgc.api.explanations import Explanation

        if expect is not None and expect not in self.constructions:
            raise UnknownName("construction", expect, self.constructions)
        expected = None if expect is None else self.constructions[expect]
        found = explain(self._analyzer, sentence, expected, limits)
        return Explanation(**parts_of(found), source=self._source)

    def profile(self, sentence: str, *, limits: Limits | None = None) -> "Profile":
        """Which constructions the time to analyze a sentence goes to."""
        from ecgc.analysis.explanation import profile

        return profile(self.compiled, sentence, limits)

    def generate(
        self,
        meaning: "GivenMeaning",
        *,
        top: int = 1,
        limits: Limits | None = None,
        exact: bool = False,
    ) -> "Generation":
        """The `top` best sentences for a meaning: PENMAN, an analysis or a corpus entry.

        The meaning may come from another grammar. Unless `exact` is set, what only one of two
        languages marks, such as tense, may be left out or assumed: see the result's `adjustments`.
        """
        from ecgc.api.generation import generate

        return generate(self._generator, meaning, top, limits, exact)

    def sample(
        self,
        count: int = 10,
        *,
        seed: int = 0,
        construction: str | None = None,
        max_words: int = 12,
        limits: Limits | None = None,
    ) -> "Generation":
        """Different sentences of the grammar at random, or instances of one construction."""
        from ecgc.api.generation import sample

        if construction is not None and construction not in self.constructions:
            raise UnknownName("construction", construction, self.constructions)
        start = None if construction is None else self.constructions[construction].type
        return sample(self._generator, count, seed, start, max_words, limits)

    @cached_property
    def _generator(self) -> "Generator":
        from ecgc.generation import Generator

        return Generator(self._analyzer)

    def show(
        self, name: str | None = None, *, kind: "Kind | None" = None, tree: bool = False
    ) -> "View":
        """The definitions of a name, or with `tree`, all above and below them; else every type."""
        from ecgc.api.views import View

        return View(self._inspector, self._source, name, kind, tree)

    def to_html(self, results: Iterable[Result] | None = None) -> str:
        """A page with a browser of the grammar, beside any results that it gave."""
        if results is None:
            return self.show().to_html()
        return self.page(map(self.section, results))

    def section(self, result: Result, limits: Limits | None = None) -> str:
        """A result's part of a page. If it has no complete analysis, this tells why."""
        from ecgc.render import html

        explanation, sources = self.explain_failure(result, limits), self._source.lines()
        return str(html.sentence(result, result._notes(), html.ON_A_PAGE, explanation, sources))

    def explain_failure(self, result: Result, limits: Limits | None = None) -> "Explanation | None":
        """Why a result has no complete analysis. None if it has one, or if a limit is the cause."""
        if result.limit or (result.best and result.best.complete):
            return None
        return self.explain(result.text, limits=limits)

    def page(self, sections: Iterable[str]) -> str:
        """`to_html` from each result's `section`, which other processes can make."""
        from ecgc.render import html

        return html.page(self._source.title, self._catalogue, sentences=list(sections))

    def _repr_html_(self) -> str:
        from ecgc.render import html

        return html.grammar_cell(self._catalogue)

    @cached_property
    def _catalogue(self) -> "Catalogue":
        from ecgc.inspection.catalogue import Catalogue

        return Catalogue(self.compiled, self._inspector.project)

    @cached_property
    def _inspector(self) -> "Inspector":
        from ecgc.inspection import Inspector

        with compiler.paused_collector():
            return Inspector(self.compiled, self._source.read())

    def __repr__(self) -> str:
        return f"<Grammar: {len(self.schemas)} schemas, {len(self.constructions)} constructions>"


def origin_of(grammar: Target | Grammar) -> Origin:
    """Where the source of a grammar is, whether or not it has been loaded."""
    return grammar._source.origin if isinstance(grammar, Grammar) else Origin(grammar)


def load(grammar: Target) -> Grammar:
    """Compile a file, a folder, an `ecg.toml`, a `.prefs` or `std:NAME`, or raise `InputError`."""
    compiled = compiler.load(grammar)
    found = errors(compiled.diagnostics)
    if found:
        from ecgc.api.checking import missed_project

        owner = missed_project([fspath(grammar)], found)
        if owner:
            hint = f"this is one part of a project: give `{owner}` as the grammar"
            found = [evolve(d, hint=hint) if d.code == "unknown-type" else d for d in found]
        raise InputError(*found)
    return Grammar(compiled, Source.at(grammar))


def loads(source: str) -> Grammar:
    """Compile ECG source, or raise `InputError`."""
    from ecgc.compiler.compilation import Compilation

    with compiler.paused_collector():
        return Grammar(Compilation(project.from_text(source)).grammar, Source.of(source))
