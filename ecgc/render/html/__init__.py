"""Pages, and the outputs of notebook cells. Jinja escapes all that is not `Markup` of its own."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from click import unstyle
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments.token import STANDARD_TYPES

from ecgc.analysis import Analysis, Result, Semspec
from ecgc.inspection import Definition, Hierarchy, Inspector, Name, Piece, names_of
from ecgc.render import hierarchy
from ecgc.render.highlighting import EcgLexer
from ecgc.render.html import bidi, tree
from ecgc.render.matrix import Matrix
from ecgc.render.terminal import counted
from ecgc.render.text import trouble_text

MOST_LISTED = 60
"""A page has every definition, so a list in each could make it grow with the square of them."""
MOST_TYPES = 1_500
"""A larger grammar is not put whole in a notebook, or in a page that is about a part of it."""
EXCERPT = 1_000_000
"""The characters of definitions at which such a page takes no more than it must."""

_LINK = re.compile(r'<a class="(?P<class>[^"]*)" href="#(?P<to>[^"]*)">(?P<text>.*?)</a>', re.S)


def page(
    title: str,
    inspector: Inspector,
    outline: Hierarchy,
    opened: Sequence[Name] = (),
    sentences: Sequence[str] | None = None,
) -> str:
    """A whole document, with a browser of the grammar beside any outputs of `sentence`."""
    total, subjects = len(inspector.hierarchy.parents), opened or sorted(outline.focus)
    if total > MOST_TYPES and (subjects or sentences is not None):
        entries = _nearest(inspector, subjects, "".join(sentences or ()))
        outline = outline.only(entries, outline.focus) if opened or not subjects else outline
        grammar = _linked_only_to(entries, _browser(entries, outline, opened, True, total))
    else:
        grammar = _browser(_entries(inspector), outline, opened, True, total)
    script = _asset("page.js")
    return str(
        _macros("page").page(
            title,
            grammar,
            None if sentences is None else list(map(Markup, sentences)),
            _style(),
            script,
            b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


def cell(content: Markup) -> str:
    """HTML for `_repr_html_`, which brings its own style and script, and has no `id`."""
    return str(_macros("page").cell(content, _style(), _asset("page.js")))


def grammar_cell(inspector: Inspector) -> str:
    """A browser of a grammar for a notebook, or only the outline of a large grammar."""
    whole = inspector.hierarchy
    total = len(whole.parents)
    if total > MOST_TYPES:
        return cell(view(whole))
    return cell(_browser(_entries(inspector), whole, (), False, total))


def sentence(result: Result, notes: Sequence[str] = (), linked: bool = False) -> Markup:
    """A result as HTML. With `linked`, its types lead into the browser on the same page."""
    analyses = [analysis(found, linked) for found in result.analyses]
    plain, trouble = list(map(unstyle, notes)), trouble_text(result)
    return Markup(_macros("analysis", linked).sentence(result, analyses, plain, trouble))


def analysis(found: Analysis, linked: bool = False) -> Markup:
    """An analysis's tree and semspec. With `linked`, its types lead into the page's browser."""
    semspec = Semspec(found)
    instances = set(semspec.instances)
    roles = {c.node: found.nodes[c.node].roles for c in found.constructs}
    meanings = {node: own["m"] for node, own in roles.items() if own.get("m") in instances}
    lights = {node: sorted(instances.intersection(own.values())) for node, own in roles.items()}
    types = [names_of(found.grammar, type) for type in found.graph.types]
    matrix = Matrix(semspec, meanings.values())
    return Markup(_macros("analysis", linked).analysis(found, matrix, types, meanings, lights))


def view(shown: Hierarchy | Sequence[Definition]) -> Markup:
    """The outline of a hierarchy, or some definitions, without a browser around them."""
    macros = _macros("grammar")
    return Markup(macros.outline(shown) if isinstance(shown, Hierarchy) else macros.alone(shown))


def _browser(
    entries: Mapping[Name, Markup],
    outline: Hierarchy,
    opened: Sequence[Name],
    ids: bool,
    total: int,
) -> Markup:
    """Definitions with a search. It opens at `opened`, or else at `outline`."""
    return Markup(_macros("grammar", True).browser(entries, outline, opened, ids, total))


def _entry(inspector: Inspector, name: Name) -> Markup:
    return Markup(_macros("grammar", True).body(inspector.definition(name)))


def _entries(inspector: Inspector) -> dict[Name, Markup]:
    return {name: _entry(inspector, name) for name in inspector.hierarchy.parents}


def _nearest(inspector: Inspector, names: Sequence[Name], shown: str) -> dict[Name, Markup]:
    """These and all that `shown` links to; then what they link to in turn, while there is room."""
    unseen = {_anchor(name): name for name in inspector.hierarchy.parents}

    def newly_linked(text: str) -> list[Name]:
        return [unseen.pop(link["to"]) for link in _LINK.finditer(text) if link["to"] in unseen]

    queue = [unseen.pop(_anchor(name)) for name in names] + newly_linked(shown)
    entries, needed, room = dict[Name, Markup](), len(queue), EXCERPT
    for name in queue:
        if room <= 0 and len(entries) >= needed:
            break
        entries[name] = entry = _entry(inspector, name)
        room -= len(entry)
        queue += newly_linked(entry)
    return {name: entries[name] for name in inspector.hierarchy.parents if name in entries}


def _linked_only_to(names: Iterable[Name], text: Markup) -> Markup:
    there = set(map(_anchor, names))
    plain = r'<bdi class="\g<class>">\g<text></bdi>'
    # As a plain string: the parts of a `Markup` would escape the tags that are joined to them.
    return Markup(_LINK.sub(lambda m: m[0] if m["to"] in there else m.expand(plain), str(text)))


@cache
def _macros(template: str, linked: bool = False) -> Any:
    return _environment(linked).get_template(f"{template}.html").module


@cache
def _environment(linked: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        linked=linked, most=MOST_LISTED, tree=tree, rows=hierarchy.rows, Matrix=Matrix
    )
    environment.tests.update(right_to_left=bidi.has_right_to_left)
    environment.filters.update(
        anchor=_anchor,
        counted=counted,
        file_name=lambda file: PurePath(file).name,
        highlighted=_highlighted,
        isolated=bidi.isolated,
        isolated_as_text=bidi.isolated_as_text,
        stretches=_stretches,
    )
    return environment


def _style() -> Markup:
    return _asset("page.css") + _asset("browser.css")


@cache
def _asset(name: str) -> Markup:
    text = files(__name__).joinpath("assets", name).read_text(encoding="utf-8")
    return Markup(re.sub(r"\n\s+", "\n", text))


@cache
def _anchor(name: Name) -> str:
    return f"{name.kind.split()[0]}-{quote(name.text, safe='@', errors='replace')}"


def _highlighted(source: str) -> Iterator[tuple[str, str]]:
    """Each token with the class that Pygments gives it."""
    return ((STANDARD_TYPES[type], text) for type, text in EcgLexer().get_tokens(source))


def _stretches(piece: Piece) -> list[str | Name]:
    """A piece's text, with its types in the places of their names."""
    stretches: list[str | Name] = []
    rest = piece.text
    for name in reversed(piece.types):
        # A type follows the member's name, which may contain it, except after `evokes`.
        split = rest.partition if piece.kind == "evoked name" else rest.rpartition
        before, found, after = split(name.text) if name.text else (rest, "", "")
        if found:
            rest = before
            stretches[:0] = [name, after]
    return [rest, *stretches]
