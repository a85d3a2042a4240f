"""Pairs: how they are read and checked, and what simulation carries over them."""

import pytest
from support import problems

import ecgc
from ecgc.syntax import parse, unparse

SCHEMAS = """
import std:simulation

schema France subcase of Entity
schema Condition
schema Recession subcase of Condition
schema Recovery subcase of Condition
schema Becoming subcase of Event
  roles
    patient: Entity
    before: Condition
    after: Condition

general map ChangeIsMotion
  roles
    source: Motion
    target: Becoming
  pairs
    source.mover -> target.patient
    source.path.source -> target.before
    source.path.goal -> target.after
"""
STATES = "map StatesArePlaces subcase of ChangeIsMotion\n  pairs\n    at -> in-state\n"
WORDS = """
construction FranceName form orth <-- "France" meaning: France
general construction State meaning: Condition
words subcase of State
  "recession": Recession
  "recovery": Recovery
general construction Verb meaning: Motion
words subcase of Verb
  "fell into": Fall
  "ran into": Run
construction Never form orth <-- "never"
  meaning: Predication polarity <-- "negative"

construction ROOT
  constituents
    subject: FranceName
    optional never: Never
    verb: Verb
    state: State
  form subject.f meets never.f never.f meets verb.f verb.f meets state.f
  meaning: Becoming
    evokes StatesArePlaces as metaphor
    evokes Predication as predication
    predication <--> never.m
    predication.scene <--> self.m
    metaphor.source <--> verb.m
    metaphor.target <--> self.m
    self.m.patient <--> subject.m
    self.m.after <--> state.m
    time <-- "past"
"""


def simulated(text, states=STATES, world={}):  # noqa: B006
    return ecgc.simulate(ecgc.loads(SCHEMAS + states + WORDS).analyze(text).best, world=world)


def facts(simulation):
    return sorted(str(fact) for fact, tokens in simulation.after.items() if tokens)


@pytest.mark.parametrize("verb", ["fell", "ran"])
def test_france_is_in_a_state_and_at_no_place_and_spends_no_energy(verb):
    simulation = simulated(f"France {verb} into recession")
    assert facts(simulation) == ["in-state(France, Recession)"]
    assert simulation.held("in-state", "France", "?before")


def test_a_pair_does_not_identify_its_roles():
    best = ecgc.loads(SCHEMAS + STATES + WORDS).analyze("France fell into recession").best
    assert best.at("metaphor.source.mover").type == "Entity"
    assert best.at("metaphor.target.patient").type == "France"


def test_the_target_is_a_frame_of_the_sources_verb():
    result = ecgc.loads(SCHEMAS + STATES + WORDS).analyze("France fell into recession")
    assert 'Becoming "fell into": patient "France", after "recession"' in str(result)


def test_what_is_denied_of_the_target_does_not_happen_in_the_source():
    assert not simulated("France never fell into recession").conclusions


def test_a_story_goes_on_from_the_state_that_is_known():
    first = simulated("France fell into recession")
    assert facts(simulated("France ran into recovery", world=first.after)) == [
        "in-state(France, Recovery)"
    ]


def test_without_pairs_of_places_a_fact_is_named_after_its_map():
    simulation = simulated(
        "France fell into recession", "map StatesArePlaces subcase of ChangeIsMotion\n"
    )
    assert facts(simulation) == ["StatesArePlaces.at(France, Recession)"]


def test_a_map_that_is_its_own_source_and_target_ends():
    circular = "map M roles source target constraints source <--> target pairs source -> target\n"
    word = 'construction W form orth <-- "w" meaning: M\n'
    assert ecgc.simulate(ecgc.loads(circular + word).analyze("w").best).finished


@pytest.mark.parametrize(
    ("pair", "code"),
    [
        ("source.movre -> target.patient", "unknown-role"),
        ("source.mover -> target.after.x", "unknown-role"),
        ("target.patient -> source.mover", "bad-pair"),
        ("source.mover -> patient", "bad-pair"),
        ("mover -> patient", "unknown-place"),
        ("source.mover --> target.patient", "syntax"),
    ],
)
def test_a_bad_pair_is_reported_on_its_line(pair, code):
    assert problems(f"{SCHEMAS}{STATES}    {pair}\n{WORDS}") == [(code, pair)]


def test_only_a_map_has_pairs():
    assert problems("schema S roles source target\n  pairs\n    source -> target\n") == [
        ("bad-pair", "source -> target")
    ]


def test_show_has_the_inherited_pairs():
    shown = str(ecgc.loads(SCHEMAS + STATES + WORDS).show("StatesArePlaces"))
    assert shown.startswith("map StatesArePlaces")
    assert "source.mover -> target.patient" in shown.partition("Pairs")[2]


def test_pairs_and_omissible_are_still_names_of_roles():
    source = (
        "map M\n  roles\n    omissible\n    pairs\n    source\n"
        "  constraints\n    pairs <--> omissible\n  pairs // why\n    at -> near\n"
    )
    module, found = parse(source, "m.ecg")
    assert (found, unparse(module)) == ([], source)
