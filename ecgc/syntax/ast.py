"""The syntax tree. Nodes compare by what they say and by their comments, not by where they stand.

Names and strings are held in composed Unicode (NFC), without their backticks or quotes.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, chain
from typing import Literal, NamedTuple, Protocol, overload

from attrs import field, frozen

from ecgc.diagnostics import NOWHERE, Span


@frozen
class Node:
    span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)


@frozen
class Comment(Node):
    text: str
    """As written, delimiters included."""
    blank_before: bool = field(default=False, eq=False, repr=False, kw_only=True)
    blank_after: bool = field(default=False, eq=False, repr=False, kw_only=True)


@frozen
class Line(Node):
    """Something that is printed on a line of its own, and so can carry comments."""

    above: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    beside: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    below: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    """Comments that end a list or a block, such as a last constraint that is commented out."""


@frozen
class Annotation(Node):
    """A structured comment: `//@ count 12` has the key `count` and the one argument `12`."""

    key: str
    arguments: tuple[str, ...] = ()


@frozen
class TypeName(Node):
    name: str
    ontology: bool = False

    def __str__(self) -> str:
        return f"@{self.name}" if self.ontology else self.name


@frozen
class Text(Node):
    """A quoted string."""

    value: str
    written: str | None = field(default=None, eq=False, repr=False, kw_only=True)
    """Exactly what stood between the quotes. In NFC, it is the value by ICSI's rules."""


@frozen
class Chain(Node):
    """Dotted names. A leading `self` sets `rooted` and is not among the names."""

    names: tuple[str, ...]
    rooted: bool = False

    def __str__(self) -> str:
        return ".".join(("self", *self.names) if self.rooted else self.names)


class Operator(StrEnum):
    IDENTIFY = "<-->"
    FILL = "<--"
    AT_MOST = "<="
    EXCLUDE = "#"
    BEFORE = "before"
    MEETS = "meets"
    LEAVE_OUT = "ignore"
    """`ignore x` has one chain, which its `Constraint` has on both sides."""


@frozen
class Constraint(Line):
    """A bare word on the right is a `Chain`: the compiler decides what it names."""

    left: Chain
    operator: Operator
    right: Chain | TypeName | Text
    ignored: bool = False


@frozen
class Role(Line):
    name: str
    type: TypeName | None = None


@frozen
class Evokes(Line):
    name: str
    type: TypeName


@frozen
class Constituent(Line):
    name: str
    type: TypeName
    modifier: Literal["optional", "extraposed"] | None = None
    probabilities: tuple[float, ...] = ()


@frozen
class Block(Line):
    """A schema's body, or a construction's `constructional`, `form` or `meaning` block.

    `x: T` directly under `constructional` is among the roles. The compiler makes it a constituent
    if `T` is a construction.
    """

    type: TypeName | None = None
    evokes: tuple[Evokes, ...] = ()
    constituents: tuple[Constituent, ...] = ()
    roles: tuple[Role, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    # The lines of the sections' keywords, for the sake of their comments.
    constituents_line: Line = field(default=Line(), repr=False, kw_only=True)
    roles_line: Line = field(default=Line(), repr=False, kw_only=True)
    constraints_line: Line = field(default=Line(), repr=False, kw_only=True)


@frozen
class Definition(Line):
    name: str
    parents: tuple[TypeName, ...] = ()
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    general: bool = field(default=False, kw_only=True)
    annotations: tuple[Annotation, ...] = field(default=(), kw_only=True)
    name_span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)
    damaged: bool = field(default=False, repr=False, kw_only=True)
    """Part of it was lost to a syntax error, so what seems to be missing may not be."""


@frozen
class Schema(Definition):
    """A schema, or a map or a situation, which are schemas of a special kind."""

    body: Block = Block()
    kind: Literal["schema", "feature schema", "semantic schema", "map", "situation"] = "schema"

    @property
    def is_map_or_situation(self) -> bool:
        return self.kind in ("map", "situation")

    @property
    def keyword(self) -> str:
        """`schema`, `map` or `situation`."""
        return self.kind if self.is_map_or_situation else "schema"


@frozen
class Construction(Definition):
    constructional: Block | None = None
    form: Block | None = None
    meaning: Block | None = None


@frozen
class Package(Line):
    name: str


@frozen
class Import(Line):
    name: str
    """A package's name, or `std:` and a name in the standard library."""


@frozen
class Rewrite(Line):
    """A regular expression for the end of a word, and what takes its place."""

    ending: Text
    replacement: Text


@frozen
class Inflection(Line):
    """One form of a paradigm. It is made from the form `source`, or else from the lemma."""

    name: str
    type: TypeName
    source: str | None = None
    rewrites: tuple[Rewrite, ...] = ()


