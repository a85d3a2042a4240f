import ecgc

SOURCE = """
schema Animal
general construction Noun meaning: Animal
words
  subcase of Noun
  meaning: Animal
  "ant"
  "bee"
  "cat"
  "dog"
  "eel"
  "fox"
construction Is form orth <-- "is"
construction And form orth <-- "and"
construction Same
  constituents
    first: Noun
    word: Is
    second: Noun
  form
    first.f meets word.f
    word.f meets second.f
  meaning first.m <--> second.m
construction Both
  constituents
    first: Noun
    word: And
    second: Noun
  form
    first.f meets word.f
    word.f meets second.f
  meaning self.m <--> second.m
"""


def test_listed_words_that_no_phrase_tells_apart_are_unified_once():
    grammar = ecgc.loads(
        SOURCE + "construction Also subcase of Both"
    )  # a sole tree needs no search
    assert grammar.analyze("cat and dog", top=2).best.at("m").type == "Dog"
    known = len(grammar._analyzer.signatures.after)
    assert grammar.analyze("eel and fox", top=2).best.at("m").type == "Fox"
    assert len(grammar._analyzer.signatures.after) == known > 0


def test_two_such_words_still_clash_with_each_other_under_their_own_names():
    grammar = ecgc.loads(SOURCE)
    assert grammar.analyze("cat is cat", top=2)
    assert not grammar.analyze("eel is fox", top=2)
    explained = str(grammar.explain("eel is fox"))
    assert "Eel" in explained and "Fox" in explained and "Cat" not in explained


def test_listed_words_that_look_alike_fill_the_same_slots_unless_one_is_quoted():
    source = f"""{SOURCE}
    construction Sly constituents noun: Noun word: Is
      form noun.f meets word.f noun.f.orth <-- "fox"
    """
    grammar = ecgc.loads(source)
    assert not grammar.analyze("dog is") and not grammar.analyze("eel is")
    assert grammar.analyze("fox is")
