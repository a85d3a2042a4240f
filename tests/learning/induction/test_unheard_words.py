"""What a learned grammar makes of words that its corpus lacks."""

import ecgc
from ecgc.meaning import read_meaning, same

NOUNS = ["owl", "eel", "ant", "yak", "elk", "bee", "hen", "ram"]


def learned(tmp_path, pairs, **options):
    text = "".join(f"# ::snt {sentence}\n{graph}\n\n" for sentence, graph in pairs.items())
    (tmp_path / "c.penman").write_text(text, encoding="utf-8")
    ecgc.learn(tmp_path / "c.penman", **options).save(tmp_path / "out.ecg", force=True)
    assert ecgc.check(tmp_path / "out.ecg") == []
    return ecgc.load(tmp_path / "out.ecg")


def means(grammar, sentence, graph):
    best = grammar.analyze(sentence).best
    return bool(best) and same(read_meaning(graph), best.meaning)


def seeing(noun, more=""):
    return f"(s / see :theme (n / n_{noun}{more}))"


def test_a_new_word_names_its_concept_as_the_rare_ones_do(tmp_path):
    plural = ' :number "pl"'
    pairs = {f"see {noun}": seeing(noun) for noun in NOUNS}
    pairs |= {f"see {n}s": seeing(n, plural) for n in ("newt", "crow", "toad", "swan", "moth")}
    pairs |= {f"see {name}": seeing(name.lower()) for name in ("Mira", "Otto", "Suki")}
    grammar = learned(tmp_path, pairs)
    assert means(grammar, "see badger", seeing("badger"))
    assert means(grammar, "see badgers", seeing("badger", plural))
    assert means(grammar, "see Ravi", seeing("ravi"))
    assert grammar.analyze("see badger").guessed == (1,)
    again = learned(tmp_path, pairs, grammar=tmp_path / "out.ecg")
    assert again.constructions.keys() == grammar.constructions.keys()


def test_no_concept_is_made_up_if_names_say_nothing_of_spellings(tmp_path):
    grammar = learned(tmp_path, {f"see {noun}": seeing(n) for n, noun in enumerate(NOUNS)})
    assert grammar.analyze("see badger").unread == (1,)


def test_a_slip_is_read_as_its_word_if_the_corpus_has_such_slips(tmp_path):
    words = {"hedgehog": 1, "squirrel": 2, "antelope": 3, "reindeer": 4}
    verbs = ("see", "feed", "hear")
    pairs = {
        f"{verb} {word}": seeing(n).replace("see", verb)
        for verb in verbs
        for word, n in words.items()
    }
    assert learned(tmp_path, pairs).analyze("see reindeeer").unread == (1,)
    slips = {"see hedgehoog": seeing(1), "see squirel": seeing(2), "see anteloope": seeing(3)}
    assert means(learned(tmp_path, pairs | slips), "see reindeeer", seeing(4))
