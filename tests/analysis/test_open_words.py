"""Patterns, guesses for unlisted words, and the text that a construct covers."""

import pytest
from support import compiled, problems

import ecgc
from ecgc.analysis import Analyzer
from ecgc.meaning import read_meaning, same
from ecgc.render.diagnostics import Sources
from ecgc.render.explanation import explanation_text

MARKS = """
general construction Mark
  constructional roles optional-punctuation
  constraints optional-punctuation <-- "between words"
construction Comma subcase of Mark form orth <-- ","
construction Stop subcase of Mark form orth <-- "."
"""


def saying(pattern, operator="matches", rest=""):
    """A grammar for "say X", which means the text of X."""
    return ecgc.loads(f"""
        schema Saying roles word text
        construction Say form orth <-- "say"
        construction Open form orth {operator} "{pattern}"
        construction ROOT
          constituents verb: Say word: Open
          form verb.f meets word.f
          meaning: Saying
            self.m.word <--> word.f.orth
            self.m.text <--> word.f.text
        {rest}""")


def said(grammar, sentence):
    result = grammar.analyze(sentence, top=5)
    assert all(a.at("m.word").value == a.at("m.text").value for a in result.analyses)
    return [analysis.at("m.word").value for analysis in result.analyses]


def means(analysis, penman):
    return same(analysis.meaning, read_meaning(penman))


@pytest.mark.parametrize("marks", ["", MARKS], ids=["plain", "optional marks"])
@pytest.mark.parametrize(
    ("pattern", "word"),
    [
        (r"-?\d+(\.\d+)?", "-2.5"),
        (r"\d+:\d\d", "3:30"),
        (r"\S+@\S+", "a@b.org"),
        (r"https?://\S+", "http://x.y/z?a=1,2"),
        (r"[$]\d+", "$5"),
        (r"(?!a$)[a-z-]+", "a-b"),
        (r"(\p{Lu}\.)+", "U.S."),
        (r"\(\d{3}\) \d{4}", "(555) 1234"),
        (r"[:;]-?[()]", ":-)"),
        (r"\p{Lu}\p{Ll}+", "Øystein"),
    ],
)
def test_a_pattern_claims_what_the_tokenizer_would_cut(pattern, word, marks):
    grammar = saying(pattern, rest=marks)
    assert set(said(grammar, f"say {word}")) == {word}
    assert grammar.analyze(f"say {word}").best.score > -10  # so no mark was passed over
    assert set(said(grammar, f"say, {word} !")) == {word}


@pytest.mark.parametrize("marks", ["", MARKS], ids=["plain", "optional marks"])
def test_a_pattern_takes_no_punctuation_or_space_that_it_does_not_need(marks):
    grammar = saying(".+", rest=marks)
    assert said(grammar, 'say "(hello)."') == ["hello"]
    assert said(grammar, "say say") == ["say"]
    assert said(grammar, "say !") == []
    assert said(grammar, "say two words") == []


def test_a_pattern_must_fit_the_whole_word_as_it_is_typed():
    grammar = saying("[a-z]+")
    assert grammar.analyze("say abc1").unknown == (1,)
    assert grammar.analyze("say Abc").unknown == (1,)


def test_a_sign_that_a_pattern_is_meant_for_is_cut_from_its_number():
    grammar = ecgc.loads(r"""
        construction Sign form orth matches "\p{Sc}"
        construction Number form orth matches "\d+"
        construction ROOT constituents sign: Sign number: Number form sign.f before number.f""")
    assert grammar.analyze("€5").best.words == ("€", "5")


GUESSES = r"""
schema Act roles lemma actor
schema Named roles name
general construction Verb meaning: Act
construction Walked subcase of Verb form orth <-- "walked"
construction Red form orth <-- "red"
construction Guessed subcase of Verb
  form orth guesses "(?<stem>[a-z]+)ed"
  meaning self.m.lemma <--> self.f.stem
construction Name
  form orth guesses "\p{Lu}\w*"
  meaning: Named name <--> self.f.orth
construction ROOT
  constituents subject: Name verb: Verb
  meaning
    self.m <--> verb.m
    self.m.actor <--> subject.m
"""


def test_a_guess_copies_its_stem_and_is_reported():
    result = ecgc.loads(GUESSES).analyze("Zoe gorped.")
    assert means(result.best, '(a / Act :lemma "gorp" :actor (n / Named :name "Zoe"))')
    assert (result.unknown, result.guessed, result.unread) == ((0, 1), (0, 1), ())


def test_a_listed_word_is_not_guessed_at():
    grammar = ecgc.loads(GUESSES)
    assert len(grammar.analyze("Zoe walked", top=5).analyses) == 1
    assert not grammar.analyze("Zoe red")
    assert not grammar.analyze("Red walked")


def test_a_guess_looks_past_only_the_capitals_that_say_nothing():
    grammar = ecgc.loads(GUESSES)
    assert grammar.analyze("Gorped Zoe").best.at("m.lemma").value == "gorp"
    assert grammar.analyze("ZOE GORPED").best.at("m.lemma").value == "gorp"
    assert not grammar.analyze("Zoe Gorped")


def test_an_explanation_names_the_guessed_words():
    text = explanation_text(ecgc.loads(GUESSES).explain("walkked walked"), Sources())
    assert "no word `walkked`, and guesses at it. Did you mean `walked`?" in text


