from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

from ecgc.render.highlighting import EcgLexer, GrmLexer
from ecgc.syntax import notation, parse

EVERYTHING = """\
package p
import std:child/lexicon
feature schema A
semantic schema B subcase of A
  evokes A as a
  roles x: @t
  constraints x <= @t  x # @u
abstract map M
situation S
//@ count 3
general construction C /* two
  lines */
  constructional constituents optional a: C [0.5, 1] extraposed b: C
  form a.f before b.f  a_f meets b_f
  meaning: B ignore self.m.x ← "s"  `a b` <--> a.m
construction W form orth matches "a+" orth guesses "b+"
schema D dimension E | F roles repeated r constraints r includes "a" | "b"  r != E & F
map N roles a pairs a.b -> a.c
construction J constituents omissible a: C b: C form a.f joins b.f
paradigm P
  one: C "y" becomes "ies" every "a" becomes "e"
words P "fly"
xschema X places p(x): 2
  transition t takes p(x) gives p(x) needs p(x) unless p(x) runs X lasts 1 weight 2
"""


def types(text, lexer=EcgLexer):
    return [(value, type) for type, value in lexer().get_tokens(text) if value.strip()]


def test_every_keyword_of_the_grammar_is_highlighted():
    assert parse(EVERYTHING)[1] == []
    found = {value for value, type in types(EVERYTHING) if type in Keyword or type in Operator.Word}
    assert found == set(notation.keywords())


def test_each_kind_of_token():
    expected = {
        "child/lexicon": Name.Namespace,
        "C": Name.Class,
        "@t": Name.Constant,
        "self": Name.Builtin.Pseudo,
        "`a b`": Name,
        "←": Operator,
        '"s"': String.Double,
        "0.5": Number.Float,
        "//@ count 3": Comment.Special,
        "/* two\n  lines */": Comment.Multiline,
    }
    assert expected.items() <= dict(types(EVERYTHING)).items()


def test_a_keyword_is_one_only_where_the_parser_takes_it_for_one():
    source = "schema AS\n  roles\n    situation: AS\n"
    assert [type for _, type in types(source)][1:4] == [Name.Class, Keyword, Name]
    assert dict(types(source, GrmLexer))["situation"] in Keyword


def test_an_excerpt_keeps_its_keywords():
    assert dict(types("a.f before b.f"))["before"] is Operator.Word
    assert dict(types("evokes Path as p"))["evokes"] is Keyword


def test_only_what_is_not_ecg_is_an_error():
    for text in (EVERYTHING, files("ecgc.stdlib").joinpath("core.ecg").read_text("utf-8")):
        assert Error not in {type for _, type in types(text)}
    assert dict(types("schema A roles x $"))["$"] is Error


PIECES = [*EVERYTHING.split(" "), " ", "\r\n", "\r", "\t", '"', "`", "/*", "“", "\ufeff", "猫"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join))
def test_no_text_is_lost_or_moved(text):
    position = 0
    for start, _, value in EcgLexer().get_tokens_unprocessed(text):
        assert (start, value) == (position, text[position : position + len(value)])
        position += len(value)
    assert position == len(text)


@pytest.mark.parametrize(("ending", "lexer"), [("ecg", EcgLexer), ("grm", GrmLexer)])
def test_pygments_finds_the_lexer(ending, lexer):
    assert type(get_lexer_for_filename(f"a.{ending}")) is type(get_lexer_by_name(ending)) is lexer
