"""The syntax tree. Nodes compare by what they say and by their comments, not by where they stand.

Names and strings are held in composed Unicode (NFC), without their backticks or quotes.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from attrs import field, frozen

from ecgc.diagnostics import NOWHERE, Span
from ecgc.syntax.word_sequence import NodePage, Words


@frozen
class Node:
    """Any part of the tree. Its `span` says where it was written."""

    span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)


@frozen
class Comment(Node):
    """A `//` or `/* */` comment, which remembers whether blank lines set it apart."""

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
    """A reference to a schema or a construction, or with `@` to a type of the ontology."""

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

    def __str__(self) -> str:
        return f'"{self.value}"'


@frozen
class Chain(Node):
    """Dotted names. A leading `self` sets `rooted` and is not among the names."""

    names: tuple[str, ...]
    rooted: bool = False

    def __str__(self) -> str:
        return ".".join(("self", *self.names) if self.rooted else self.names)


Operand = Chain | TypeName | Text


@frozen
class Alternatives(Node):
    """Types or strings with `|` between them. Within one option, `&` joins types."""

    options: tuple[tuple[Operand, ...], ...]

    def __str__(self) -> str:
        return " | ".join(" & ".join(map(str, option)) for option in self.options)


class Operator(StrEnum):
    """The sign or the word between the two sides of a constraint."""

    IDENTIFY = "<-->"
    FILL = "<--"
    DIFFERS = "!="
    AT_MOST = "<="
    EXCLUDE = "#"
    BEFORE = "before"
    MEETS = "meets"
    JOINS = "joins"
    MATCHES = "matches"
    GUESSES = "guesses"
    INCLUDES = "includes"
    PAIR = "->"
    """Only among a map's `pairs`."""
    LEAVE_OUT = "ignore"
    """`ignore x` has one chain, which its `Constraint` has on both sides."""


@frozen
class Arithmetic(Node):
    """The end of a calculation: the `+ b` of `sum <-- a + b`."""

    sign: str
    operand: Chain | Text


@frozen
class Constraint(Line):
    """A line `left operator right`, which cancels an inherited one if it is `ignored`.

    A bare word on the right is a `Chain`: the compiler decides what it names.
    """

    left: Chain
    operator: Operator
    right: Operand | Alternatives
    ignored: bool = False
    arithmetic: Arithmetic | None = field(default=None, kw_only=True)


@frozen
class Role(Line):
    """A line `name` or `name: Type` that declares a role, perhaps after `repeated`."""

    name: str
    type: TypeName | Alternatives | None = None
    repeated: bool = False


@frozen
class Evokes(Line):
    """A line `evokes Type as name`."""

    name: str
    type: TypeName | Alternatives


@frozen
class Constituent(Line):
    """A line such as `optional det: Determiner [0.8]`."""

    name: str
    type: TypeName | Alternatives
    modifier: Literal["optional", "omissible", "extraposed"] | None = None
    probabilities: tuple[float, ...] = ()


