"""A new project."""

import os
from importlib.resources import files
from pathlib import Path

from ecgc.files import read_bytes
from ecgc.outputs import Output, write_set
from ecgc.project.disk import Disk


def init(folder: str | os.PathLike[str] = ".", *, force: bool = False) -> list[Path]:
    """Write a small project and list its files.

    If one of them exists and differs, raise `InputError` instead, unless `force` is given.
    """
    template = Path(str(files("ecgc.template")))
    copies = {
        Output(Path(folder, path.relative_to(template)), seal=None, force=force): read_bytes(path)
        for path in Disk().files_under(template, (".toml", ".ecg", ".suite", ".snap"))
    }
    write_set(copies)
    return [output.path for output in copies]
