"""Tables of sentences and terms, with or without a header.

FunQL   answer(city(loc_2(stateid('virginia'))))
named   order(drink=tea, note="no milk")
PENMAN  (o / order :drink (t / tea))
PIZZA   (ORDER (PIZZAORDER (NUMBER 2 ) (TOPPING BANANA_PEPPERS ) ) )
TOP     [IN:GET_WEATHER is it cold in [SL:LOCATION Oslo ] ]
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from ecgc.corpus import tables, writing
from ecgc.corpus.formats.terms import Cursor, noting
from ecgc.corpus.tables import Row
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning import Meaning, MeaningBuilder, Role, read_meaning
from ecgc.meaning.entries import malformed

TERM = re.compile(r"[^\s(),;]+ ?\([^\t]*\) ?\.?|\([^\t]*\)|\[[^\t]*\]")

_SENTENCE_HEADINGS = ("sentence", "utterance", "question", "text", "input", "source", "src", "nl")
_KEPT_HEADINGS = ("id", "group")
_OTHER_HEADINGS = (*_KEPT_HEADINGS, "domain", "split", "locale")
_HEADING = re.compile(r"(?>([\w.#-]+ ?){0,3})")
_GLOSSED_HEADING = re.compile(r"(\w+) \([^()]*\)")
"""One such as `Term (FunQL)`, which could pass for a term."""
_HINT = "a row has a sentence and its term, in columns that tabs, commas or semicolons part"
_KINDS_OF_TERM = "a term is like `father(ben)`, `order(drink=tea)` or `(r / Run :mover (f / Fox))`"

# Editors curl quotes as they are typed. One before a letter is an apostrophe.
_FUNQL_QUOTED = re.compile(r"""['‘’](?:[^'‘’]|['’](?=\w))*['‘’]|["“„][^"“”]*["“”]""")
_KEYWORD = re.compile(r"([^\W\d][\w-]*+) ?=(?![=<>])")
"""What names an argument, as in `drink=tea`."""
_FUNQL_SYMBOL = re.compile(rf"{_FUNQL_QUOTED.pattern}|{_KEYWORD.pattern}|[(),]|\.$|[^\s(),]+")
_PENMAN = re.compile(r"\( ?[a-z]\w* ?/")
_ENTITY = re.compile(r"(state|city|country|river|lake|mountain|place)id")
_OPEN_ARGUMENTS = ("_", "all")
_CLOSING = {"(": ")", "[": "]"}
_BRACKET_SYMBOLS = {"(": re.compile(r"[()]|[^\s()]+"), "[": re.compile(r"[][]|[^\s\][]+")}
_INTENT, _SLOT = "IN:", "SL:"


class _Columns(NamedTuple):
    sentence: int
    term: int
    number: int
    """How many cells a row has at most."""
    metadata: dict[str, int]


def entries(lines: Sequence[str], file: str) -> Iterator[str]:
    """Each row as the text of a corpus entry. After the last, `InputError` reports bad rows."""
    rows = tables.rows_with(TERM, lines, file)
    if not rows:
        return
    term = tables.column_of(TERM, [row for row in rows if row.cells[1:]])
    if term is None:
        hint = f"{_HINT}; {_KINDS_OF_TERM}"
        raise malformed("no column of this table has terms", rows[0].span, hint)
    header, body = _header_and_body(rows, term)
    columns = _columns(header, body, term)
    problems: list[Diagnostic] = []
    for row in body:
        if row.cells != header:  # which comes again where tables have been put together
            with noting(problems):
                yield _entry(row, columns, lines[row.span.line - 1])
    if problems:
        raise InputError(*problems)


