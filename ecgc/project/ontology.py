"""`.ont` files: types, the relations between them, and individuals."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from attrs import Factory, define

from ecgc.diagnostics import NOWHERE, Diagnostic, did_you_mean
from ecgc.project.lines import STRING, Piece, is_name, malformed, pieces, split_lines
from ecgc.project.model import OntologyFact, OntologyType
from ecgc.project.prefs import OWL_HINT
from ecgc.syntax.ast import TypeName

PREDEFINED = tuple(
    OntologyType(name, (TypeName(parent, ontology=True),) if parent else (), NOWHERE)
    for name, parent in {
        "STRING": None,
        "Individual": None,
        "Interval": "Individual",
        "Set": "Individual",
        "Singleton": "Set",
        "Group": "Set",
        "Pair": "Group",
        "Multitude": "Group",
    }.items()
)

_SHAPE = "write `(type NAME)` or `(type NAME sub PARENT...)`"
_HEADINGS = ("defs:", "insts:")
_MODIFIERS = ("persistent", "nonblocking")
_FOR_SIMULATION = ("eq", "fil", "rem", "setcurrentinterval", "package", "import")
_LEXEME = re.compile(
    rf"(?P<word>(?i:DEFS:|INSTS:)|[()]|{STRING}|(?:[^\s()/]+|/(?![/*]))+)|//|(?P<comment>/\*)"
)


@define
class Ontology:
    """What `.ont` files declare, in order."""

    types: list[OntologyType] = Factory(list)
    facts: list[OntologyFact] = Factory(list)


@define(slots=False)
class _Form:
    """What stands between two parentheses."""

    opening: Piece
    parts: list["Piece | _Form"] = Factory(list)

    @cached_property
    def words(self) -> list[Piece]:
        """Those before the first inner form, without a relation's modifiers."""
        words = []
        for part in self.parts:
            if isinstance(part, _Form):
                break
            words.append(part)
        while words and words[0].raw.lower() in _MODIFIERS:
            del words[0]
        return words

    @property
    def inner(self) -> list["_Form"]:
        return [part for part in self.parts if isinstance(part, _Form)]


def read_ontology(text: str, file: str, problems: list[Diagnostic]) -> Ontology:
    """What an `.ont` file declares. Its mistakes are added to `problems`.

    As much is read as can be made out, so that a mistake here raises no more errors elsewhere.
    """
    ontology = Ontology()
    if text.lstrip().startswith("<"):
        message = "this ontology is in OWL or another kind of XML, which ecgc does not read"
        span = next(pieces(text, file)).span
        problems.append(Diagnostic("owl-ontology", message, span, hint=OWL_HINT))
        return ontology
    words = [word for raw in _lexemes(text, file, problems) for word in _words(raw, problems)]
    forms = _forms(words, problems)
    names = {form.words[1].raw for form in forms if len(form.words) > 1 and _is_type(form)}
    for form in forms:
        keyword = form.words[0].raw.lower() if form.words else ""
        if keyword == "type":
            _read_type(form, names, ontology, problems)
        elif keyword == "sub" and len(form.words) > 1:
            name, *parents = form.words[1:]
            ontology.types.append(OntologyType(name.text, _type_names(parents), name.span))
        elif keyword in ("rel", "fun") and len(form.words) == 4:
            _, name, *ends = form.words
            ontology.facts.append(OntologyFact("relation", name.text, _type_names(ends)))
        elif keyword in ("inst", "ind", "fil"):
            ontology.facts += _individuals(form)
        elif keyword not in _FOR_SIMULATION:
            hint = did_you_mean(keyword, ["type"])
            if hint:
                message = f"this `{form.words[0].text}` form is skipped"
                problems.append(malformed(form.words[0].span, message, hint, "warning"))
    return ontology


def _lexemes(text: str, file: str, problems: list[Diagnostic]) -> Iterator[Piece]:
    comment: Piece | None = None
    for number, line in enumerate(split_lines(text), 1):
        position = 0
        while position < len(line):
            if comment:
                end = line.find("*/", position)
                if end < 0:
                    break
                comment, position = None, end + 2
            match = _LEXEME.search(line, position)
            if not match or not match.lastgroup:
                break
            piece, position = Piece(match[0], file, number, match.start() + 1), match.end()
            if match.lastgroup == "comment":
                comment = piece
            elif piece.raw.lower() not in _HEADINGS:
                yield piece
    if comment:
        message = "this comment is never closed, so it hides the rest of the file"
        hint = "close it with `*/`"
        problems.append(Diagnostic("unclosed-comment", message, comment.span, "warning", hint=hint))


