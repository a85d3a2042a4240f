"""From a compiled grammar and its source to the view of any one definition."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import get_args
from unicodedata import normalize

from ecgc.compiler import Construction, Grammar, Member, Schema
from ecgc.compiler.model import Kind
from ecgc.compiler.problems import listed
from ecgc.diagnostics import UnknownName, did_you_mean
from ecgc.features import UNTYPED, Origin, bits
from ecgc.inspection.fillers import FillerIndex
from ecgc.inspection.hierarchy import Hierarchy
from ecgc.inspection.model import Definition, Keywords, Name, Piece, names_of
from ecgc.inspection.sources import Sources
from ecgc.inspection.templates import Templates
from ecgc.project import Project
from ecgc.project.wordlists import lemma_suffix
from ecgc.project.wordtable import ListedWord

KINDS: tuple[Kind, ...] = get_args(Kind)
POLE_TITLES = {"f": "form", "m": "meaning"}
MOST_WORDS, MOST_ALIKE = 5_000, 100
"""If the lists have over `MOST_WORDS`, only `MOST_ALIKE` words of each list and shape are shown."""
MOST_SHOWN = 500
"""And fewer of each, if there are many lists. Those of the grammar's core are always shown."""


class Inspector:
    """Answers questions about a grammar's definitions, even if the grammar has errors.

    Each index is built when it is first needed.
    """

    def __init__(self, grammar: Grammar, project: Project, with_listed_words: bool = True) -> None:
        """Without `with_listed_words`, it has only the core's words and those that are found."""
        self.grammar, self.project = grammar, project
        self._names: dict[int, Name] = {}
        self._types: dict[Name, int] = {}
        self._compiled: dict[Name, Schema | Construction] = {}
        self._include(grammar.core.values())
        self._words: set[ListedWord] = set()
        self._waiting = self._groups_to_show if with_listed_words else []
        """The words that are compiled once something is asked that they bear on."""
        self._sources = Sources(project, grammar.listed)
        self._templates = Templates(grammar, project)

    @cached_property
    def _groups_to_show(self) -> list[list[ListedWord]]:
        groups = self.grammar.listed.table.groups() if self.grammar.listed else []
        if sum(map(len, groups)) <= MOST_WORDS:
            return groups
        most = min(MOST_ALIKE, MOST_SHOWN // len(groups))
        return [group[:most] for group in groups] if most else []

    @property
    def words_left_out(self) -> int:
        """How many words of long lists it shows only when they are asked for by name."""
        groups = self.grammar.listed.table.groups() if self.grammar.listed else []
        return sum(map(len, groups)) - sum(map(len, self._groups_to_show))

    def _include_words_near(self, type: int) -> None:
        """Those that name a type, or that may fill one of its constituents."""
        if not self._waiting or not self.grammar.listed:
            return
        lattice, table = self.grammar.lattice, self.grammar.listed.table
        construction = self.grammar.constructions.get(type)
        slots = [member.type for member in construction.constituents] if construction else []
        parts = [part for slot in slots for part in lattice.heads(slot)]
        near = {lattice.names[t] for part in parts for t in bits(lattice.below[part])}
        near.add(lattice.names[type])
        groups = (each for each in self._waiting if not near.isdisjoint(table.refers_to(each[0])))
        self._include_words([word for group in groups for word in group])

    def _include(self, types: Iterable[int]) -> None:
        grammar = self.grammar
        for type in types:
            name = self._names[type] = names_of(grammar, type)[0]
            self._types[name] = type
            compiled = grammar.schemas.get(type) or grammar.constructions.get(type)
            if compiled:
                self._compiled[name] = compiled

    def _include_words(self, words: Iterable[ListedWord]) -> None:
        for word in words:
            if self.grammar.listed and word not in self._words:
                self._words.add(word)
                self._include(self.grammar.listed.load(word))
                for index in ("_hierarchy", "users", "_fillers"):
                    vars(self).pop(index, None)

    def include(self, texts: Iterable[str]) -> None:
        """Compile the listed words that define these names, so that they can be shown."""
        if self.grammar.listed:
            self._include_words(self.grammar.listed.table.defining(set(texts)).values())

    def __contains__(self, name: Name) -> bool:
        return name in self._types

    def find(self, text: str, kind: Kind | None = None) -> list[Name]:
        """The types of this name, or `UnknownName`. An `@` may be left off if nothing else fits."""
        text, lists = normalize("NFC", text), self.grammar.listed
        self.include({text, text.replace("`", "")})
        known = [name for name in self._hierarchy.parents if kind in (None, name.kind)]
        for spelling in (text, f"@{text}", text.replace("`", "")):
            found = [name for name in known if name.text == spelling]
            if found:
                return found
        texts = {name.text for name in known}
        for each in [kind] if kind else KINDS:
            texts.update(lists.table.all_names(each) if lists else ())
        hint = self._hint_on_paradigm(text) or self._hint_on_word(text, texts)
        raise UnknownName(kind or "definition", text, texts, hint=hint)

    def _hint_on_word(self, text: str, known: Iterable[str]) -> str:
        """A user knows how a word is spelled, but not the names that its list made up for it."""
        readings = self.grammar.lexicon.readings(text)
        names = {names_of(self.grammar, reading.construction)[0].text for reading in readings}
        if not names:
            return ""
        hints = (f"it is a spelling of {listed(sorted(names))}", did_you_mean(text, known))
        return "; ".join(filter(None, hints))

    def _hint_on_paradigm(self, text: str) -> str:
        """A paradigm is no type, and is seen in what it makes of a word."""
        for page in self.grammar.listed.table.pages if self.grammar.listed else ():
            if page.words.name == text and page.index.names:
                word = page.index.names[0] + lemma_suffix(page.words)
                return f"it is a paradigm, so show one of its words, such as `{word}`"
        return ""

    @property
    def hierarchy(self) -> Hierarchy:
        """All the types that it shows."""
        self._include_words(word for group in self._waiting for word in group)
        self._waiting = []
        return self._hierarchy

    @cached_property
    def _hierarchy(self) -> Hierarchy:
        order = sorted(self._types, key=lambda n: (KINDS.index(n.kind), n.text.casefold(), n.text))
        above = self.grammar.lattice.parents
        parents = {n: tuple(self._names[p] for p in above[self._types[n]]) for n in order}
        general = (
            n for n, c in self._compiled.items() if isinstance(c, Construction) and c.general
        )
        return Hierarchy(parents, frozenset(general))

    def definition(self, name: Name) -> Definition:
        """All that there is to show of a name that `find` or `hierarchy` gave."""
        type, compiled = self._types[name], self._compiled.get(name)
        self._include_words_near(type)
        is_construction = name.kind == "construction"
        members = compiled.members.values() if compiled else ()
        return Definition(
            name=name,
            general=name in self._hierarchy.general,
            span=compiled.origin.span if compiled else self._sources.places.get(name),
            comment=self._sources.comment(name),
            source=self._sources.text(name),
            parents=self._hierarchy.parents[name],
            subcases=tuple(self._hierarchy.subcases[name]),
            members=tuple(map(self._member, members)),
            constraints=tuple(dict.fromkeys(self._constraints(compiled))) if compiled else (),
            template=self._templates.of(type),
            users=tuple(self.users.get(name, ())),
            fillers=self._fillers.of(type) if is_construction else {},
            fills=self._fillers.uses(type) if is_construction else (),
            words=self._fillers.words(type) if is_construction else (),
            tokens=tuple(self._sources.tokens.get(name, ())),
            keyword=compiled.kind if isinstance(compiled, Schema) else None,
        )

    def keywords(self, name: Name) -> Keywords:
        """What a search should find a definition by, at far less cost than `definition`."""
        compiled = self._compiled.get(name)
        members = compiled.members.values() if compiled else ()
        own = [m.name for m in members if m.kind != "pole" and m.origin.owner == name.text]
        words = self._fillers.words(self._types[name]) if name.kind == "construction" else ()
        return Keywords(words, own, self._sources.comment(name))

    @cached_property
    def users(self) -> dict[Name, list[Piece]]:
        """Where each type is written, but for `subcase of`. Inheriting a line is not a use."""
        users = defaultdict(list)
        for name, compiled in sorted(self._compiled.items()):
            members = (m for m in compiled.members.values() if m.origin.owner == name.text)
            bindings = (b for b in compiled.bindings if b.origin.owner == name.text)
            pieces = (
                *map(self._member, members),
                *(self._piece("constraint", b.origin, b.type) for b in bindings),
                *self._sources.tokens.get(name, ()),
            )
            for piece in dict.fromkeys(pieces):
                for used in piece.types if piece.owner == name else ():
                    users[used].append(piece)
        return dict(users)

    @cached_property
    def _fillers(self) -> FillerIndex:
        return FillerIndex(self.grammar, self._names)

    def _member(self, member: Member) -> Piece:
        """Written with its type in force, which several parents may have narrowed together."""
        type = self.grammar.lattice.names[member.type]
        name = POLE_TITLES[member.name] if member.kind == "pole" else member.name
        if member.kind == "evoked name":
            text = f"evokes {type or '?'} as {name}"
        else:
            before, after = _modifiers(member)
            text = f"{before}{name}: {type}{after}" if type else name
        piece = self._piece(member.kind, member.origin, member.type)
        return piece._replace(text=text, name=member.name)

    def _constraints(self, compiled: Schema | Construction) -> Iterator[Piece]:
        if isinstance(compiled, Construction):
            yield from (self._piece("order", p.origin) for p in compiled.order.precedences)
            if compiled.spelling and compiled.template.at("f", "orth") is None:
                yield from self._spelling(compiled.type, compiled.spelling)
        # A calculation has a binding for each of its chains.
        yield from dict.fromkeys(
            self._piece("constraint", b.origin, b.type) for b in compiled.bindings
        )
        yield from (self._piece("pair", p.origin) for p in self.grammar.maps.get(compiled.type, ()))

    def _spelling(self, type: int, spelling: str) -> Iterator[Piece]:
        """By ICSI's rules it is no part of the template, so it is looked for in the source."""
        for ancestor in reversed(self.grammar.lattice.ancestors(type)):
            piece = self._sources.spelling(self._names[ancestor], spelling)
            if piece:
                yield piece
                return

    def _piece(self, kind: str, origin: Origin, type: int = UNTYPED) -> Piece:
        types = names_of(self.grammar, type)
        return Piece(kind, origin.text, types, self._owner(origin), origin.span)

    def _owner(self, origin: Origin) -> Name:
        """Of a schema and a construction with one name, the one that starts last above the line."""
        schema, construction = Name(origin.owner, "schema"), Name(origin.owner, "construction")
        if schema not in self._compiled or construction not in self._compiled:
            return schema if schema in self._compiled else construction
        starts = {self._compiled[name].origin.span: name for name in (schema, construction)}
        above = [
            start for start in starts if start.file == origin.span.file and start <= origin.span
        ]
        return starts[max(above)] if above else construction


def _modifiers(member: Member) -> tuple[str, str]:
    """What stands before and after a constituent to give it its presence."""
    presence = member.presence
    expressed = 1 - presence.absent
    absence = "omissible " if presence.omissible else "optional " if presence.absent else ""
    before = "extraposed " if presence.extraposed else absence
    if presence.gap:
        return before, f" [{expressed:g}, {presence.local / expressed:g}]"
    return before, "" if expressed == (
        0.5 if before and before == absence else 1
    ) else f" [{expressed:g}]"
