import pytest

from ecgc import project
from ecgc.compiler.compilation import Compilation
from ecgc.learning import Prior
from ecgc.lint import diagnose
from ecgc.syntax import ast, parse, unparse
from ecgc.syntax.formatter import format_source

RULES = r"""schema Action

general construction Lexeme

general construction Base

general construction Past

general construction Participle

paradigm Verb
  base: Base
  past: Past // most take -ed
    "([^aeiou])y" becomes "\1ied"
    "e?" becomes "ed"
  participle: Participle <-- past
"""
LIST = RULES + "\nwords Verb\n  subcase of Lexeme\n  meaning: Action\n"


def defined(text):
    read = project.from_text(text)
    assert not Compilation(read).grammar.diagnostics
    return {each.name: each for each in project.without_lists(read).definitions}


def spellings(text):
    forms = (each for each in defined(text).values() if getattr(each, "form", None))
    return [each.form.constraints[0].right.value for each in forms]


@pytest.mark.parametrize(
    ("line", "forms"),
    [
        ('"walk"', "walk walked walked"),
        ('"bake"', "bake baked baked"),
        ('"cry"', "cry cried cried"),
        ('"play"', "play played played"),
        ('"buy", past "bought"', "buy bought bought"),
        ('"go", past "went", participle "gone"', "go went gone"),
        ('"burn", past "burned", past "burnt"', "burn burned burnt burned burnt"),
        ('"beware", past ""', "beware"),
    ],
)
def test_forms_follow_the_first_rule_that_fits_unless_they_are_listed(line, forms):
    assert spellings(LIST + line) == forms.split()


def test_a_rule_can_add_a_prefix_in_any_script():
    rules = 'general construction P\nparadigm V\n  p: P\n    "^(.*)en" becomes "ge\\1t"\n'
    assert spellings(rules + 'words V\n  "hören"') == ["gehört"]


@pytest.mark.parametrize(
    ("line", "lemma", "meaning", "parent"),
    [
        ('"tip toe"', "TipToe-Verb", "TipToe", "Action"),
        ('"fly" as Flying', "Flying-Verb", "Flying", "Action"),
        ('"jog": Run as Jog', "Jog-Verb", "Jog", "Run"),
        ('"dash": Run', "Dash-Verb", "Run", "Action"),
    ],
)
def test_a_word_declares_or_names_its_meaning(line, lemma, meaning, parent):
    found = defined(f"{LIST}  {line}\nschema Run subcase of Action")
    assert found[lemma].meaning.type.name == meaning
    assert found[meaning].parents == (ast.TypeName(parent),)


def test_a_count_holds_for_each_form():
    found = defined(RULES + '//@ count 3\nwords Verb\n  "hop" //@ count 9\n  "jump"')
    assert found["Hop-past"].annotations == (ast.Annotation("count", ("9",)),)
    assert found["Jump-base"].annotations == (ast.Annotation("count", ("3",)),)


def test_lists_are_printed_as_they_are_written():
    text = (
        LIST + '  // by air\n  "fly": Action as Flying, past "flew" // or fled\n\nwords\n  "oh"\n'
    )
    assert format_source(text) == text == unparse(parse(text)[0])


@pytest.mark.parametrize("file", ["a.ecg", "a.grm"])
def test_the_keywords_are_still_names(file):
    text = "schema Words\n  roles\n    words: Paradigm\n    paradigm\n    becomes\n"
    module, problems = parse(text, file)
    assert not problems
    assert [role.name for role in module.items[0].body.roles] == ["words", "paradigm", "becomes"]


def test_a_grm_file_has_no_lists():
    module, problems = parse('words\n  "oh"\n', "a.grm")
    assert problems
    assert not any(isinstance(item, ast.WordList) for item in module.items)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ('words Vrb // here\n  "a", past "b"\n  "c"', "bad-word-list"),
        ('words Verb\n  "a", pst "b" // here', "bad-word-list"),
        ('words\n  "a", past "b" // here', "bad-word-list"),
        ('words Verb\n  "" // here', "bad-word-list"),
        ('words Verb\n  "a"\n  "a" // here', "duplicate-definition"),
        ('words Verb\n  "a": Acton // here', "unknown-type"),
        ('words Verb\n  subcase of Lexme // here\n  "a"\n  "b"', "unknown-type"),
        ('words Verb\n  meaning: Acton // here\n  "a"\n  "b"', "unknown-type"),
        ('paradigm N\n  one: Bas // here\nwords N\n  "a"\n  "b"', "unknown-type"),
        ('paradigm N\n  one: Base\n    "(" becomes "s" // here\nwords N\n  "a"', "bad-word-list"),
        ('paradigm N\n  one: Base\n    "a" becomes "\\2" // here\nwords N\n  "a"', "bad-word-list"),
        ("paradigm N\n  one: Base <-- two // here", "bad-word-list"),
        ("paradigm Verb // here", "duplicate-definition"),
        ('paradigm N\n  one: Base\n    "a" "b" // here', "syntax"),
        ('words Verb\n  "a"\n  b // here\n  "c"', "syntax"),
        ('words Verb\n  "a", past // here\nschema B', "syntax"),
    ],
)
def test_a_mistake_is_reported_once_on_its_line(lines, code):
    text = RULES + lines
    line = text[: text.index("// here")].count("\n") + 1
    found = diagnose(Compilation(project.from_text(text)))
    assert [(d.code, d.span.line) for d in found if d.severity == "error"] == [(code, line)]


def test_a_learner_sees_the_words_of_a_list(tmp_path):
    (tmp_path / "prior.ecg").write_text(LIST + '  "walk"\n', encoding="utf-8")
    prior = Prior(tmp_path / "prior.ecg")
    assert "Walk-past" in {item.name for item in prior.module.items}
    assert "construction Walk-past" in prior.sources[0][1]
