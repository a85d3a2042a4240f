"""Fitting a grammar's weights to corpora, suites and treebanks."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve, frozen

from ecgc import corpus, project
from ecgc.api.grammars import load
from ecgc.compiler import Grammar
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import Target, read_bytes, read_text, real_path, write_atomically
from ecgc.outputs import Output, seals
from ecgc.project import Manifest, library
from ecgc.project.config import SUITE_ENDING
from ecgc.project.encodings import UTF8, recoded
from ecgc.suites import Suite
from ecgc.suites.finding import named_suites, own_suites
from ecgc.suites.running import unknown_construction
from ecgc.suites.snapshots import Snapshots
from ecgc.training import CorpusExample, Example, Standing, SuiteExample, TrainingSettings, writing
from ecgc.training.trainer import Tracker, fit_weights, standing, untracked, with_changes

__all__ = ["Trained", "TrainingSettings", "examples_in", "train"]


_TELLING = ("uses", "avoids", "means", "contains", "allows")
"""The expectations that say which analysis is right."""


@frozen
class Trained:
    """What came of training. Both standings are on the sentences that were trained on."""

    before: Standing
    """How many `sentences` there are, and how many were `analyzed` and `right` at first."""
    after: Standing
    """The same with the new weights."""
    changed: int
    """How many weights are new or different."""
    path: Path | None
    """The file that holds them. None if nothing was written, since nothing improved."""

    def __str__(self) -> str:
        before, after = self.before, self.after
        lines = [
            f"{after.analyzed:,} of {after.sentences:,} sentences have an analysis.",
            f"The best one was right for {before.right:,}, and is now for {after.right:,}.",
        ]
        if self.path:
            weights = "1 weight" if self.changed == 1 else f"{self.changed:,} weights"
            return "\n".join([*lines, f"Changed {weights} in {self.path}."])
        return "\n".join([*lines, "No weight was changed, since that would have gained nothing."])


def train(
    grammar: Target,
    data: Target | Iterable[Target] = (),
    *,
    output: Target | None = None,
    fresh: bool = False,
    copies: bool = False,
    force: bool = False,
    settings: TrainingSettings | None = None,
    track: Tracker = untracked,
) -> Trained:
    """Fit a grammar's weights to corpora, suites or treebanks; by default to its own suites.

    They go into one block of comments, in `output` or else in one of the grammar's files. Training
    goes on from that block, or with `fresh` starts without it. Raises `InputError`.
    """
    manifest, compiled = project.locate(grammar), load(grammar).compiled
    names = [data] if isinstance(data, str | os.PathLike) else list(data)
    place = _place(os.fspath(grammar), manifest, output, names, force)
    examples = [each for name in names for each in examples_in(name, compiled, copies)]
    if not names:
        examples = list(_of_suites(own_suites(os.fspath(grammar), manifest), compiled))
    if not examples:
        hint = "give a corpus, a treebank, or a suite with `means`, `contains`, `uses` or `avoids`"
        message = "no sentence says which of its analyses is right"
        raise InputError(Diagnostic("no-cases", message, Span(os.fspath(grammar)), hint=hint))
    settings = settings or TrainingSettings()
    before = standing(compiled, track(examples, "Before"), settings.size)
    if not fresh and not before.mistakes:  # no weights could do better
        return Trained(before, before, 0, None)
    old = writing.weights_in_block(place.text()) if fresh else {}
    undoing = {feature: -weight for feature, weight in old.items()}
    changes = fit_weights(with_changes(compiled, undoing), examples, settings, track)
    for feature, weight in undoing.items():
        changes[feature] = changes.get(feature, 0.0) + weight
    after = standing(with_changes(compiled, changes), track(examples, "After"), settings.size)
    if not fresh and after.mistakes >= before.mistakes:
        return Trained(before, before, 0, None)
    place.write(writing.with_block(place.text(), changes))
    return Trained(before, after, sum(map(bool, changes.values())), place.path)


def examples_in(data: Target, grammar: Grammar, copies: bool = False) -> list[Example]:
    """Those of a `.suite` file or a folder of them, a `.conllu` treebank, or a corpus."""
    path = Path(data)
    if path.suffix.lower() == SUITE_ENDING or path.is_dir():
        return list(_of_suites(named_suites([data]), grammar))
    if path.suffix.lower() == ".conllu":
        from ecgc.corpus.formats import conllu
        from ecgc.project.lines import split_lines
        from ecgc.training.trees import Tagging, TreeExample

        trees = list(conllu.trees(split_lines(read_text(path)), str(path)))
        tagging = Tagging(grammar, trees)
        return [TreeExample(tree, tagging) for tree in trees]
    examples: list[Example] = []
    for token in corpus.read(data):
        meanings = [context.without_surroundings() for context in token.contexts if context.items]
        if token.utterance and meanings:
            examples.append(CorpusExample(token.utterance, meanings, copies))
    return examples


def _of_suites(suites: Iterable[Suite], grammar: Grammar) -> Iterator[Example]:
    for suite in suites:
        errors = suite.errors or list(_unknown_names(suite, grammar))
        if errors:
            raise InputError(*errors)
        snapshots = Snapshots(suite.path).stored
        for case in suite.cases:
            expectations = [each for each in case.expectations if each.keyword in _TELLING]
            for each in case.expected("snapshot") if case.sentence in snapshots else ():
                meaning = snapshots[case.sentence].meaning()
                expectations.append(evolve(each, keyword="means", meaning=meaning))
            if expectations and not case.starred:
                yield SuiteExample(case.sentence, expectations)


def _unknown_names(suite: Suite, grammar: Grammar) -> Iterator[Diagnostic]:
    """A misspelt construction would teach nothing, and nobody would be told."""
    for case in suite.cases:
        for each in (*case.expected("uses"), *case.expected("avoids")):
            if grammar.find("construction", each.name) is None:
                yield unknown_construction(each, list(grammar.names("construction")))


@frozen
class _OwnFile:
    """One of the grammar's files, or a new one that the grammar will include."""

    path: Path
    manifest: Manifest

    def text(self) -> str:
        stored = read_bytes(self.path) if self.path.exists() else b""
        return recoded(stored, self._encoding(stored), UTF8, str(self.path)).decode()

    def write(self, text: str) -> None:
        stored = read_bytes(self.path) if self.path.exists() else b""
        encoded = recoded(text.encode(), UTF8, self._encoding(stored), str(self.path))
        write_atomically(self.path, encoded)

    def _encoding(self, stored: bytes) -> str:
        encoding = self.manifest.encoding
        return encoding.of(self.path, stored) if encoding else UTF8


