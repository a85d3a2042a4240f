"""Tables whose cells are parted by tabs, commas or semicolons."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic, InputError, Span

MARKS = "\t,;"
SAMPLED_LINES = 200
QUOTING_HINT = "put a cell in double quotes if it holds the mark that parts the cells"

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# In quotes, a cell may hold tabs or line ends. With both, it is rather two rows with a stray quote.
_TAB_CELL = re.compile(
    r"""(?P<cell>
        "(?!\s)(?:[^"\t]|"")*+"
      | "(?!\s)(?:[^"\n]|"")*+"
      | [^\t\n]*
    )(?P<end>[\t\n])""",
    re.VERBOSE,
)
_EXCEL_MARK = re.compile(r"sep=.\s*")
"""A first line that tells Excel how the cells are parted."""


class Row(NamedTuple):
    """The cells of a row, and its place."""

    cells: list[str]
    span: Span


def csv_rows(lines: Iterable[str], mark: str, file: str, start: int = 1) -> Iterator[Row]:
    """The rows of some lines, of which the first has the number `start`."""
    # Unless it is strict, a quote that is never closed takes the following rows into its cell.
    ended = (f"{line.rstrip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True)
    span = Span(file, start, 1, start)
    try:
        for cells in reader:
            yield Row(cells, span)
            span = Span(file, start + reader.line_num, 1, start + reader.line_num)
    except csv.Error as error:
        message = f"this is not CSV: {error}"
        raise InputError(Diagnostic("bad-table", message, span, hint=QUOTING_HINT)) from None


def rows_with(cell: re.Pattern[str], lines: Sequence[str], file: str) -> list[Row]:
    """The rows that are not empty, parted by the mark that gives most of them such a `cell`.

    Cells have single spaces inside and none around, and a row has no empty cells at its end.
    """
    if lines and _EXCEL_MARK.fullmatch(lines[0]):
        lines = ["", *lines[1:]]
    mark = max(MARKS, key=lambda mark: _fitting_lines(cell, lines[:SAMPLED_LINES], mark))
    rows = []
    for cells, span in _tab_rows(lines, file) if mark == "\t" else csv_rows(lines, mark, file):
        tidy = [" ".join(text.split()) for text in cells]
        while tidy and not tidy[-1]:
            tidy.pop()
        if tidy:
            rows.append(Row(tidy, Span.of_line(file, span.line, lines[span.line - 1])))
    return rows


def with_tabs(cell: re.Pattern[str], lines: Sequence[str], file: str) -> Sequence[str]:
    """The lines with tabs between their cells, if most have such a `cell` by another mark.

    Any others, such as columns that spaces part, are left as they are.
    """
    sample = [line for line in lines[:SAMPLED_LINES] if line.strip(MARKS + " ")[:1] not in "#"]
    fitting = {mark: _fitting_lines(cell, sample, mark) for mark in MARKS}
    mark = max(fitting, key=fitting.__getitem__)
    if mark == "\t" or 2 * fitting[mark] < len(sample):
        return lines
    tabbed = {span.line: "\t".join(cells) for cells, span in rows_with(cell, lines, file)}
    return [tabbed.get(number, "") for number in range(1, len(lines) + 1)]


def column_of(cell: re.Pattern[str], rows: Sequence[Row]) -> int | None:
    """The first of the columns in which the most rows have such a `cell`."""
    fitting = [at for row in rows for at, text in enumerate(row.cells) if cell.fullmatch(text)]
    return max(sorted(set(fitting)), key=fitting.count, default=None)


def _fitting_lines(cell: re.Pattern[str], lines: Iterable[str], mark: str) -> int:
    short = (line for line in lines if len(line) < csv.field_size_limit())
    rows = (next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in short)
    return sum(len(row) > 1 and any(cell.fullmatch(each.strip()) for each in row) for row in rows)


def _tab_rows(lines: Iterable[str], file: str) -> Iterator[Row]:
    """Most such tables quote nothing, so a quotation mark is text unless it is around a cell."""
    cells, first, line = list[str](), 1, 1
    for found in _TAB_CELL.finditer("\n".join(lines) + "\n"):
        cells.append(unquoted(found["cell"]))
        line += found[0].count("\n")
        if found["end"] == "\n":
            yield Row(cells, Span(file, first, 1, first))
            cells, first = [], line


def unquoted(cell: str) -> str:
    """A cell without the quotes that a spreadsheet may put around it."""
    quoted = _QUOTED.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell
