"""Diagnostics carry their likely cures as edits, which `--fix` leaves alone."""

import pytest
from attrs import evolve

import ecgc
from ecgc.lint import apply_fixes

NET = "schema Trip\nxschema Walk meaning: Trip\n places\n  ready: 1\n transition go\n  takes "


@pytest.mark.parametrize(
    ("text", "slip", "meant"),
    [
        ("schema Animal\nschema Cat subcase of Aminal roles mate: Aminal", "Aminal", "Animal"),
        ("schema `Big cat`\nschema Lion subcase of `Big cta`", "Big cta", "Big cat"),
        ("schema Animal\nschema Pen roles holds: @Animal", "@Animal", "Animal"),
        ('schema Dog roles name constraints self.nmae <-- "x"', "nmae", "name"),
        ('schema Dog roles `pet name` constraints `pet nmae` <-- "x"', "nmae", "name"),
        ("schema Animal\nschema Pen roles x constraints x <-- Aminal", "Aminal", "Animal"),
        (NET + "raedy", "raedy", "ready"),
        (NET + "ready\nxschema Run subcase of Wlak", "Wlak", "Walk"),
    ],
)
def test_the_first_suggestion_mends_a_slip(tmp_path, text, slip, meant):
    file = tmp_path / "g.ecg"
    file.write_text(text)
    (problem,) = [found for found in ecgc.check(file) if found.suggestions]
    assert not problem.fix
    chosen = evolve(problem, fix=problem.suggestions[0].edits)
    assert apply_fixes(text, str(file), [chosen])[0] == text.replace(slip, meant)


def test_one_name_is_never_suggested_for_a_whole_chain(tmp_path):
    file = tmp_path / "g.ecg"
    file.write_text('schema A roles name\nschema B roles `an a`: A constraints `an a`.nmae <-- "x"')
    (problem,) = ecgc.check(file)
    assert (problem.code, problem.suggestions) == ("unknown-role", ())


@pytest.mark.parametrize(
    ("text", "slip", "meant"),
    [
        ('schema A roles case constraints case != "nom | acc"', '"nom | acc"', '"nom" | "acc"'),
        ('construction A form orth <-- "grey|gray"', '"grey|gray"', '"grey" | "gray"'),
        (
            'general construction N paradigm P a: N "(.)(.)" becomes "$2${1}0"',
            "$2${1}0",
            r"\2\g<1>0",
        ),
    ],
)
def test_notation_inside_a_string_is_pointed_out(tmp_path, text, slip, meant):
    file = tmp_path / "g.ecg"
    file.write_text(text)
    (problem,) = [found for found in ecgc.check(file) if found.suggestions]
    chosen = evolve(problem, fix=problem.suggestions[0].edits)
    assert apply_fixes(text, str(file), [chosen])[0] == text.replace(slip, meant)


def test_a_bar_in_a_pattern_and_a_dollar_without_a_group_are_meant(tmp_path):
    file = tmp_path / "g.ecg"
    file.write_text('construction A form orth matches "a|b" paradigm P a: A "one" becomes "$1"')
    assert not {"dollar-group", "quoted-alternatives"} & {found.code for found in ecgc.check(file)}
