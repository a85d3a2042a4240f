"""Lark's tree of lines, folded into definitions and blocks."""

from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import Factory, define, evolve

from ecgc.diagnostics import Diagnostic, Label
from ecgc.syntax import ast, lines, wordlists, xschemas
from ecgc.syntax.lexer import Token
from ecgc.syntax.lines import Placement
from ecgc.syntax.notation import Tree
from ecgc.syntax.quoting import read_annotation, unquote_name

Comments = tuple[ast.Comment, ...]
Member = TypeVar("Member", bound=ast.Line)


def build_item(
    tree: Tree, file: str, problems: list[Diagnostic], orphans: list[ast.Comment]
) -> ast.Item | None:
    """The node of one item, from Lark's tree of it. None if it has lost its name.

    Mistakes are added to `problems`, and the comments of unusable lines to `orphans`.
    """
    if tree.data in ("package", "import"):
        return _package_or_import(tree.children, file, orphans)
    if tree.data == "paradigm":
        return wordlists.paradigm(tree.children, file)
    if tree.data == "word_list":
        return wordlists.word_list(tree.children, file)
    if tree.data == "xschema":
        return xschemas.xschema(tree.children, file)
    return _DefinitionBuilder(file, problems, orphans).build(tree.children)


def _package_or_import(
    tokens: Sequence[Token], file: str, orphans: list[ast.Comment]
) -> ast.Item | None:
    place = lines.place_of(tokens, file)
    if not all(token.text for token in tokens):
        orphans += _comments(place)
        return None
    name = "".join(unquote_name(token.text) for token in tokens[1:])
    return (ast.Package if tokens[0].type == "PACKAGE" else ast.Import)(name, **place)


def _comments(place: Placement) -> Comments:
    return place["above"] + place["beside"] + place["below"]


@define
class _BlockDraft:
    type: ast.TypeName | ast.Alternatives | None = None
    headings: dict[str, Placement] = Factory(dict)
    """By keyword; the block's own is under `block`."""
    evokes: list[ast.Evokes] = Factory(list)
    constituents: list[ast.Constituent] = Factory(list)
    roles: list[ast.Role] = Factory(list)
    constraints: list[ast.Constraint] = Factory(list)
    pairs: list[ast.Constraint] = Factory(list)

    def finish(self) -> ast.Block:
        fields: dict[str, Any] = {}
        for keyword, place in self.headings.items():
            if keyword == "block":
                fields |= place
            else:
                members = getattr(self, keyword)
                heading, *rest = _listed([ast.Line(**place), *members])
                fields[f"{keyword}_line"] = heading
                members[:] = rest
        if "span" not in fields and self.headings:
            fields["span"] = next(iter(self.headings.values()))["span"]
        return ast.Block(
            self.type,
            _listed(self.evokes),
            _listed(self.constituents),
            _listed(self.roles),
            _listed(self.constraints),
            pairs=_listed(self.pairs),
            **fields,
        )


def _listed(members: list[Member]) -> tuple[Member, ...]:
    """A comment between two lines of a list goes with the second, however it was indented."""
    for index in range(1, len(members)):
        previous, member = members[index - 1], members[index]
        if previous.below:
            members[index - 1] = evolve(previous, below=())
            members[index] = evolve(member, above=previous.below + member.above)
    return tuple(members)


