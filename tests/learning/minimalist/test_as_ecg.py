from collections import defaultdict
from itertools import islice, product, takewhile
from random import Random

import pytest

import ecgc
from ecgc import Lexicon
from ecgc.learning.minimalist.lexicon import is_silent
from ecgc.learning.minimalist.meanings import scene_of, sentence_of
from ecgc.meaning import same

QUESTIONS = "Ann::D\nwho::D -wh\nsaw::=D =D V\nthinks::=V =D V\nε::=V T\ndid::=V +wh T"
LEXICONS = {
    "questions": QUESTIONS,
    "a mover that stops on its way": "a::D -f -g\nb::=D V\nc::=V +f W\nd::=W +g T",
    "to the right": "a::D -f\nb::=D V\nc::V= f+ T\nd::T= =T T",
    "one mover after another": "a::D -f\nb::=D +f =D V\nc::=V +f T",
    "a mover with a filled gap": "a::D -f\nb::=D +f V -g\nc::=V +g T",
    "a silent mover": "ε::D -f\nb::=D V\nc::=V +f T",
    "a gap beside silence": "a::D -f\nε::=D V\nc::=V +f T\nε2::=V +f T",
    "a silent root": "a::D\nε::=D =E T\nε2::E",
    "awkward words": "Concept::=D T\nROOT::D\nm::D\n-s::=T T\n's::D",
}


def agree(lexicon, size, length):
    """All derivations of up to `size` words are analyses, and no others of that size are."""
    grammar, wanted = ecgc.loads(lexicon.to_ecg()), defaultdict(list)
    for structure in takewhile(lambda each: len(each.words) <= size, lexicon.structures()):
        wanted[sentence_of(structure)].append(scene_of(structure))
    words = sorted({word for word, _ in lexicon.entries if not is_silent(word)})
    strings = [" ".join(s) for n in range(length) for s in product(words, repeat=n + 1)]
    for sentence in {*strings, *wanted} - {""}:
        found = [each.meaning for each in grammar.analyze(sentence, top=500).analyses]
        assert bool(found) == lexicon.recognizes(sentence), sentence
        small = [meaning for meaning in found if len(meaning.items) <= size]
        assert len(small) == len(wanted[sentence]), sentence
        assert all(any(same(a, b) for a in small) for b in wanted[sentence]), sentence


@pytest.mark.parametrize("name", LEXICONS)
def test_the_grammar_has_the_lexicons_sentences_and_structures(name, tmp_path):
    lexicon = Lexicon.loads(LEXICONS[name])
    agree(lexicon, 6, 3)
    (tmp_path / "g.ecg").write_text(lexicon.to_ecg(), encoding="utf-8")
    assert not ecgc.check(tmp_path / "g.ecg")


def random_lexicon(random):
    """Each word selects what earlier ones provide. No category is derived from itself alone."""
    lines, phrases = [], []
    for number in range(6):
        features, moving = [], []
        for category, movers in random.choices(phrases, k=random.randint(1, 2)) if number else ():
            features.append(random.choice(["={}", "={}", "{}="]).format(category))
            moving += movers
            while moving and random.random() < 0.7:
                first, *later = moving.pop()
                features.append(random.choice(["+{}", "+{}", "{}+"]).format(first))
                moving += [later] if later else []
        category = "T" if number > 3 else f"C{number}"
        licensees = "" if number > 3 else random.choice(["", "f", "g", "fg"])
        phrases.append((category, [*moving, *([licensees] if licensees else [])]))
        word = random.choice("abcε" if number < 5 else "abc")
        lines.append(f"{word}::" + " ".join([*features, category, *(f"-{f}" for f in licensees)]))
    return Lexicon.loads("\n".join(lines))


def test_random_lexicons_agree_with_their_grammars():
    with_gaps = 0
    for lexicon in map(random_lexicon, map(Random, range(60))):
        try:
            with_gaps += "extraposed" in lexicon.to_ecg()
        except ecgc.InputError as error:
            assert "at once" in str(error) or not any(islice(lexicon.sentences(), 2))
        else:
            agree(lexicon, 8, 3)
    assert with_gaps >= 10


def test_silent_words_that_repeat_lose_no_sentence():
    grammar = ecgc.loads(Lexicon.loads("a::=E T\nε::E\nε2::=E =E E\nε3::=T T").to_ecg())
    assert grammar.analyze("a").best
    assert not grammar.analyze("a a").best


def test_two_movers_are_no_obstacle_where_no_sentence_has_them():
    agree(Lexicon.loads("a::D -f\nb::=D V -g\nc::=V W\nd::=D +f T"), 5, 2)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("a::D -f\nb::=D V -g\nc::=V +g +f T", "`-f` and `-g` at once"),
        ("ε::T", "no sentence with a pronounced word"),
        ("a::=A T\nε::=B =B A\nε::=C =C =C B\nε1::C\nε2::C", "too many ways"),
    ],
)
def test_it_says_why_there_is_no_grammar(source, reason, monkeypatch):
    monkeypatch.setattr("ecgc.learning.minimalist.constructions.MOST_PER_ENTRY", 10)
    with pytest.raises(ecgc.InputError, match=reason):
        Lexicon.loads(source).to_ecg()


def test_eval_measures_the_model_on_held_out_structures(tmp_path):
    corpus = tmp_path / "c.penman"
    entries = islice(Lexicon.loads(QUESTIONS).corpus_entries(), 15)
    corpus.write_text("\n\n".join(entries), encoding="utf-8")
    found = ecgc.evaluate(corpus, models=["minimalist", "memorise"])
    assert found.figure("minimalist", "exact match").mean == 100
    assert found.figure("memorise", "exact match").mean == 0
