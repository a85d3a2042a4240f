"""The workbench's suites: which they are, where a choice may go, and running them in slices."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from time import monotonic

from ecgc.analysis import Limits
from ecgc.api.grammars import Grammar
from ecgc.diagnostics import Diagnostic, InputError
from ecgc.files import real_path, stamp
from ecgc.project import Manifest, library
from ecgc.project.config import SUITE_ENDING
from ecgc.project.disk import Disk
from ecgc.suites import Case, Outcome, Suite
from ecgc.suites.comparing import Change, Comparison, Readings, changes_of, distinct_cases
from ecgc.suites.finding import named_suites, own_paths, own_suites
from ecgc.suites.running import Runner
from ecgc.suites.saving import entries_for
from ecgc.suites.snapshots import ENDING

CHOICES = f"choices{SUITE_ENDING}"
SLICE_SECONDS = 0.1
"""A run goes on for this long in one request, so that a typed sentence need not wait for it."""


class SuiteFiles:
    """The suites that were named on the command line, or else the grammar's own."""

    def __init__(self, target: str, named: Sequence[str]) -> None:
        self._target, self._named = target, list(map(Path, named))

    def paths(self, manifest: Manifest) -> list[Path]:
        """Those that exist."""
        own = () if self._named else own_paths(self._target, manifest, Disk())
        return [*own, *(path for path in self._further(manifest) if path.is_file())]

    def state(self, manifest: Manifest) -> str:
        """Differs whenever the suites or their snapshots may."""
        paths = self.paths(manifest)
        stamps = [(path, stamp(path), stamp(path.with_suffix(ENDING))) for path in paths]
        return sha256(ascii(stamps).encode()).hexdigest()

    def read(self, manifest: Manifest) -> Iterator[Suite]:
        """Each is read only when it is reached."""
        if not self._named:
            yield from own_suites(self._target, manifest)
        yield from named_suites(path for path in self._further(manifest) if path.is_file())

    def destinations(self, manifest: Manifest) -> list[Path]:
        """The only files that the workbench writes, the default first. None is in the library."""
        default = [] if self._named else [self._default(manifest)]
        found = dict.fromkeys([*default, *self._further(manifest), *self.paths(manifest)])
        real = {path: real_path(path) for path in found}
        shipped = real_path(library.folder())
        return [
            path
            for path in found
            if real[path].suffix == SUITE_ENDING and not real[path].is_relative_to(shipped)
        ]

    def entries(self, sentence: str, manifest: Manifest) -> list[Case]:
        """What the `destinations` already have of a sentence, any earlier choice first."""
        suites = named_suites(path for path in self.destinations(manifest) if path.is_file())
        cases = (case for suite in suites for case in entries_for(sentence, suite))
        return sorted(cases, key=lambda case: not case.expected("means"))

    def destinations_for(self, sentence: str, manifest: Manifest) -> list[Path]:
        """A suite that has the sentence comes first, so that a new choice replaces the old one."""
        holders = [Path(case.span.file) for case in self.entries(sentence, manifest)]
        return list(dict.fromkeys([*holders, *self.destinations(manifest)]))

    def is_own(self, path: Path, manifest: Manifest) -> bool:
        """Whether `ecgc test` runs a suite without being told to."""
        return real_path(path) in map(real_path, own_paths(self._target, manifest, Disk()))

    def _further(self, manifest: Manifest) -> list[Path]:
        """Those that are not the grammar's own. They need not exist yet."""
        if not self._named:
            default = self._default(manifest)
            return [] if default in own_paths(self._target, manifest, Disk()) else [default]
        disk, paths = Disk(), list[Path]()
        for path in self._named:
            is_folder = disk.is_folder(path)
            under = disk.files_under(path, (SUITE_ENDING,)) if is_folder else ()
            paths += dict.fromkeys([path / CHOICES, *under]) if is_folder else [path]
        return paths

    def _default(self, manifest: Manifest) -> Path:
        """Where `ecgc test` will find it, if there is such a place."""
        path = Path(self._target)
        if self._target.startswith(library.PREFIX):
            return Path(CHOICES)
        if manifest.rules == "native" and manifest.configuration:
            own = own_paths(self._target, manifest, Disk())
            return (own[0] if own else manifest.configuration[0]).with_name(CHOICES)
        return path / CHOICES if path.is_dir() else path.with_suffix(SUITE_ENDING)


class SuiteRun:
    """Runs suites on a grammar, and compares it with an older version, a slice at a time."""

    def __init__(
        self,
        suites: Sequence[Suite],
        grammar: Grammar,
        versions: tuple[Readings, Readings] | None,
        limits: Limits,
    ) -> None:
        """`versions` has the older one's readings and the grammar's own."""
        self.errors: list[Diagnostic] = [error for suite in suites for error in suite.errors]
        self.failures: list[Outcome] = []
        self.passed = 0
        self.is_done = False
        self._suites = [suite for suite in suites if not suite.errors]
        cases = [case for suite in self._suites for case in suite.cases]
        self._cases = distinct_cases(cases) if versions else []
        self._changes: list[Change] = []
        self.steps, self.total = 0, len(cases) + len(self._cases)
        self._rest = self._run(Runner(grammar, limits=limits), versions)

    @property
    def comparison(self) -> Comparison:
        """The changes that have been found so far."""
        return Comparison(len(self._cases), tuple(self._changes))

    def advance(self) -> None:
        """Do the next slice."""
        end = monotonic() + SLICE_SECONDS
        for _ in self._rest:
            self.steps += 1
            if monotonic() > end:
                return
        self.is_done = True

    def _run(self, runner: Runner, versions: tuple[Readings, Readings] | None) -> Iterator[None]:
        for case in self._cases:
            assert versions
            self._changes += changes_of(case, *versions)
            yield
        for suite in self._suites:
            try:
                for outcome in runner.run(suite):
                    self.passed += outcome.passed
                    if not outcome.passed:
                        self.failures.append(outcome)
                    yield
            except InputError as error:
                self.errors += error.diagnostics
