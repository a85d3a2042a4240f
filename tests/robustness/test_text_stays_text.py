"""Keywords, quotes and markup as words, concepts and roles, through the learners and the formats."""

import csv
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import ecgc
from ecgc import corpus
from ecgc.api.minimalist import Lexicon
from ecgc.learning import MODELS
from ecgc.meaning.spelling import role as spelled_role
from ecgc.syntax import quote_name
from ecgc.syntax.quoting import enclose

WORDS = [
    "schema",
    "self",
    "form",
    "m",
    "x_f",
    'a"b',
    "`x`",
    "x\\y",
    "<script>x</script>",
    "=1+1",
    "a/*b",
    "猫",
]
CONCEPTS = dict(zip(WORDS, ["a\nb", "ROOT", *WORDS[2:]], strict=True))
VERBS = ["put", "take"]


@pytest.fixture(autouse=True)
def lesson(folder):
    roles = {verb: spelled_role(name) for verb, name in zip(VERBS, ["form", "`<i>`"], strict=True)}
    entries = [
        f"# ::snt {word} {verb}\n# ::spans ARG0:0-1 V:1-2\n# ::arcs 1>0\n# ::group {word}\n"
        f"(e / {verb} :{roles[verb]} (x / {json.dumps(concept)}))\n"
        for word, concept in CONCEPTS.items()
        for verb in VERBS
    ]
    Path("c.penman").write_bytes("".join(entries).encode())
    meanings = {**CONCEPTS, **dict(zip(VERBS, VERBS, strict=True))}
    prior = [f"schema Any roles {' '.join(map(quote_name, roles.values()))}"]
    for word, concept in meanings.items():
        spelling, name = enclose(word, '"'), quote_name(concept)
        prior += [f"schema {name} subcase of Any", f"construction {quote_name('W' + word)}"]
        prior += [f"  form orth <-- {spelling}", f"  meaning: {name}"]
    Path("prior.ecg").write_bytes("\n".join(prior).encode())


@pytest.mark.filterwarnings("ignore:the learned grammar gives back")
@pytest.mark.parametrize("model", sorted(set(MODELS) - {"minimalist"}))
def test_a_learner_writes_a_grammar_that_knows_the_words(model):
    learned = ecgc.learn(
        "c.penman", None if model in ("bayes", "tolerance") else "prior.ecg", model=model
    )
    assert ecgc.format_source(learned.source)
    for word in WORDS:
        assert not learned.grammar.analyze(f"{word} put").unknown, word


def test_induction_splits_words_as_the_analyzer_will():
    text = Path("c.penman").read_text(encoding="utf-8").replace("a/*b", "*/")
    Path("prior.ecg").write_bytes(Path("prior.ecg").read_bytes().replace(b"a/*b", b"*/"))
    sources = set()
    for verb in ("put", "p\xadut\u200e"):
        Path("c.penman").write_bytes(text.replace(" put\n", f" {verb}\n").encode())
        learned = ecgc.learn("c.penman", "prior.ecg", model="induction")
        assert learned.grammar.analyze("*/ put")
        sources.add(re.sub("(?m)^//.*", "", learned.source))
    assert len(sources) == 1


def test_a_minimalist_lexicon_knows_the_words():
    lexicon = Lexicon.loads(ecgc.learn("c.penman", model="minimalist").source)
    assert all(lexicon.recognizes(f"{word} put") for word in WORDS)


def test_penman_reads_back():
    grammar = ecgc.load("prior.ecg")
    for word, concept in CONCEPTS.items():
        (token,) = corpus.parse(grammar.analyze(word).to_penman())
        assert [item.concept for item in token.contexts[0].items.values()] == [concept]
        assert token.utterance == word


def test_html_gains_no_tag():
    tags, parser, grammar = [], HTMLParser(), ecgc.load("prior.ecg")
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(grammar.to_html(map(grammar.analyze, WORDS)))
    assert tags.count("script") == 1 and "i" not in tags


def test_dot_has_every_name_inside_a_string(run):
    dot = run("show", "prior.ecg", "--format", "dot").stdout
    assert "script" in dot
    assert not re.search(r'["`\\<]|猫', re.sub(r'"(?:[^"\\]|\\.)*"', "", dot))


def test_no_cell_of_a_table_is_a_formula(run):
    run("eval", "c.penman", "--grammar", "prior.ecg", "--csv", "out.csv")
    with Path("out.csv").open(encoding="utf-8", newline="") as table:
        cells = [cell for row in csv.reader(table) for cell in row]
    assert "group =1+1" in cells
    assert not any(cell.startswith(tuple("=+@")) for cell in cells)
