from itertools import count, islice, product, takewhile

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import ecgc
from ecgc import Lexicon
from ecgc.corpus.dependencies import Arc, Structure
from ecgc.corpus.writing import document, entry
from ecgc.learning.minimalist.generator import structures
from ecgc.learning.minimalist.labelling import Underivable, general_form
from ecgc.learning.minimalist.recognizer import recognizes
from ecgc.learning.minimalist.unification import RigidGrammar
from ecgc.meaning import Meaning

# "Beatrice criticize -s Benedick ε": -s takes ε, and attracts the verb and then the subject.
CLAUSE = [(1, 3), (4, 1), (4, 3), (4, 0), (2, 4), (2, 1), (2, 0)]
D1 = Structure(("Beatrice", "criticize", "-s", "Benedick", "ε"), tuple(Arc(*a) for a in CLAUSE))
D2 = Structure(
    (*D1.words, "and", "Benedick", "praise", "-s", "Beatrice", "ε"),
    (*D1.arcs, *(Arc(h + 6, d + 6) for h, d in CLAUSE), Arc(5, 8), Arc(5, 2)),
)
CROSS_SERIAL = (
    "a::C -r -l\nb::=C +r +l T\nε::T\n2::=C +r A -r\n3::=C +r B -r\n0::=A +l C -l\n1::=B +l C -l"
)


@pytest.fixture
def learn(tmp_path):
    def learned(*inputs, **parameters):
        text = document(entry(each.metadata(), Meaning({})) for each in inputs)
        (tmp_path / "in.penman").write_text(text, encoding="utf-8")
        return ecgc.learn(
            tmp_path / "in.penman", model="minimalist", parameters={"minimalist": parameters}
        )

    return learned


def nameless(source):
    """The same for two rigid lexicons just if they differ only in their features' names."""
    numbers = {"T": 0}
    return [
        (word, [(f.kind, f.flipped, numbers.setdefault(f.name, len(numbers))) for f in features])
        for word, features in sorted(Lexicon.loads(source).entries)
    ]


def rigid(inputs):
    grammar, names = RigidGrammar(), map(str, count())
    assert not any(grammar.add(general_form(each, names)) for each in inputs)
    return grammar.entries()


def test_the_slides_grammar_after_one_input(learn):
    slides = "criticize::=F E -J\n-s::=G +J +H T\nε::=E +I =D G\nBeatrice::D -H\nBenedick::F -I"
    source = learn(D1).source
    assert nameless(source) == nameless(slides)
    assert list(Lexicon.loads(source).sentences()) == ["Beatrice criticize -s Benedick"]


def test_the_slides_grammar_after_two_inputs(learn):
    slides = "criticize::=D E -J\npraise::=D E -J\n-s::=G +J +H T\nε::=E +H =D G\nBeatrice::D -H\nBenedick::D -H\nand::=T =T T"
    source = learn(D1, D2).source
    assert nameless(source) == nameless(slides)
    assert Lexicon.loads(source).recognizes("Benedick criticize -s Benedick")
    assert not Lexicon.loads(source).recognizes("Benedick -s criticize Beatrice")


def test_step_5_does_not_generalize():
    names = map(str, count())
    entries = [*general_form(D1, names), *general_form(D2, names)]
    assert len(entries) == 16
    assert [s.words for s in structures(entries)] == [D1.words, D2.words]


def test_it_learns_the_cross_serial_language(learn):
    source = learn(*islice(Lexicon.loads(CROSS_SERIAL).structures(), 8)).source
    assert nameless(source) == nameless(CROSS_SERIAL)
    learned = Lexicon.loads(source)

    def sentence(first, second):
        return " ".join(["a", *("01"[n] for n in first), *("23"[n] for n in second), "b"])

    halves = [half for size in range(4) for half in product((0, 1), repeat=size)]
    assert {*islice(learned.sentences(), 16)} == {"", *(sentence(h, h) for h in halves)}
    for first, second in product(halves, repeat=2):
        assert learned.recognizes(sentence(first, second)) == (first == second)
    assert learned.recognizes(sentence([0, 1, 1] * 4, [0, 1, 1] * 4))


def random_rigid_grammar(random):
    """Each word selects what earlier words provide, so that few of the grammars are empty."""
    lines, phrases = [], []
    for word in random.sample("abcdefgε", random.randint(4, 8)):
        features, moving = [], []
        for category, movers in random.choices(phrases, k=random.randint(0, 2)) if phrases else ():
            features.append(f"={category}")
            moving += movers
            while moving and random.random() < 0.75:
                first, *later = moving.pop(0)
                features.append(f"+{first}")
                moving += [later] if later else []
        category = random.choice("TTAB")
        licensees = random.choice(["", "", "", "f", "g", "fg"])
        phrases.append((category, [*moving, *([licensees] if licensees else [])]))
        lines.append(f"{word}::" + " ".join([*features, category, *(f"-{f}" for f in licensees)]))
    return Lexicon.loads("\n".join(lines))


