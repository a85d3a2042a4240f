"""The workbench's views. Each takes the parameters of the page's address, and gives HTML."""

import shlex
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from attrs import evolve
from click import unstyle
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from ecgc.api.results import Analysis
from ecgc.api.simulation import simulate
from ecgc.api.suites import save_choice
from ecgc.diagnostics import InputError, Span
from ecgc.meaning import same
from ecgc.project import library
from ecgc.project.disk import SOURCE_ENDINGS, has_ending, identity
from ecgc.render import comparisons, html
from ecgc.render.html.templates import macros
from ecgc.server.project import LiveProject, Version
from ecgc.server.suites import SuiteRun
from ecgc.suites.choosing import Choice, Question
from ecgc.suites.comparing import CHANGE_KINDS

Parameters = MultiDict[str, str]

ANALYSES_SHOWN, MOST_ANALYSES = 5, 80
QUESTIONS_SHOWN = 6
SENTENCES_SHOWN = 10
LINES_AROUND = 200
"""So many lines of a file are shown above and below the one that was asked for."""


class Answer(NamedTuple):
    """A question with what the person said to it. `code` stands for both in the address."""

    question: Question
    yes: bool
    code: str


class Views:
    """Answers for one project. Its `refresh` has been called before each of them."""

    def __init__(self, project: LiveProject) -> None:
        self._project, self._macros = project, macros("workbench", project.setting)
        self._run: tuple[object, SuiteRun] | None = None
        self._of_the_grammar: dict[str, Callable[[Version, Parameters], Markup]] = {
            "analyze": self._analyze,
            "choose": self._choose,
            "simulate": self._simulate,
            "generate": self._generate,
            "suites": self._suites,
        }

    def frame(self) -> str:
        """The page, with no view in it yet."""
        title = self._project.source.title
        styles = (*html.STYLES, "workbench.css")
        return html.document(title, self._macros.frame(title), "workbench.js", styles)

    def view(self, name: str, parameters: Parameters) -> Markup | None:
        """While the grammar has errors, they stand above what its last sound version gives."""
        project, sources = self._project, self._project.source.lines()
        if name == "problems":
            return Markup(self._macros.problems(project.latest.diagnostics, sources))
        if name not in self._of_the_grammar:
            return None
        broken = Markup(self._macros.broken(project.latest.errors, bool(project.sound), sources))
        if not project.sound:
            return broken
        try:
            return broken + self._of_the_grammar[name](project.sound[-1], parameters)
        except InputError as error:
            return broken + self.refusal(error)

    def refusal(self, error: InputError) -> Markup:
        """Why a meaning cannot be read, or a choice cannot be saved."""
        return Markup(self._macros.refusal(error.diagnostics, self._project.source.lines()))

    def state(self, with_suites: bool) -> dict[str, object]:
        """What differs when a view is out of date."""
        project = self._project
        suites = project.suites.state(project.manifest) if with_suites else None
        return {"grammar": project.latest.number, "suites": suites}

    def entry(self, key: str) -> Markup | None:
        """An entry of the browser. Here that can also be one of the project's files."""
        kind, _, place = key.partition("-")
        if kind != "source":
            return self._project.latest.browser.entry(key)
        line, _, file = place.partition("-")
        file = unquote(file, errors="surrogateescape")
        known = {identity(path): str(path) for path in self._project.files()}
        if not line.isdecimal() or len(line) > 9 or "\0" in file or identity(file) not in known:
            return Markup(self._macros.no_source(file))
        return self._source(known[identity(file)], int(line))

    def _source(self, file: str, line: int) -> Markup:
        first, sources = max(1, line - LINES_AROUND), self._project.source.lines()
        spans = [Span(file, number, 1, number, 2) for number in range(first, line + LINES_AROUND)]
        lines = [text for text in map(sources.line, spans) if text is not None]
        is_ecg = has_ending(file, *SOURCE_ENDINGS)
        return Markup(self._macros.source(Span(file, line), spans, lines, is_ecg))

    def _analyze(self, version: Version, parameters: Parameters) -> Markup:
        text, limits = parameters.get("text", ""), self._project.limits
        if not text.strip():
            return Markup(self._macros.welcome(list(islice(self._examples(), SENTENCES_SHOWN))))
        top = min(max(1, parameters.get("top", ANALYSES_SHOWN, int)), MOST_ANALYSES)
        partial = "partial" in parameters
        result = version.grammar.analyze(text, top=top, partial=partial, limits=limits)
        explanation, sources = version.grammar.explain_failure(result, limits), self._project.source
        section = html.sentence(result, (), self._project.setting, explanation, sources.lines())
        more = 4 * top if len(result.analyses) == top < MOST_ANALYSES else None
        return Markup(self._macros.analyzed(result, section, partial, more))

    def _examples(self) -> Iterator[str]:
        suites = self._project.suites.read(self._project.manifest)
        return (case.sentence for suite in suites for case in suite.cases if not case.starred)

    def _choose(self, version: Version, parameters: Parameters) -> Markup:
        text = parameters.get("text", "")
        if not text.strip() or not version.choice(text).readings:
            return self._analyze(version, parameters)
        choice, answers = _answered(version.choice(text), parameters.getlist("answer"))
        result = version.grammar.analyze(text, limits=self._project.limits)
        shown = evolve(result, analyses=tuple(choice.readings[:ANALYSES_SHOWN]))
        questions = choice.questions
        return Markup(
            self._macros.choose(
                choice,
                answers,
                [(question, _code(question)) for question in questions],
                QUESTIONS_SHOWN,
                html.sentence(shown, (), self._project.setting),
                self._project.suites.destinations_for(text, self._project.manifest),
                version.number,
            )
        )

    def save(self, parameters: Parameters) -> Markup:
        """Write the chosen reading to one of the project's suites."""
        project, text = self._project, parameters.get("text", "")
        allowed = {str(path): path for path in project.suites.destinations(project.manifest)}
        suite: Path | None = allowed.get(parameters.get("suite", ""))
        if suite is None:
            return Markup(self._macros.unsaved("That is not one of the project's suites."))
        if not project.sound or project.sound[-1].number != parameters.get("version", type=int):
            return Markup(self._macros.unsaved("The grammar has changed meanwhile: look again."))
        choice, _ = _answered(project.sound[-1].choice(text), parameters.getlist("answer"))
        number = parameters.get("analysis", 1, int)
        if not 1 <= number <= len(choice.readings):
            return Markup(self._macros.unsaved("The sentence has no such reading."))
        analysis = choice.readings[number - 1]
        is_best = analysis is project.sound[-1].choice(text).readings[0]
        place = save_choice(analysis, suite)
        is_own = project.suites.is_own(suite, project.manifest)
        command = _training_command(project.target, None if is_own else suite)
        rivals = self._contradictions(analysis)
        return Markup(self._macros.saved(place, command, is_best, is_own, rivals))

    def _contradictions(self, analysis: Analysis) -> list[Span]:
        """Where a suite stars the sentence, or gives it another meaning."""
        return [
            case.span
            for case in self._project.suites.entries(analysis.text, self._project.manifest)
            if case.starred
            or any(
                each.meaning and not same(each.meaning, analysis.meaning)
                for each in case.expected("means")
            )
        ]

    def _simulate(self, version: Version, parameters: Parameters) -> Markup:
        text, limits = parameters.get("text", ""), self._project.limits
        number = min(max(1, parameters.get("analysis", 1, int)), MOST_ANALYSES)
        analyses = version.grammar.analyze(text, top=number, limits=limits).analyses
        if not analyses:
            return self._analyze(version, parameters)
        simulation = simulate(analyses[-1])
        return Markup(
            self._macros.simulated(simulation, len(analyses), unstyle(simulation.to_terminal()))
        )

    def _generate(self, version: Version, parameters: Parameters) -> Markup:
        meaning, seed = parameters.get("meaning", ""), parameters.get("seed", type=int)
        grammar, limits = version.grammar, self._project.limits
        found = None
        if seed is not None:
            found = grammar.sample(SENTENCES_SHOWN, seed=seed, limits=limits)
        elif meaning.strip():
            found = grammar.generate(meaning, top=SENTENCES_SHOWN, limits=limits)
        return Markup(self._macros.generated(found, (seed or 0) + 1))

    def _suites(self, version: Version, parameters: Parameters) -> Markup:
        project, since_start = self._project, parameters.get("since") == "start"
        earlier = project.sound[:-1]
        older = earlier[0 if since_start else -1] if earlier else None
        key = version.number, older and older.number, project.suites.state(project.manifest)
        if self._run is None or self._run[0] != key:
            suites = list(project.suites.read(project.manifest))
            versions = (older.readings, version.readings) if older else None
            self._run = key, SuiteRun(suites, version.grammar, versions, project.limits)
        run = self._run[1]
        run.advance()
        comparison = run.comparison if older else None
        sources = project.source.lines()
        return Markup(
            self._macros.suites(run, comparison, since_start, CHANGE_KINDS, comparisons, sources)
        )


def _training_command(target: str, suite: Path | None) -> str:
    """Without a suite it trains on all the grammar's own, so that no other entry is traded away."""
    data = [str(suite)] if suite else []
    output = ["-o", "mine.ecg"] if target.startswith(library.PREFIX) else []
    return shlex.join(["ecgc", "train", target, *data, *output])


def _code(question: Question) -> str:
    return sha256(ascii(question.claim).encode()).hexdigest()[:8]


def _answered(choice: Choice[Analysis], codes: list[str]) -> tuple[Choice[Analysis], list[Answer]]:
    """An answer to a question that an edit has done away with is passed over."""
    answers = []
    for code in codes:
        word, _, asked = code.partition("-")
        question = next((each for each in choice.questions if _code(each) == asked), None)
        if question:
            answers.append(Answer(question, word == "yes", code))
            choice = choice.answer(question, word == "yes")
    return choice, answers
