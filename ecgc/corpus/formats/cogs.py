"""The tables of COGS and SLOG: a sentence, its logical form and perhaps a group, parted by tabs.

variable-free   eat ( agent = Emma , theme = * cake )
classic        * cat ( x _ 1 ) ; run . agent ( x _ 2 , x _ 1 )
primitive      LAMBDA a . cake ( a )
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecgc.corpus import writing
from ecgc.corpus.formats.terms import QUESTIONED, Cursor, noting
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning import Item, Meaning, MeaningBuilder, Role
from ecgc.meaning.entries import malformed

_VARIABLE = re.compile(r"x\s*_\s*(\d+)")
_SYMBOL = re.compile(rf"{_VARIABLE.pattern}|[(),.;=*]|[^\s(),.;=*]+")
_FORM = re.compile(r"\([^(]*(?:=|x\s*_\s*\d)|^LAMBDA\s")
_HEADINGS = ("sentence", "input", "source", "text")
_DEFINITE = Role("definite", "yes", constant=True)
_RELATIVE, _CONTROLLED, _EMBEDDED = "nmod", "xcomp", "ccomp"


def entries(lines: Iterable[str], file: str) -> Iterator[str]:
    """Each row as the text of a corpus entry. After the last, `InputError` reports bad rows."""
    problems: list[Diagnostic] = []
    for number, line in enumerate(lines, 1):
        line = _unquoted(line)
        if line.strip() and not (number == 1 and _is_header(line)):
            with noting(problems):
                yield _entry(line, Span.of_line(file, number, line))
    if problems:
        raise InputError(*problems)


def _unquoted(line: str) -> str:
    """A spreadsheet may quote every cell."""
    cells = line.rstrip().split("\t")
    if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells):
        return "\t".join(cell[1:-1].replace('""', '"') for cell in cells)
    return line


def _is_header(line: str) -> bool:
    """A primitive's row also has bare words, but the same one twice."""
    first, *others = (cell.strip().casefold() for cell in line.split("\t"))
    return first in _HEADINGS and bool(others) and first != others[0] and "(" not in line


def _entry(line: str, span: Span) -> str:
    sentence, *fields = line.rstrip().split("\t")
    hint = "a line is a sentence, a logical form and perhaps a group, with tabs between"
    if not sentence.strip() or len(fields) not in (1, 2):
        raise malformed("this line is not a row of COGS", span, hint)
    if any(map(_FORM.search, (sentence, *fields[1:]))):
        raise malformed("the logical form is not in the second column", span, hint)
    if fields[1:] and _are_swapped(sentence, *fields):
        raise malformed("the sentence is not in the first column", span, hint)
    cursor = Cursor(_SYMBOL, f"{sentence}\t{fields[0]}", len(sentence), span)
    metadata = {"snt": sentence, "group": "".join(fields[1:])}
    return writing.entry(metadata, _meaning(cursor))


def _are_swapped(sentence: str, form: str, group: str) -> bool:
    """Only a primitive is one word long."""
    is_primitive = "(" not in form or form.lstrip().startswith("LAMBDA")
    return len(sentence.split()) == 1 < len(group.split()) and not is_primitive


def _meaning(cursor: Cursor) -> Meaning:
    if cursor.peek() == "LAMBDA":
        return _primitive(cursor)
    if any(map(_VARIABLE.fullmatch, cursor.symbols)):
        return _Conjunction(cursor).meaning()
    return _Tree(cursor).meaning()


def _concept(word: str) -> str:
    return QUESTIONED if word == "?" else word


def _role(words: list[str]) -> str:
    """`nmod . in` is `nmod-in`. `nmod . of` is `nmod_of`, so as not to look like an inverse."""
    return re.sub("-of$", "_of", "-".join(words))


def _dotted(cursor: Cursor) -> list[str]:
    words = [cursor.word()]
    while cursor.accept("."):
        words.append(cursor.word())
    return words


class _Atom(NamedTuple):
    definite: bool
    concept: str
    role: str
    arguments: list[str]


def _atoms(cursor: Cursor) -> list[_Atom]:
    atoms: list[_Atom] = []
    while not atoms or cursor.accept("AND") or cursor.accept(";"):
        definite = cursor.accept("*")
        concept, *role = _dotted(cursor)
        arguments = [cursor.word() for _ in cursor.arguments()]
        if len(arguments) != (2 if role else 1):
            raise cursor.error("before this must come `NOUN ( X )` or `WORD . ROLE ( X , Y )`")
        atoms.append(_Atom(definite, _concept(concept), _role(role), arguments))
    cursor.expect("")
    return atoms


def _primitive(cursor: Cursor) -> Meaning:
    while cursor.accept("LAMBDA"):
        cursor.word()
        cursor.expect(".")
    return Meaning({"word": Item(_atoms(cursor)[0].concept)}, ("word",))


class _Conjunction:
    """The classic form. Its top is the variable that fills no role, or else the first word's."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._graph = cursor, MeaningBuilder()

    def meaning(self) -> Meaning:
        atoms, graph = _atoms(self._cursor), self._graph
        heads = [graph.add(atom.concept, "".join(atom.arguments[0].split())) for atom in atoms]
        for head, atom in zip(heads, atoms, strict=True):
            if graph.concepts[head] != atom.concept:
                both = f"`{graph.concepts[head]}` and `{atom.concept}`"
                raise self._cursor.error(f"in this form, `{atom.arguments[0]}` is both {both}")
            if atom.definite:
                graph.roles[head].insert(0, _DEFINITE)
            if atom.role:
                graph.roles[head].append(Role(atom.role, self._filler(atom.arguments[1])))
        fillers = {role.filler for roles in graph.roles.values() for role in roles}
        top = min(heads, key=lambda head: (head in fillers, len(head), head))
        if len(_below(graph, top)) < len(graph.concepts):
            raise self._cursor.error("no variable of this form leads to all the others")
        for node in graph.concepts:
            _share_subject(graph, node)
        return _finished(graph, top)

    def _filler(self, argument: str) -> str:
        if not _VARIABLE.fullmatch(argument):
            return self._graph.add(_concept(argument))
        variable = "".join(argument.split())
        if variable not in self._graph.concepts:
            raise self._cursor.error(f"this form does not say what `{argument}` is")
        return variable


class _Tree:
    """The variable-free form. It repeats a word where the graph has one node twice."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._graph = cursor, MeaningBuilder()

    def meaning(self) -> Meaning:
        top = self._node()
        self._cursor.expect("")
        for node in reversed(self._graph.concepts):  # an inner clause takes its gap first
            _fill_gaps(self._graph, node)
        for node in self._graph.concepts:
            _share_subject(self._graph, node)
        return _finished(self._graph, top)

    def _node(self) -> str:
        cursor, graph = self._cursor, self._graph
        definite = cursor.accept("*")
        node = graph.add(_concept(cursor.word()))
        roles = graph.roles[node]
        if definite:
            roles.append(_DEFINITE)
        for _ in cursor.arguments():
            name = _role(_dotted(cursor))
            cursor.expect("=")
            roles.append(Role(name, self._node()))
        return node


def _finished(graph: MeaningBuilder, top: str) -> Meaning:
    """Without the echoes that have given way to their antecedents."""
    meaning = graph.build(top)
    return meaning.part(meaning.reach([top]))


def _fillers(graph: MeaningBuilder, node: str, name: str | None = None) -> list[str]:
    return [r.filler for r in graph.roles[node] if not r.constant and name in (None, r.name)]


def _below(graph: MeaningBuilder, top: str, *names: str) -> list[str]:
    """Breadth first, by the roles that are named, or else by all."""
    found, seen = [top], {top}
    for node in found:
        for name in names or [None]:
            new = [filler for filler in _fillers(graph, node, name) if filler not in seen]
            found += dict.fromkeys(new)
            seen.update(new)
    return found


def _share_subject(graph: MeaningBuilder, verb: str) -> None:
    for subject in _fillers(graph, verb, "agent"):
        for clause in _fillers(graph, verb, _CONTROLLED):
            _share(graph, subject, [clause])


def _fill_gaps(graph: MeaningBuilder, noun: str) -> None:
    for clause in _fillers(graph, noun, _RELATIVE):
        _share(graph, noun, _below(graph, clause, _EMBEDDED))


def _share(graph: MeaningBuilder, antecedent: str, clauses: list[str]) -> None:
    """Put the antecedent in place of its first echo among the clauses' arguments."""
    for roles in (graph.roles[clause] for clause in clauses):
        for place, role in enumerate(roles):
            if not role.constant and _echoes(graph, role.filler, antecedent):
                roles[place] = role._replace(filler=antecedent)
                return


def _echoes(graph: MeaningBuilder, node: str, antecedent: str) -> bool:
    bare = [role for role in graph.roles[antecedent] if role.constant]
    return graph.concepts[node] == graph.concepts[antecedent] and graph.roles[node] == bare
