"""Paradigms and word lists."""

from collections.abc import Iterable

from attrs import field, frozen

from ecgc.syntax.ast.basics import (
    Chain,
    Constraint,
    Line,
    Text,
    TypeName,
)
from ecgc.syntax.word_sequence import NodePage, Words


@frozen(slots=False)
class Rewrite(Line):
    """A regular expression for the end of a word, and what takes its place."""

    ending: Text
    replacement: Text
    everywhere: bool = False
    """After `every`, it stands for each such part of the word, and the next rule is tried too."""


@frozen(slots=False)
class Inflection(Line):
    """One form of a paradigm. It is made from the form `source`, or else from the lemma."""

    name: str
    type: TypeName
    source: str | None = None
    rewrites: tuple[Rewrite, ...] = ()


@frozen(slots=False)
class FormFeature(Line):
    """A line `chain <-- "value"` or `chain <-- orth` of a paradigm.

    With a value, its rules spell the forms that have that value. With a name, they find the value.
    """

    chain: Chain
    source: Text | str
    rewrites: tuple[Rewrite, ...] = ()
    others: tuple[Text, ...] = field(default=(), kw_only=True)
    """The values after `|`, which have the same rules."""


@frozen(slots=False)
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


@frozen(slots=False)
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


@frozen(slots=False)
class WordList(Line):
    """A `words` item: a heading with parents and a meaning, and the words that share them."""

    name: str
    """Its paradigm's, or empty for words that do not inflect."""
    parents: tuple[TypeName, ...] = ()
    meaning: TypeName | None = None
    words: Words = field(default=Words(), converter=_as_words)
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    meaning_line: Line = field(default=Line(), repr=False, kw_only=True)
