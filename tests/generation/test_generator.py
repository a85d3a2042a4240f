import random
from itertools import product

import pytest
from random_grammars import WORDS, random_grammar
from support import PETS, word, write_prefs

import ecgc
from ecgc import corpus

NAPS = '(n / Nap :actor (c / Cat :number "singular"))'


def paraphrases(grammar, sentence, top=20):
    return grammar.generate(grammar.analyze(sentence).to_penman(), top=top).texts


def test_a_meaning_gives_its_sentence_with_the_analyzers_score(pets):
    (found,) = pets.generate(NAPS, top=5).sentences
    assert found.text == "the cat naps"
    assert found.analysis == pets.analyze(found.text).best


@pytest.mark.parametrize(
    "sentence", ["the red cat naps", "the cat grabs the red yarn", "the red cat grabs the red cats"]
)
def test_a_modifier_that_hangs_by_an_inverse_role_is_neither_lost_nor_moved(pets, sentence):
    assert paraphrases(pets, sentence) == [sentence]


def test_every_way_to_give_a_meaning(pets):
    analysis = pets.analyze("the red cat naps").best
    (token,) = corpus.parse(analysis.to_penman())
    for meaning in (analysis, token, token.contexts[0], analysis.to_penman()):
        assert pets.generate(meaning).texts == ["the red cat naps"]


def test_of_a_context_only_the_scene_is_said(pets):
    meaning = """(x / ecg-context :participant (c / Cat :number "singular")
        :participant (y / Yarn) :scene (n / Nap :actor c))"""
    assert pets.generate(meaning).texts == ["the cat naps"]


@pytest.mark.parametrize(
    "meaning",
    ["", NAPS + NAPS, "(n / Nap", "(x / ecg-context :candidate (a / A) :candidate (b / B))"],
)
def test_what_is_not_one_meaning_is_an_input_error(pets, meaning):
    with pytest.raises(ecgc.InputError):
        pets.generate(meaning)


def test_one_node_is_not_two(pets):
    assert not pets.generate('(g / Grab :actor (c / Cat :number "singular") :prey c)')
    reflexive = ecgc.loads(
        PETS
        + word("Itself")
        + """construction Reflexive constituents s: NP v: Grabs o: Itself
          form s.f before v.f v.f before o.f
          meaning self.m <--> v.m v.m.actor <--> s.m v.m.prey <--> s.m"""
    )
    for sentence in ("the cat grabs itself", "the cat grabs the cat"):
        assert paraphrases(reflexive, sentence) == [sentence]


def test_counts_rank_the_sentences():
    kitty = word("Kitty", parents="Noun", rest="meaning: Cat number <-- singular")
    grammar = ecgc.loads(f"{PETS}\n//@ count 9\n{kitty}")
    assert grammar.generate(NAPS, top=9).texts == ["the kitty naps", "the cat naps"]
    assert grammar.generate(NAPS).texts == ["the kitty naps"]


def test_unordered_constituents_and_unconnected_meanings():
    grammar = ecgc.loads(
        "schema A schema B\n"
        + word("X", rest="meaning: A")
        + word("Y", rest="meaning: B")
        + "construction Both constituents x: X y: Y"
    )
    assert "multi-sentence" in grammar.analyze("x y").to_penman()
    assert sorted(paraphrases(grammar, "x y")) == ["x y", "y x"]


def test_a_role_that_is_really_named_like_an_inverse():
    grammar = ecgc.loads(
        "schema Car schema Wheel roles part-of\n"
        + word("Tyre", rest="meaning: Wheel self.m.part-of <-- Car")
    )
    assert paraphrases(grammar, "tyre") == ["tyre"]


def test_a_gap_is_filled_from_any_height(gaps):
    assert sorted(paraphrases(gaps, "Ann thinks Ann sees Bob")) == [
        "Ann thinks Ann sees Bob",
        "Bob Ann thinks Ann sees",
    ]


def test_recursion_neither_repeats_itself_nor_takes_exponential_work(places):
    sentence = " on top of ".join(["the box"] * 25)
    meaning = "".join(f"(b{i} / Box :definite yes :on " for i in range(25))[:-5] + ")" * 25
    result = places.generate(meaning, top=5, limits=ecgc.Limits(size=30_000))
    assert (result.texts, result.limit) == ([sentence], None)


def test_the_modifiers_of_different_nouns_do_not_multiply():
    source = """
        schema Thing schema Trio roles a: Thing b: Thing c: Thing
        schema Trait roles bearer: Thing
        general construction N meaning: Thing
        general construction Adjective meaning: Trait
        construction Modified subcase of N constituents a: Adjective n: N form a.f before n.f
          meaning self.m <--> n.m a.m.bearer <--> n.m
        construction ROOT constituents x: N y: N z: N form x.f before y.f y.f before z.f
          meaning: Trio self.m.a <--> x.m self.m.b <--> y.m self.m.c <--> z.m
    """
    source += word("It", parents="N")
    for name in "PQRST":
        source += f"schema {name} subcase of Trait\n"
        source += word(name, parents="Adjective", rest=f"meaning: {name}")
    grammar = ecgc.loads(source)
    result = grammar.generate(
        grammar.analyze("p q r s t it " * 3).best, limits=ecgc.Limits(size=9000)
    )
    assert result.limit is None
    assert sorted(result.texts[0].split()) == sorted([*"pqrst", "it"] * 3)


