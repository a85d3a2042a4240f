"""Every name that is written in a grammar, with what it names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ecgc.compiler.chains import ORDERINGS
from ecgc.compiler.compilation import Compilation
from ecgc.compiler.model import Kind, Member
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import NOWHERE, Span, errors
from ecgc.features import bits
from ecgc.lsp.chains import Chains, ChainStep, Holder
from ecgc.lsp.long_lists import skipped_pages
from ecgc.lsp.texts import Text
from ecgc.project.dimensions import CROSSED
from ecgc.project.lexicon import mapped_places, table_rows
from ecgc.project.model import OntologyType, Token
from ecgc.syntax import ast, notation
from ecgc.syntax.alternatives import operands, type_names
from ecgc.syntax.pages import TextPage
from ecgc.syntax.quoting import ANNOTATION_WORD, unquote_name


class Occurrence(NamedTuple):
    """One name at one place in a file, with what the compiler takes it for."""

    word: Span
    """With its backticks and its subscript, and without an `@`."""
    name: str
    kind: str
    """That of a type or of a member, or `constant`, `label` or `unknown`."""
    holders: tuple[Holder, ...] = ()
    member: Member | None = None
    declaration: ast.Line | OntologyType | None = None
    suffix: str = ""
    derived: bool = False
    """The name is not written here, but made from a word of a list."""


def names_in(text: Text, span: Span) -> list[Span]:
    """The parts of a chain, or the one name of an `@type`."""
    start, line = span.column - 1, text.line(span.line)
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    matches = notation.pattern("NAME").finditer(line, start, end)
    return [Span(span.file, span.line, m.start() + 1, span.line, m.end() + 1) for m in matches]


def words_of(note: ast.Annotation, text: Text) -> list[Span]:
    """The key of a structured comment, and then its arguments."""
    span = note.span
    matches = ANNOTATION_WORD.finditer(text.line(span.line), span.column + len("//"))
    return [span._replace(column=m.start() + 1, end_column=m.end() + 1) for m in matches]


def _chains(line: ast.Place | ast.Step) -> tuple[ast.Chain, ...]:
    if isinstance(line, ast.Setting):
        return ()
    if isinstance(line, ast.Test):
        return (line.chain,)
    about = line.target if isinstance(line, ast.Run) else line.term
    return (about,) if isinstance(about, ast.Chain) else about.arguments


class Finder:
    """Finds the occurrences in one file."""

    def __init__(self, compilation: Compilation, chains: Chains, text: Text) -> None:
        self._compilation, self._chains, self._text = compilation, chains, text
        self._scopes, self._hierarchy = compilation.scopes, compilation.scopes.hierarchy
        modules = [m for m in compilation.project.modules if m.span.file == text.file]
        self._is_long = any(map(skipped_pages, modules))
        self._items = [item for module in modules for item in module.items]
        self._written = {i.name_span for i in self._items if isinstance(i, ast.Definition)}

    def in_definition(self, scope: Scope) -> Iterator[Occurrence]:
        """A definition's own name, and if it is written out, all the names in it."""
        definition, kind = scope.definition, self._hierarchy.kinds[scope.type]
        if isinstance(definition, ast.Schema) and definition.implied and CROSSED in scope.name:
            return  # a cell has no place of its own
        derived = unquote_name(self._text.at(definition.name_span)) != scope.name
        yield Occurrence(
            definition.name_span, scope.name, kind, declaration=definition, derived=derived
        )
        if definition.name_span not in self._written:
            return
        for parent in definition.parents:
            yield from self._type(parent, kind)
        for note in definition.annotations:
            yield from self._annotation(scope, note)
        for pole, block in scope.blocks():
            yield from self._type(block.type)
            for line in block.evokes + block.constituents + block.roles:
                yield from self._declaration(scope, pole, line)
            for constraint in block.constraints:
                yield from self._constraint(scope, pole, constraint)
            for pair in block.pairs:
                yield from self._pair(scope, pair)

    def in_lists(self) -> Iterator[Occurrence]:
        """The names in paradigms and word lists, but for those in the pages of a long list."""
        for item in self._items:
            if isinstance(item, ast.Paradigm):
                yield from self._list_line(item, "schema")
                yield from self._list_line(item.parents_line, "schema")
                for form in item.inflections:
                    yield from self._list_line(form, "construction", form.type)
                for feature in item.features:
                    found = {each.word: each for each in self._form_feature(feature)}
                    yield from found.values()
                    others = self._list_line(feature, "schema")
                    yield from (each for each in others if each.word not in found)
            elif isinstance(item, ast.WordList):
                yield from self._list_line(item, "schema")
                yield from self._list_line(item.parents_line, "construction", *item.parents)
                yield from self._list_line(item.meaning_line, "schema", item.meaning)
                for page in item.words.pages:
                    if not (self._is_long and isinstance(page, TextPage)):
                        yield from self.in_words(page)

    def in_words(self, words: Iterable[ast.Word]) -> Iterator[Occurrence]:
        """The names on the lines of some listed words."""
        for word in words:
            found = {each.word: each for each in self._features(word)}
            yield from found.values()
            others = self._list_line(word, "schema", word.meaning, word.declared)
            yield from (each for each in others if each.word not in found)

    def _features(self, word: ast.Word) -> Iterator[Occurrence]:
        """They mean what they do for the nearest word above that has them too and is compiled."""
        alike = self._with_constraints.get(word.features, ()) if word.features else ()
        above = [scope for scope in alike if scope.definition.span.line <= word.span.line]
        for line in word.features if above else ():
            yield from self._constraint(above[-1], "", line)

    def _form_feature(self, line: ast.FormFeature) -> Iterator[Occurrence]:
        """Its chain means what it does in a form of the first list whose paradigm has the line."""
        for page in self._compilation.project.words.pages:
            if page.paradigm and any(each.span == line.span for each in page.paradigm.features):
                parents = [*(form.type for form in page.paradigm.forms[:1]), *page.words.parents]
                types = (self._hierarchy.find("construction", each.name) for each in parents)
                scopes = [self._scopes[type] for type in types if type]
                fitting = [each for each in scopes if each.members.keys() & line.chain.names[:1]]
                setting = ast.Constraint(line.chain, ast.Operator.FILL, ast.Text(""))
                yield from self._constraint(fitting[0], "", setting) if fitting else ()
                return

    @cached_property
    def _with_constraints(self) -> dict[tuple[ast.Constraint, ...], list[Scope]]:
        """This file's constructions in their order, by their constructional constraints."""
        found = defaultdict(list)
        own = (s for s in self._scopes.values() if s.definition.span.file == self._text.file)
        for scope in sorted(own, key=lambda scope: scope.definition.span):
            if isinstance(scope.definition, ast.Construction) and scope.definition.constructional:
                found[scope.definition.constructional.constraints].append(scope)
        return found

    def in_nets(self) -> Iterator[Occurrence]:
        """The names in x-schemas. Their chains begin at their meaning; other names are labels."""
        for item in (item for item in self._items if isinstance(item, ast.XSchema)):
            scopes = self._scopes.of(self._compilation.nets[item.name].frame)
            found = {o.word: o for o in self._type(item.meaning)}
            for line in (*item.places, *(s for each in item.transitions for s in each.steps)):
                if isinstance(line, ast.Test) and isinstance(line.filler, ast.TypeName):
                    found |= {o.word: o for o in self._type(line.filler)}
                found |= {o.word: o for c in _chains(line) for o in self._chain(scopes, "", c)}
            name = Occurrence(item.name_span, item.name, "x-schema", declaration=item)
            found[name.word] = name
            # On a line that was given up, a word might be a role or a type.
            garbled = {e.span.file_line for e in errors(self._compilation.project.diagnostics)}
            lines = range(item.span.line, item.span.end_line + 1)
            for line_number in (n for n in lines if (item.span.file, n) not in garbled):
                length = len(self._text.line(line_number))
                whole = Span(item.span.file, line_number, 1, line_number, length + 1)
                for word in names_in(self._text, whole):
                    label = Occurrence(word, unquote_name(self._text.at(word)), "label")
                    found.setdefault(word, label)
            yield from found.values()

    def _list_line(
        self, line: ast.Line, kind: Kind, *types: ast.TypeName | None
    ) -> Iterator[Occurrence]:
        """Its other words name paradigms and forms, which may be spelled as types are."""
        found = {o.word: o for type in types for o in self._type(type, kind)}
        for word in names_in(self._text, line.span) if line.span != NOWHERE else ():
            found.setdefault(word, Occurrence(word, unquote_name(self._text.at(word)), "label"))
        yield from found.values()

    def in_ontology(self, type: OntologyType) -> Iterator[Occurrence]:
        """The name of an ontology type, and those of its parents."""
        yield Occurrence(type.span, type.name, "ontology type", declaration=type)
        for parent in type.parents:
            yield from self._type(parent)

    def in_ontology_facts(self) -> Iterator[Occurrence]:
        """The types that this file's relations and individuals are declared with."""
        for fact in self._compilation.project.ontology_facts:
            for type in fact.types:
                if type.span.file == self._text.file:
                    yield from self._type(type)

    def in_token(self, token: Token) -> Iterator[Occurrence]:
        """The construction that a `.tokens` line names, and the names in its assignments."""
        type = self._hierarchy.find("construction", token.construction.name)
        yield from self._type(token.construction, "construction")
        yield from self._assignments([self._scopes[type]] if type else [], token.assignments)

    def in_table(self) -> Iterator[Occurrence]:
        """The names in a `.morph` table. A line holds for all under its key's constructions."""
        inflections = self._compilation.morphology.inflections
        for key, row in table_rows(self._text.body, self._text.file):
            for name in row.constructions:
                yield from self._type(name, "construction")
            covered = bits(inflections[key].constructions) if key in inflections else ()
            words = [self._scopes[t] for t in covered if not self._scopes[t].constituents]
            yield from self._assignments(words, row.assignments)

    def in_mappings(self) -> Iterator[Occurrence]:
        """The ontology types that a `.mappings` file gives other names."""
        for name, span in mapped_places(self._text.body, self._text.file):
            yield from self._type(ast.TypeName(name[1:], ontology=True, span=span))

    def _type(
        self, written: ast.TypeName | ast.Alternatives | None, kind: Kind = "schema"
    ) -> Iterator[Occurrence]:
        for type in type_names(written):
            for word in names_in(self._text, type.span)[:1]:
                yield Occurrence(word, type.name, "ontology type" if type.ontology else kind)

    def _declaration(
        self, scope: Scope, pole: str, line: ast.Role | ast.Evokes | ast.Constituent
    ) -> Iterator[Occurrence]:
        holder = Holder(scope.type, pole if isinstance(line, ast.Role) else "")
        member = self._chains.members(holder).get(line.name)
        kind = member.kind if member else "role"
        filled = kind == "constituent" or isinstance(line, ast.Constituent)
        yield from self._type(line.type, "construction" if filled else "schema")
        if isinstance(line, ast.Evokes):
            words = names_in(self._text, line.span._replace(line=line.span.end_line, column=1))[-1:]
        else:
            modified = line.repeated if isinstance(line, ast.Role) else line.modifier is not None
            on_line = names_in(self._text, line.span)
            words = on_line[1:2] if modified else on_line[:1]
        for word in words:
            yield Occurrence(word, line.name, kind, (holder,) if member else (), member, line)

    def _constraint(self, scope: Scope, pole: str, line: ast.Constraint) -> Iterator[Occurrence]:
        # What an `ignore` cancels may be what gave its chains their types.
        above = self._scopes.lattice.ancestors(scope.type) if line.ignored else [scope.type]
        scopes = [self._scopes[type] for type in reversed(above)]
        for found in self._chain(scopes, pole, line.left):
            declares = found.member and found.member.origin.span == line.left.span
            yield found._replace(declaration=line) if declares else found
        if line.operator is ast.Operator.LEAVE_OUT:
            return
        if line.arithmetic:
            for operand in (line.right, line.arithmetic.operand):
                if isinstance(operand, ast.Chain):
                    yield from self._chain(scopes, pole, operand)
            return
        for right in operands(line.right):
            yield from self._operand(scopes, scope, pole, line, right)

    def _operand(
        self, scopes: list[Scope], scope: Scope, pole: str, line: ast.Constraint, right: ast.Operand
    ) -> Iterator[Occurrence]:
        native = self._chains.native
        if not isinstance(right, ast.Chain):
            yield from self._type(right if isinstance(right, ast.TypeName) else None)
        elif scope.excluding_from(line):
            yield Occurrence(right.span, str(right), "construction")
        elif not self._is_word(scope, pole, line.operator, right):
            yield from self._chain(scopes, pole, right)
        elif native and not self._hierarchy.schema_meant_by(right.names[0]):
            yield Occurrence(right.span, right.names[0], "constant")
        else:
            yield Occurrence(right.span, right.names[0], "schema")

    def _pair(self, scope: Scope, pair: ast.Constraint) -> Iterator[Occurrence]:
        """A lone name that is no role is a place of some x-schema."""
        for side in (pair.left, pair.right):
            assert isinstance(side, ast.Chain)
            if len(side.names) == 1 and side.names[0] not in scope.members:
                yield Occurrence(side.span, side.names[0], "label")
            else:
                yield from self._chain([scope], "", side)

    def _is_word(self, scope: Scope, pole: str, operator: ast.Operator, right: ast.Chain) -> bool:
        if operator in ORDERINGS:
            return False
        if self._chains.native:
            return self._chains.native.is_word(scope, pole, right, operator)
        return operator is not ast.Operator.IDENTIFY and not right.rooted and len(right.names) == 1

    def _assignments(
        self, scopes: list[Scope], assignments: Iterable[ast.Constraint]
    ) -> Iterator[Occurrence]:
        for line in assignments:
            yield from self._chain(scopes, "", line.left)
            yield from self._type(line.right if isinstance(line.right, ast.TypeName) else None)

    def _chain(self, scopes: list[Scope], pole: str, chain: ast.Chain) -> Iterator[Occurrence]:
        """A chain that holds in several definitions ties together what it names in each."""
        readings = [self._chains.steps(scope, pole, chain) for scope in scopes]
        words = names_in(self._text, chain.span)
        if chain.rooted:
            words = words[1:]  # `self` is not among its names
        for position, (name, word) in enumerate(zip(chain.names, words, strict=False)):
            steps = [steps[position] for steps in readings if steps[position].member]
            member, _, suffix = steps[0] if steps else ChainStep()
            holders = tuple(dict.fromkeys(holder for step in steps for holder in step.holders))
            kind = member.kind if member else "unknown"
            yield Occurrence(word, name.removesuffix(suffix), kind, holders, member, None, suffix)

    def _annotation(self, scope: Scope, note: ast.Annotation) -> Iterator[Occurrence]:
        if note.key != "filler" or len(note.arguments) < 2:
            return
        (slot, filler, *_), words = note.arguments, words_of(note, self._text)
        member = scope.members.get(slot)
        if member:
            holders = (Holder(scope.type),)
            yield Occurrence(words[1], slot, member.kind, holders, member)
        yield Occurrence(words[2], filler, "construction")
