"""Which files make a grammar. That is all that is needed to find it in the cache."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from ecgc.diagnostics import Diagnostic, Span
from ecgc.project.encodings import FileEncoding

if TYPE_CHECKING:
    from ecgc.syntax.ast import Import

Rules = Literal["native", "icsi"]


@frozen
class Manifest:
    """Which files make a grammar. Its `repr` and the bytes of `inputs` determine the `Project`."""

    name: str
    rules: Rules = "native"
    entries: tuple[tuple[Path, ...], ...] = ()
    """The ECG files: one group for each of a `.prefs` file's `IMPORT_PATHS`, else one in all."""
    entry_places: tuple[Span, ...] = ()
    """Where a `.prefs` file lists each of the entries."""
    encoding: FileEncoding | None = None
    """That of a `.prefs` project. The files of any other are in UTF-8."""
    packages: tuple[str, ...] = ()
    imports: tuple["Import", ...] = ()
    ontologies: tuple[Path, ...] = ()
    tokens: tuple[Path, ...] = ()
    morphologies: tuple[Path, ...] = ()
    table: Path | None = None
    mappings: Path | None = None
    optional: tuple[Path, ...] = ()
    """The side files that ICSI's analyzer does not read, since a setting names them and no list."""
    examples: tuple[str, ...] = ()
    suppressed: tuple[str, ...] = ()
    places: tuple[tuple[str, Span], ...] = ()
    """Where each of `packages` and `suppressed` is written."""
    configuration: tuple[Path, ...] = ()
    """The `ecg.toml`, or the `.prefs` file and those that it includes."""
    library: tuple[Path, ...] = ()
    """The standard library's files, any of which a source might import."""
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def sources(self) -> tuple[Path, ...]:
        """The ECG files of all the entries, each once."""
        return tuple(dict.fromkeys(path for entry in self.entries for path in entry))

    @property
    def inputs(self) -> tuple[Path, ...]:
        """Every file whose content can affect the project."""
        side = (*self.ontologies, *self.tokens, *self.morphologies, self.table, self.mappings)
        paths = (*self.configuration, *self.sources, *side, *self.library)
        return tuple(dict.fromkeys(path for path in paths if path))