def _words(lexeme: Piece, problems: list[Diagnostic]) -> list[Piece]:
    """A lexeme without what cannot be part of a name, which ICSI's analyzer passes over."""
    if lexeme.raw in "()" or is_name(lexeme.raw) or re.fullmatch(STRING, lexeme.raw):
        return [lexeme]
    words, start = [], 0
    for within, run in groupby(lexeme.raw, lambda character: is_name(f"a{character}")):
        end = start + len(list(run))
        while within and start < end and not is_name(lexeme.raw[start]):
            start += 1  # a digit or a dash cannot come first
        if within and start < end:
            words.append(lexeme.cut(start, end))
        start = end
    read = " ".join(word.text for word in words)
    message = f"`{lexeme.text}` is not a name, and is {f'read as `{read}`' if read else 'skipped'}"
    hint = "names are separated by spaces, begin with a letter, and have no `@`"
    problems.append(malformed(lexeme.span, message, hint, "warning"))
    return words


def _forms(words: list[Piece], problems: list[Diagnostic]) -> list[_Form]:
    """The outermost forms."""
    forms: list[_Form] = []
    unclosed: list[_Form] = []
    astray = False
    for index, word in enumerate(words):
        if word.raw == "(":
            # Types do not nest, so a missing `)` spoils one form only.
            if unclosed and index + 1 < len(words) and words[index + 1].raw.lower() == "type":
                problems.append(malformed(unclosed[0].opening.span, "this `(` is never closed"))
                unclosed.clear()
            form = _Form(word)
            (unclosed[-1].parts if unclosed else forms).append(form)
            unclosed.append(form)
            astray = False
        elif not unclosed:
            if not astray:
                problems.append(malformed(word.span, f"expected `(`, not `{word.text}`", _SHAPE))
            astray = True
        elif word.raw == ")":
            unclosed.pop()
        else:
            unclosed[-1].parts.append(word)
    if unclosed:
        problems.append(malformed(unclosed[0].opening.span, "this `(` is never closed"))
    return forms


def _is_type(form: _Form) -> bool:
    return form.words[0].raw.lower() == "type"


def _read_type(
    form: _Form, type_names: set[str], ontology: Ontology, problems: list[Diagnostic]
) -> None:
    """`(type NAME sub PARENT... rel (RELATION RANGE)... eq (RELATION RELATION))`"""
    keyword, *words = form.words
    if not words or not is_name(words[0].raw):
        place = words[0] if words else keyword
        problems.append(malformed(place.span, "expected the type's name", _SHAPE))
        return
    name, *rest = words
    # Without a list after it, either word can also be a parent.
    while rest and rest[-1].raw.lower() in ("rel", "eq"):
        if rest[-1].raw in type_names and not form.inner:
            break
        del rest[-1]
    if rest and rest[0].raw.lower() != "sub":
        problems.append(malformed(rest[0].span, "expected `sub`, `rel` or `)`", _SHAPE))
        rest = []
    elif len(rest) == 1:
        problems.append(malformed(rest[0].span, "no parent follows `sub`", _SHAPE, "warning"))
    ontology.types.append(OntologyType(name.text, _type_names(rest[1:]), name.span))
    heading = ""
    for part in form.parts:
        if isinstance(part, Piece):
            heading = part.raw.lower()
        elif heading == "rel" and len(part.words) == 2:
            relation, *ends = part.words
            ontology.facts.append(OntologyFact("relation", relation.text, _type_names(ends)))
        elif heading != "eq":
            hint = "a type's relations are written `rel (NAME TYPE) (NAME TYPE)`"
            problems.append(malformed(part.opening.span, "expected a relation", hint))


def _individuals(outermost: _Form) -> Iterator[OntologyFact]:
    """`(inst NAME TYPE fil (RELATION FILLER)...)`, whose name is optional and fillers may nest."""
    forms = [outermost]
    for form in forms:
        forms += form.inner
        words = [word for word in form.words if word.raw.lower() != "fil"]
        if len(words) > 1 and form.words[0].raw.lower() in ("inst", "ind"):
            type = words[1] if len(words) == 2 else words[2]
            yield OntologyFact("individual", words[1].text, _type_names([type]))


def _type_names(words: list[Piece]) -> tuple[TypeName, ...]:
    return tuple(TypeName(word.text, ontology=True, span=word.span) for word in words)
