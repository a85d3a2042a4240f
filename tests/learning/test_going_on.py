"""Learning on top of a prior, which has to keep working."""

import pytest

import ecgc
from ecgc import corpus
from ecgc.learning import MODELS, Prior, Task
from ecgc.learning.task import untracked
from ecgc.meaning import contains, read_meaning, same

# Some models cannot learn much from so few sentences, and say so.
pytestmark = pytest.mark.filterwarnings("ignore:the learned grammar")

FIRST = {"owl hoots": "(h / Hoot :doer (o / Owl))", "vole hoots": "(h / Hoot :doer (v / Vole))"}
SECOND = {"owl dives": '(d / Dive :doer (o / Owl) :depth "great")'}
WORDS = """
schema Beast schema Owl subcase of Beast schema Vole subcase of Beast
schema Event roles doer: Beast
schema Hoot subcase of Event
construction OwlWord form orth <-- "owl" meaning: Owl
construction Hoots form orth <-- "hoots" meaning: Hoot
"""
INVERTED = "constituents v: Hoots s: OwlWord form v.f before s.f meaning self.m <--> v.m"
PRIORS = {
    "no root": f"{WORDS} construction Inverted {INVERTED}",
    "a root of two parts": f"{WORDS} construction ROOT {INVERTED}",
    "a root over a category": f"""{WORDS}
        general construction Clause meaning: Event
        construction Inverted subcase of Clause {INVERTED}
        construction ROOT constituents c: Clause meaning self.m <--> c.m""",
    "a root that means something else": f"""{WORDS}
        schema Speech
        general construction Said meaning: Speech
        construction Whole subcase of Said form orth <-- "hoots owl"
        construction ROOT constituents c: Said meaning self.m <--> c.m""",
    "a root over a phrase": f"""{WORDS}
        construction Inverted {INVERTED}
        construction ROOT constituents c: Inverted meaning self.m <--> c.m""",
    "alternatives and a repeated role": f"""{WORDS}
        schema Number dimension One | Many dimension Near | Far roles repeated note
        construction Pair subcase of Inverted
          constituents s: OwlWord meaning evokes Number as n n != Many n.note includes "a"
        general construction Inverted
          constituents v: Hoots s: OwlWord | Hoots form v.f before s.f meaning self.m <--> v.m""",
    "a word list": f"""{WORDS}
        general construction Noun
        words subcase of Noun "vole": Vole
        construction Inverted {INVERTED}""",
}


def entries(pairs):
    spans = "# ::spans doer:0-1 V:1-2"
    return "".join(f"# ::snt {text}\n{spans}\n{graph}\n\n" for text, graph in pairs.items())


@pytest.fixture
def learn(tmp_path):
    def learn(pairs, prior=None, model="induction", times=1):
        (tmp_path / "c.penman").write_text(entries(pairs) * times)
        if isinstance(prior, str):
            (tmp_path / "prior.ecg").write_text(prior)
            prior = tmp_path / "prior.ecg"
        return ecgc.learn(tmp_path / "c.penman", prior, model=model)

    return learn


def meaning(grammar, sentence):
    return read_meaning(grammar.analyze(sentence).best.to_penman())


def understands(grammar, pairs):
    return all(same(read_meaning(graph), meaning(grammar, text)) for text, graph in pairs.items())


@pytest.mark.parametrize("model", ["induction", "memorise", "analogy", "usage", "chang"])
@pytest.mark.parametrize("shape", PRIORS)
def test_the_new_sentences_and_the_priors_are_both_understood(learn, model, shape):
    grammar = learn(FIRST, PRIORS[shape], model, times=6).grammar
    assert same(meaning(ecgc.loads(PRIORS[shape]), "hoots owl"), meaning(grammar, "hoots owl"))
    assert understands(grammar, {"owl hoots": FIRST["owl hoots"]})