@frozen
class Block(Line):
    """A schema's body, or a construction's `constructional`, `form` or `meaning` block.

    `x: T` directly under `constructional` is among the roles. The compiler makes it a constituent
    if `T` is a construction.
    """

    type: TypeName | Alternatives | None = None
    evokes: tuple[Evokes, ...] = ()
    constituents: tuple[Constituent, ...] = ()
    roles: tuple[Role, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    pairs: tuple[Constraint, ...] = field(default=(), kw_only=True)
    """Of a map. Each has a chain on both sides of `->`."""
    # The lines of the sections' keywords, for the sake of their comments.
    constituents_line: Line = field(default=Line(), repr=False, kw_only=True)
    roles_line: Line = field(default=Line(), repr=False, kw_only=True)
    constraints_line: Line = field(default=Line(), repr=False, kw_only=True)
    pairs_line: Line = field(default=Line(), repr=False, kw_only=True)


@frozen
class Dimension(Line):
    """A line `dimension A | B`, which declares subcases of its schema that exclude each other."""

    values: tuple[TypeName, ...]


@frozen
class Definition(Line):
    """What schemas and constructions share. Its span covers all of its lines."""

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
    dimensions: tuple[Dimension, ...] = field(default=(), kw_only=True)
    implied: bool = field(default=False, repr=False, kw_only=True)
    """It is a value or a cell of another schema's dimensions, and has no text of its own."""

    @property
    def is_map_or_situation(self) -> bool:
        """Whether it was written with the keyword `map` or `situation`."""
        return self.kind in ("map", "situation")

    @property
    def keyword(self) -> str:
        """`schema`, `map` or `situation`."""
        return self.kind if self.is_map_or_situation else "schema"

    @property
    def blocks(self) -> list[Block]:
        """Its one body, so that schemas and constructions can be gone through alike."""
        return [self.body]


@frozen
class Construction(Definition):
    """A pairing of form and meaning. A block that is not written is None."""

    constructional: Block | None = None
    form: Block | None = None
    meaning: Block | None = None

    @property
    def blocks(self) -> list[Block]:
        """Those of its three blocks that are written."""
        return [block for block in (self.constructional, self.form, self.meaning) if block]


@frozen
class Package(Line):
    """A line `package name`, to which the definitions below it belong."""

    name: str


@frozen
class Import(Line):
    """A line `import name`."""

    name: str
    """A package's name, or `std:` and a name in the standard library."""


@frozen
class Rewrite(Line):
    """A regular expression for the end of a word, and what takes its place."""

    ending: Text
    replacement: Text
    everywhere: bool = False
    """After `every`, it stands for each such part of the word, and the next rule is tried too."""


@frozen
class Inflection(Line):
    """One form of a paradigm. It is made from the form `source`, or else from the lemma."""

    name: str
    type: TypeName
    source: str | None = None
    rewrites: tuple[Rewrite, ...] = ()


@frozen
class FormFeature(Line):
    """A line `chain <-- "value"` or `chain <-- orth` of a paradigm.

    With a value, its rules spell the forms that have that value. With a name, they find the value.
    """

    chain: Chain
    source: Text | str
    rewrites: tuple[Rewrite, ...] = ()
    others: tuple[Text, ...] = field(default=(), kw_only=True)
    """The values after `|`, which have the same rules."""


@frozen
class Paradigm(Line):
    """The forms that the words of a list have, with the rules that spell them."""

    name: str
    inflections: tuple[Inflection, ...] = ()
    features: tuple[FormFeature, ...] = ()
    parents: tuple[TypeName, ...] = ()
    """The paradigms whose lines it has too."""
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    damaged: bool = field(default=False, repr=False, kw_only=True)

    @property
    def lines(self) -> tuple[Inflection | FormFeature, ...]:
        """Its forms and then its features, each of which may have rules."""
        return *self.inflections, *self.features


@frozen
class Word(Line):
    """One line of a word list, such as `"run": Motion as Run, past "ran"`."""

    lemma: Text
    meaning: TypeName | None = None
    declared: TypeName | None = None
    """The name after `as`."""
    irregular: tuple[tuple[str, Text], ...] = ()
    """Names of inflections, each with a spelling."""
    features: tuple[Constraint, ...] = ()
    """Its constraints, such as `gender <-- "feminine"`."""
    sense: int = field(default=1, kw_only=True)
    """Its number among its list's lines for one lemma. It is not written, but found on loading."""


def _as_words(words: Iterable[Word]) -> Words:
    return words if isinstance(words, Words) else Words([NodePage(tuple(words))])


@frozen
class WordList(Line):
    """A `words` item: a heading with parents and a meaning, and the words that share them."""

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
    """A line under an x-schema's `places`, with the number of tokens that it starts with."""

    term: Term
    tokens: float | None = None


@frozen
class Arc(Line):
    """A line that ties a transition to a place, such as `takes 2 energy(mover)`."""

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
    """A line `runs Name` or `runs self.role`, by which a transition starts another net."""

    target: Term | Chain


@frozen
class Setting(Line):
    """A line that says how long a transition lasts, or how likely it is to be chosen."""

    kind: str
    """`lasts` or `weight`."""
    value: float


Step = Arc | Test | Run | Setting


@frozen
class Transition(Line):
    """A `transition` of an x-schema, with the lines under it in their order."""

    name: str
    steps: tuple[Step, ...] = ()


@frozen
class XSchema(Line):
    """An executing schema: a Petri net that simulates the instances of its `meaning`."""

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
    """All that one file says, in the order in which it is written."""

    items: tuple[Item, ...] = ()
    closing: tuple[Comment, ...] = ()
    """Comments after the last item."""