def breaks_shortest_move(target, structure):
    """Whether the structure has the target's features, with two movers for one of them at once."""
    features = [dict(target.entries)[word] for word in structure.words]
    incoming, outgoing, waiting, crowded = [0] * len(features), {}, {}, False
    for head, dependent in structure.arcs:
        outgoing.setdefault(head, []).append(dependent)

    def derive(word):
        nonlocal crowded
        movers = []
        for feature, dependent in zip(features[word], outgoing.get(word, ()), strict=False):
            movers = (
                movers + derive(dependent)
                if feature.kind == "="
                else [m for m in movers if m != dependent]
            )
            own = [f.name for f in features[dependent] if f.kind in ("", "-")][
                incoming[dependent] :
            ]
            assert own[0] == feature.name
            incoming[dependent] += 1
            if own[1:]:
                waiting[dependent] = own[1]
                movers.append(dependent)
            crowded |= len({waiting[m] for m in movers}) < len(movers)
        return movers

    [root] = {*range(len(features))} - {dependent for _, dependent in structure.arcs}
    derive(root)
    return crowded


def up_to(size, entries):
    return takewhile(lambda each: len(each.words) <= size, structures(entries))


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_it_converges_on_random_rigid_grammars(random):
    target = random_rigid_grammar(random)
    text = list(islice(up_to(12, target.entries), 200))
    assume(len(text) > 3)
    size = len(text[-1].words) - (len(text) == 200)
    random.shuffle(text)

    grammar, names, guesses, telling = RigidGrammar(), map(str, count()), [[]], []
    for structure in text:
        assert not grammar.add(general_form(structure, names))
        if grammar.entries() != guesses[-1]:
            guesses.append(grammar.entries())
            telling.append(structure)
    # However long the text, the guess changes no more often than the target has features.
    assert len(telling) <= sum(len(features) for _, features in target.entries)

    # Those few structures give all the others, and nothing that the target's features forbid.
    wanted, found = set(up_to(size, target.entries)), set(up_to(size, rigid(telling)))
    assert wanted <= found
    assert all(breaks_shortest_move(target, extra) for extra in found - wanted)
    assert all(recognizes(guesses[-1], structure.words) for structure in text[:3])


def test_a_licensee_that_no_structure_shows_to_be_shared_stays_apart(learn):
    target = Lexicon.loads("a::C -f\nb::B -f\nc::C\nv::=C C\nw::=C =B +f C\nt::=C +f T\nu::=C T")
    learned = Lexicon.loads(learn(*islice(target.structures(), 15)).source)
    assert learned.recognizes("a t b w")
    assert not target.recognizes("a t b w")


@pytest.mark.parametrize(
    ("arcs", "reason"),
    [
        ([(0, 1), (2, 3)], "more than one root"),
        ([(0, 1), (1, 2), (2, 1), (0, 3)], "cycle"),
        ([(0, 2), (0, 1), (1, 3)], "arcs cross"),
        ([(3, 0), (3, 1), (1, 0), (3, 2)], "does not yet contain"),
    ],
)
def test_a_structure_without_a_derivation_is_refused(arcs, reason):
    with pytest.raises(Underivable, match=reason):
        general_form(Structure(tuple("abcd"), tuple(Arc(*a) for a in arcs)), map(str, count()))


def test_it_names_the_word_that_breaks_rigidity(learn):
    inputs = [
        Structure(("eat",), ()),
        Structure(("eat", "up"), (Arc(0, 1),)),
        Structure(("go",), ()),
    ]
    with pytest.raises(
        ecgc.InputError, match="`eat` breaks rigidity: it is `eat::=A T` here, and `eat::T` before"
    ):
        learn(*inputs)
    learned = learn(*inputs, skip=True)
    assert learned.source == "eat::T\ngo::T\n"
    assert [(w.code, w.severity) for w in learned.warnings] == [("not-rigid", "warning")]


def test_silent_cycles_come_to_an_end(monkeypatch):
    monkeypatch.setattr("ecgc.learning.minimalist.generator.PATIENCE", 50)
    assert list(Lexicon.loads("ε::=T =T T\nε2::T").sentences()) == [""]


def test_a_deep_structure_needs_no_recursion(learn):
    words = tuple(f"w{n}" for n in range(1200))
    source = learn(Structure(words, tuple(Arc(n, n + 1) for n in range(1199)))).source
    assert Lexicon.loads(source).recognizes(" ".join(words))


@pytest.mark.parametrize("line", ["a:T", "a::", "a::T =B", "a::A B", "a::-f", "::T", "a::=B= T"])
def test_a_bad_entry_is_located(line):
    with pytest.raises(ecgc.InputError, match=r"<text>:3:1: error\[bad-lexicon\]"):
        Lexicon.loads(f"% fine\nb::T\n{line}")
