"""Every code is explained, and every example does what it says."""

import ast
import re
from pathlib import Path

import pytest

import ecgc
from ecgc.lint import explanations, reference
from ecgc.lint.rules import RULES

PACKAGE = Path(ecgc.__file__).parent
WITHOUT_EXAMPLES = {
    "file-exists",
    "no-grammar",
    "unreadable-file",
    "unwritable-file",
    "not-utf8",
    "owl-ontology",
    "oversized-file",
    "overwrites-input",
    "too-deep",
    "too-large",
    "unsafe-format",
}
PREFS = (
    "IMPORT_PATHS ::==\ngrammar.grm\n;\nONTOLOGY_PATHS ::==\ngrammar.ont\n;\n"
    "TOKEN_PATH ::==\ngrammar.tokens\n;\nMORPHOLOGY_PATH ::==\ngrammar.ecgmorph\n;\n"
    "TABLE_PATH = grammar.morph\nMAPPING_PATH = grammar.mappings\n"
)


def files_in(markdown):
    return dict(re.findall(r"^```(\w+)\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE))


def check(folder, files):
    folder.mkdir()
    icsi = not files.keys() <= {"ecg", "ont", "toml"}
    blank = ("grm", "ont", "tokens", "ecgmorph", "morph", "mappings") if icsi else ("ecg",)
    for kind, text in (dict.fromkeys(blank, "") | files | {"prefs": PREFS}).items():
        name = "ecg.toml" if kind == "toml" else f"grammar.{kind}"
        (folder / name).write_text(text, encoding="utf-8")
    return ecgc.check(folder / "grammar.prefs" if icsi else folder)


@pytest.mark.parametrize("code", sorted(explanations().keys() - WITHOUT_EXAMPLES))
def test_the_examples(code, tmp_path):
    explanation = explanations()[code]
    _, bad, good = map(files_in, re.split(r"^(?:Bad|Good):$", explanation.text, flags=re.MULTILINE))
    severities = {d.severity for d in check(tmp_path / "bad", bad) if d.code == code}
    assert len(severities) == 1
    assert severities.pop() in explanation.severity
    assert check(tmp_path / "good", bad | good) == []


def codes_in_source():
    """The strings that stand first in the calls that make diagnostics."""
    layers = ("outputs", "syntax", "project", "compiler", "lint")
    paths = [
        PACKAGE / "files.py",
        *(p for layer in layers for p in (PACKAGE / layer).rglob("*.py")),
    ]
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and node.args and ast.unparse(node.func)
            if called and called.endswith(
                ("Diagnostic", "problems.report", "self.report", "_failure")
            ):
                parts = ast.walk(node.args[0])
                yield from (part.value for part in parts if isinstance(part, ast.Constant))


def test_the_codes_in_use_are_those_explained():
    assert {*codes_in_source(), *(rule.code for rule in RULES)} == explanations().keys()


def test_the_manual_is_up_to_date():
    page = Path(__file__).parents[2] / "docs/reference/checks.md"
    advice = "run `python -m ecgc.lint.reference > docs/reference/checks.md`"
    assert page.read_text(encoding="utf-8") == reference.page(), advice
