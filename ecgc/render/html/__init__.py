"""Pages, and the outputs of notebook cells."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup

from ecgc.diagnostics import errors
from ecgc.inspection import Definition, Hierarchy, Name
from ecgc.inspection.catalogue import Catalogue
from ecgc.render.diagnostics import Sources
from ecgc.render.html.analyses import analysis, sentence
from ecgc.render.html.browser import HIERARCHY, Browser, in_place, linked_names
from ecgc.render.html.templates import ALONE, ON_A_PAGE, anchor, asset, macros, packed

__all__ = ["ON_A_PAGE", "analysis", "cell", "grammar_cell", "page", "sentence", "view"]

MOST_TYPES = 1_500
"""A larger grammar is not put whole in a notebook, or in a page that is about a part of it."""
ENTRIES_IN_A_PACK = 50
"""They are compressed together, and unpacked together."""

STYLES = ("page.css", "analysis.css", "browser.css", "print.css")
SCRIPTS = ("common.js", "analysis.js", "search.js", "browser.js")
_STATUS = re.compile(r'<h2 data-status="(\w+)"')


class Store(NamedTuple):
    """The entries that a page or a cell carries, and its index."""

    plain: Mapping[str, Markup]
    """Those that can be read without the script."""
    opened: Sequence[str]
    packs: Sequence[str]
    packed_index: str
    excerpt: str
    """What a page says of itself if it holds only a part of the grammar."""


def page(
    title: str,
    catalogue: Catalogue,
    *,
    outline: Hierarchy | None = None,
    opened: Sequence[Name] = (),
    sentences: Sequence[str] | None = None,
    sources: Sources | None = None,
) -> str:
    """A whole document, with a browser of the grammar beside any outputs of `sentence`."""
    browser, grammar = Browser(catalogue, ON_A_PAGE, outline), catalogue.inspector.grammar
    text = "".join(sentences or ())
    subjects = [*opened, *sorted(outline.focus if outline else ()), *linked_names(text)]
    names, excerpt = browser.excerpt(subjects), ""
    written = catalogue.hierarchy.parents
    if _is_large(catalogue) and (subjects or sentences is not None):
        held = sum(name in written for name in names)
        excerpt = f"This page is an excerpt, with {held:,} of {len(written):,} written definitions."
    else:
        names = list(dict.fromkeys([*written, *names]))
    first = [] if sentences is not None else [*map(anchor, opened)] or [HIERARCHY]
    store = _store(browser, browser.entries(names), first, first, excerpt)
    content = macros("page", ON_A_PAGE).content(
        title,
        store,
        None if sentences is None else Markup(text),
        Counter(_STATUS.findall(text)),
        errors(grammar.diagnostics),
        sources or Sources(),
    )
    return document(title, content)


def document(
    title: str, content: Markup, start: str = "start.js", styles: Sequence[str] = STYLES
) -> str:
    """The frame of a page, which lets only its own script run."""
    script = _script(start)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    may_fetch = start != "start.js"
    return str(
        macros("page", ON_A_PAGE).page(title, content, asset(*styles), script, digest, may_fetch)
    )


def cell(content: Markup) -> str:
    """HTML for `_repr_html_`, which brings its own style and script, and has no `id`."""
    return str(macros("page", ALONE).cell(content, asset(*STYLES), _script("start.js")))


def grammar_cell(catalogue: Catalogue) -> str:
    """A browser of a grammar for a notebook, or only the outline of a large grammar."""
    if _is_large(catalogue):
        return cell(view(catalogue.hierarchy))
    browser = Browser(catalogue)
    entries = browser.entries(catalogue.hierarchy.parents)
    plain = [key for key in entries if not key.startswith("rest-")]
    return cell(macros("grammar", ON_A_PAGE).browser(_store(browser, entries, plain, [HIERARCHY])))


def view(shown: Hierarchy | Sequence[Definition]) -> Markup:
    """The outline of a hierarchy, or some definitions, without a browser around them."""
    grammar = macros("grammar", ALONE)
    if isinstance(shown, Hierarchy):
        return Markup(grammar.outline(shown))
    return Markup(grammar.alone(shown, in_place))


def _is_large(catalogue: Catalogue) -> bool:
    return len(catalogue.inspector.hierarchy.parents) > MOST_TYPES


def _store(
    browser: Browser,
    entries: Mapping[str, Markup],
    plain: Sequence[str],
    opened: Sequence[str],
    excerpt: str = "",
) -> Store:
    written = {key: entries[key] for key in plain}
    keys = [key for key in entries if key not in written]
    groups = [keys[at : at + ENTRIES_IN_A_PACK] for at in range(0, len(keys), ENTRIES_IN_A_PACK)]
    packs = [packed({key: entries[key] for key in group}) for group in groups]
    index = packed(browser.index | {"packs": groups})
    return Store(written, opened, packs, index, excerpt)


def _script(start: str) -> Markup:
    """Every output of a notebook brings the script, so it must declare nothing."""
    return Markup("(() => {\n") + asset(*SCRIPTS, start) + Markup("})();")