def _header_and_body(rows: list[Row], term: int) -> tuple[list[str], list[Row]]:
    """Above the first term there may be a title, whose rows are too short, and then a header."""

    def reaches_term(row: Row) -> bool:
        return len(row.cells) > max(term, 1)

    start = next(at for at, row in enumerate(rows) if reaches_term(row))
    first, later = rows[start].cells, rows[start + 1 :]
    is_named = not set(_names(first)).isdisjoint(_SENTENCE_HEADINGS)
    if TERM.fullmatch(first[term]) and not (is_named and _GLOSSED_HEADING.fullmatch(first[term])):
        return [], rows
    # A term can be a bare name, but hardly in the first row alone.
    terms = (row.cells[term] for row in later if reaches_term(row) and row.cells != first)
    stands_out = all(map(_HEADING.fullmatch, first)) and not any(map(_HEADING.fullmatch, terms))
    return (first, later) if is_named or stands_out else ([], rows)


def _names(header: Sequence[str]) -> list[str]:
    """PIZZA's have the name of the split in front, as in `dev.SRC`."""
    bare = (_GLOSSED_HEADING.sub(r"\1", name) for name in header)
    return [name.casefold().rpartition(".")[2] for name in bare]


def _columns(header: list[str], body: Sequence[Row], term: int) -> _Columns:
    names = _names(header)
    usual = len(header) or Counter(len(row.cells) for row in body).most_common(1)[0][0]
    number = max(usual, term + 1, 2)
    metadata = {name: names.index(name) for name in _KEPT_HEADINGS if name in names}
    named = (names.index(name) for name in _SENTENCE_HEADINGS if name in names)
    sentence = next((at for at in named if at != term), None)
    if sentence is None:
        taken = {term, *(at for at, name in enumerate(names) if name in _OTHER_HEADINGS)}
        others = [at for at in range(number) if at not in taken]
        if not others:
            raise malformed("no column of this table has sentences", body[0].span, _HINT)
        sentence = _sentence_column(body, others)
    return _Columns(sentence, term, number, metadata)


def _sentence_column(rows: Sequence[Row], candidates: list[int]) -> int:
    """The first in which most cells have several words, or else the one with most kinds of cell."""

    def texts(column: int) -> list[str]:
        cells = (row.cells[column] for row in rows if column < len(row.cells))
        return [cell for cell in cells if not TERM.fullmatch(cell)]

    for column in candidates:
        if 2 * sum(" " in text for text in texts(column)) > len(rows):
            return column
    return max(candidates, key=lambda at: len({re.sub(r"\d", "", text) for text in texts(at)}))


def _entry(row: Row, columns: _Columns, line: str) -> str:
    if len(row.cells) > columns.number:
        message = f"this row has {len(row.cells)} cells, and the table has {columns.number} columns"
        raise malformed(message, row.span, tables.QUOTING_HINT)
    cells = row.cells + [""] * (columns.number - len(row.cells))
    sentence, term = cells[columns.sentence], cells[columns.term]
    if not sentence or not term:
        raise malformed(f"this row has no {'term' if sentence else 'sentence'}", row.span, _HINT)
    metadata = {"snt": sentence, **{key: cells[at] for key, at in columns.metadata.items()}}
    start = max(line.rfind(term), 0)  # so that an error points into the term, where that can be
    if _PENMAN.match(term):
        _check_penman(term, start, row.span)
        return writing.written_entry(metadata, term)
    return writing.entry(metadata, _meaning(term, start, row.span))


def _check_penman(graph: str, start: int, span: Span) -> None:
    try:
        read_meaning(graph, span.file)
    except InputError as error:
        problem = error.diagnostics[0]
        column, end = start + problem.span.column, start + problem.span.end_column
        place = span._replace(column=column, end_column=end)
        raise InputError(evolve(problem, span=place)) from None


def _meaning(term: str, start: int, span: Span) -> Meaning:
    cursor = Cursor(_BRACKET_SYMBOLS.get(term[0], _FUNQL_SYMBOL), " " * start + term, start, span)
    graph = MeaningBuilder()
    if term[0] in _CLOSING:
        top = _bracketed_node(_bracket(cursor, term[0]), graph)
    elif "(" not in term and not re.fullmatch(r"[\w.-]+", term):
        raise cursor.error("this is no term")
    else:
        top = _funql_node(_application(cursor), graph)
        cursor.accept(".")
    cursor.expect("")
    return graph.build(top)