@pytest.fixture(scope="module")
def traits():
    """Twenty adjectives, of which `Late` stands after its noun and can only come last."""
    source = """
        schema Thing schema Trait roles bearer: Thing
        general construction N meaning: Thing
        general construction Early subcase of N
        general construction Adjective meaning: Trait
        construction Modified subcase of Early constituents a: Adjective n: Early
          form a.f before n.f meaning self.m <--> n.m a.m.bearer <--> n.m
        schema Late subcase of Trait
        construction Finished subcase of N constituents n: Early a: Late form n.f before a.f
          meaning self.m <--> n.m a.m.bearer <--> n.m
    """
    source += word("It", parents="Early") + word("Late", rest="meaning: Late")
    for name in "ABCDEFGHIJKLMUOPQRST":
        source += f"schema {name} subcase of Trait\n"
        source += word(name, parents="Adjective", rest=f"meaning: {name}")
    return ecgc.loads(source)


def test_twenty_modifiers_of_one_noun_keep_their_order_and_take_little_work(traits):
    sentence = " ".join("tacbdfehgijlkmoupqsr") + " it late"
    result = traits.generate(traits.analyze(sentence).best, limits=ecgc.Limits(size=20_000))
    assert (result.texts, result.limit) == ([sentence], None)


def test_many_modifiers_are_said_in_another_order_if_the_grammar_needs_it(traits):
    traits_of = " ".join(f":bearer-of ({name.lower()} / {name})" for name in [*"AB", "Late", *"CD"])
    (text,) = traits.generate(f"(it / Thing {traits_of})").texts
    assert sorted(text.split()) == ["a", "b", "c", "d", "it", "late"]


def test_all_orders_of_many_modifiers_can_be_had(traits):
    assert len(traits.generate(traits.analyze("a b c d it").best, top=100).texts) == 24


def test_a_node_that_an_aside_mentions_can_still_gain_a_holder():
    grammar = ecgc.loads(
        """
        schema Ann
        schema Speech roles hearer
        schema Aside roles speech: Speech
        schema Pause subcase of Aside
        schema Call subcase of Aside
        schema Haste roles bearer
        construction AnnWord form orth <-- "Ann" meaning: Ann
        construction Well form orth <-- "well" meaning: Pause
        construction Hurry form orth <-- "hurry" meaning: Haste
        construction Calling constituents n: AnnWord meaning: Call self.m.speech.hearer <--> n.m
        construction Asides constituents a: Well b: Calling form a.f before b.f
          meaning: Aside self.m <--> a.m a.m.speech <--> b.m.speech
        construction ROOT constituents a: Asides b: Hurry form a.f before b.f
          meaning: Speech self.m <--> a.m.speech b.m.bearer <--> self.m.hearer
        """
    )
    assert paraphrases(grammar, "well Ann hurry") == ["well Ann hurry"]


def test_a_missing_identification_is_named():
    result = ecgc.load("std:child").generate("(r / Run :mover (h / Harry))")
    assert "also says `:path :trajector h`" in result.trouble


def test_a_role_that_a_word_leaves_open_is_not_blamed():
    grammar = ecgc.loads(
        """
        schema Cat roles number
        schema Mention roles topic
        construction CatWord form orth <-- "cat"
          meaning: Cat evokes Mention as mention mention.topic <--> self.m
        """
    )
    trouble = grammar.generate('(c / Cat :number "singular")').trouble
    assert "(c / Cat)" in trouble and "also says `:number" not in trouble


def test_meaningless_words_can_be_added_without_end():
    grammar = ecgc.loads(
        "schema Go general construction S\n"
        + word("GoWord", "go", "S", "meaning: Go")
        + word("Oh")
        + "construction Sigh subcase of S constituents o: Oh s: S form o.f before s.f\n"
        + "meaning self.m <--> s.m"
    )
    assert grammar.generate("(g / Go)", top=3).texts == ["go", "oh go", "oh oh go"]
    cut = grammar.generate("(g / Go)", top=3, limits=ecgc.Limits(words=2))
    assert (cut.texts, cut.limit) == (["go", "oh go"], "words")


def test_punctuation_and_clitics_cling_to_the_word_before():
    grammar = ecgc.loads(
        "schema Stop\n"
        + word("Do")
        + word("Not", "n't", rest="meaning: Stop")
        + word("Bang", "!")
        + "construction ROOT constituents a: Do b: Not c: Bang form a.f before b.f b.f before c.f"
    )
    assert grammar.generate("(s / Stop)").texts == ["don't!"]


