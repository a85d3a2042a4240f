import click
import pytest
from click.testing import CliRunner

from ecgc.cli import main
from ecgc.diagnostics import Diagnostic, Span
from ecgc.render.diagnostics import Sources, as_text

SOURCE = 'schema A /* one\nroles */ roles\tform constraints form <-- "猫\x1b"  \r\n'


def shown(file, colour):
    diagnostic = Diagnostic("code", "message", Span(file, 2, 16, 2, 20))
    with click.Context(click.Command("c"), color=colour):
        return as_text(diagnostic, Sources({file: SOURCE}))


def excerpt(file, colour):
    return shown(file, colour).splitlines()[2].split("\x1b[0m ", 1)[1]


def test_an_excerpt_is_coloured_as_the_parser_reads_the_whole_file():
    end = "\x1b[39;49;00m"
    assert excerpt("a.ecg", True).startswith(f"\x1b[37mroles */{end} \x1b[34mroles{end}    form ")


def test_colour_changes_neither_the_text_nor_the_underline():
    assert click.unstyle(shown("a.ecg", True)) == click.unstyle(shown("a.ecg", False))


@pytest.mark.parametrize(("file", "colour"), [("a.ecg", False), ("a.suite", True)])
def test_it_is_plain_without_colour_or_outside_a_grammar(file, colour):
    assert excerpt(file, colour) == 'roles */ roles    form constraints form <-- "猫�"'


@pytest.mark.parametrize(
    ("encoding", "name", "width"),
    [("ISO-8859-1", "Caña", 4), ("GBK", "东西", 4), ("UTF-16", "Ñu", 2)],
)
@pytest.mark.parametrize("command", ["check app/p.prefs", "analyze app/p.prefs x"])
def test_a_line_is_quoted_in_its_project_s_encoding(
    tmp_path, monkeypatch, encoding, name, width, command
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "app").mkdir()
    (tmp_path / "app/p.prefs").write_text(f"FILE_ENCODING = {encoding}\nIMPORT_PATHS = ../g.grm")
    (tmp_path / "g.grm").write_text(f"schema {name} subcase of Nothing", encoding)
    output = CliRunner().invoke(main, command).output
    underline = " " * (len("schema  subcase of ") + width) + "^" * len("Nothing")
    assert f"1 | schema {name} subcase of Nothing\n  | {underline}\n" in output


def test_a_failed_sentence_s_explanation_quotes_lines_in_that_encoding_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grammar = """
        general construction RootType
        construction Café form constraints self.f.orth <-- "coffee"
        construction Thé form constraints self.f.orth <-- "tea"
        construction ROOT subcase of RootType
          constructional constituents a: Thé b: Café
          form constraints a.f before b.f
    """
    (tmp_path / "g.grm").write_text(grammar, "latin-1")
    (tmp_path / "p.prefs").write_text("FILE_ENCODING = ISO-8859-1\nIMPORT_PATHS = g.grm")
    (tmp_path / "s.suite").write_text("tea\n")
    output = CliRunner().invoke(main, ["test", "p.prefs", "s.suite"]).output
    assert "constructional constituents a: Thé b: Café" in output