def test_inherited_patterns_all_hold_unless_they_are_ignored():
    grammar = ecgc.loads(r"""
        general construction Number form orth matches "\d+"
        construction Year subcase of Number form orth matches "...."
        construction Roman subcase of Number
          form
            ignore orth matches "\d+"
            orth matches "[IVX]+"
        """)
    names = {w: [a.roots[0].name for a in grammar.analyze(w, top=5).analyses] for w in WORDS}
    assert names == {"1984": ["Year"], "19": [], "year": [], "XIV": ["Roman"]}


WORDS = ("1984", "19", "year", "XIV")

RUNS = """
schema Playing roles title
construction Play form orth <-- "play"
construction Please form orth <-- "please"
general construction Run
construction AnyWord subcase of Run form orth matches ".+"
construction Longer subcase of Run
  constituents run: Run word: AnyWord
  form run.f meets word.f
construction ROOT
  constituents verb: Play title: Run end: Please
  form
    verb.f meets title.f
    title.f meets end.f
  meaning: Playing
    self.m.title <--> title.f.text
"""


@pytest.mark.parametrize("marks", ["", MARKS], ids=["plain", "optional marks"])
def test_a_run_of_words_is_copied_as_it_is_typed(marks):
    best = ecgc.loads(RUNS + marks).analyze('play "March 3rd, 2005 play", please!').best
    assert means(best, '(p / Playing :title "March 3rd, 2005 play")')


def test_text_that_nothing_tests_adds_no_signatures():
    twin = 'construction Twin subcase of Run form orth matches ".+"'  # or no search is needed
    analyzer = Analyzer(compiled(RUNS + twin))
    analyzer.analyze("play one two three please", top=2)
    size = analyzer.signatures.size
    assert analyzer.analyze("play four five six seven please", top=2)
    assert analyzer.signatures.size == size > 0


def test_a_constraint_can_test_the_text():
    grammar = ecgc.loads(
        RUNS.split("construction ROOT")[0]
        + """construction ROOT
          constituents first: Run second: Run
          form
            first.f meets second.f
            first.f.text <--> second.f.text"""
    )
    assert len(grammar.analyze("a b c a b c", top=9).analyses) == 1
    assert not grammar.analyze("a b c a b d")


def test_a_grammars_own_role_text_is_left_alone():
    grammar = ecgc.loads("""
        schema Written roles text
        schema Thing roles label
        construction Dog form: Written orth <-- "dog" text <-- "woof"
        construction ROOT constituents dog: Dog meaning: Thing label <--> dog.f.text""")
    assert grammar.analyze("dog").best.at("m.label").value == "woof"


def test_a_pattern_that_takes_too_long_is_stopped_and_reported():
    grammar = saying("(a|aa)+(?<!a)b?")
    result = grammar.analyze("say " + "a" * 80)
    assert (bool(result), result.limit) == (False, "time")
    assert grammar.analyze("say a").limit is None


@pytest.mark.parametrize(
    "line",
    [
        'construction A form orth matches "[0-9"',
        'construction A form orth guesses "a*"',
        'construction A form orth matches "(a{9999}){9999}"',
        'construction A form orth matches "(?<orth>a)"',
        'construction A form orth matches "(?<x>a" meaning self.m <--> self.f.x',
        'construction A form orth matches "a" orth <-- "a"',
        'construction A constituents b: B form orth matches "a"',
        'construction A constituents b: B form b.f.orth matches "a"',
        'schema A roles x constraints x matches "a"',
    ],
)
def test_a_bad_pattern_is_one_error(line):
    assert problems(f'construction B form orth <-- "b"\n{line}') == [("bad-pattern", line)]


def test_matches_and_guesses_are_still_names():
    source = """schema Matches roles matches guesses constraints matches <--> guesses
        construction guesses form orth <-- matches
        construction P constituents optional matches: guesses guesses: guesses
          form matches before guesses"""
    assert problems(source) == []


def test_a_pattern_can_ask_whether_it_begins_a_sentence():
    grammar = ecgc.loads(r"""
        construction Ask form orth <-- "ask"
        construction Name
          form
            roles sentence-initial
            constraints
              orth matches "\p{Lu}\w+"
              sentence-initial <-- "no"
        construction ROOT constituents verb: Ask name: Name""")
    assert grammar.analyze("Ask Zoe")
    assert grammar.analyze("Zoe ask").unknown == (0,)
    assert grammar.analyze("ask. Zoe").unknown == (2,)


def test_a_pattern_without_quotes_is_explained():
    [problem] = compiled("construction A form orth matches [0-9]").diagnostics
    assert problem.message.startswith("expected a pattern")


@pytest.mark.parametrize("spaced", ["21度", "21 度"])
def test_a_pattern_is_found_in_a_script_without_spaces(spaced):
    grammar = ecgc.loads(r"""
        construction Number form orth matches "\d+"
        construction Unit form orth <-- "度"
        construction ROOT constituents n: Number u: Unit meaning self.m <--> n.f.text""")
    assert grammar.analyze(spaced).best.at("m").value == "21"


def test_patterns_and_guesses_can_be_pieces_of_a_word():
    grammar = ecgc.loads(r"""
        general construction Stem
        construction Number subcase of Stem form orth matches "\d+"
        construction Guess subcase of Stem form orth guesses "[a-z]+"
        construction Suffix form orth <-- "'da"
        construction ROOT
          constituents stem: Stem suffix: Suffix
          form stem.f joins suffix.f
          meaning self.m <--> stem.f.text""")
    stems = [grammar.analyze(word).best.at("m").value for word in ("1990'da", "zork'da")]
    assert stems == ["1990", "zork"]