@pytest.mark.parametrize("model", ["induction", "memorise", "analogy", "chang"])
def test_an_empty_prior(learn, model):
    """The thesis's learner has nothing to start from."""
    assert bool(learn(FIRST, "", model).grammar.analyze("owl hoots")) == (model != "chang")


def test_a_prior_that_imports_english(learn):
    grammar = learn(FIRST, "import std:english").grammar
    # The library's own "owl" is used, which also evokes a referent.
    assert contains(meaning(grammar, "owl hoots"), read_meaning(FIRST["owl hoots"]))
    assert same(meaning(ecgc.load("std:english"), "she sleeps"), meaning(grammar, "she sleeps"))
    # The learner never saw these words, which stay in their lists.
    unheard = "the plumber persuaded an aardvark to leave"
    assert same(meaning(ecgc.load("std:english"), unheard), meaning(grammar, unheard))


@pytest.mark.parametrize("renaming", [{}, {"Concept": "Idea", "Sign": "Unit"}])
def test_going_on_from_a_learned_grammar_gives_one_grammar(learn, renaming):
    source = learn(FIRST).source
    for old, new in renaming.items():
        source = source.replace(old, new)
    second = learn(SECOND, source)
    assert understands(second.grammar, FIRST | SECOND)
    assert second.grammar.schemas.keys() - ecgc.loads(source).schemas.keys() == {"Dive"}
    assert second.constructions == ("Dives",)
    assert understands(second.grammar, {"vole dives": SECOND["owl dives"].replace("Owl", "Vole")})


@pytest.mark.parametrize("model", ["induction", "memorise"])
def test_the_starter_projects_suite_still_passes(learn, tmp_path, model):
    ecgc.init(project := tmp_path / "new")
    fox = '(f / Fox :number "singular" :givenness "known")'
    geese = '(g / Goose :number "plural" :givenness "known")'
    pairs = {
        "the stoat naps": '(n / Nap :mover (s / Stoat :number "singular" :givenness "known"))',
        "stoats run far": '(r / Run :mover (s / Stoat :number "plural") :distance "long")',
        "the fox chases the geese": f"(c / Chase :mover {fox} :quarry {geese})",
    }
    learned = learn(pairs, project, model)
    assert understands(learned.grammar, pairs)
    assert "Animal" in learned.grammar.schemas["Stoat"].parents
    learned.save(tmp_path / "out.ecg")
    assert ecgc.run_suites(tmp_path / "out.ecg", [project / "tests"]).passed


@pytest.mark.parametrize(
    ("model", "text", "graph", "cause"),
    [
        ("induction", "owl " * 101, "(o / Owl)", "more than 100 words"),
        ("memorise", "owl there", '(o / Owl :size "big" :size "huge")', "cannot fill the role"),
    ],
)
def test_an_entry_that_cannot_be_represented_is_named_with_its_cause(model, text, graph, cause):
    tokens = list(corpus.parse(entries(FIRST | {text: graph})))
    outcome = MODELS[model](Task(tokens, Prior(None), 0, untracked))
    [omission] = outcome.omissions
    assert (omission.span, outcome.warnings) == (tokens[2].span, ())
    assert cause in omission.message


def test_a_new_word_joins_the_phrases_that_a_person_wrote(learn, tmp_path):
    ecgc.init(project := tmp_path / "new")
    stoat = '(s / Stoat :number "singular" :givenness "known")'
    learned = learn({"the stoat runs": f"(r / Run :mover {stoat})"}, project)
    assert learned.constructions == ("StoatNoun",)
    best = learned.grammar.analyze("the fox chases the stoat").best
    assert (best.constructs[0].name, best.at("m.quarry").type) == ("Transitive", "Stoat")
    assert not learned.grammar.analyze("the stoat run")
    assert learned.report[0] == 'Added "stoat" to Noun. Like FoxNoun. Example: the stoat runs'
    learned.save(project / "grammar" / "more.ecg", only_new=True)
    assert ecgc.check(project) == [] and ecgc.run_suites(project).passed
    assert ecgc.load(project).analyze("the stoat chases the geese")


