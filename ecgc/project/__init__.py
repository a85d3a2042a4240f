"""Which files make a grammar, and what they hold."""

from importlib import import_module
from typing import TYPE_CHECKING

from ecgc.project.locating import locate
from ecgc.project.manifest import Manifest, Rules

if TYPE_CHECKING:
    from ecgc.project.model import Inflection, OntologyType, Project, Token
    from ecgc.project.native import spelled_out, without_lists
    from ecgc.project.reading import from_modules, from_text, read

__all__ = [
    "Inflection",
    "Manifest",
    "OntologyType",
    "Project",
    "Rules",
    "Token",
    "from_modules",
    "from_text",
    "locate",
    "read",
    "spelled_out",
    "without_lists",
]


def __getattr__(name: str) -> object:
    """The readers are imported on first use, since a grammar from the cache needs none."""
    for home in ("model", "native", "reading") if name in __all__ else ():
        module = import_module(f"{__name__}.{home}")
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
