from itertools import islice, product
from random import Random

import pytest
from support import word

import ecgc
from ecgc import corpus
from ecgc.analysis.context import ContextGraph, Resolver, search
from ecgc.analysis.context.graph import identify
from ecgc.features import Unifier

GRAMMAR = ecgc.loads(f"""
schema Bug roles hue size
schema Ant subcase of Bug
schema Bee subcase of Bug
schema Meet roles one: Bug other: Bug
general construction Noun meaning: Bug
{word("Bug", parents="Noun")}
{word("Ant", parents="Noun", rest="meaning: Ant")}
{word("Bee", parents="Noun", rest="meaning: Bee")}
{word("Red", parents="Noun", rest='meaning hue <-- "red"')}
{word("Tan", parents="Noun", rest='meaning hue <-- "tan"')}
{word("Meets-Cn", "meets", rest="meaning: Meet")}
{word("Turns", rest="meaning: Meet one <--> other")}
construction Meeting subcase of Noun
  constituents a: Noun v: Meets-Cn b: Noun
  form a_f meets v_f v_f meets b_f
  meaning self_m <--> a_m v_m.one <--> a_m v_m.other <--> b_m
""")


def context(*graphs):
    (token,) = corpus.parse(f"(c / ecg-context {' '.join(f':scene {g}' for g in graphs)})")
    return token


def resolver(sentence, token):
    analysis = GRAMMAR.analyze(sentence, partial=True).best
    return Resolver(analysis, ContextGraph(GRAMMAR.compiled, token.contexts[0]))


def random_context(random, bugs, meetings):
    roles = ["", "", ":hue red", ":hue tan", ":size big"]
    return context(
        *(f"(b{i} / {random.choice(['Ant', 'Bee'])} {random.choice(roles)})" for i in range(bugs)),
        *(
            f"(m{i} / Meet :one b{random.randrange(bugs)} :other b{random.randrange(bugs)})"
            for i in range(meetings)
        ),
    )


def listed_maps(found):
    """The algorithm of section 4.2.2: list every map, and keep the valid ones."""
    graph, items, lattice = found.analysis.graph, found.context.items, GRAMMAR.compiled.lattice
    start = Unifier(lattice)
    start.add(graph)
    offset, types = start.add(found.context.graph), found.context.graph.types
    candidates = [
        [
            None,
            *(
                name
                for name, node in items.items()
                if lattice.under(types[node], graph.types[item])
            ),
        ]
        for item in found.items
    ]
    for names in product(*candidates):
        bindings = {item: name for item, name in zip(found.items, names, strict=True) if name}
        unifier, mapped = start, 0
        for item, name in bindings.items():
            unifier = unifier and identify(unifier, item, offset + items[name], list(found.names))
            mapped |= found.parts.mapped(item, found.context.parts, items[name])
        if unifier:
            yield bindings, mapped.bit_count()


@pytest.mark.parametrize("seed", range(60))
def test_the_search_agrees_with_listing_all_maps(seed):
    random = Random(seed)
    nouns = ["bug", "ant", "bee", "red", "tan"]
    shape = random.choice(["{} meets {} {}", "{} meets {} meets {}", "{} {} turns {}"])
    found = resolver(shape.format(*random.choices(nouns, k=3)), random_context(random, 3, 2))
    valid = list(listed_maps(found))
    most, mapped = max((len(bindings), mapped) for bindings, mapped in valid)
    assert (len(found.best.bindings), sum(found.best.mapped)) == (most, mapped)
    assert sorted(sorted(m.bindings.items()) for m in found.maps()) == sorted(
        sorted(bindings.items()) for bindings, _ in valid if len(bindings) == most
    )


def test_distinct_context_items_stay_distinct():
    assert not resolver(
        "turns", context("(m / Meet :one (a / Ant) :other (b / Ant))")
    ).best.bindings
    assert resolver("turns", context("(m / Meet :one (a / Ant) :other a)")).best.bindings


