"""Each editor's own engine, against the parser's reading of every character."""

import re
from pathlib import Path

import pytest
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String

from ecgc.diagnostics import errors
from ecgc.files import read_text
from ecgc.syntax import notation, parse
from editors.highlighters import COMMAND, generated
from editors.highlighters.textmate import SCOPES

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SHARED = ROOT.parent / "shared/grammars"
SAMPLE = HERE / "sample.ecg"

# More specific first. Anything else, such as an error token, is a failure.
KINDS = {
    Comment.Special: "annotation",
    Comment: "comment",
    Keyword: "keyword",
    Operator: "operator",
    Punctuation: "punctuation",
    String: "string",
    Number: "number",
    Name.Constant: "ontology",
    Name.Builtin: "self",
    Name.Class: "type",
    Name.Namespace: "namespace",
    Name: "name",
}
ENGINES = {
    "node": [HERE / "scopes.js"],
    "vim": ["-S", HERE / "groups.vim"],
    "nvim": ["-S", HERE / "groups.vim"],
    "emacs": ["-l", HERE / "faces.el"],
}


def kind_in_editor(label):
    by_scope = {f"{scope}.ecg": kind for kind, scope in SCOPES.items()}
    by_scope["comment.block.ecg"] = "comment"
    kind = by_scope.get(label) or re.sub(r"^ecg-?|[-_].*", "", label).lower()
    return "keyword" if kind in ("item", "block", "section", "parents", "evokes") else kind


def differences(file):
    found = iter(Path(f"{file}.kinds").read_text("utf-8").splitlines())
    text = file.read_text("utf-8")
    for start, type, token in get_lexer_for_filename(file.name).get_tokens_unprocessed(text):
        seen = [(c, kind_in_editor(next(found))) for c in token if c not in " \t\n"]
        kinds = {kind for character, kind in seen if not character.isspace()}
        wanted = next((kind for parent, kind in KINDS.items() if type in parent), type)
        # Editors colour `std:core` as one name.
        if kinds - {wanted} and (token, kinds) != (":", {"namespace"}):
            yield f"{file.name}:{text.count(chr(10), 0, start) + 1}: {token!r} is {wanted}, not {kinds}"


def check(editor, engine, sources, folder):
    files = []
    for number, source in enumerate(sources):
        text = re.sub(r"\r\n?", "\n", read_text(source))
        if not errors(parse(text, source.name)[1]):
            files.append(folder / f"{number}-{source.name}")
            files[-1].write_text(text, "utf-8")
    editor(engine, *ENGINES[engine], *files)
    assert files
    wrong = [line for file in files for line in differences(file)]
    assert not wrong, "\n".join(wrong[:30])


@pytest.mark.parametrize(("file", "text"), generated().items(), ids=[f.name for f in generated()])
def test_the_highlighters_agree_with_the_lark_grammar(file, text):
    is_current = read_text(file) == text
    assert is_current, f"{file} is out of date: run `{COMMAND}`"


def test_the_sample_is_valid_and_has_every_keyword():
    text = read_text(SAMPLE)
    assert parse(text)[1] == []
    tokens = get_lexer_for_filename(SAMPLE.name).get_tokens(text)
    found = {value.lower() for type, value in tokens if type in Keyword or type in Operator.Word}
    assert found == set(notation.keywords())


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sample_and_the_bundled_grammars(editor, engine, tmp_path):
    library = (ROOT / "stdlib").rglob("*.ecg" if engine == "node" else "simulation.ecg")  # speed
    bundled = [*(ROOT / "ecgc/template").rglob("*.ecg"), *library]
    check(editor, engine, [SAMPLE, *bundled], tmp_path)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the published grammars are not here")
@pytest.mark.parametrize("engine", ["node", "vim", "emacs"])
def test_published_grammars(editor, engine, tmp_path):
    files = sorted([*SHARED.rglob("*.grm"), *SHARED.rglob("*.ecg")])
    check(editor, engine, files if engine == "node" else files[::4], tmp_path)  # speed
