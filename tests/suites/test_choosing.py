from pathlib import Path

import pytest
from support import ATTACHMENTS, word

import ecgc
from ecgc.meaning import same
from ecgc.suites.choosing import Claim

grammar = ecgc.loads(ATTACHMENTS)
SENTENCE = "cat sees dog near yarn"
chosen = grammar.choose(SENTENCE).readings[1]


def test_a_few_answers_lead_to_any_reading():
    whole = grammar.choose("cat sees dog near yarn near cat near dog")
    assert whole.is_exhaustive and len(whole.readings) == 14
    for wanted in whole.readings:
        choice, asked = whole, 0
        while choice.questions:
            question = choice.questions[0]
            agreeing = choice.answer(question, True)
            assert len(agreeing.readings) == question.if_yes
            choice = agreeing if wanted in agreeing.readings else choice.answer(question, False)
            asked += 1
        assert choice.readings == [wanted] and asked <= 5


def test_questions_are_in_the_sentences_words():
    texts = [question.text for question in grammar.choose(SENTENCE).questions]
    assert '"dog" is the figure of Near "near"' in texts and len(texts) == 2


def test_analyses_with_one_meaning_are_one_reading():
    source = "schema S schema T\n" + "".join(
        word(n, "x", rest=f"meaning: {m}") for n, m in ("AS", "BS", "CT")
    )
    choice = ecgc.loads(source).choose("x")
    assert sorted(question.text for question in choice.questions) == [
        '"x" evokes S',
        '"x" evokes T',
    ]
    assert len(choice.readings) == 2 and not ecgc.loads(source).choose("x", top=2).is_exhaustive


def saved(tmp_path, before, analysis=chosen):
    path = tmp_path / "a.suite"
    path.write_bytes(before.encode())
    place = ecgc.save_choice(analysis, path)
    [case] = [case for case in ecgc.read_suites(".", path)[0].cases if case.span == place]
    [means] = case.expected("means")
    assert same(means.meaning, analysis.meaning)
    return path.read_bytes().decode()


@pytest.mark.parametrize(
    "before", ["", "dog", "\ufeff// Mine.\r\ndog  // here\r\n", "@snapshot\n\n* yarn dog\n\n"]
)
def test_a_new_sentence_goes_at_the_end(tmp_path, before):
    after = saved(tmp_path, before)
    assert after.startswith(before)
    assert after.count("\r\n") == (after.count("\n") if "\r" in before else 0)


def test_an_earlier_choice_is_replaced_and_all_else_kept(tmp_path):
    start, end = (
        "// Top.\ncat  sees dog near yarn // beside\n\tuses Sight\n",
        "\tanalyses 2\n\ndog\n  means (d / Dog)\n",
    )
    after = saved(
        tmp_path, f'{start}\tmeans (a / Old // why\n\t\t// between\n\t\t:name "a // b")\n{end}'
    )
    assert after.startswith(f"{start}\t// why\n\tmeans (") and after.endswith(
        f"\t\t// between\n{end}"
    )
    assert "Old" not in after and "a // b" not in after
    assert saved(tmp_path, after) == after


def test_a_sentence_that_is_there_gains_the_meaning(tmp_path):
    after = saved(tmp_path, f"{SENTENCE}\n    uses Sight\ndog\n")
    assert after.startswith(f"{SENTENCE}\n    means (") and after.endswith(
        ")\n    uses Sight\ndog\n"
    )


@pytest.mark.parametrize("text", ["*", "#", "@"])
def test_a_sentence_may_begin_with_a_sign(tmp_path, text):
    analysis = ecgc.loads("schema S\n" + word("W", text, rest="meaning: S")).analyze(text).best
    assert saved(tmp_path, "", analysis).startswith(f"\\{text}\n")


@pytest.mark.parametrize(
    ("before", "reason"), [(f"* {SENTENCE}\n", "stars"), ("dog\n  meens (d / Dog)\n", "meens")]
)
def test_nothing_is_written_over_a_doubt(tmp_path, before, reason):
    with pytest.raises(ecgc.InputError, match=reason):
        saved(tmp_path, before)
    assert Path(tmp_path, "a.suite").read_text() == before


def test_a_sentence_that_a_suite_would_cut_short_is_refused(tmp_path):
    analysis = ecgc.loads(word("W", "a // b")).analyze("a // b").best
    with pytest.raises(ecgc.InputError, match="cannot hold"):
        saved(tmp_path, "", analysis)


def test_decomposed_accents_make_no_difference(tmp_path):
    analysis = ecgc.loads("schema S\n" + word("W", "é", rest="meaning: S")).analyze("e\u0301").best
    assert saved(tmp_path, "é\n", analysis).count("é") == 1


def test_a_question_says_which_of_two_like_words_it_means():
    texts = {q.text for q in grammar.choose("Dog sees dog near yarn near cat").questions}
    assert '"dog" (2nd) is the figure of Near "near" (1st)' in texts
    assert '"yarn" is the figure of Near "near" (2nd)' in texts


@pytest.mark.parametrize(
    ("sentence", "span", "quoted"),
    [
        ("he saw the hen", (0, 2), '"he"'),
        ("猫追猫", (2, 3), '"猫" (2nd)'),
        ("a  b a b", (5, 8), '"a b" (2nd)'),
        ("x " * 12, (22, 23), '"x" (12th)'),
    ],
)
def test_only_whole_words_count_as_repeated(sentence, span, quoted):
    assert Claim("phrase", span).wording(sentence) == f"{quoted} is one phrase"


def test_the_first_question_parts_the_likely_readings_and_not_the_far_fetched():
    source = """
    schema A schema B schema C schema D schema E
    schema Pair roles a b
    general construction X form orth <-- "x"
    general construction Y form orth <-- "y"
    construction XA subcase of X meaning: A
    construction XB subcase of X meaning: B
    construction YC subcase of Y meaning: C
    construction YD subcase of Y meaning: D
    construction YE subcase of Y meaning: E
    construction ROOT constituents a: X b: Y form a before b
      meaning: Pair self.m.a <--> a.m self.m.b <--> b.m
    //@ weight XB -20
    //@ weight YE -20
    """
    first = ecgc.loads(source).choose("x y").questions[0]
    assert (first.text, first.if_yes, first.if_no) == ('"y" evokes C', 2, 4)
