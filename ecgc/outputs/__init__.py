"""The one rule for every file that ecgc makes.

Without `force`, it never replaces an input, or anything that a person wrote or edited.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import (
    check_writable,
    line_end,
    make_folder,
    opened,
    real_path,
    remove,
    write_atomically,
)
from ecgc.outputs.seals import Seal, with_plain_line_ends

_WAY_OUT = "write to another place, or give `--force` (in Python, `force=True`)"


@frozen
class Output:
    """A place to write to, with the files that its content is made from."""

    path: Path
    seal: Seal | None
    """None for a text that is meant to be edited, and should carry no checksum."""
    inputs: tuple[Path, ...] = ()
    force: bool = False

    def check(self, content: bytes | None = None) -> None:
        """Raise `InputError` if `write` would, so that long work need not begin."""
        self.check_replaceable(content)
        check_writable(self.path)

    def check_replaceable(self, content: bytes | None = None) -> None:
        """Raise `InputError` if something would be lost with the file that is there."""
        if self.force:
            return
        place = Span(str(self.path))
        if self._is_input():
            message = f"`{self.path}` is one of the inputs, so it was left alone"
            raise InputError(Diagnostic("overwrites-input", message, place, hint=_WAY_OUT))
        stored = self._stored()
        if stored is not None and not self._is_expendable(stored, content):
            message = f"`{self.path}` may hold a person's work, so it was left alone"
            hint = f"ecgc replaces only its own untouched output: {_WAY_OUT}"
            raise InputError(Diagnostic("file-exists", message, place, hint=hint))

    def write(self, content: bytes, new_line_end: str = "\n") -> None:
        """Write in one step. A text takes the line ends of the file that it replaces, if any."""
        self.check_replaceable(content)  # anew, since a person may have saved it meanwhile
        # What takes the place of an input may be all that is left of it, so it gets no seal.
        if self.seal and not self._is_input():
            content = self.seal.sealed(content)
        if self._is_text:
            stored = self._stored()
            end = line_end(stored.decode(errors="replace")) if stored else new_line_end
            content = with_plain_line_ends(content).replace(b"\n", end.encode())
        write_atomically(self.path, content)

    @property
    def _is_text(self) -> bool:
        return self.seal is None or self.seal.is_text

    def _is_expendable(self, stored: bytes, content: bytes | None) -> bool:
        if self.seal and (not stored.strip() or self.seal.is_intact(stored)):
            return True
        return content is not None and with_plain_line_ends(stored) == with_plain_line_ends(content)

    def _is_input(self) -> bool:
        """By whatever name or link."""
        for path in self.inputs:
            with suppress(OSError, ValueError):  # a file that is not there cannot be lost
                target = real_path(self.path)
                if target.is_file() and target.samefile(path):
                    return True
        return False

    def _stored(self) -> bytes | None:
        """None if there is no file, or only a device or a pipe."""
        with suppress(OSError):  # a name that cannot be looked up cannot be written either
            target = real_path(self.path)
            if target.is_file():
                with opened(target) as stream:
                    return stream.read()
        return None


def write_set(contents: Mapping[Output, bytes], stale: Iterable[Output] = ()) -> None:
    """Write files that belong together, with their folders, and remove those of an older set.

    If one of them is refused, none is touched.
    """
    stale = list(stale)
    for output, content in contents.items():
        output.check_replaceable(content)
    for output in stale:
        output.check_replaceable()
    for folder in sorted({output.path.parent for output in contents}):
        make_folder(folder)
    for output in (*contents, *stale):
        check_writable(output.path)
    for output in stale:
        remove(output.path)
    for output, content in contents.items():
        output.write(content)
