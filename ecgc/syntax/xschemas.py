"""Lark's tree of an x-schema, as nodes. A line with a syntax error is left out."""

import sys
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ecgc.syntax import ast, lines
from ecgc.syntax.lexer import Token
from ecgc.syntax.notation import Tree
from ecgc.syntax.quoting import unquote_name


def xschema(trees: Sequence[Tree], file: str) -> ast.XSchema | None:
    """The node of an x-schema, from the trees of its lines. None if it has lost its name."""
    header: list[Token] = trees[0].children
    if not header[-1].text:
        return None
    fields: dict[str, Any] = {**lines.place_of(header, file)}
    last: Token = trees[-1].children[-1]
    fields["span"] = fields["span"]._replace(end_line=last.line, end_column=last.end_column)
    places: list[ast.Place] = []
    transitions: list[tuple[ast.Transition, list[ast.Step]]] = []
    for tree in trees[1:]:
        tokens, where = tree.children, lines.place_of(tree.children, file)
        if tree.data == "transition_header":
            transitions.append((ast.Transition(unquote_name(tokens[1].text), **where), []))
        elif not all(token.text for token in tokens):
            continue
        elif tree.data == "parents":
            fields |= {"parents": lines.parents(tokens, file), "parents_line": ast.Line(**where)}
        elif tree.data == "frame":
            meaning = lines.declared_type(tokens, file)
            fields |= {"meaning": meaning, "meaning_line": ast.Line(**where)}
        elif tree.data == "places_heading":
            fields["places_line"] = ast.Line(**where)
        elif tree.data == "place":
            places.append(ast.Place(_term(tokens, file), _number(tokens), **where))
        else:
            transitions[-1][1].append(_step(tree.data, tokens, where))
    return ast.XSchema(
        unquote_name(header[-1].text),
        places=tuple(places),
        transitions=tuple(evolve(found, steps=tuple(steps)) for found, steps in transitions),
        general=len(header) > 2,
        name_span=header[-1].span(file),
        damaged=any(token.damaged for tree in trees for token in tree.children),
        **fields,
    )


def _step(rule: str, tokens: Sequence[Token], where: lines.Placement) -> ast.Step:
    keyword, file = tokens[0].type.lower(), where["span"].file
    if rule == "arc":
        return ast.Arc(keyword, _term(tokens, file), _number(tokens), **where)
    if rule == "setting":
        return ast.Setting(keyword, _value(tokens[1]), **where)
    if rule == "run":
        is_role = tokens[1].type == "CHAIN" or (
            len(tokens) == 2 and tokens[1].text.lower() == "self"
        )
        return ast.Run(lines.chain(tokens[1], file) if is_role else _term(tokens, file), **where)
    read = lines.text if tokens[-1].type == "STRING" else lines.type_name
    filler = read(tokens[-1], file) if len(tokens) > 2 else None
    return ast.Test(keyword, lines.chain(tokens[1], file), filler, **where)


def _term(tokens: Sequence[Token], file: str) -> ast.Term:
    name, *arguments = (token for token in tokens if token.type in ("NAME", "CHAIN"))
    chains = tuple(lines.chain(argument, file) for argument in arguments)
    return ast.Term(unquote_name(name.text), chains, span=name.span(file))


def _value(number: Token) -> float:
    """Finite, so that it can be printed."""
    return min(float(number.text), sys.float_info.max)


def _number(tokens: Sequence[Token]) -> float | None:
    return next((_value(token) for token in tokens if token.type == "NUMBER"), None)
