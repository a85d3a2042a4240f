import pytest
from support import brackets, word

import ecgc
from ecgc.analysis.word_lattice import Stretch, WordLattice
from ecgc.text import fold, tokenize, words_of

SPELLINGS = [
    "did",
    "n't",
    "'s",
    "l'",
    "eau",
    "Harry",
    "will",
    "Will",
    "Mr.",
    "café",
    "!",
    "ice cream",
]
grammar = ecgc.loads("".join(word(f"W{i}", spelling) for i, spelling in enumerate(SPELLINGS)))


@pytest.mark.parametrize(
    ("text", "words", "unknown"),
    [
        ("Harry didn't!", "Harry did n't !", ""),
        ("Harry didn’t", "Harry did n’t", ""),
        ("(Harry's)", "( Harry 's )", ""),
        ("l'eau,café", "l' eau , café", ""),
        ("Mr. HARRY.", "Mr. HARRY .", ""),
        ("cafe\u0301\u00a0will", "café will", ""),
        ("wug's o'clock 3.5", "wug 's o'clock 3.5", "wug o'clock 3.5"),
        ("Ice cream, ice", "Ice cream , ice", "ice"),
    ],
)
def test_splitting(text, words, unknown):
    result = grammar.analyze(text)
    assert list(result.words) == words.split()
    assert [result.words[i] for i in result.unknown] == unknown.split()


def test_the_exact_spelling_comes_before_the_folded_one():
    def names(text):
        return [brackets(a.roots[0]) for a in grammar.analyze(text, top=5).analyses]

    assert (names("will"), names("Will"), sorted(names("WILL"))) == (["W6"], ["W7"], ["W6", "W7"])


def test_punctuation_counts_only_if_the_grammar_has_it():
    assert grammar.analyze('"Harry."').best.roots[0][1:3] == (1, 2)
    assert not grammar.analyze("Harry!")


def test_a_spelling_of_several_words():
    assert grammar.analyze("ice cream").best.roots[0][:3] == ("W11", 0, 2)


def of_words(*spellings):
    return ecgc.loads("".join(word(f"W{i}", spelling) for i, spelling in enumerate(spellings)))


@pytest.mark.parametrize(
    "text",
    [
        *("-5", "–5", "−5", "- 5", "+5", "±5", "~5", "<5", "(-5)", "owe-5", "-\u200e5"),
        *("5%", "5 %", "5‰", "5％", "٪5", "$5", "5€", "#5", "5°", "5′", '5"', "5'", "§5", "@5"),
        *(".5", ",5", "5.5", "5,5", "5/5", "5-5", "5 – 5", "5..5", "5:5", "5*5", "5½", "5²"),
        *("-(5)", "⁓5", "5 : 5", "5 · 5", "5 … 5", "5׳", "5״"),
        *("owe & owe", "owe/owe", "owe*"),
    ],
)
def test_a_sign_or_unit_is_an_unknown_word(text):
    assert of_words("owe", "5").analyze(text).unknown


@pytest.mark.parametrize("text", ["5.", "(5)", '"5"', "'5'", "“5”", "¿5?", "5 —", "...5", "«5»。"])
def test_punctuation_around_a_number_is_passed_over(text):
    assert of_words("5").analyze(text)


def test_a_colon_that_ends_a_phrase_is_passed_over():
    assert not of_words("owe", "5").analyze("5: 5 owe : 5 ״5״").unknown


def test_a_sign_that_the_grammar_has_is_a_word():
    result = of_words("-", "%", "5").analyze("-5%")
    assert (result.words, result.unknown) == (("-", "5", "%"), ())


