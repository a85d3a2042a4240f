"""The files in `0.1.0/` were written by that release, from `0.1.0/inputs/`, and never change.

Its projects come from `ecgc init`, with word lists added and snapshots from `ecgc test --update`.
"""

import json
import shutil
from pathlib import Path

import networkx as nx
import penman
import pytest
import stored_answers

import ecgc

RELEASE = Path(__file__).parent / "0.1.0"
RECORDED = json.loads((RELEASE / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "stored"))


def labelled_graph(text):
    """Read without ecgc, so that a change in its own matcher cannot hide a change of meaning."""
    read, graph = penman.decode(text), nx.MultiDiGraph()
    for variable, _, concept in read.instances():
        constants = sorted((each.role, each.target) for each in read.attributes(variable))
        graph.add_node(variable, label=(concept, constants, variable == read.top))
    for source, role, target in read.edges():
        graph.add_edge(source, target, key=role)
    return graph


def same_meaning(first, second):
    return nx.is_isomorphic(
        labelled_graph(first),
        labelled_graph(second),
        node_match=lambda one, other: one == other,
        edge_match=lambda one, other: one.keys() == other.keys(),
    )


@pytest.mark.parametrize("name", RECORDED["grammars"])
def test_a_grammar_has_the_same_definitions_and_analyses(name):
    then, now = RECORDED["grammars"][name], stored_answers.grammar_answers(name)
    assert (now["schemas"], now["constructions"]) == (then["schemas"], then["constructions"])
    for sentence, old in then["analyses"].items():
        new = now["analyses"][sentence]
        if old is None:
            assert new is None, sentence
        else:
            assert (new["score"], new["constructs"]) == (old["score"], old["constructs"])
            assert same_meaning(new["meaning"], old["meaning"]), sentence


@pytest.mark.parametrize("project", RECORDED["suites"])
def test_a_project_passes_its_suites_and_keeps_its_snapshots(project):
    snapshots = Path(project, "tests", "sentences.snap")
    stored = snapshots.read_bytes()
    assert all(RECORDED["suites"][project].values())
    assert stored_answers.suite_answers(project) == RECORDED["suites"][project]
    assert [each for each in ecgc.check(project) if each.severity == "error"] == []
    ecgc.run_suites(project, update=True)
    assert snapshots.read_bytes() == stored


@pytest.mark.parametrize("name", RECORDED["corpora"])
def test_a_corpus_has_the_same_entries(name):
    assert stored_answers.corpus_answers(name) == RECORDED["corpora"][name]


@pytest.mark.parametrize("name", ["joined", "split/train"])
def test_a_corpus_still_finds_its_prior(name):
    assert "Sleeps" in ecgc.learn(f"corpora/{name}.penman", model="memorise").grammar.constructions


def test_a_minimalist_lexicon_has_the_same_language():
    assert stored_answers.lexicon_answers() == RECORDED["lexicon"]


def test_a_learned_grammar_is_still_a_prior():
    learned = ecgc.learn("inputs/yard.penman", "grammars/chang.ecg", model="chang")
    assert learned.grammar.analyze("pig eats corn").best.at("m.food").type == "Corn"


def test_a_parameters_file_is_obeyed():
    given = ecgc.learn("inputs/roles.txt", model="tolerance", parameters="parameters.toml")
    default = ecgc.learn("inputs/roles.txt", model="tolerance")
    assert default.grammar.analyze("she pushed a box").unknown == ()
    assert given.grammar.analyze("she pushed a box").unknown == (1,)


def test_snapshots_with_awkward_roles_still_hold():
    assert [each.passed for each in ecgc.run_suites("awkward").outcomes] == [True] * 5
    grammar = Path("awkward", "kit.ecg")
    turned = grammar.read_text().replace("self.m.part-of <--> large", "large.instance <--> self.m")
    grammar.write_text(turned)
    outcomes = ecgc.run_suites("awkward").outcomes
    assert [each.case.sentence for each in outcomes if not each.passed] == ["both"]