@frozen
class Paradigm(Line):
    name: str
    inflections: tuple[Inflection, ...] = ()
    damaged: bool = field(default=False, repr=False, kw_only=True)


@frozen
class Word(Line):
    lemma: Text
    meaning: TypeName | None = None
    declared: TypeName | None = None
    """The name after `as`."""
    irregular: tuple[tuple[str, Text], ...] = ()
    """Names of inflections, each with a spelling."""


class WordEntry(NamedTuple):
    """What a word's line says, without its places. It is much cheaper to make than a `Word`."""

    lemma: str
    meaning: str | None = None
    declared: str | None = None
    irregular: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    """The comments that begin with `//@`: those beside it, then those above."""


class Page(Protocol):
    """Some words that follow each other in a list."""

    @property
    def entries(self) -> tuple[WordEntry, ...]: ...

    @property
    def key(self) -> Hashable:
        """Equal only for pages with equal entries, wherever they stand."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Word]: ...

    def __getitem__(self, index: int) -> Word: ...


@frozen
class NodePage:
    """A page of words that are nodes already."""

    words: tuple[Word, ...]

    @property
    def entries(self) -> tuple[WordEntry, ...]:
        return tuple(
            WordEntry(
                word.lemma.value,
                word.meaning.name if word.meaning else None,
                word.declared.name if word.declared else None,
                tuple((name, spelling.value) for name, spelling in word.irregular),
                tuple(c.text for c in word.beside + word.above if c.text[:3] == "//@"),
            )
            for word in self.words
        )

    @property
    def key(self) -> Hashable:
        return self.entries

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, index: int) -> Word:
        return self.words[index]


class Words(Sequence[Word]):
    """The words of a list. In a long one, taking a word parses it: prefer the pages' entries."""

    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self.pages = tuple(pages)
        self._starts = list(accumulate(map(len, self.pages), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Word]:
        return chain.from_iterable(self.pages)

    @overload
    def __getitem__(self, index: int) -> Word: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Word, ...]: ...

    def __getitem__(self, index: int | slice) -> Word | tuple[Word, ...]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        index = range(len(self))[index]
        page = bisect_right(self._starts, index) - 1
        return self.pages[page][index - self._starts[page]]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Words) or len(self) != len(other):
            return False
        if self._starts != other._starts:
            return all(mine == theirs for mine, theirs in zip(self, other, strict=True))
        pairs = zip(self.pages, other.pages, strict=True)
        return all(one == two or tuple(one) == tuple(two) for one, two in pairs)

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return repr(tuple(self))


def _as_words(words: Iterable[Word]) -> Words:
    return words if isinstance(words, Words) else Words([NodePage(tuple(words))])


@frozen
class WordList(Line):
    name: str
    """Its paradigm's, or empty for words that do not inflect."""
    parents: tuple[TypeName, ...] = ()
    meaning: TypeName | None = None
    words: Words = field(default=Words(), converter=_as_words)
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    meaning_line: Line = field(default=Line(), repr=False, kw_only=True)


@frozen
class Term(Node):
    """A place or a net, with the roles that it is about: `at(mover, path.goal)`."""

    name: str
    arguments: tuple[Chain, ...] = ()

    def __str__(self) -> str:
        return self.name + (f"({', '.join(map(str, self.arguments))})" if self.arguments else "")


@frozen
class Place(Line):
    term: Term
    tokens: float | None = None


@frozen
class Arc(Line):
    kind: str
    """`takes`, `gives`, `needs` or `unless`."""
    term: Term
    count: float | None = None


@frozen
class Test(Line):
    """A condition on the semspec: that a role is filled, perhaps with this value or type."""

    kind: str
    """`needs` or `unless`."""
    chain: Chain
    filler: Text | TypeName | None = None


@frozen
class Run(Line):
    target: Term | Chain


@frozen
class Setting(Line):
    kind: str
    """`lasts` or `weight`."""
    value: float


Step = Arc | Test | Run | Setting


@frozen
class Transition(Line):
    name: str
    steps: tuple[Step, ...] = ()


@frozen
class XSchema(Line):
    name: str
    parents: tuple[TypeName, ...] = ()
    meaning: TypeName | None = None
    places: tuple[Place, ...] = ()
    transitions: tuple[Transition, ...] = ()
    general: bool = field(default=False, kw_only=True)
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    meaning_line: Line = field(default=Line(), repr=False, kw_only=True)
    places_line: Line = field(default=Line(), repr=False, kw_only=True)
    name_span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)
    damaged: bool = field(default=False, repr=False, kw_only=True)


Item = Package | Import | Schema | Construction | Paradigm | WordList | XSchema


@frozen
class Module(Node):
    items: tuple[Item, ...] = ()
    closing: tuple[Comment, ...] = ()
    """Comments after the last item."""
