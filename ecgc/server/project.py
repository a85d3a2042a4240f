"""A grammar that is being edited: its versions, and its suites."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from time import monotonic

from ecgc import compiler, lint, project
from ecgc.analysis import Limits
from ecgc.api.grammars import Grammar
from ecgc.api.results import Analysis
from ecgc.api.sources import Source
from ecgc.compiler.compilation import Compilation
from ecgc.diagnostics import Diagnostic, InputError, errors
from ecgc.files import stamp
from ecgc.inspection.catalogue import Catalogue
from ecgc.render.html.browser import Browser
from ecgc.render.html.templates import Setting
from ecgc.server.suites import SuiteFiles
from ecgc.suites.choosing import Choice
from ecgc.suites.comparing import Readings

SECONDS_BETWEEN_SEARCHES = 1.0
"""Known files are looked at on every request, but the folders are searched only this often."""


class Version:
    """The grammar as it was at one time. What a view needs of it is made when first asked for."""

    def __init__(self, number: int, compilation: Compilation, owner: "LiveProject") -> None:
        self.number, self._compilation = number, compilation
        self._setting, self._limits = owner.setting, owner.limits
        self.errors = errors(compilation.diagnostics)
        self.choice = lru_cache(maxsize=4)(self._choice)
        """Kept, so that each answer to a question is quick."""

    @cached_property
    def grammar(self) -> Grammar:
        """Only for a version without `errors`."""
        return Grammar(self._compilation.grammar)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `ecgc check` would report."""
        with compiler.paused_collector():
            return lint.diagnose(self._compilation)

    @cached_property
    def browser(self) -> Browser:
        """Its definitions, as far as they compile."""
        catalogue = Catalogue(self._compilation.grammar, self._compilation.project)
        return Browser(catalogue, self._setting)

    @cached_property
    def readings(self) -> Readings:
        """What it makes of the suites' sentences, to compare with another version."""
        return Readings(self._compilation.grammar, self._limits)

    def _choice(self, sentence: str) -> Choice[Analysis]:
        return self.grammar.choose(sentence, limits=self._limits)


class LiveProject:
    """Compiles a grammar again whenever its files have changed, reusing all that has not."""

    def __init__(
        self, target: str, suites: Sequence[str], setting: Setting, limits: Limits
    ) -> None:
        self.target, self.setting, self.limits = target, setting, limits
        self.source = Source.at(target)
        self.manifest = project.locate(target)
        self.suites = SuiteFiles(target, suites)
        self.sound: list[Version] = []
        """The first version without errors, and the last two."""
        self._sound_digest: object = None
        self._memo = compiler.StoredMemo()
        self._searched = monotonic()
        self._stamps, self._digest = self._current_stamps(), self._current_digest()
        self.latest = self._compile(1)
        self._keep(self.latest)

    def refresh(self) -> None:
        """Make `latest` the grammar as it is on disk now."""
        stamps = self._current_stamps()
        if stamps == self._stamps and monotonic() - self._searched < SECONDS_BETWEEN_SEARCHES:
            return
        before = self.manifest
        self.manifest, self._searched = self._locate(), monotonic()
        stamps = self._current_stamps()
        if stamps == self._stamps and self.manifest == before:
            return
        digest = self._current_digest()
        if digest != self._digest:
            version = self._compile(self.latest.number + 1)
            # An editor may still be writing, or have moved the file aside for a moment.
            if digest != compiler.digest_of(self._locate()):
                self._stamps = []
                return
            self.latest, self._digest = version, digest
            self._keep(version)
        self._stamps = stamps

    def files(self) -> Iterable[Path]:
        """All that the workbench may show."""
        return (*self.manifest.inputs, *self.suites.paths(self.manifest))

    def _locate(self) -> project.Manifest:
        try:
            return project.locate(self.target)
        except InputError as error:
            return project.Manifest(self.target, diagnostics=error.diagnostics)

    def _current_stamps(self) -> list[object]:
        """A folder's stamp changes when a file comes or goes."""
        inputs = self.manifest.inputs
        return list(map(stamp, (*inputs, *dict.fromkeys(path.parent for path in inputs))))

    def _current_digest(self) -> object:
        """Unlike the stamps, it is the same after a file is saved unchanged."""
        return compiler.digest_of(self.manifest)

    def _compile(self, number: int) -> Version:
        with compiler.paused_collector():
            compilation = Compilation(project.read(self.manifest, memo=self._memo), self._memo)
            return Version(number, compilation, self)

    def _keep(self, version: Version) -> None:
        """A mistake that is made and undone is no edit to compare."""
        if not version.errors and self._digest != self._sound_digest:
            self._sound_digest = self._digest
            self.sound.append(version)
            del self.sound[1:-2]
