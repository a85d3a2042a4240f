"""What to say of a file that was read in the wrong format, in place of an error for each line."""

import re
import shlex
from collections.abc import Sequence

from ecgc.diagnostics import Diagnostic, Span

OPENING_LINES = 200
"""So many lines of a file are enough to tell its format."""
LINE_START = 2_000
"""And so many characters of a line."""
ERRORS_KEPT = 3

_TELLTALE_LINES = {
    "penman": re.compile(r"#\s*::snt\s|\(\s*\S+\s*/"),
    "chat": re.compile(r"@(UTF8|Begin)\b|\*[^\s:]+:\t"),
    "lambda": re.compile(r"Se(nt|m):\s"),
    "babysrl": re.compile(r"\d+\s.*\s\|\|\|\s"),
    "conllu": re.compile(r"\d+(\t[^\t]*){9}$"),
    "cogs": re.compile(r"[^\t#(:][^\t]*\t[^\t(]*\([^\t(]*( = |x\s*_\s*\d)"),
    "terms": re.compile(
        r"""[^#(:].*[\t,;] ?"?(\w+ ?\(.*\)|\(([A-Z_]+ |\w+ ?/).*\)|\[(IN|in):.*\])"""
    ),
    "unimorph": re.compile(r"""[^#(:][^\t,]*[\t,].*\b(N|V|ADJ|V\.PTCP);[A-Z0-9]"""),
    "bio": re.compile(r"[^#(:].*\s[BI]-\S+(\s+O)*$"),
}
_TITLES = {
    "penman": "PENMAN",
    "chat": "CHAT",
    "lambda": "lambda terms",
    "babysrl": "BabySRL",
    "conllu": "CoNLL-U",
    "cogs": "COGS",
    "terms": "a table of terms",
    "unimorph": "UniMorph",
    "bio": "BIO slots",
}


def condensed(
    problems: Sequence[Diagnostic], opening: Sequence[str], read_as: str, any_sound: bool
) -> list[Diagnostic]:
    """A file's problems; or if it is not in the format `read_as`, a few and what to do instead."""
    seems = _format_of(opening)
    if seems == read_as or (seems is None and (any_sound or len(problems) <= ERRORS_KEPT)):
        return list(problems)
    file = problems[0].span.file
    message = f"this file does not seem to be {_TITLES[read_as]}"
    if seems:
        message += f" but {_TITLES[seems]}"
    if len(problems) > ERRORS_KEPT:
        message += f", so {len(problems) - ERRORS_KEPT:,} more errors are left out"
    verdict = Diagnostic("other-format", message, Span(file), hint=_advice(seems, file))
    return [*problems[:ERRORS_KEPT], verdict]


def as_folder(folder: str) -> Diagnostic:
    """The error for a folder of tagged slots, or a file of one, that is read as a corpus."""
    message = f"this is not PENMAN but {_TITLES['bio']}"
    return Diagnostic("other-format", message, Span(folder), hint=_advice("bio", folder))


def _format_of(opening: Sequence[str]) -> str | None:
    for line in opening[:OPENING_LINES]:
        for name, telltale in _TELLTALE_LINES.items():
            if telltale.match(line.strip()[:LINE_START]):
                return name
    return None


def _advice(seems: str | None, file: str) -> str:
    if seems == "penman":
        return "it is a corpus already, and needs no converting"
    if seems:
        return f"run `ecgc corpus convert --from {seems} {shlex.quote(file)} -o CORPUS.penman`"
    formats = ", ".join(sorted(_TITLES.keys() - {"penman"}))
    return f"`ecgc corpus convert --from FORMAT` reads the formats {formats}"
