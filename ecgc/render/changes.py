"""A change to a file, as a unified diff."""

import os
from collections.abc import Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO

from click import style

from ecgc.render.terminal import inert

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def patch(file: str, before: bytes, after: bytes) -> Iterator[bytes]:
    """Lines that `patch -p0` can apply."""
    name = os.fsencode(file)
    if " " in file:  # `patch` then needs a tab to find the end of the name
        name += b"\t"
    old, new = BytesIO(before).readlines(), BytesIO(after).readlines()
    for line in diff_bytes(unified_diff, old, new, name, name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def coloured(line: bytes) -> str:
    """A line of a `patch` for the terminal: green if it is added, red if it is removed."""
    text = "\n".join(map(inert, line.decode(errors="replace").splitlines()))
    return style(text, fg=_COLOURS.get(text[:1]))