@frozen
class _OtherFile:
    """A file outside the grammar, which gets only what training adds."""

    output: Output
    beginning: str

    @property
    def path(self) -> Path:
        return self.output.path

    def text(self) -> str:
        return self.beginning

    def write(self, text: str) -> None:
        self.output.write(text.encode())


def _place(
    grammar: str, manifest: Manifest, output: Target | None, data: list[Target], force: bool
) -> _OwnFile | _OtherFile:
    is_standard = grammar.startswith(library.PREFIX)
    own = [] if is_standard else [_OwnFile(path, manifest) for path in manifest.sources]
    if output is None and not own:
        message = "the weights need a file of your own, and this grammar has none"
        hint = "name one with `-o`, as in `-o mine.ecg`"
        raise InputError(Diagnostic("no-output", message, Span(grammar), hint=hint))
    if output is None:
        trained = (file for file in own if writing.has_block(file.text()))
        return next(trained, None) or _new_file(grammar, manifest) or own[-1]
    for file in own:
        if real_path(file.path) == real_path(Path(output)):
            return file
    other = Output(Path(output), seals.ECG, (*manifest.inputs, *map(Path, data)), force)
    other.check()
    return _OtherFile(other, f"import {grammar}\n" if is_standard else "")


def _new_file(grammar: str, manifest: Manifest) -> _OwnFile | None:
    """A file for the weights alone, if the grammar would take in one beside its first."""
    first = manifest.sources[0]
    path = first.with_name("weights" + first.suffix)
    if path in manifest.sources:
        return _OwnFile(path, manifest)
    if os.path.lexists(path):
        return None
    included = path in project.locate(grammar, {path: ""}).sources
    return _OwnFile(path, manifest) if included else None
