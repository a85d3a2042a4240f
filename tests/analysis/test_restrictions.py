import ecgc

SOURCE = """
schema Thing roles owner: Thing size
schema Cat subcase of Thing
schema Dog subcase of Thing
general construction Phrase meaning: Thing
construction Cat subcase of Phrase form orth <-- "cat" meaning: Cat
construction Dog subcase of Phrase form orth <-- "dog" meaning: Dog
construction Of form orth <-- "of"
construction Owned subcase of Phrase
  constituents head: Phrase word: Of other: Phrase
  form head.f meets word.f word.f meets other.f
  meaning self.m <--> head.m self.m.owner <--> other.m
"""
RERANKED = SOURCE + "//@ weight Cat :owner Dog 0.5\n"


def test_a_grammar_that_reranks_unifies_nothing_anew_for_other_participants():
    grammar = ecgc.loads(RERANKED)
    assert grammar.analyze("cat of cat of cat") and grammar.analyze("cat of dog of dog")
    known = len(grammar._analyzer.signatures.after)
    assert grammar.analyze("cat of cat of cat of cat of cat").best.at("m.owner").type == "Cat"
    assert len(grammar._analyzer.signatures.after) == known


def test_participants_that_the_search_has_dropped_still_clash():
    sentence = "cat of dog of cat of dog"
    found = [ecgc.loads(source).analyze(sentence, top=20) for source in (SOURCE, RERANKED)]
    plain, reranked = ({repr(analysis.nodes) for analysis in each.analyses} for each in found)
    assert plain == reranked
    assert 0 < len(plain) < 5  # of the five trees, some give one thing two owners


def test_a_value_that_is_given_a_schema_clashes_and_the_search_ends():
    grammar = ecgc.loads("""
        schema Thing roles part
        schema Now subcase of Thing
        //@ weight Thing :part * 1
        general construction Sign meaning: Thing
        construction Word subcase of Sign form orth <-- "word" meaning self.m.part <-- "x"
        construction Same subcase of Sign constituents head: Word meaning self.m <--> head.m
        construction Filled constituents head: Sign
          meaning evokes Now as now constraints self.m <--> head.m head.m.part <--> self.now
    """)
    analyses = grammar.analyze("word", top=5).analyses
    assert {analysis.roots[0].name for analysis in analyses} == {"Word", "Same"}
