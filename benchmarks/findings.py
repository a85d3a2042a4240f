"""What an experiment hands to `claims.py`, and how that gets into the manual."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ecgc.files import read_text, write_atomically

DOCS = Path(__file__).parents[1] / "docs" / "explanation"

Rows = Iterable[Sequence[object]]


class Data(NamedTuple):
    """The public corpora, which the project does not hold."""

    sachs: Path | None
    """The table of utterances that `ecgc corpus join` takes."""
    babysrl: Path | None
    """BabySRL's file of role-labelled sentences."""
    childes: Path | None
    """The development set of UD_English-CHILDES."""


class Claim(NamedTuple):
    """A row of the table of claims."""

    text: str
    """What the source claims, as a full sentence."""
    theirs: str
    ours: str
    holds: bool
    """Whether our result bears the claim out, computed from the figures."""
    cause: str = ""
    """If it does not: a link to the experiment that shows why."""
    proviso: str = ""
    """A change of ours to the source's model that our result depends on."""


class Table(NamedTuple):
    """It stands under the line `<!-- name -->`, on whichever page of the manual has that."""

    name: str
    rows: Rows
    """The first is the heading."""


def publish_table(table: Table) -> None:
    """Replace the table in the manual, and print it."""
    heading, *body = table.rows
    mark = f"<!-- {table.name} -->\n"
    text = mark + "".join(map(_line, (heading, ["---"] * len(heading), *body)))
    print(text, flush=True)
    [page] = (page for page in DOCS.glob("*.md") if mark in read_text(page))
    revised = re.sub(rf"{re.escape(mark)}(\|.*\n)*", lambda _: text, read_text(page))
    write_atomically(page, revised.encode())


def publish_claims(source: str, claims: Iterable[Claim]) -> None:
    """Replace the rows of one source in docs/explanation/claims.md, and print them."""
    page = DOCS / "claims.md"
    text = "".join(
        _line((source, claim.text, claim.theirs, claim.ours, _verdict(claim))) for claim in claims
    )
    print(text, flush=True)
    revised = re.sub(rf"(?m)(^\| {re.escape(source)} \|.*\n)+", lambda _: text, read_text(page))
    write_atomically(page, revised.encode())


def _verdict(claim: Claim) -> str:
    if claim.holds:
        return f"yes, {claim.proviso}" if claim.proviso else "yes"
    verdict = f"no: {claim.cause}" if claim.cause else "no"
    return f"{verdict}; ours is {claim.proviso}" if claim.proviso else verdict


def _line(cells: Iterable[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |\n"
