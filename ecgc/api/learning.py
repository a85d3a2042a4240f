"""Learning a grammar from a corpus."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from warnings import warn

from attrs import evolve

from ecgc import corpus as corpora
from ecgc.api.grammars import Grammar, origin_of
from ecgc.api.sources import Source
from ecgc.compiler import paused_collector
from ecgc.corpus import InputToken
from ecgc.corpus.reading import no_entries
from ecgc.diagnostics import Diagnostic, InputError, Span, UnknownName
from ecgc.files import Target
from ecgc.learning import MODELS, Outcome, Prior, Task
from ecgc.learning.evaluation.measuring import SCORING
from ecgc.learning.evaluation.self_test import SelfTest, not_compiled, self_test
from ecgc.learning.going_on import apart
from ecgc.learning.inventory.writer import write_addition
from ecgc.learning.models import PARAMETERS, default_model
from ecgc.learning.parameters import named_files, read_parameters
from ecgc.learning.task import Tracker, has_contexts, omission, untracked
from ecgc.outputs import Output, seals
from ecgc.project.library import PREFIX

__all__ = ["MODELS", "Learned", "Lesson", "Outcome", "SelfTest", "learn"]

Settings = Target | Mapping[str, Mapping[str, Any]] | None
"""A TOML file with a table of parameters for each model, or the same as dictionaries."""


FROM_SCENES = ("chang", "chang-extended", "usage")
"""These models learn the part of a scene that the words express, so exact match does not apply."""

FROM_MEANINGS = ("induction", "memorise")
"""The models that learn nothing from a sentence alone."""
UNFINISHED = "// A checkpoint: learning had not finished when this was written.\n\n"


class Learned:
    """A whole grammar: the prior, and what was learned."""

    def __init__(self, outcome: Outcome, lesson: "Lesson", is_apart: bool = False) -> None:
        # A prior that was itself learned brings notices that held only for its own file.
        self.source = seals.ECG.removed(outcome.source.encode()).decode().replace(UNFINISHED, "")
        """The whole grammar, as ECG text."""
        self.constructions = outcome.learned
        """The names of the constructions that were learned."""
        self.omissions = (*outcome.omissions, *lesson.omissions)
        """A warning at each entry that the model could not represent, with the cause."""
        self._changes = changes = outcome.changes
        self.report = (*changes.added, *changes.edited) if changes else ()
        """Lines that say what `induction` added to its prior and changed in it, and why."""
        self._warnings = outcome.warnings
        self._outcome, self._lesson, self._is_apart = outcome, lesson, is_apart

    @cached_property
    def grammar(self) -> Grammar:
        """The `source`, compiled for use. Raises `InputError` if it has errors."""
        with paused_collector():
            return Grammar(self._lesson.prior.compiled(self.source).grammar, Source.of(self.source))

    @cached_property
    def self_test(self) -> SelfTest | None:
        """How the grammar does on a sample of its corpus. None for a minimalist lexicon."""
        lesson = self._lesson
        if not lesson.writes_ecg:
            return None
        exact = lesson.model not in FROM_SCENES and not has_contexts(lesson.tokens)
        place = Span(str(lesson.corpus))
        try:
            compiled = self.grammar.compiled
        except InputError as error:
            return not_compiled(error.diagnostics, exact, place)
        return self_test(compiled, lesson.usable_tokens, exact, place)

    @cached_property
    def only_new(self) -> "Learned":
        """The same without a change to the prior's files, or else it raises `InputError`."""
        if self._is_apart:
            return self
        if self._changes and not self._changes.inventory.renamed:
            lesson = self._lesson
            return Learned(apart(self._outcome, lesson.prior, lesson.tokens), lesson, is_apart=True)
        if self._changes:
            message = "the prior's `ROOT` would have to change, to take the learned sentences"
            hint = "let `ROOT` take one general construction, or leave out `--only-new`"
        else:
            message = "only `induction`, going on from a prior, can write what is new by itself"
            hint = "leave out `--only-new`, to write the whole grammar as one file"
        raise InputError(
            Diagnostic("bad-prior", message, Span(str(self._lesson.corpus)), hint=hint)
        )

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """The model's warnings, and last, an error if the grammar fails its self-test."""
        failure = self.self_test and self.self_test.failure
        return (*self._warnings, failure) if failure else self._warnings

    def save(self, path: Target, *, force: bool = False, only_new: bool = False) -> None:
        """Write the source in one step. Only `force` replaces an input or a person's work.

        The line ends are those of the file that it replaces, or else of the prior. With `only_new`,
        it writes one more file for the prior's project, or raises `InputError` if none would do.
        """
        source = self.only_new._addition() if only_new else self.source
        self._lesson.output(path, force).write(source.encode(), self._lesson.prior.line_end)

    def _addition(self) -> str:
        assert self._changes
        return write_addition(self._lesson.prior, self._changes.inventory)

    def __repr__(self) -> str:
        test = self.self_test
        verdict = f"; {test.failure.message if test.failure else test}" if test else ""
        return f"<Learned: {len(self.constructions)} new constructions{verdict}>"


