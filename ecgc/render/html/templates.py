"""The Jinja templates and their filters. Jinja escapes all that is not `Markup` of its own."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments.token import STANDARD_TYPES

from ecgc.diagnostics import Span
from ecgc.features import Origin
from ecgc.inspection import Name, Piece, Template
from ecgc.inspection.inspector import KINDS
from ecgc.render import bidi, hierarchy
from ecgc.render.explanation import known_start
from ecgc.render.figures import Figure
from ecgc.render.figures.latex import latex
from ecgc.render.figures.svg import svg
from ecgc.render.matrix import Box, Matrix
from ecgc.render.terminal import counted
from ecgc.render.tokens import token_lines
from ecgc.render.tree import words_at


class Setting(NamedTuple):
    """Where the HTML will stand, which decides what its names and places can lead to."""

    linked: bool = False
    """Whether a browser of the grammar is beside it."""
    editor: str | None = None
    """In the workbench, the address that opens an editor at a `{file}` and a `{line}`."""


_BEFORE_TYPE = re.compile(r"(?::|<--|=|#| includes) ")

MOST_REMEMBERED = 10_000
"""So many outputs of a macro are kept, if it is `remembered`. A page repeats most of its lines."""

ALONE, ON_A_PAGE = Setting(), Setting(linked=True)


@cache
def macros(template: str, setting: Setting) -> Any:
    """The macros of a file in `assets`, as functions that give `Markup`."""
    return _environment(setting).get_template(f"{template}.html").module


@cache
def _environment(setting: Setting) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        linked=setting.linked,
        served=setting.editor is not None,
        rows=hierarchy.rows,
        Matrix=Matrix,
        address=_address,
        construction=partial(Name, kind="construction"),
        origins_in=_origins_in,
        remembered=lru_cache(MOST_REMEMBERED),
    )
    environment.tests.update(right_to_left=bidi.has_right_to_left)
    environment.filters.update(
        anchor=anchor,
        around=_around,
        counted=counted,
        direction=bidi.direction,
        editor=partial(_editor_address, setting.editor or ""),
        file_name=lambda file: PurePath(file).name,
        highlighted=_highlighted,
        isolated=bidi.isolated,
        isolated_as_text=bidi.isolated_as_text,
        key_title=_key_title,
        known_start=known_start,
        prose=_prose,
        source_anchor=_source_anchor,
        stretches=_stretches,
        words_at=words_at,
    )
    return environment


@cache
def asset(*names: str) -> Markup:
    """Some files of `assets`, joined and without their indentation."""
    texts = (files(__package__).joinpath("assets", name).read_text("utf-8") for name in names)
    return Markup(re.sub(r"\n\s+", "\n", "\n".join(texts)))


def as_json(data: object) -> str:
    """Plain data for an attribute."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def packed(data: object) -> str:
    """The same, but deflated. The script unpacks it only when it is needed."""
    return b64encode(zlib.compress(as_json(data).encode(errors="replace"))).decode()


def figure_files(figure: Figure) -> dict[str, str]:
    """A figure in both formats, by the endings of their files."""
    return {"svg": svg([figure]), "tex": latex([figure])}


def anchor(name: Name) -> str:
    """What stands for a definition in a page's address."""
    return f"{name.kind.split()[0]}-{quote(name.text, safe='@', errors='replace')}"


def name_at(key: str) -> Name | None:
    """The name whose `anchor` this is."""
    start, _, text = key.partition("-")
    return next((Name(unquote(text), kind) for kind in KINDS if kind.split()[0] == start), None)


def _key_title(key: str) -> str:
    name = name_at(key)
    return f"{name.kind} {name.text}" if name else key.replace("-", " ").capitalize()


def _origins_in(template: Template) -> Callable[[int | None, Box], Iterable[Origin]]:
    """In a template, the line behind a box is the one that gave its node a value or a type."""
    return lambda holder, box: filter(None, [template.origins[box.node]])


def _source_anchor(span: Span) -> str:
    return f"source-{span.line}-{quote(span.file, errors='surrogateescape')}"


def _address(**parameters: object) -> str:
    return "#" + urlencode(parameters, doseq=True, errors="replace")


def _editor_address(pattern: str, span: Span) -> str:
    path = Path(span.file).absolute().as_uri().removeprefix("file://")
    return pattern.replace("{file}", path).replace("{line}", str(span.line))


def _highlighted(source: str) -> Iterator[Markup]:
    """Each line, with its tokens in the classes that Pygments gives them."""
    for tokens in token_lines(source.removesuffix("\n")):
        yield Markup().join(_token(STANDARD_TYPES[type], text) for type, text in tokens)


@lru_cache(MOST_REMEMBERED)
def _token(kind: str, text: str) -> str:
    if kind in ("w", "n", "p"):
        return bidi.isolated(text)
    return Markup('<span class="{}">{}</span>').format(kind, bidi.isolated(text))


def _prose(message: str) -> Markup:
    """A message, with what stands between backticks set as code."""
    parts: Iterable[str] = map(bidi.isolated, re.split(r"`([^`]+)`", message))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))


def _stretches(piece: Piece) -> list[str | Name]:
    """A piece's text, with its types in the places of their names."""
    # A type follows the member's name, which may be the same, except after `evokes`.
    if piece.kind == "evoked name":
        start, sign, end = piece.text.rpartition(" as ")
        return [*_around(start, piece.types), sign + end]
    sign_before_type = _BEFORE_TYPE.search(piece.text)
    at = sign_before_type.end() if sign_before_type else 0
    return [piece.text[:at], *_around(piece.text[at:], piece.types)]


def _around(text: str, names: Iterable[Name]) -> list[str | Name]:
    """Some text, with each of these types in the place of its name."""
    by_text = {name.text: name for name in names}
    if text in by_text or not by_text:
        return [by_text.get(text, text)]
    longest_first = "|".join(map(re.escape, sorted(by_text, key=len, reverse=True)))
    parts = re.split(rf"(?<![\w-])({longest_first})(?![\w-])", text)
    return [by_text[part] if at % 2 else part for at, part in enumerate(parts)]
