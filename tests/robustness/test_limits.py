"""Each limit of docs/reference/limits.md, from both sides where that is quick."""

import copy
import pickle
import tracemalloc
from pathlib import Path

import pytest
from support import word

import ecgc
from ecgc import corpus, files
from ecgc.analysis.context import search
from ecgc.analysis.limits import Budget

LISTS = (
    "schema L roles next: L\ngeneral construction S meaning: L\n"
    + word("Z", parents="S")
    + word("A")
    + "construction R subcase of S constituents a: A s: S\n"
    "  form a_f meets s_f meaning self_m.next <--> s_m\n"
)
PAIRS = (
    "general construction X\n"
    + word("A", parents="X")
    + "construction P subcase of X constituents l: X r: X form l_f meets r_f\n"
)
SMALL = ecgc.Limits(size=5_000)


def nested(depth):
    return "".join(f"(x{n} / L :next " for n in range(depth - 1)) + "(y / L" + ")" * depth


def codes(source):
    with pytest.raises(ecgc.InputError) as raised:
        ecgc.loads(source)
    return [diagnostic.code for diagnostic in raised.value.diagnostics]


@pytest.mark.parametrize(
    "command",
    [
        "check big.ecg",
        "fmt big.ecg",
        "fmt -",
        "corpus stats big.ecg",
        "analyze a.ecg --input big.ecg",
    ],
)
def test_file_size(run, monkeypatch, command):
    monkeypatch.setattr(files, "_LARGEST", 1000)
    Path("a.ecg").write_text(word("A"))
    Path("big.ecg").write_text(" " * 1001)
    result = run(*command.split(), input=" " * 1001)
    assert result.exit_code == 1 and "oversized-file" in result.output


def test_what_an_oversized_file_defines_is_not_reported_as_unknown(tmp_path, monkeypatch):
    (tmp_path / "big.ecg").write_text("schema Bird\n" + " " * 1000)
    (tmp_path / "small.ecg").write_text("schema Wren subcase of Bird\n")
    monkeypatch.setattr(files, "_LARGEST", 1000)
    assert [problem.code for problem in ecgc.check(tmp_path)] == ["oversized-file"]


def test_a_corpus_may_be_larger_than_a_file(run, monkeypatch):
    monkeypatch.setattr(files, "_LARGEST", 1000)
    Path("c.penman").write_text("(a / b)\n" * 1000)
    assert "1,000  entries" in run("corpus", "stats", "c.penman").stdout


def test_inheritance_depth():
    links = [f"schema S{n + 1} subcase of S{n} roles r{n}\n" for n in range(2000)]
    assert len(ecgc.loads("".join(["schema S0\n", *links[:500]])).schemas["S500"].members) == 500
    use = word("A", rest='meaning: S2000 constraints self.m.r0 <-- "x"')
    assert codes("".join(["schema S0\n", *links, use])) == ["too-deep"]


def test_a_recursive_schema_stops_unfolding():
    assert codes(f"schema L roles next: L constraints {'next.' * 3000}next <--> next") == [
        "too-large"
    ]


@pytest.mark.parametrize("times", [1, 2])
def test_includes(folder, times):
    for number in range(400):
        Path(f"{number}.prefs").write_text(f"include {number + 1}.prefs\n" * times)
    assert any("100 includes" in found.message for found in ecgc.check("0.prefs"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (nested(201), "200 deep"),
        ("(a / b)" * 50_000, "after column"),
        ("(a / b :c " + '"\\' * 200_000, "never closed"),
    ],
    ids=["deep", "wide", "quotes"],
)
def test_graphs(text, message):
    with pytest.raises(ecgc.InputError, match=message):
        list(corpus.parse(text))


def test_the_deepest_graph_is_generated():
    assert ecgc.loads(LISTS).generate(nested(200)).sentences[0].text == "a " * 199 + "z"


def test_the_longest_sentence_can_be_shown_compared_and_sent():
    grammar, sentence = ecgc.loads(LISTS), "a " * 499 + "z"
    result, again = grammar.analyze(sentence), grammar.analyze(sentence)
    assert len(result.to_dict()["analyses"][0]["constructs"]) == 999
    assert result.to_penman().count(":next") == 499
    assert "next" in str(result) and "next" in grammar.to_html([result])
    assert result.best == again.best
    root, other = result.best.roots[0], again.best.roots[0]
    assert len({root, other, copy.deepcopy(root), pickle.loads(pickle.dumps(root))}) == 1
    assert root != root._replace(children=root.children[::-1])


@pytest.mark.parametrize("text", ["a " * 501, "a-" * 10**6], ids=["words", "letters"])
def test_sentence_length(text):
    assert ecgc.loads(LISTS).analyze(text).limit == "words"


def test_unordered_constituents_count_towards_the_size():
    slots = "".join(f"  optional c{n}: A\n" for n in range(20))
    grammar = ecgc.loads(word("A") + "construction P constituents\n" + slots)
    assert grammar.analyze("a " * 10, limits=SMALL).limit == "size"
    assert grammar.analyze("a " * 21, partial=True, limits=SMALL).limit == "size"
    assert grammar.explain("a " * 21, limits=SMALL).limit == "size"
    assert len(grammar._analyzer.automata.states) < SMALL.size


def test_the_analyses_that_are_kept_count_towards_the_size():
    result = ecgc.loads(PAIRS).analyze("a " * 14, top=100_000, limits=SMALL)
    assert result.limit == "size"
    assert 0 < sum(len(analysis.nodes) for analysis in result.analyses) < SMALL.size


def test_the_size_bounds_the_memory_of_generation():
    nodes = "".join(f" :scene (x{n} / L :next x{n + 1})" for n in range(300))
    grammar, meaning = ecgc.loads(LISTS), f"(c / ecg-context{nodes} :scene (x300 / L))"
    assert grammar.generate(nested(2))
    tracemalloc.start()
    result = grammar.generate(meaning, limits=ecgc.Limits(size=20_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.limit == "size"
    assert peak / 20_000 < 200e6 / ecgc.Limits().size


def test_resolution_ends(monkeypatch):
    grammar, sentence = ecgc.loads(LISTS), "a " * 30 + "z"
    (context,) = corpus.parse(nested(31))
    monkeypatch.setattr(search, "LAST_TRIAL", 100)
    assert not grammar.analyze(sentence, context=context).best.resolution.resolver.exhaustive
    monkeypatch.setattr("ecgc.api.context.Budget", lambda _: Budget(ecgc.Limits(seconds=-1)))
    late = grammar.analyze(sentence, context=context)
    assert late.limit == "time" and late.best.complete
