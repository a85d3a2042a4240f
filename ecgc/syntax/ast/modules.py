"""A file, and the items that it can hold."""

from attrs import frozen

from ecgc.syntax.ast.basics import Comment, Line, Node
from ecgc.syntax.ast.definitions import Construction, Schema
from ecgc.syntax.ast.wordlists import Paradigm, WordList
from ecgc.syntax.ast.xschemas import XSchema


@frozen(slots=False)
class Package(Line):
    """A line `package name`, to which the definitions below it belong."""

    name: str


@frozen(slots=False)
class Import(Line):
    """A line `import name`."""

    name: str
    """A package's name, or `std:` and a name in the standard library."""


Item = Package | Import | Schema | Construction | Paradigm | WordList | XSchema


@frozen(slots=False)
class Module(Node):
    """All that one file says, in the order in which it is written."""

    items: tuple[Item, ...] = ()
    closing: tuple[Comment, ...] = ()
    """Comments after the last item."""