@pytest.mark.parametrize(
    ("spellings", "typed", "found"),
    [
        ("ılık ilik", "Ilık", "ılık"),
        ("ılık ilik", "ILIK", "ılık"),
        ("ılık ilik", "İLİK", "ilik"),
        ("ılık", "ilik", ""),
        ("ılık", "İlik", ""),
        ("İzmir", "izmir", "İzmir"),
        ("Isparta", "ısparta", "Isparta"),
        ("it IT", "It", "it IT"),
        ("Maße Masse", "maße", "Maße"),
        ("Maße Masse", "masse", "Masse"),
        ("Maße Masse", "MASSE", "Maße Masse"),
        ("Maße Masse", "MAẞE", "Maße"),
        ("Straße", "strasse", "Straße"),
        ("Äpfel", "Apfel", ""),
        ("οδός", "ΟΔΟΣ", "οδός"),
        ("πότε ποτέ", "Πότε", "πότε"),
        ("πότε ποτέ", "ΠΟΤΕ", "πότε ποτέ"),
        ("η ή", "Η", "η"),
        ("προϊόν", "ΠΡΟΪΟΝ", "προϊόν"),
        ("προϊόν", "ΠΡΟΙΟΝ", "προϊόν"),
        ("τσάι", "ΤΣΑΪ", "τσάι"),
        ("παιδάκια παϊδάκια", "ΠΑΪΔΑΚΙΑ", "παϊδάκια"),
        ("παιδάκια παϊδάκια", "ΠΑΙΔΑΚΙΑ", "παιδάκια"),
        ("İzmir", "İzmir".lower(), "İzmir"),
        ("м'яч", "Мʼяч", "м'яч"),
        ("ג'ירפה", "ג׳ירפה", "ג'ירפה"),
        ("όταν", "Οταν", "όταν"),
    ],
)
def test_capitals(spellings, typed, found):
    analyses = of_words(*spellings.split()).analyze(typed, top=5).analyses
    meant = {spellings.split()[int(each.roots[0].name[1:])] for each in analyses}
    assert meant == set(found.split())


def test_offsets_count_the_characters_as_they_were_given():
    text = "\ufeff (cafe\u0301)  Har\u00adry's\u200bice+cream"
    result = grammar.analyze(text, partial=True)
    pieces = ["(", "cafe\u0301", ")", "Har\u00adry", "'s", "ice", "cream"]
    assert [text[start:end] for start, end in result.offsets] == pieces
    assert result.words[1:4] == ("café", ")", "Harry")
    assert text[slice(*result.best.characters(result.best.roots[-1]))] == "ice+cream"


def test_a_source_may_part_a_word():
    [reading] = grammar.compiled.lexicon.readings("did")
    tokens = tokenize("evler, ev", lambda _: False)
    found = [Stretch(0, 2, reading), Stretch(2, 5, reading), Stretch(7, 9, reading)]
    lattice = WordLattice.of("evler, ev", tokens, tokens[::2], [], found)
    assert [match[:2] for match in lattice.matches] == [(0, 1), (1, 2), (2, 3)]
    assert (lattice.positions, lattice.breaks, lattice.unknown()) == ((0, 0, 2), {0, 2, 3}, [])


PAUSES = f"""
{word("Go")} {word("Now")} {word("RightNow", "right now")}
construction Comma
  constructional roles optional-punctuation constraints optional-punctuation <-- "between words"
  form orth <-- ","
//@ count 100
construction Plain constituents a: Go b: Now form a before b
construction Paused constituents a: Go c: Comma b: Now form a before c c before b
construction Reversed constituents a: Now b: Go form a before b
"""


@pytest.mark.parametrize(
    ("text", "tree", "spans"),
    [
        ("go now,", "Plain(Go Now)", [(0, 2), (0, 1), (1, 2)]),
        (", go,, now", "Paused(Go Comma Now)", [(1, 5), (1, 2), (2, 3), (4, 5)]),
        ("go，now", "Paused(Go Comma Now)", [(0, 3), (0, 1), (1, 2), (2, 3)]),
        ("now, go", "Reversed(Now Go)", [(0, 3), (0, 1), (2, 3)]),
        ("right, now", "RightNow", [(0, 3)]),
    ],
)
def test_an_optional_mark_is_used_where_it_can_be(text, tree, spans):
    best = ecgc.loads(PAUSES).analyze(text).best
    assert (brackets(best.roots[0]), [each[1:3] for each in best.constructs]) == (tree, spans)


def test_an_optional_mark_is_no_piece_of_a_partial_analysis():
    best = ecgc.loads(PAUSES).analyze("wug, go, go", partial=True).best
    assert ([root.name for root in best.roots], best.skipped) == (["Go", "Go"], (0,))


def test_a_corpus_keeps_its_own_spellings_and_its_signs():
    text = "well, he 's goin' to pay -5% (or $.50) for ice+cream - 3 - 4!"
    words = "well he 's goin' to pay -5% or $.50 for ice+cream - 3 - 4"
    assert words_of(text) == words.split()


def test_folding_keeps_a_word_rightly_spelled():
    assert [*map(fold, ["Straße", "İnek", "ΟΔΌΣ", "It’s"])] == ["straße", "inek", "οδός", "it's"]
