"""Indentation, the language server's set-up, and the VS Code extension's own parts."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import ecgc
from ecgc.syntax import parse, unparse

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EXTENSION = ROOT / "editors/vscode"
BROKEN = "schema Größe\n  subcase of Missing\n"


@pytest.fixture
def grammar(tmp_path):
    file = tmp_path / "my grammar.ecg"
    file.write_text(BROKEN, "utf-8")
    return file


@pytest.mark.parametrize("program", ["vim", "nvim", "emacs"])
def test_indentation_is_the_formatters(editor, program, grammar):
    bare = re.sub(
        r"(?m)^ *//@.*|(?<=\s)//.*|(?s:/\*.*?\*/)",
        "",
        (HERE / "sample.ecg").read_text("utf-8").split("\n", 1)[1],
    )
    formatted = unparse(parse(bare)[0])
    grammar.write_text(re.sub(r"(?m)^ +", " ", formatted), "utf-8")
    if program == "emacs":
        editor(program, grammar, "--eval", "(progn (indent-region 1 (point-max)) (save-buffer))")
    else:
        editor(program, grammar, "-c", "normal gg=G", "-c", "wq")
    assert grammar.read_text("utf-8") == formatted


def test_emacs_follows_edits_and_lists_definitions(editor, grammar):
    script = """(progn (font-lock-ensure) (goto-char 1) (insert "/*\\n")
      (font-lock-fontify-region (- (point-max) 3) (point-max))
      (print (get-text-property (- (point-max) 3) 'face))
      (delete-region 1 4) (print (funcall imenu-create-index-function)))"""
    assert editor("emacs", grammar, "--eval", script).split("\n\n") == [
        "\necg-comment-face",
        '(("Größe" . 8))\n',
    ]


def test_emacs_tells_eglot_of_the_server(editor):
    script = (
        "(progn (setq eglot-server-programs nil) (provide 'eglot) (princ eglot-server-programs))"
    )
    assert editor("emacs", "--eval", script) == "(((ecg-mode ecg-data-mode) ecgc lsp))"


def test_neovim_attaches_and_shows_a_diagnostic(editor, grammar):
    if editor("nvim", "-c", "lua io.write(vim.fn.has('nvim-0.11'))", "-c", "q") != "1":
        pytest.skip("Neovim is older than 0.11")
    [set_up] = re.findall(
        r"vim\.lsp\.enable.*", (ROOT / "docs/reference/editors.md").read_text("utf-8")
    )
    wait = "vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)"
    report = f"lua {wait} io.write(vim.json.encode(vim.diagnostic.get(0)))"
    found = json.loads(editor("nvim", "--cmd", f"lua {set_up}", grammar, "-c", report, "-c", "q"))
    [error] = [each for each in found if each["severity"] == 1]
    assert (error["lnum"], error["col"], error["end_col"]) == (1, 13, 20)
    assert "Missing" in error["message"]


def test_snippets_are_formatted_ecg():
    for snippet in json.loads((EXTENSION / "snippets.json").read_text("utf-8")).values():
        text = re.sub(r"\$\{\d:(\w+)\}", r"\1", "\n".join(snippet["body"])).expandtabs(2) + "\n"
        assert ecgc.format_source(text) == text


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (EXTENSION / "package-lock.json").read_text("utf-8")


def test_the_vscode_command_shows_the_servers_page(editor, grammar):
    grammar.write_text('schema Dog\nconstruction Hound form orth <-- "dog" meaning: Dog\n')
    panel = json.loads(editor("node", HERE / "host.js", grammar, "dog"))
    assert (panel["title"], panel["column"]) == ("dog", "beside")
    assert "<html" in panel["webview"]["html"] and "Hound" in panel["webview"]["html"]


def test_the_editors_and_the_changelog_have_the_version_of_the_package():
    def read(file):
        return (ROOT / file).read_text("utf-8")

    version = tomllib.loads(read("pyproject.toml"))["project"]["version"]
    assert json.loads(read("editors/vscode/package.json"))["version"] == version
    assert json.loads(read("editors/vscode/package-lock.json"))["version"] == version
    assert f";; Version: {version}\n" in read("editors/emacs/ecg-mode.el")
    assert f"\n## {version}\n" in read("CHANGELOG.md")
