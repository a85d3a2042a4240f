"""Backticks, quotes and escapes, in both directions."""

import re
from unicodedata import normalize

from ecgc.diagnostics import Span
from ecgc.syntax import notation
from ecgc.syntax.ast import Annotation, Chain, Comment
from ecgc.syntax.keywords import NET_HEADINGS, NET_STEPS, PATTERNS, UNRESERVED

_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
_ESCAPES = {"\\": "\\\\"} | {control: f"\\{letter}" for letter, control in _CONTROLS.items()}
_ESCAPE = re.compile(r"""\\([\\"`nrt])""")
ANNOTATION_WORD = re.compile(r"`((?:[^`\\]|\\.)*)`(?!\S)|(\S+)")


def unescape(written: str) -> str:
    """What the text between two quotes or backticks stands for."""
    if "\\" in written:
        written = _ESCAPE.sub(lambda escape: _CONTROLS.get(escape[1], escape[1]), written)
    return normalize("NFC", written)


def enclose(value: str, quote: str) -> str:
    """Put a value between two of a `quote`, with the escapes that `unescape` undoes."""
    return quote + value.translate(str.maketrans(_ESCAPES | {quote: f"\\{quote}"})) + quote


def unquote_name(written: str) -> str:
    """The name that is meant by one as written, with or without backticks."""
    return unescape(written[1:-1]) if written.startswith("`") else normalize("NFC", written)


def read_chain(written: str, span: Span) -> Chain:
    """The names of a dotted word, such as `self.m.mover`."""
    parts = notation.pattern("NAME").findall(written) if "`" in written else written.split(".")
    rooted = parts[0].lower() == "self"
    names = parts[1:] if rooted else parts
    is_plain = written.isascii() and "`" not in written
    return Chain(tuple(names if is_plain else map(unquote_name, names)), rooted, span=span)


def quote_name(name: str) -> str:
    """A name as it can be written anywhere: in backticks, unless it is a word and no keyword.

    The keywords of patterns and of x-schemas need none: no name stands where they can be read.
    """
    keyword = notation.keywords().get(name.lower())
    is_keyword = (
        keyword not in (None, *UNRESERVED, *PATTERNS, *NET_HEADINGS, *NET_STEPS)
        or name.lower() == "self"
    )
    return enclose(name, "`") if is_keyword else quote_unless_word(name)


def quote_unless_word(name: str) -> str:
    """A name in backticks if its letters need them. A keyword is left bare."""
    is_word = not name.startswith("`") and notation.pattern("NAME").fullmatch(name)
    return name if is_word else enclose(name, "`")


def read_annotation(comment: Comment) -> Annotation | None:
    """The key and the arguments of a `//@` comment. None for any other comment."""
    if not comment.text.startswith(("//@ ", "//@\t", "//@\N{NO-BREAK SPACE}")):
        return None
    key, *arguments = (
        normalize("NFC", plain) if plain else unescape(quoted)
        for quoted, plain in ANNOTATION_WORD.findall(comment.text, len("//@"))
    )
    return Annotation(key, tuple(arguments), span=comment.span)


def write_annotation(annotation: Annotation) -> str:
    """The `//@` comment that `read_annotation` reads back as this annotation."""
    words = (annotation.key, *annotation.arguments)
    return "//@ " + " ".join(w if re.fullmatch(r"[^\s`]+", w) else enclose(w, "`") for w in words)
