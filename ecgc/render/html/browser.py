"""A grammar as the entries of a browser, and the index that searches them.

Each entry has a key, which also stands for it in the address. A page carries its entries packed,
and the workbench's server makes each when it is asked for.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from ecgc.inspection import Definition, Hierarchy, Name, Piece, Use
from ecgc.inspection.catalogue import Catalogue, WordList
from ecgc.render.figures import definition_box
from ecgc.render.html.templates import (
    ON_A_PAGE,
    Setting,
    anchor,
    as_json,
    figure_files,
    macros,
    name_at,
)

MOST_LISTED = 40
"""The rest of a longer list unfolds on request. Equal rests are stored once."""
NEARBY = 100
"""An excerpt holds so many definitions beyond those that it must."""

HIERARCHY = "hierarchy"
WORD = "word-"
"""Begins the key of all that a listed word defines."""
_LINK = re.compile(r'<a class="[^"]*" href="#([^"]*)"')

Item = Name | Use | Piece


class Listing(NamedTuple):
    """A list of names, uses or pieces, as an entry shows it."""

    shown: tuple[Item, ...]
    rest: tuple[Item, ...]
    rest_key: str | None
    """That of the entry which holds the `rest`, if it is not to be written in place."""
    lists: tuple[WordList, ...]
    """The word lists that further items come from."""


def in_place(items: tuple[Item, ...]) -> Listing:
    """A listing for a definition that has no browser around it."""
    return Listing(items[:MOST_LISTED], items[MOST_LISTED:], None, ())


class Browser:
    """Makes the entries of one grammar."""

    def __init__(
        self, catalogue: Catalogue, setting: Setting = ON_A_PAGE, outline: Hierarchy | None = None
    ) -> None:
        """The entry `HIERARCHY` shows `outline`, or else every type."""
        self.catalogue, self._outline = catalogue, outline
        self._macros = macros("grammar", setting)
        self._listings: dict[tuple[Item, ...], Listing] = {}
        self._rest_keys: dict[tuple[Item, ...], str] = {}
        self._rests: dict[str, tuple[Item, ...]] = {}
        self._lists = {f"words-{each.number}": each for each in catalogue.lists}

    def entry(self, key: str) -> Markup | None:
        """The HTML that a key stands for, or None if it stands for nothing."""
        if key == HIERARCHY:
            return Markup(self._macros.overview(self._outline or self.catalogue.hierarchy))
        if key in self._lists:
            return Markup(self._macros.word_list(self._lists[key]))
        if key in self._rests:
            return Markup(self._macros.items(self._rests[key]))
        if key.startswith(WORD):
            names = self.catalogue.defined_by(unquote(key.removeprefix(WORD)))
            return Markup().join(filter(None, (self.entry(anchor(name)) for name in names))) or None
        name, inspector = name_at(key), self.catalogue.inspector
        if name and name not in inspector:
            inspector.include([name.text])
        if name is None or name not in inspector:
            return None
        definition = inspector.definition(name)
        # It is not packed by itself, since it shrinks far more among the entries of a page.
        figure = as_json(figure_files(definition_box(definition)))
        weights = self.catalogue.weights_of(name)
        return Markup(self._macros.definition(definition, self._listing, figure, weights))

    def entries(self, names: Iterable[Name]) -> dict[str, Markup]:
        """Those of some definitions and of the word lists, with the rests of their listings."""
        keys = [HIERARCHY, *map(anchor, names), *self._lists]
        made = {key: self.entry(key) for key in keys}
        made |= {key: self.entry(key) for key in self._rests}
        return {key: entry for key, entry in made.items() if entry}

    def _listing(self, items: tuple[Item, ...]) -> Listing:
        if items not in self._listings:
            self._listings[items] = self._new_listing(items)
        return self._listings[items]

    def _new_listing(self, items: tuple[Item, ...]) -> Listing:
        sources = [self.catalogue.list_of(_definer(item)) for item in items]
        written = tuple(item for item, source in zip(items, sources, strict=True) if not source)
        lists = sorted(set(filter(None, sources)), key=lambda each: each.number)
        rest = written[MOST_LISTED:]
        key = self._rest_keys.setdefault(rest, f"rest-{len(self._rest_keys)}") if rest else None
        if key:
            self._rests[key] = rest
        return Listing(written[:MOST_LISTED], rest, key, tuple(lists))

    @cached_property
    def index(self) -> dict[str, Any]:
        """What the search goes through: every written definition, and every listed word."""
        keywords = self.catalogue.inspector.keywords
        definitions = [(anchor(n), n.text, *keywords(n)) for n in self.catalogue.hierarchy.parents]
        lists = [
            (key, each.title, [(name, "|".join(spellings)) for name, spellings in each.rows()])
            for key, each in self._lists.items()
        ]
        return {"definitions": definitions, "lists": lists}

    def excerpt(self, subjects: Iterable[Name]) -> list[Name]:
        """These with all their ancestors, and then the nearest of what their lines name."""
        inspector, subjects = self.catalogue.inspector, list(subjects)
        inspector.include(name.text for name in subjects)
        parents = inspector.hierarchy.parents
        held: dict[Name, None] = {}

        def hold(names: Iterable[Name]) -> list[Name]:
            new, stack = [], [name for name in names if name in parents]
            while stack:
                name = stack.pop()
                if name not in held:
                    held[name] = None
                    new.append(name)
                    stack += parents[name]
            return new

        queue = hold(subjects)
        room = len(held) + NEARBY
        for name in queue:
            if len(held) < room:
                queue += hold(_named_in(inspector.definition(name)))
        return list(held)


def linked_names(html: str) -> Iterator[Name]:
    """The definitions that some HTML links to."""
    return filter(None, map(name_at, dict.fromkeys(_LINK.findall(html))))


def _named_in(definition: Definition) -> Iterator[Name]:
    return (name for piece in definition.members + definition.constraints for name in piece.types)


def _definer(item: Item) -> Name:
    if isinstance(item, Name):
        return item
    return item.construction if isinstance(item, Use) else item.owner
