"""Lark's trees of paradigms and word lists, as nodes. A line with a syntax error is left out."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ecgc.syntax import ast, lines
from ecgc.syntax.lexer import Token
from ecgc.syntax.notation import Tree
from ecgc.syntax.pages import word_of
from ecgc.syntax.quoting import unquote_name
from ecgc.syntax.word_sequence import NodePage, Page, Words


def paradigm(trees: Sequence[Tree], file: str) -> ast.Paradigm:
    """The node of a paradigm, from the trees of its header and of each further line."""
    header, damaged = trees[0].children, not all(map(_is_whole, trees))
    fields: dict[str, Any] = {**lines.place_of(header, file), "damaged": damaged}
    ruled: list[ast.Inflection | ast.FormFeature] = []
    for tree in filter(_is_whole, trees[1:]):
        tokens, place = tree.children, lines.place_of(tree.children, file)
        if tree.data == "parents":
            fields |= {"parents": lines.parents(tokens, file), "parents_line": ast.Line(**place)}
        elif tree.data == "inflection":
            name, type_ = unquote_name(tokens[0].text), lines.type_name(tokens[2], file)
            source = unquote_name(tokens[-1].text) if tokens[-2].type == "FILL" else None
            ruled.append(ast.Inflection(name, type_, source, **place))
        elif tree.data == "form_feature":
            ruled.append(_form_feature(tokens, place))
        elif ruled:
            ending, replacement = lines.text(tokens[-3], file), lines.text(tokens[-1], file)
            rule = ast.Rewrite(ending, replacement, tokens[0].type == "EVERY", **place)
            ruled[-1] = evolve(ruled[-1], rewrites=(*ruled[-1].rewrites, rule))
    forms = tuple(line for line in ruled if isinstance(line, ast.Inflection))
    features = tuple(line for line in ruled if isinstance(line, ast.FormFeature))
    return ast.Paradigm(unquote_name(header[1].text), forms, features, **fields)


def _form_feature(tokens: Sequence[Token], place: lines.Placement) -> ast.FormFeature:
    left, _, right, *more = tokens
    file = place["span"].file
    source = lines.text(right, file) if right.type == "STRING" else unquote_name(right.text)
    others = tuple(lines.text(token, file) for token in more if token.type == "STRING")
    return ast.FormFeature(lines.chain(left, file), source, others=others, **place)


def word_list(trees: Sequence[Tree], file: str) -> ast.WordList:
    """The node of a word list. Runs of plain words stay text, in pages of their own."""
    header = trees[0].children
    fields: dict[str, Any] = {**lines.place_of(header, file)}
    pages: list[Page] = []
    words: list[ast.Word] = []
    for tree in filter(_is_whole, trees[1:]):
        tokens, place = tree.children, lines.place_of(tree.children, file)
        if tree.data == "parents":
            fields |= {"parents": lines.parents(tokens, file), "parents_line": ast.Line(**place)}
        elif tree.data == "words_meaning":
            meaning = lines.declared_type(tokens, file)
            fields |= {"meaning": meaning, "meaning_line": ast.Line(**place)}
        elif tokens[0].pages:
            pages += [NodePage(tuple(words)), *tokens[0].pages]
            words = []
        else:
            words.append(_word(tokens, place))
    pages.append(NodePage(tuple(words)))
    name = unquote_name(header[1].text) if header[1:] else ""
    return ast.WordList(name, words=Words(filter(len, pages)), **fields)


def _word(tokens: Sequence[Token], place: lines.Placement) -> ast.Word:
    spans = [token.span(place["span"].file) for token in tokens]
    word = evolve(word_of([token.text for token in tokens], spans), **place)
    # After a repair, what reads as a form is more likely a feature gone wrong.
    return evolve(word, irregular=()) if any(token.damaged for token in tokens) else word


def _is_whole(tree: Tree) -> bool:
    return all(token.text for token in tree.children)
