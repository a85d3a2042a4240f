"""Syntax tree to text, in the one style that every ECG tool reads."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ecgc.syntax import ast, notation
from ecgc.syntax.comments import is_flush
from ecgc.syntax.quoting import enclose, quote_name, quote_unless_word, unescape, write_annotation

_INDENT = "  "
_WIDTH = 100
"""Alternatives that would make a line longer than this each get a line of their own."""
_BARE = ast.Line()


class _Row(NamedTuple):
    depth: int
    text: str
    node: ast.Line
    is_heading: bool = False


def unparse(node: ast.Module | ast.Item | ast.Constraint) -> str:
    """A module or an item as lines that each end in a line break, with all comments.

    A constraint is given alone, without comments or a line break, to be quoted in a message.
    """
    if isinstance(node, ast.Constraint):
        return _constraint(node)
    module = node if isinstance(node, ast.Module) else ast.Module((node,))
    lines: list[str] = []
    for previous, item in zip((None, *module.items), module.items, strict=False):
        if not (isinstance(previous, ast.Import) and isinstance(item, ast.Import)):
            lines.append("")
        lines += _laid_out(list(_item(item)))
    lines += ["", *_comments(module.closing, 0)]
    text = "\n".join(line for before, line in pairwise(["", *lines]) if line or before)
    return text.removesuffix("\n") + "\n" if text else ""


def _laid_out(rows: Sequence[_Row]) -> Iterator[str]:
    next_depths = [*(row.depth for row in rows[1:]), 0]
    for (depth, text, node, is_heading), next_depth in zip(rows, next_depths, strict=True):
        yield from _comments(node.above, depth)
        if isinstance(node, ast.Definition):
            yield from map(write_annotation, node.annotations)
        yield " ".join([_INDENT * depth + text, *(comment.text for comment in node.beside)])
        # Standing deeper than the next line is what keeps a comment with this one.
        inner_depth = depth + 1 if is_heading else depth
        yield from _comments(node.below, max(inner_depth, next_depth + 1))


def _comments(comments: Sequence[ast.Comment], depth: int) -> Iterator[str]:
    if comments and comments[0].blank_before:
        yield ""
    for comment in comments:
        yield comment.text if is_flush(comment) else _INDENT * depth + comment.text
        if comment.blank_after:
            yield ""


def _item(item: ast.Item) -> Iterator[_Row]:
    if isinstance(item, ast.Package):
        yield _Row(0, f"package {quote_name(item.name)}", item)
    elif isinstance(item, ast.Import):
        yield _Row(0, f"import {_import_name(item.name)}", item)
    elif isinstance(item, ast.Paradigm):
        yield from _paradigm(item)
    elif isinstance(item, ast.WordList):
        yield from _word_list(item)
    elif isinstance(item, ast.XSchema):
        yield from _xschema(item)
    elif isinstance(item, ast.Schema):
        yield from _header(item, item.kind)
        for line in item.dimensions:
            yield _Row(1, f"dimension {' | '.join(map(_type, line.values))}", line)
        yield from _body(item.body, 1)
    else:
        yield from _header(item, "construction")
        yield from _block("constructional", item.constructional)
        yield from _block("form", item.form)
        yield from _block("meaning", item.meaning)


def _import_name(name: str) -> str:
    library, colon, path = name.partition(":")
    if not colon:
        return quote_name(name)
    is_path = notation.pattern("PATH").fullmatch(path)
    return f"{quote_name(library)}:{path if is_path else quote_name(path)}"


def _header(definition: ast.Definition | ast.XSchema, kind: str) -> Iterator[_Row]:
    general = "general " if definition.general else ""
    yield _Row(0, f"{general}{kind} {quote_name(definition.name)}", definition)
    yield from _parents(definition)


def _parents(item: ast.Definition | ast.Paradigm | ast.WordList | ast.XSchema) -> Iterator[_Row]:
    if item.parents:
        yield _Row(1, f"subcase of {', '.join(map(_type, item.parents))}", item.parents_line)


def _paradigm(paradigm: ast.Paradigm) -> Iterator[_Row]:
    yield _Row(0, f"paradigm {quote_name(paradigm.name)}", paradigm)
    yield from _parents(paradigm)
    for form in paradigm.inflections:
        source = f" <-- {quote_name(form.source)}" if form.source else ""
        yield _Row(1, _typed(quote_name(form.name), form.type) + source, form)
        yield from map(_rewrite, form.rewrites)
    for feature in paradigm.features:
        given = feature.source
        first = quote_name(given) if isinstance(given, str) else _value(given)
        right = " | ".join([first, *map(_value, feature.others)])
        yield _Row(1, f"{_chain(feature.chain)} <-- {right}", feature)
        yield from map(_rewrite, feature.rewrites)


def _rewrite(rule: ast.Rewrite) -> _Row:
    every = "every " if rule.everywhere else ""
    return _Row(2, f"{every}{_value(rule.ending)} becomes {_value(rule.replacement)}", rule)


def _word_list(words: ast.WordList) -> Iterator[_Row]:
    yield _Row(0, f"words {quote_name(words.name)}" if words.name else "words", words)
    yield from _parents(words)
    if words.meaning:
        yield _Row(1, _typed("meaning", words.meaning), words.meaning_line)
    for word in words.words:
        declared = f" as {_type(word.declared)}" if word.declared else ""
        forms = (f"{quote_name(name)} {_value(spelling)}" for name, spelling in word.irregular)
        head = _typed(_value(word.lemma), word.meaning) + declared
        yield _Row(1, ", ".join([head, *map(_constraint, word.features), *forms]), word)


def _xschema(net: ast.XSchema) -> Iterator[_Row]:
    yield from _header(net, "xschema")
    if net.meaning:
        yield _Row(1, _typed("meaning", net.meaning), net.meaning_line)
    places = [
        _Row(2, _term(p.term) + ("" if p.tokens is None else f": {_number(p.tokens)}"), p)
        for p in net.places
    ]
    yield from _section(_Row(1, "places", net.places_line), places)
    for transition in net.transitions:
        yield _Row(1, f"transition {quote_name(transition.name)}", transition, is_heading=True)
        yield from (_Row(2, _step(step), step) for step in transition.steps)


def _step(step: ast.Step) -> str:
    if isinstance(step, ast.Arc):
        count = "" if step.count is None else f"{_number(step.count)} "
        return f"{step.kind} {count}{_term(step.term)}"
    if isinstance(step, ast.Test):
        filler = f": {_value(step.filler)}" if step.filler else ""
        return f"{step.kind} {_chain(step.chain)}{filler}"
    if isinstance(step, ast.Run):
        target = step.target
        return f"runs {_term(target) if isinstance(target, ast.Term) else _chain(target)}"
    return f"{step.kind} {_number(step.value)}"


def _term(term: ast.Term) -> str:
    arguments = f"({', '.join(map(_chain, term.arguments))})" if term.arguments else ""
    return quote_name(term.name) + arguments


def _number(value: float) -> str:
    return _probability(value).removesuffix(".0")


def _block(keyword: str, block: ast.Block | None) -> Iterator[_Row]:
    if block is not None:
        yield _Row(1, _typed(keyword, block.type), block, is_heading=True)
        yield from _body(block, 2, keyword == "constructional")


def _body(block: ast.Block, depth: int, constructional: bool = False) -> Iterator[_Row]:
    for evoked in block.evokes:
        yield _Row(depth, f"evokes {_value(evoked.type)} as {quote_name(evoked.name)}", evoked)
    roles = [_Row(depth, _role(role), role) for role in block.roles]
    is_headed = block.roles_line != _BARE or block.roles_line.span != _BARE.span
    if constructional and not is_headed and all(role.type for role in block.roles):
        # Only the compiler can tell these from constituents, so neither heading is claimed.
        yield from roles
        roles = []
    constituents = [_Row(depth, _constituent(member), member) for member in block.constituents]
    constraints = [_Row(depth, _wrapped(member, depth), member) for member in block.constraints]
    yield from _section(_Row(depth, "constituents", block.constituents_line), constituents)
    yield from _section(_Row(depth, "roles", block.roles_line), roles)
    yield from _section(_Row(depth, "constraints", block.constraints_line), constraints)
    pairs = [_Row(depth, _constraint(pair), pair) for pair in block.pairs]
    yield from _section(_Row(depth, "pairs", block.pairs_line), pairs)


def _section(heading: _Row, members: Sequence[_Row]) -> Iterator[_Row]:
    if members or heading.node != _BARE:
        yield heading._replace(is_heading=True)
        yield from (member._replace(depth=heading.depth + 1) for member in members)


def _role(role: ast.Role) -> str:
    return ("repeated " if role.repeated else "") + _typed(quote_name(role.name), role.type)


def _constituent(constituent: ast.Constituent) -> str:
    words = [constituent.modifier, _typed(quote_name(constituent.name), constituent.type)]
    if constituent.probabilities:
        words.append(f"[{', '.join(map(_probability, constituent.probabilities))}]")
    return " ".join(filter(None, words))


def _probability(value: float) -> str:
    """Exact, and never with an exponent, which the notation lacks."""
    return format(Decimal(repr(float(value))), "f")


def _constraint(constraint: ast.Constraint) -> str:
    if constraint.operator is ast.Operator.LEAVE_OUT:
        return f"ignore {_chain(constraint.left)}"
    ignore = "ignore " if constraint.ignored else ""
    line = f"{ignore}{_chain(constraint.left)} {constraint.operator} {_value(constraint.right)}"
    more = constraint.arithmetic
    return f"{line} {more.sign} {_value(more.operand)}" if more else line


def _wrapped(constraint: ast.Constraint, depth: int) -> str:
    """A constraint of a section whose heading stands at `depth`."""
    line, right = _constraint(constraint), constraint.right
    if len(_INDENT * (depth + 1) + line) <= _WIDTH or not isinstance(right, ast.Alternatives):
        return line
    return line.removesuffix(_value(right)) + _options(right, f"\n{_INDENT * (depth + 2)}| ")


def _options(written: ast.Alternatives, between: str = " | ") -> str:
    return between.join(" & ".join(map(_value, option)) for option in written.options)


def _value(value: ast.Operand | ast.Alternatives) -> str:
    if isinstance(value, ast.Alternatives):
        return _options(value)
    if isinstance(value, ast.Chain):
        return _chain(value)
    if isinstance(value, ast.TypeName):
        return _type(value)
    # By ICSI's rules the spelling is the value, so it is kept while it still says the same.
    if value.written is not None and unescape(value.written) == value.value:
        return f'"{value.written}"'
    return enclose(value.value, '"')


def _chain(chain: ast.Chain) -> str:
    """Keywords need no backticks among dots; a first name `self` does, unless it is the root."""
    names = list(map(quote_unless_word, chain.names))
    if chain.rooted:
        names.insert(0, "self")
    elif len(names) == 1 or names[0].lower() == "self":
        names[0] = quote_name(chain.names[0])
    return ".".join(names)


def _typed(name: str, type_: ast.TypeName | ast.Alternatives | None) -> str:
    return f"{name}: {_value(type_)}" if type_ else name


def _type(type_: ast.TypeName) -> str:
    return f"@{quote_unless_word(type_.name)}" if type_.ontology else quote_name(type_.name)
