"""Which files make a grammar, and what they hold."""

from ecgc.project.locating import locate
from ecgc.project.model import Inflection, Manifest, OntologyType, Project, Rules, Token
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