def test_a_new_role_needs_no_change_to_the_prior(learn, tmp_path):
    (project := tmp_path / "project").mkdir()
    learn(FIRST).save(project / "first.ecg")
    learn(SECOND, project).save(project / "more.ecg", only_new=True)
    assert ecgc.check(project) == []
    assert understands(ecgc.load(project), FIRST | SECOND)


def test_a_root_that_would_have_to_change_is_not_written_by_itself(learn, tmp_path):
    learned = learn(FIRST, PRIORS["a root of two parts"])
    with pytest.raises(ecgc.InputError, match="`ROOT` would have to change"):
        learned.save(tmp_path / "more.ecg", only_new=True)
    assert not (tmp_path / "more.ecg").exists()


FOX, GEESE = '(f / Fox :number "singular" :givenness "known")', '(g / Goose :number "plural")'
BARE_PLURALS = {
    "geese sleep": f"(s / Sleep :mover {GEESE})",
    "geese run": f"(r / Run :mover {GEESE})",
    "the fox runs far": f'(r / Run :mover {FOX} :distance "long")',
    "geese run far": f'(r / Run :mover {GEESE} :distance "long")',
    "the fox chases geese": f"(c / Chase :mover {FOX} :quarry {GEESE})",
}


def test_a_persons_words_and_phrases_are_used_and_their_files_stay(learn, tmp_path):
    ecgc.init(project := tmp_path / "new")
    learn(BARE_PLURALS, project).save(project / "grammar" / "more.ecg", only_new=True)
    assert ecgc.check(project) == [] and ecgc.run_suites(project).passed
    grammar = ecgc.load(project)
    assert understands(grammar, BARE_PLURALS)
    used = {construct.name for construct in grammar.analyze("the geese run far").best.constructs}
    assert {"NounPhrase", "GeeseNoun", "RunVerb"} <= used
    assert not grammar.analyze("geese runs")


def test_a_starred_sentence_stays_out_however_often_learning_goes_on(learn, tmp_path):
    def does(doer, verb):
        return {f"{doer} {verb}s": f"(v / {verb.title()} :doer (d / {doer.title()}))"}

    (tmp_path / "prior.suite").write_text("owl hoots\n* owl dives\n")
    prior = f'{WORDS} schema Dive subcase of Event construction Dives form orth <-- "dives" meaning: Dive'
    prior += " construction Hooting constituents s: OwlWord v: Hoots form s.f meets v.f"
    pairs = does("vole", "dive") | does("vole", "nap") | does("owl", "nap") | does("eel", "dive")
    for _ in range(2):
        learned = learn(pairs, prior)
        prior = learned.source
        assert not learned.grammar.analyze("owl dives")
        assert understands(learned.grammar, pairs | does("eel", "nap"))
    assert learned.constructions == ()


def test_new_words_work_in_a_passive_that_was_added_to_an_edited_grammar(learn):
    def acts(doers, verbs, others):
        return {
            f"{a} {v}s {b}": f"(v / {v.title()} :doer (a / {a.title()}) :done (b / {b.title()}))"
            for a in doers
            for v in verbs
            for b in others
        }

    first = learn(acts(["owl", "vole"], ["poke", "hide"], ["owl", "vole"]))
    [step] = [c for name, c in first.grammar.constructions.items() if name == "Head-Done"]
    verb, noun = (first.grammar.compiled.lattice.names[part.type] for part in step.constituents)
    source = first.source.replace(verb, "Verb").replace(noun, "Noun")
    source += """
        construction Gets form orth <-- "gets"
        construction Passive subcase of Sentence
          constituents done: Noun gets: Gets verb: Verb
          form done.f meets gets.f gets.f meets verb.f
          meaning self.m <--> verb.m verb.m.done <--> done.m"""
    second = learn(acts(["newt", "owl"], ["lift", "poke"], ["vole", "crab"]), source)
    assert set(second.constructions) == {"Newt", "Crab", "Lifts"}
    assert understands(second.grammar, {"crab gets lifts": "(l / Lift :done (c / Crab))"})