class _Tree(NamedTuple):
    """A functor with its arguments, or a bracket with its label and its own words."""

    label: str
    children: list["_Tree"]
    words: Sequence[str] = ()
    is_quoted: bool = False
    keyword: str = ""


def _application(cursor: Cursor) -> _Tree:
    if cursor.peek().startswith(("[", "{")):
        raise cursor.error("a term has no lists; give each member as an argument")
    parts = [_word(cursor)]
    if _FUNQL_QUOTED.fullmatch(parts[0]):
        return _Tree(parts[0][1:-1].strip(), [], is_quoted=True)
    while cursor.peek() not in ("", *"(),."):  # a name may have several words without quotes
        parts.append(_word(cursor))
    if parts[1:] and cursor.peek() == "(":
        raise cursor.error(f"`{' '.join(parts)}` cannot have arguments; is a comma missing?")
    return _Tree(" ".join(parts), [_argument(cursor) for _ in cursor.arguments()])


def _word(cursor: Cursor) -> str:
    if _KEYWORD.fullmatch(cursor.peek()):
        raise cursor.error(f"`{cursor.peek()}` can only begin an argument; is a comma missing?")
    return cursor.word()


def _argument(cursor: Cursor) -> _Tree:
    keyword = _KEYWORD.fullmatch(cursor.peek())
    if not keyword:
        return _application(cursor)
    cursor.take()
    return _application(cursor)._replace(keyword=keyword[1])


def _funql_node(term: _Tree, graph: MeaningBuilder) -> str:
    """An entity is one node with its name, and `_` and `all` are no nodes unless named."""
    name, arguments = term.label, term.children
    is_entity = bool(_ENTITY.fullmatch(name) and arguments and not arguments[0].children)
    if is_entity:
        name, arguments = f"{name} {arguments[0].label}", arguments[1:]
    node = graph.add("_".join(name.split()))
    for place, argument in enumerate(arguments, 1):
        role = argument.keyword or f"arg{place}"
        if argument.is_quoted and not is_entity:
            graph.roles[node].append(Role(role, argument.label, constant=True))
        elif argument.keyword or argument.children or argument.label not in _OPEN_ARGUMENTS:
            graph.roles[node].append(Role(role, _funql_node(argument, graph)))
    return node


def _bracket(cursor: Cursor, opening: str) -> _Tree:
    closing = _CLOSING[opening]
    cursor.expect(opening)
    if cursor.peek() in ("", opening, closing):
        raise cursor.error("a label is missing here")
    label, children, words = cursor.take(), list[_Tree](), list[str]()
    with cursor.nested():
        while cursor.peek() not in ("", closing):
            if cursor.peek() == opening:
                children.append(_bracket(cursor, opening))
            elif cursor.peek() == "/" and not words and not children and label[0].islower():
                raise cursor.error("a term is either all PENMAN or has none")
            else:
                words.append(cursor.take())
    cursor.expect(closing)
    return _Tree(label, children, words)


def _bracketed_node(tree: _Tree, graph: MeaningBuilder) -> str:
    """Words count only in a bracket that has no others inside it, and is no intent."""
    is_intent = tree.label.upper().startswith(_INTENT)
    value = () if tree.children or is_intent else tree.words
    node = graph.add("_".join([_bare(tree.label), *value]))
    for child in tree.children:
        role = _bare(child.label).lower()
        is_slot = child.label.upper().startswith(_SLOT)
        if is_slot and not child.children:
            graph.roles[node].append(Role(role, " ".join(child.words), constant=True))
            continue
        holds_intents = is_slot and all(c.label.upper().startswith(_INTENT) for c in child.children)
        for filler in child.children if holds_intents else [child]:
            graph.roles[node].append(Role(role, _bracketed_node(filler, graph)))
    return node


def _bare(label: str) -> str:
    has_kind = label.upper().startswith((_INTENT, _SLOT)) and len(label) > len(_INTENT)
    return label[len(_INTENT) :] if has_kind else label
