"""UniMorph tables (Sylak-Glassman 2016): a lemma, one of its forms, and that form's features.

ev    evlerimizde    N;LOC;PL;PSS1P
"""

import re
from collections.abc import Iterator, Sequence

from ecgc.corpus import tables, writing
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.tables import Row
from ecgc.diagnostics import Diagnostic, InputError
from ecgc.meaning import Item, Meaning, Role
from ecgc.meaning.entries import malformed

_POS = r"N|PROPN|ADJ|PRO|CLF|ART|DET|V(\.(PTCP|MSDR|CVB))?|ADV|AUX|ADP|COMP|CONJ|NUM|PART|INTJ"
FEATURES = re.compile(rf"([^\s;a-z,]+; ?)*({_POS})( ?;[^\t]*)?")

_NOMINAL = {
    "number": "SG|PL|DU|TRI|PAUC|GRPL|GPAUC|INVN",
    "possessor": r"PSS\w*|ALN|NALN",
    "gender": r"MASC|FEM|NEUT|BANTU\d+|NAKH\d",
    "definiteness": "DEF|INDF|NDEF|SPEC|NSPEC",
    "animacy": "ANIM|INAN|HUM|NHUM",
}
_OTHERS = {
    "pos": _POS,
    "case": "NOM|ACC|ERG|ABS|NOMS|DAT|BEN|PRP|GEN|REL|PRT|INS|COM|VOC|COMPV|EQTV|PRIV|PROPR|AVR"
    r"|FRML|TRANS|BYWAY|LOC|(\w+\+)?(ESS|ALL|ABL)|APPRX|TERM",
    "person": "[0-4]|INCL|EXCL|PRX|OBV",
    "tense": "PRS|PST|FUT|IMMED|HOD|1DAY|RCT|RMT",
    "aspect": "IPFV|PFV|PRF|PROG|PROSP|ITER|HAB",
    "mood": "IND|SBJV|REAL|IRR|IMP|COND|PURP|INTEN|POT|LKLY|ADM|OBLIG|DEB|PERM|DED|SIM|OPT",
    "finiteness": "FIN|NFIN",
    "voice": "ACT|MID|PASS|ANTIP|DIR|INV",
    "polarity": "POS|NEG",
    "comparison": "CMPR|SPRL|EQT",
    "politeness": "INFM|FORM|ELEV|HUMB|POL",
    "interrogativity": "DECL|INT",
}
_BETWEEN_FEATURES = re.compile(r";(?![^()]*\))")
_HINT = "a row is a lemma, a form and its features, as in `ev`, `evde` and `N;LOC;SG`"


def entries(lines: Sequence[str], file: str) -> Iterator[str]:
    """Each row as the text of a corpus entry. After the last, `InputError` reports bad rows."""
    rows = [row for row in tables.rows_with(FEATURES, lines, file) if row.cells[0][:2] != "# "]
    if not rows:
        return
    rows = _without_row_numbers(rows)
    column = tables.column_of(FEATURES, [row for row in rows if len(row.cells) > 2])
    if column is None:
        raise malformed("no column of this table has features", rows[0].span, _HINT)
    header = next(row for row in rows if len(row.cells) > 2)
    names = [name.casefold() for name in header.cells]
    has_header = "lemma" in names and not any(map(FEATURES.fullmatch, header.cells))
    if has_header:
        rows = [row for row in rows[rows.index(header) :] if row.cells != header.cells]
    lemma = names.index("lemma") if has_header else 0
    form = min({0, 1, 2} - {lemma, column})
    if has_header and "form" in names:
        form = names.index("form")
    elif has_header and len(names) > 3 and form != lemma + 1:
        hint = "call that column `form`"
        raise malformed("this header does not say which column has the forms", header.span, hint)
    if not has_header and (column == 0 or _kinds(rows, lemma) > 1.1 * _kinds(rows, form) + 1):
        hint = "put them first, or name the columns `lemma`, `form` and `features` in a header"
        raise malformed("the lemmas are not in the first column", header.span, hint)
    problems: list[Diagnostic] = []
    for row in rows:
        with noting(problems):
            yield _entry(row, lemma, form, column)
    if problems:
        raise InputError(*problems)


def _without_row_numbers(rows: list[Row]) -> list[Row]:
    """The rows without a first column that only numbers them, if they have one."""
    body = [row.cells for row in rows if any(map(FEATURES.fullmatch, row.cells))]
    if body and all(len(cells) > 3 and cells[0].isdecimal() for cells in body):
        return [Row(row.cells[1:], row.span) for row in rows if row.cells[1:]]
    return rows


def _kinds(rows: Sequence[Row], column: int) -> int:
    """How many different cells a column has. A table has hardly more lemmas than forms."""
    return len({row.cells[column] for row in rows if len(row.cells) > 2})


def _entry(row: Row, *columns: int) -> str:
    lemma, form, features = (row.cells[at] if at < len(row.cells) else "" for at in columns)
    if not lemma or not form or not FEATURES.fullmatch(features):
        raise malformed("this line is not a row of UniMorph", row.span, _HINT)
    if any(_is_known(cell) for cell in row.cells[columns[-1] + 1 :] if cell != form):
        raise malformed("the features are in several cells", row.span, tables.QUOTING_HINT)
    values = [value for each in _BETWEEN_FEATURES.split(features) if (value := each.strip())]
    meaning = Meaning({"x0": Item(lemma, tuple(_roles(values)))}, ("x0",))
    return writing.entry({"snt": form}, meaning)


def _is_known(feature: str) -> bool:
    return _dimension(feature, _NOMINAL | _OTHERS) is not None


def _roles(features: Sequence[str]) -> Iterator[Role]:
    """Any other feature of a noun stands in the place of its case, and so counts as one."""
    for feature in features:
        if "N" not in features:
            yield Role(_dimension(feature, _NOMINAL | _OTHERS) or "feature", feature, constant=True)
        elif feature != "N":
            yield Role(_dimension(feature, _NOMINAL) or "case", feature, constant=True)


def _dimension(feature: str, dimensions: dict[str, str]) -> str | None:
    """A feature may have others inside it, as `NOM(1,SG)` does, or alternatives, as `NOM/ACC`."""
    head = re.split(r"[(/]", feature)[0]
    return next((name for name, values in dimensions.items() if re.fullmatch(values, head)), None)
