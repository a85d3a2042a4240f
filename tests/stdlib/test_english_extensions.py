"""Grammars that build on std:english, in each of the ways that its manual has described."""

import pytest

import ecgc

CONATIVE = """
import std:english

schema Trial subcase of Event
  roles
    trier: Entity
    target: Entity

construction TowardWord
  form orth <-- "atward"

construction Conative
  subcase of {parent}
  constructional
    constituents
      verb: ForceVerb
      marker: TowardWord
      target: RefExpr
    constraints
      inflection <--> verb.inflection
  form
    constraints
      verb.f before marker.f
      marker.f before target.f
  meaning: Trial
    constraints
      self.m.trier <--> subject
      self.m.target <--> target.m
"""


@pytest.mark.parametrize(
    "parent", ["Predicate", "MainPredicate", "VerbPhrase", "AgentSubject", "ActivePhrase"]
)
def test_a_predicate_stands_in_every_form_whatever_its_parent(parent):
    grammar = ecgc.loads(CONATIVE.format(parent=parent))
    for start in ["Mary kicks", "Mary will kick", "Mary has kicked", "Mary is kicking"]:
        best = grammar.analyze(f"{start} atward the door today").best
        assert best.match("(t / Trial :trier (m / Mary) :target (d / Door))")
    wrong = grammar.analyze("she could kicked atward the door").best
    assert not (wrong and wrong.match("(t / Trial)"))


def test_a_short_nominal_can_be_a_parent_and_a_constituent():
    grammar = ecgc.loads("""
import std:english

schema Sham subcase of Property

construction Schm
  form orth <-- "schm"
  meaning: Sham

construction Mocked
  subcase of ModifiedNominal, ShortNominal
  constituents
    word: Schm
    head: ShortNominal
  form word.f before head.f
  meaning word.m.bearer <--> self.m
""")
    for noun in ["ball", "red ball", "toy truck"]:
        best = grammar.analyze(f"I like the schm {noun}").best
        assert best.match("(s / Sham :bearer (t / Thing))")


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("mode <-- Manual", ':mode "Manual"'),
        ("mode <-- Celsius", ':mode "Celsius"'),
        ("mode <-- Aardvark", ':mode "Aardvark"'),
        ("mode <-- Red", ":mode (r / Red)"),
        ("mode <--> Manual", ":mode (m / Manual)"),
        ("part <-- Thermostat", ":part (t / Thermostat)"),
    ],
)
def test_a_bare_constant_stays_one_beside_a_new_word(line, value):
    grammar = ecgc.loads(f"""
import std:english

schema Gizmo subcase of Artifact
  roles
    mode
    part: Entity

construction GizmoWord
  subcase of SingularNoun
  form orth <-- "gizmo"
  meaning: Gizmo
    self.m.{line}
""")
    assert grammar.analyze("I like the gizmo").best.match(f"(g / Gizmo {value})")