class _DefinitionBuilder:
    def __init__(self, file: str, problems: list[Diagnostic], orphans: list[ast.Comment]) -> None:
        self.file, self.problems, self.orphans = file, problems, orphans
        self.annotations: list[ast.Annotation] = []
        self.parents: tuple[ast.TypeName, ...] = ()
        self.parents_line = ast.Line()
        self.dimensions: list[ast.Dimension] = []
        self.blocks: dict[str, _BlockDraft] = {}
        # What stands directly under a construction is constructional.
        self.block_name = "constructional"
        self.in_constituents = self.is_schema = self.damaged = False
        # After a guessed or repeated heading, a misplaced section is no mistake of its own.
        self.astray = False

    def build(self, trees: Sequence[Tree]) -> ast.Schema | ast.Construction | None:
        header: list[Token] = trees[0].children
        if not header[-1].text:
            for tree in trees:
                self.orphans += _comments(lines.place_of(tree.children, self.file))
            return None
        self.is_schema = trees[0].data == "schema_header"
        self.damaged = any(token.damaged for tree in trees for token in tree.children)
        place = self._header_place(header)
        for tree in trees[1:]:
            self._add(tree.data, tree.children)
        last: Token = trees[-1].children[-1]
        place["span"] = place["span"]._replace(end_line=last.line, end_column=last.end_column)
        return self._finish(header, place)

    def _finish(self, header: Sequence[Token], place: Placement) -> ast.Schema | ast.Construction:
        *keywords, name = header
        general = keywords[0].type in ("GENERAL", "ABSTRACT")
        blocks = {keyword: draft.finish() for keyword, draft in self.blocks.items()}
        fields: dict[str, Any] = {
            "name": unquote_name(name.text),
            "name_span": name.span(self.file),
            "parents": self.parents,
            "parents_line": self.parents_line,
            "general": general,
            "annotations": tuple(self.annotations),
            "damaged": self.damaged,
            **place,
        }
        if not self.is_schema:
            fields |= blocks
            return ast.Construction(**fields)
        kind = keywords[1:] if general else keywords
        fields["kind"] = " ".join(keyword.type.lower() for keyword in kind)
        fields["dimensions"] = _listed(self.dimensions)
        return ast.Schema(body=blocks.get("constructional", ast.Block()), **fields)

    def _header_place(self, tokens: Sequence[Token]) -> Placement:
        place = lines.place_of(tokens, self.file)
        above = place["above"]
        apart = max((n for n, comment in enumerate(above, 1) if comment.blank_after), default=0)
        place["above"] = above[:apart] + self._take_annotations(above[apart:])
        place["beside"] = self._take_annotations(place["beside"])
        place["below"] = self._take_annotations(place["below"])
        return place

    def _take_annotations(self, comments: Comments) -> Comments:
        """Record the annotations among the comments, and return the rest."""
        read = [(comment, read_annotation(comment)) for comment in comments]
        self.annotations += [annotation for _, annotation in read if annotation]
        return tuple(comment for comment, annotation in read if not annotation)

    def _block(self, name: str | None = None) -> _BlockDraft:
        name = name or self.block_name
        if name not in self.blocks:
            self.blocks[name] = _BlockDraft()
        return self.blocks[name]

    def _add(self, rule: str, tokens: Sequence[Token]) -> None:
        place = lines.place_of(tokens, self.file)
        if place["above"] or place["below"]:
            place["above"] = self._take_annotations(place["above"])
            place["below"] = self._take_annotations(place["below"])
        if rule == "evokes":
            self._refuse_self(tokens[-1])
        elif rule in ("role", "member"):
            has_modifier = tokens[0].type != "NAME"
            self._refuse_self(tokens[1] if has_modifier else tokens[0])
        if rule == "parents":
            self.parents = lines.parents(tokens, self.file)
            self.parents_line = ast.Line(**place)
        elif rule.endswith("_heading"):
            self._open(tokens, place, is_block=rule == "block_heading")
        elif self.damaged and not _is_usable(rule, tokens):
            self.orphans += _comments(place)
        elif rule == "constraint":
            self._block().constraints.append(lines.constraint(tokens, place))
        elif rule == "dimension":
            self._add_dimension(lines.dimension(tokens, place))
        elif rule == "pair":
            self._block().pairs.append(lines.constraint(tokens, place))
        elif rule == "evokes":
            self._block().evokes.append(lines.evokes(tokens, place))
        elif tokens[0].type == "REPEATED":
            self._add_repeated(lines.role(tokens, place))
        elif self.in_constituents or tokens[0].type != "NAME" or tokens[-1].type == "CLOSE":
            self._add_constituent(lines.constituent(tokens, place))
        else:
            self._block().roles.append(lines.role(tokens, place))

    def _refuse_self(self, name: Token) -> None:
        if name.text.lower() == "self":
            self.damaged = True
            message = f"`{name.text}` is the instance itself, so it cannot name a member"
            span, hint = name.span(self.file), "choose another name"
            self.problems.append(Diagnostic("reserved-name", message, span, hint=hint))

    def _add_dimension(self, dimension: ast.Dimension) -> None:
        if not self.is_schema:
            self.damaged = True
            message, hint = "only a schema has dimensions", "give a role that schema as its type"
            self.problems.append(Diagnostic("syntax", message, dimension.span, hint=hint))
        self.dimensions.append(dimension)

    def _add_repeated(self, role: ast.Role) -> None:
        if self.in_constituents:
            self.damaged = True
            message = f"only a role can be repeated, and `{role.name}` is a constituent"
            hint = "for any number of words, let a construction have its own kind as a constituent"
            self.problems.append(Diagnostic("syntax", message, role.span, hint=hint))
        self._block().roles.append(role)

    def _add_constituent(self, constituent: ast.Constituent) -> None:
        constituents = self._block("constructional").constituents
        if self.is_schema and not constituents and not self.astray:
            self.damaged = True
            message = f"a schema cannot have a constituent, such as `{constituent.name}`"
            hint = "list a schema's parts under `roles`, each as `name: Type`"
            self.problems.append(Diagnostic("syntax", message, constituent.span, hint=hint))
        constituents.append(constituent)

    def _open(self, tokens: Sequence[Token], place: Placement, is_block: bool) -> None:
        keyword = tokens[0].type.lower()
        self.astray |= not tokens[0].text
        self.in_constituents = keyword == "constituents"
        if is_block or self.in_constituents:
            self.block_name = keyword if is_block else "constructional"
        block = self._block()
        block.type = block.type or lines.declared_types(tokens, self.file)
        first = block.headings.setdefault("block" if is_block else keyword, place)
        if first is not place:
            first["above"] += _comments(place)
            self._report_repeat(keyword, first, place)
            self.astray |= is_block

    def _report_repeat(self, keyword: str, first: Placement, second: Placement) -> None:
        self.damaged = True
        if self.astray:
            return
        self.problems.append(
            Diagnostic(
                "repeated-block",
                f"there is already a `{keyword}` block here",
                second["span"],
                labels=(Label(first["span"], "the first one"),),
                hint="move these lines into the first one",
            )
        )


def _is_usable(rule: str, tokens: Sequence[Token]) -> bool:
    """Whether error recovery left the line with every part that gives it its meaning."""
    named = 2 if tokens[0].type == "REPEATED" else 1
    essential = tokens[:named] if rule == "role" else tokens
    return all(token.text for token in essential if token.type not in ("PROBABILITY", "CLOSE"))