class Lesson:
    """A corpus, a prior and a model that have been checked, so that mistakes show at once."""

    def __init__(
        self,
        corpus: Target,
        grammar: Target | Grammar | None = None,
        model: str | None = None,
        parameters: Settings = None,
    ) -> None:
        self.corpus = corpora.locate(corpus)
        self.tokens = spoken_tokens(corpus)
        grammar = grammar or named_grammar(corpus, self.tokens, "prior")
        origin = origin_of(grammar) if grammar else None
        self.prior = Prior(origin.target, self.tokens, origin.texts) if origin else Prior(None)
        self.model = model or default_model(self.tokens)
        require_model(self.model)
        self._parameters = settings_of(parameters).get(self.model)
        named = map(Path, named_files(self._parameters))
        inputs = (self.corpus, *self.prior.files, *settings_file(parameters), *named)
        # The working folder may be another by the time that the result is saved.
        self.inputs = tuple(path.absolute() for path in inputs)

    @property
    def writes_ecg(self) -> bool:
        """Whether `learn` gives an ECG grammar, as with all models but `minimalist`."""
        return self.model != "minimalist"

    @property
    def usable_tokens(self) -> list[InputToken]:
        """The corpus's entries, without those that lack the scene that the model needs."""
        return [token for token in self.tokens if not self._lacks_scene(token)]

    @property
    def omissions(self) -> list[Diagnostic]:
        """A warning at each entry that is not usable."""
        unusable = filter(self._lacks_scene, self.tokens)
        return [omission(token.span, "it has no scene") for token in unusable]

    def _lacks_scene(self, token: InputToken) -> bool:
        return self.model in FROM_MEANINGS and not any(each.items for each in token.contexts)

    def output(self, path: Target, force: bool = False) -> Output:
        """The place for what is learned. Its `check` tells beforehand whether it can be written."""
        seal = seals.ECG if self.writes_ecg else seals.MINIMALIST
        return Output(Path(path), seal, self.inputs, force)

    def learn(self, seed: int = 0, track: Tracker = untracked, **hooks: Any) -> Learned:
        """Run the model. The `hooks` are those of a `Task`: `trace`, `detailed`, `checkpoint`."""
        self.require_prior(self.model)
        if not self.usable_tokens:
            message = "no entry of this corpus has a scene, so there is nothing to learn from it"
            hint = "put a graph of each sentence's meaning in place of its `()`"
            raise InputError(Diagnostic("no-scene", message, self.tokens[0].span, hint=hint))
        task = Task(self.tokens, self.prior, seed, track, self._parameters, **hooks)
        return Learned(MODELS[self.model](task), self)

    def unfinished(self, outcome: Outcome) -> Learned:
        """What a model offers at a checkpoint, marked so that it cannot pass for the result."""
        learned = Learned(outcome, self)
        learned.source = UNFINISHED + learned.source
        return learned

    def require_prior(self, model: str) -> None:
        """Raise `InputError` if a model needs a grammar to start from, and there is none."""
        if model.startswith("chang") and not self.prior.files:
            message = f"the model `{model}` needs a grammar with this corpus's schemas and words"
            hint = "give one with `--grammar`, or begin the corpus with a line `# ::prior GRAMMAR`"
            raise InputError(Diagnostic("no-prior", message, Span(str(self.corpus)), hint=hint))


def learn(
    corpus: Target,
    grammar: Target | Grammar | None = None,
    *,
    model: str | None = None,
    seed: int = 0,
    parameters: Settings = None,
    trace: Callable[[str], None] | None = None,
) -> Learned:
    """Learn a grammar from a corpus, as `ecgc learn` does. Bad input raises `InputError`.

    Learning starts from `grammar`, or else from the prior that the corpus names, if any. Without a
    `model`, it is `chang` for a corpus with contexts and `induction` for any other. `parameters` is
    a TOML file or a dictionary of its tables, and `trace` is called with each step of the `chang`
    models. A grammar that fails its self-test is still returned, with a `RuntimeWarning`.
    """
    learned = Lesson(corpus, grammar, model, parameters).learn(seed, trace=trace)
    if learned.self_test and learned.self_test.failure:
        warn(learned.self_test.failure.message, RuntimeWarning, stacklevel=2)
    return learned


def require_model(name: str) -> None:
    """Raise `UnknownName` unless there is a learner of this name."""
    if name not in MODELS:
        raise UnknownName("model", name, MODELS, owner="ecgc")


def spoken_tokens(corpus: Target) -> list[InputToken]:
    """A corpus's entries, each of which must have an utterance."""
    tokens = list(corpora.read(corpus))
    if not tokens:
        raise InputError(no_entries(corpora.locate(corpus)))
    message = "this graph has no `# ::snt` line, so there is nothing to learn from it"
    silent = [token.span for token in tokens if token.utterance is None]
    if silent:
        raise InputError(*(Diagnostic("malformed-entry", message, span) for span in silent))
    return tokens


def named_grammar(corpus: Target, tokens: Sequence[InputToken], key: str) -> Target | None:
    """The grammar that a corpus names before its first graph."""
    name = tokens[0].metadata.get(key)
    if not name:
        return None
    return name if name.startswith(PREFIX) else corpora.locate(corpus).parent / name


def settings_file(parameters: Settings) -> list[Path]:
    """The file that the parameters are in, if there is one."""
    return [] if parameters is None or isinstance(parameters, Mapping) else [Path(parameters)]


def settings_of(parameters: Settings) -> dict[str, Any]:
    """The parameters of each model and of `scoring`: the defaults, with the user's changes."""
    defaults: dict[str, Any] = {**PARAMETERS, "scoring": SCORING}
    if parameters is None or isinstance(parameters, Mapping):
        return defaults | {t: evolve(defaults[t], **own) for t, own in (parameters or {}).items()}
    return read_parameters(parameters, defaults)