@pytest.mark.parametrize("sentence", ["bug " * 12, "ant meets bee " * 4, "bug meets " * 6 + "red"])
@pytest.mark.parametrize("seed", range(3))
def test_twelve_items_against_forty(sentence, seed):
    found = resolver(sentence, random_context(Random(seed), 25, 15))
    assert len(found.items) >= 12
    assert {len(m.bindings) for m in islice(found.maps(), 20)} == {len(found.best.bindings)}
    assert found.exhaustive


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(search, "TRIALS", 0)
    found = resolver("bug meets " * 6 + "red", random_context(Random(1), 25, 15))
    assert found.best.bindings
    assert len(list(found.maps())) < 2
    assert not found.exhaustive


def test_the_best_candidate_scene_is_chosen():
    (token,) = corpus.parse("""(c / ecg-context :participant (a / Ant) :participant (b / Bee)
        :candidate (m / Meet :one b :other a) :candidate (n / Meet :one a :other b))""")
    best = GRAMMAR.analyze("ant meets bee", context=token).best
    assert (best.interpretation.scene, set(best.resolution.bindings.values())) == (1, {*"abn"})


@pytest.mark.parametrize(
    ("graph", "code", "column", "hint"),
    [
        ("(m / Meet :one (a / Antt))", "unknown-concept", 21, "`Ant`"),
        ("(m / Meet :othre (a / Ant))", "unknown-role", 11, "`other`"),
        ("(m / Meet :one (n / Meet))", "bad-filler", 11, "Bug"),
        ("(m / Meet :one (a / Ant) :one (b / Ant))", "bad-filler", 11, "Bug"),
        ("(a / Noun)", "unknown-concept", 6, None),
    ],
)
def test_what_the_grammar_cannot_express_is_located(graph, code, column, hint):
    (token,) = corpus.parse(f"# ::snt ant\n{graph}")
    with pytest.raises(ecgc.InputError) as raised:
        GRAMMAR.analyze("ant", context=token)
    (problem,) = raised.value.diagnostics
    assert (problem.code, *problem.span[1:3]) == (code, 2, column)
    assert hint is None or hint in problem.hint


def test_saying_a_thing_twice_earns_nothing():
    token = context("(a / Ant :hue red)", "(b / Bee)", "(m / Meet :one a :other b)")
    once, twice = (
        GRAMMAR.analyze(sentence, partial=True, context=token).best.scores
        for sentence in ("ant", "ant ant")
    )
    assert (twice.recall, twice.precision) == (once.recall, once.precision)


def test_a_context_picks_the_rarer_sense_only_with_evidence():
    grammar = ecgc.loads("""
schema Thing
schema Mammal subcase of Thing roles wings: Thing
schema Club subcase of Thing
//@ count 50
construction Flier form orth <-- "bat" meaning: Mammal
construction Stick form orth <-- "bat" meaning: Club
""")

    def best(*concepts):
        items = "".join(f":participant (x{n} / {each})" for n, each in enumerate(concepts))
        [token] = ecgc.corpus.parse(f"(c / ecg-context {items})")
        return grammar.analyze("bat", context=token).best.roots[0].name

    assert [best("Club"), best("Mammal"), best("Club", "Mammal")] == ["Stick", "Flier", "Flier"]


def test_a_sentence_finds_its_entry_whatever_its_capitals_and_punctuation(tmp_path):
    said = ["you run", "you run ?", "pay -5"]
    (tmp_path / "c.penman").write_text("".join(f"# ::snt {s}\n(r / Run)\n\n" for s in said))
    contexts = ecgc.corpus.Contexts(tmp_path / "c.penman")
    assert [contexts.of(s).utterance for s in ("You run.", "you run?", "Pay -5!")] == said
    with pytest.raises(ecgc.InputError):
        contexts.of("pay 5")
