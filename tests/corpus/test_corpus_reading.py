import pytest

from ecgc import InputError, corpus
from ecgc.meaning import Item, Role

GOOD = '# ::snt a frog hops\n# ::id 7 ::group pond\n(h / Hop\n  :hopper (f / Frog :name "Mr \\"G\\" (#1)" :legs 4))\n'


def only(text):
    (token,) = corpus.parse(text)
    return token


def test_a_plain_graph_is_a_scene():
    token = only(GOOD)
    assert token.utterance == "a frog hops"
    assert token.metadata == {"snt": "a frog hops", "id": "7", "group": "pond"}
    (context,) = token.contexts
    assert (context.scene, context.participants, context.discourse) == (("h",), (), None)
    assert context.items == {
        "h": Item("Hop", (Role("hopper", "f"),)),
        "f": Item("Frog", (Role("name", 'Mr "G" (#1)', True), Role("legs", "4", True))),
    }


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "\r"),
        GOOD.replace("\n", "\n\n"),
        GOOD.replace(" / ", "\xa0/\t"),
        GOOD.replace("Hop\n", "Hop~e.2 # (a remark\n# another\n").rstrip(),
    ],
)
def test_layout_makes_no_difference(text, tmp_path):
    (tmp_path / "c.penman").write_bytes(text.encode())
    assert list(corpus.read(tmp_path / "c.penman")) == [only(GOOD)]


def test_inverse_roles_are_turned_round():
    (context,) = only("(f / Frog :hopper-of (h / Hop :goal p) :home (p / Pond))").contexts
    assert set(context.items["h"].roles) == {Role("hopper", "f"), Role("goal", "p")}
    assert context.items["f"].roles == (Role("home", "p"),)


def test_candidate_scenes_share_the_rest_of_the_context():
    first, second = only("""
        (c / ecg-context :participant (f / Frog) :discourse (d / Talk :topic f)
           :candidate (h / Hop :hopper f)
           :candidate (g / multi-sentence :snt1 (s / Swim :swimmer f) :snt2 (r / Rain)))
    """).contexts
    assert (first.scene, set(first.items)) == (("h",), {"h", "f", "d"})
    assert (second.scene, set(second.items)) == (("s", "r"), {"s", "r", "f", "d"})
    assert (second.participants, second.discourse) == (("f",), "d")


@pytest.mark.parametrize(
    ("graph", "column", "message"),
    [
        ("(h / Hop :hopper (f / Frog)", 1, "never closed"),
        ("h / Hop", 1, "outside any graph"),
        ('(h / Hop :name "x)', 16, "quote is never closed"),
        ("(h / :hopper (f / Frog))", 4, "no concept after"),
        ("(h / Hop :hopper)", 10, "no filler"),
        ("(h / Hop : (f / Frog))", 10, "no name"),
        ("(h / Hop :name “x”)", 16, "straight quotes"),
        ("(h / Hop Frog)", 10, "does not fit"),
        ("(h / Hop :hopper (f))", 19, "`f` has no concept"),
        ("(h / Hop :hopper ())", 18, "empty"),
        ("(h / Hop :hopper f2)", 18, "no node `f2`"),
        ("(h / Hop :hopper (h / Frog))", 2, "two nodes"),
        ("(h / Hop :hopper ii2)", 18, "no node `ii2`"),
        ("(ev1 / Hop :hopper ev2)", 20, "no node `ev2`"),
        ('(h / Hop :name "\\q")', 16, "bad escape"),
        ("(c / ecg-context :scen (h / Hop))", 18, "no `:scen`"),
        ("(c / ecg-context :scene rain)", 25, "needs a node"),
        ("(c / ecg-context :discourse (d / A) :discourse (e / A))", 49, "one discourse space"),
        ("(c / ecg-context :candidate (h / A :r f) :candidate (f / B))", 39, "not in this scene"),
        pytest.param("(a / A :r " * 3000 + "b" + ")" * 3000, 1, "nested", id="deep"),
    ],
)
def test_a_malformed_entry_is_located_and_spoils_no_other(graph, column, message, caplog):
    read = []
    with pytest.raises(InputError) as raised:
        read.extend(corpus.parse(f"{GOOD}\n# ::snt bad\n{graph}\n\n{GOOD}"))
    (problem,) = raised.value.diagnostics
    assert message in problem.message
    assert problem.span[1:3] == (7, column)
    assert read == [only(GOOD)] * 2
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# ::snt lost\n" + GOOD, 1),
        (GOOD + "# ::snt lost", 5),
        (GOOD + " :goal p)\n", 5),
        ("# ::snt\n(f / Frog)", 2),
    ],
)
def test_nothing_is_dropped_silently(text, line):
    with pytest.raises(InputError) as raised:
        list(corpus.parse(text))
    assert [problem.span.line for problem in raised.value.diagnostics] == [line]


def test_entries_stream(tmp_path):
    (tmp_path / "c.penman").write_bytes(GOOD.encode() + b"# caf\xe9\n")
    tokens = corpus.read(tmp_path / "c.penman")
    assert next(tokens) == only(GOOD)
    with pytest.raises(InputError, match=r":5:6: error\[not-utf8\]"):
        next(tokens)


@pytest.mark.parametrize("name", ["std:nothing", "no/such.penman", "."])
def test_missing_corpora(name):
    with pytest.raises(InputError, match=r"missing-file|unreadable-file"):
        list(corpus.read(name))


def test_contexts_are_matched_by_sentence(tmp_path):
    path = tmp_path / "c.penman"
    path.write_text(GOOD)
    assert corpus.Contexts(path).of("anything").utterance == "a frog hops"
    path.write_text(GOOD + "# ::snt rain\n(r / Rain)\n")
    assert corpus.Contexts(path).of(" a  frog hops").utterance == "a frog hops"
    with pytest.raises(InputError, match="no context for `snow`"):
        corpus.Contexts(path).of("snow")
    path.write_text(GOOD + "(s / Snow)\n")
    assert corpus.Contexts(path).of("snow").contexts[0].scene == ("s",)
