"""Every model builds on the phrases of the project that `ecgc init` writes."""

import re

import pytest

import ecgc
from ecgc import corpus
from ecgc.learning import MODELS, Prior, Task
from ecgc.learning.minimalist.model import learn_ecg
from ecgc.learning.task import untracked

LEARNERS = {**MODELS, "minimalist": learn_ecg}
ADD_WORDS = LEARNERS.keys() - {"chang", "chang-extended"}
EMBED_PHRASES = {"usage", "analogy", "tolerance", "bayes"}
SCHEMAS = "schema Show roles arg0: Animal arg1: Animal arg2: Animal\n"
ROOT = "construction ROOT constituents clause: Clause meaning self.m <--> clause.m\n"
ANIMALS = {
    "fox": 'Fox :number "singular" :givenness "known"',
    "geese": 'Goose :number "plural" :givenness "known"',
    "stoat": 'Stoat :number "singular" :givenness "known"',
}


def running(animal, verb):
    return f"""# ::snt the {animal} {verb}
# ::spans mover:0-2 V:2-3
# ::arcs 1>0 2>1
(r / Run :mover (a / {ANIMALS[animal]}))

"""


def showing(*animals):
    first, second, third = (ANIMALS[animal] for animal in animals)
    return f"""# ::snt the {animals[0]} showed the {animals[1]} the {animals[2]}
# ::spans ARG0:0-2 V:2-3 ARG2:3-5 ARG1:5-7
# ::arcs 1>0 4>3 6>5 2>4 2>6 2>1
(s / Show :arg0 (a / {first}) :arg2 (b / {second}) :arg1 (c / {third}))

"""


CORPUS = running("fox", "runs") + running("geese", "run") + running("stoat", "runs")
CORPUS += showing("fox", "geese", "stoat") + showing("geese", "stoat", "fox")
CORPUS += showing("stoat", "fox", "geese")


@pytest.fixture(params=["", ROOT], ids=["no root", "a root"])
def project(request, tmp_path):
    ecgc.init(folder := tmp_path / "project")
    (folder / "grammar" / "more.ecg").write_text(SCHEMAS + request.param)
    return folder


def learn(model, prior, out):
    tokens = list(corpus.parse(CORPUS * 3))
    outcome = LEARNERS[model](Task(tokens, Prior(prior, tokens), 0, untracked))
    out.write_text(outcome.source)
    return outcome


def used(grammar, sentence):
    best = grammar.analyze(sentence).best
    return [construct.name for construct in best.constructs] if best else []


@pytest.mark.parametrize("model", LEARNERS)
def test_a_model_builds_on_the_starter_project(model, project, tmp_path):
    given = ecgc.load(project).constructions.keys()
    outcome = learn(model, project, out := tmp_path / "learned.ecg")
    grammar = ecgc.load(out)
    assert ecgc.run_suites(out, [project / "tests"]).passed
    assert outcome.source.count("construction ROOT") == ("ROOT" in given)
    assert given.isdisjoint(re.findall(r"construction (\S+)-\d+$", outcome.source, re.MULTILINE))
    assert "Intransitive" in used(grammar, "the fox runs")
    if model in ADD_WORDS:
        # The corpus never has the new noun in this phrase.
        assert "Transitive" in used(grammar, "the fox chases the stoat")
        assert used(grammar, "the fox showed the geese the stoat")
    if model in EMBED_PHRASES:
        new = "the fox showed the stoat the geese"
        assert used(grammar, new).count("NounPhrase") == 3
        found = [grammar.analyze(new).best.at(f"m.arg{number}").type for number in range(3)]
        assert found == ["Fox", "Goose", "Stoat"]


@pytest.mark.parametrize("model", ["memorise", "usage", "analogy", "tolerance", "bayes"])
def test_hearing_the_same_again_adds_nothing(model, project, tmp_path):
    learn(model, project, first := tmp_path / "first.ecg")
    assert learn(model, first, tmp_path / "second.ecg").learned == ()


@pytest.mark.parametrize("model", ["analogy", "tolerance"])
def test_a_new_concept_fits_the_role_that_it_fills(model, project):
    """No sentence of the prior's phrases has the stoat here."""
    tokens = list(corpus.parse(showing("fox", "geese", "stoat")))
    grammar = ecgc.loads(MODELS[model](Task(tokens, Prior(project), 0, untracked)).source)
    assert grammar.analyze("the fox showed the geese the stoat").best.at("m.arg1").type == "Stoat"


@pytest.mark.parametrize("model", ["chang", "chang-extended", "usage"])
@pytest.mark.parametrize(
    "entry",
    [
        "# ::snt geese run\n(r / Run :mover (g / Goose :number plural))",
        "# ::snt the fox chases geese\n(c / Chase :mover (f / Fox) :quarry (g / Goose))",
    ],
)
def test_a_bare_noun_does_not_break_the_starter_suite(model, entry, project, tmp_path):
    (path := tmp_path / "bare.penman").write_text(entry)
    ecgc.learn(path, project, model=model).save(out := tmp_path / "learned.ecg")
    assert ecgc.run_suites(out, [project / "tests"]).passed