def test_a_clitic_stands_apart_only_if_the_joined_word_means_something_else():
    source = "schema Stop\n" + word("Ca") + word("Not", "n't", rest="meaning: Stop")
    source += "construction Both constituents a: Ca b: Not form a.f before b.f\n"
    same = ecgc.loads(source + word("Cant", "can't", rest="meaning: Stop"))
    other = ecgc.loads(source + word("Cant", "can't"))
    assert sorted(same.generate("(s / Stop)", top=9).texts) == ["can't", "n't"]
    assert sorted(other.generate("(s / Stop)", top=9).texts) == ["ca n't", "n't"]


def test_tokens_inflections_and_numerals(tmp_path):
    source = """
        schema Thing roles kind number value
        construction NounType subcase of RootType
          form constraints self.f.orth <-- "*"
          meaning: Thing constraints self.m.kind <-- @thing
        construction NumberType subcase of RootType
          form constraints self.f.orth <-- "*"
          meaning: Thing
    """
    grammar = ecgc.load(
        write_prefs(
            tmp_path,
            source,
            ontology="(type thing) (type box sub thing) (type one) (type many)",
            tokens="box :: NounType :: self.m.kind <-- @box\n",
            forms="box\tbox\tSingular\nboxes\tbox\tPlural\n",
            table="Constructional\nSingular :: , :: NounType\nPlural :: , :: NounType\nMeaning\n"
            "Singular :: self.m.number, @one :: NounType\n"
            "Plural :: self.m.number, @many :: NounType\n",
        )
    )
    for sentence in ("box", "boxes", "2.5"):
        assert paraphrases(grammar, sentence) == [sentence]


@pytest.mark.parametrize(
    ("meaning", "part", "message"),
    [
        ("(n / Napp)", ("n", None), "no type `Napp`; did you mean `Nap`?"),
        ("(n / Nap :acter (c / Cat))", ("n", "acter"), "did you mean `actor`?"),
        ("(n / Nap :actor (c / Cat) :actor (d / Cat))", ("n", "actor"), "two fillers"),
        ("(n / Nap :actor (c / Cat))", ("n", None), '"naps" also says `:actor :number "singular"`'),
        ('(y / Yarn :number "dual")', ("y", "number"), 'says `(y / Yarn :number "dual")`'),
        ("(m / multi-sentence :snt1 (y / Yarn) :snt2 (z / Yarn))", ("z", None), "leaves out"),
    ],
)
def test_what_cannot_be_expressed_is_named(pets, meaning, part, message):
    result = pets.generate(meaning)
    assert not result and not result.limit
    assert result.unexpressed[0][:2] == part
    assert message in result.unexpressed[0].message


@pytest.mark.parametrize(("limits", "limit"), [({"size": 3}, "size"), ({"seconds": 1e-9}, "time")])
def test_a_limit_is_reported_and_nothing_else_is_blamed(pets, limits, limit):
    result = pets.generate(NAPS, limits=ecgc.Limits(**limits))
    assert (result.limit, result.unexpressed) == (limit, ())


@pytest.mark.parametrize("seed", range(25))
def test_the_analyzer_agrees_on_random_grammars(seed):
    """What is generated has that analysis, and no analyzed sentence ranks above it."""
    grammar = ecgc.loads("\n".join(random_grammar(random.Random(seed))[0]))
    for words in [*WORDS, *product(WORDS, repeat=2)]:
        if best := grammar.analyze(" ".join(words)).best:
            result = grammar.generate(best, top=2, limits=ecgc.Limits(size=3_000))
            scores = [found.score for found in result.sentences]
            assert scores == sorted(scores, reverse=True)
            assert result.limit or scores[0] >= best.score
            for text, analysis in result.sentences:
                assert analysis in grammar.analyze(text, top=500).analyses


def test_of_equal_scores_the_shortest_in_the_declared_order_comes_first():
    grammar = ecgc.loads("""
schema Seeing roles seer seen
schema Mother
schema Cat
construction Mama form orth <-- "mama" meaning: Mother
construction Kota form orth <-- "kota" meaning: Cat
construction Vidit form orth <-- "vidit" meaning: Seeing
construction Zhe form orth <-- "zhe"
construction ROOT
  constituents subject: Mama optional particle: Zhe verb: Vidit object: Kota
  meaning self.m <--> verb.m verb.m.seer <--> subject.m verb.m.seen <--> object.m
""")
    texts = grammar.generate("(s / Seeing :seer (m / Mother) :seen (c / Cat))", top=99).texts
    assert (texts[0], len(texts)) == ("mama vidit kota", 30)


def test_the_meaning_of_an_unanalyzed_sentence_is_called_empty():
    grammar = ecgc.loads('schema Cat\nconstruction Cat form orth <-- "cat" meaning: Cat')
    assert "the meaning is empty" in grammar.generate(grammar.analyze("dog").to_penman()).trouble