def test_a_grammar_in_memory_is_a_prior_and_can_be_measured(tmp_path, monkeypatch):
    for noun in ("owl", "eel"):
        (tmp_path / f"{noun}.penman").write_text(f"# ::snt {noun}\n(x / {noun.title()})\n")
    monkeypatch.chdir(tmp_path)
    first = ecgc.learn("owl.penman", model="memorise")
    first.save("owl.ecg")
    loaded = ecgc.load("owl.ecg")
    monkeypatch.chdir(tmp_path.parent)
    for prior in (first.grammar, loaded):
        second = ecgc.learn(tmp_path / "eel.penman", prior, model="memorise")
        meanings = [second.grammar.analyze(noun).best.at("m").type for noun in ("owl", "eel")]
        assert meanings == ["Owl", "Eel"]
        second.save(tmp_path / "both.ecg")
        for grammar, score in ((prior, 0), (second.grammar, 100)):
            evaluation = ecgc.evaluate(tmp_path / "eel.penman", grammar)
            assert evaluation.figure("grammar", "exact match").mean == score


def test_a_new_form_joins_the_classes_of_a_listed_one_and_not_its_lemma(learn):
    prior = """
        schema Act roles doer time
        general construction Verb meaning: Act
        general construction Past meaning: Act self.m.time <-- "past"
        general construction Participle meaning: Act
        paradigm Verb
          participle: Participle
            "" becomes "ed"
          past: Past
            "" becomes "ed"
        words Verb subcase of Verb meaning: Act "walk" "jump"
        schema She
        construction She form orth <-- "she" meaning: She
        //@ count 7
        construction Clause constructional roles voice constituents s: She v: Past constraints voice <--> s.f.orth
          form s.f meets v.f meaning self.m <--> v.m v.m.doer <--> s.m"""
    pairs = {"she gorped": '(g / Gorp :time "past" :doer (s / She))'}
    learned = learn(pairs, prior)
    assert learned.constructions == ("Gorped",)
    assert set(learned.grammar.constructions["Gorped"].parents) == {"Verb", "Past"}
    assert understands(learned.grammar, pairs)


def test_two_new_words_of_one_kind_keep_their_own_concepts(learn):
    prior = f"""{WORDS}
        schema Meet subcase of Event roles done: Beast
        general construction Noun meaning: Beast
        words subcase of Noun "vole": Vole "bubo": Owl
        construction Meets form orth <-- "meets" meaning: Meet
        construction Clause constituents s: Noun v: Meets o: Noun
          form s.f meets v.f v.f meets o.f
          meaning self.m <--> v.m v.m.doer <--> s.m v.m.done <--> o.m"""
    pairs = {"zib meets wug": "(m / Meet :done (e / Eel) :doer (n / Newt))"}
    assert understands(learn(pairs, prior).grammar, pairs)


@pytest.mark.parametrize("extra", ["", " twice"])
def test_a_few_more_pairs_leave_the_priors_classes_apart(learn, extra):
    def orders(verbs, nouns, extra=""):
        role = ' :times "2"' * bool(extra)
        return {
            f"{v} the {n}{extra}": f"(v / {v} :what (n / {n}){role})" for v in verbs for n in nouns
        }

    first = learn(orders(["wash", "chop", "fry", "boil"], ["egg", "yam", "bean", "plum"]), times=3)
    more = orders(["rinse"], ["egg"], extra) | orders(["chop"], ["leek"], extra)
    grammar = learn(more, first.source).grammar
    assert understands(grammar, orders(["rinse"], ["leek"], extra))
    assert not any(map(grammar.analyze, ["wash the chop", "wash the rinse", "leek the egg"]))
