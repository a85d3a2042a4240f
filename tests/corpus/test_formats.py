import sys

import pytest

import ecgc
from ecgc import corpus


@pytest.fixture
def convert(tmp_path):
    def converted(format, text, **options):
        (tmp_path / "day 1.txt").write_bytes(text.encode())
        return ecgc.convert_corpus(tmp_path / "day 1.txt", format, **options)

    return converted


def faults(convert, format, text):
    with pytest.raises(ecgc.InputError) as raised:
        convert(format, text)
    return [(d.span.line, d.span.column, d.message) for d in raised.value.diagnostics]


@pytest.mark.parametrize(
    ("free", "classic", "graph"),
    [
        (
            "sip ( agent = Ada , theme = * tea ( nmod . in = mug ) )",
            "* tea ( x _ 3 ) ; sip . agent ( x _ 1 , Ada ) AND sip . theme ( x _ 1 , x _ 3 ) AND tea . nmod . in ( x _ 3 , x _ 6 ) AND mug ( x _ 6 )",
            '(x0 / sip :agent (x1 / Ada) :theme (x2 / tea :definite "yes" :nmod-in (x3 / mug)))',
        ),
        (
            "try ( agent = Ada , xcomp = hum ( agent = Ada ) )",
            "try.agent(x_1,Ada) AND try.xcomp(x_1,x_3) AND hum.agent(x_3,Ada)",
            "(x0 / try :agent (x1 / Ada) :xcomp (x2 / hum :agent x1))",
        ),
        (
            "say ( agent = Ada , ccomp = hum ( agent = Ada ) )",
            "say . agent ( x _ 1 , Ada ) AND say . ccomp ( x _ 1 , x _ 4 ) AND hum . agent ( x _ 4 , Ada )",
            "(x0 / say :agent (x1 / Ada) :ccomp (x2 / hum :agent (x3 / Ada)))",
        ),
        (
            "sip ( agent = ? , theme = ? )",
            "sip . agent ( x _ 1 , ? ) AND sip . theme ( x _ 1 , ? )",
            "(x0 / sip :agent (x1 / WH) :theme (x2 / WH))",
        ),
        (
            "* elf ( nmod = try ( agent = * elf , xcomp = hum ( agent = * elf ) ) )",
            "* elf ( x _ 9 ) ; try . agent ( x _ 11 , x _ 9 ) AND try . xcomp ( x _ 11 , x _ 13 ) AND hum . agent ( x _ 13 , x _ 9 ) AND elf . nmod ( x _ 9 , x _ 11 )",
            '(x0 / elf :definite "yes" :nmod (x1 / try :agent x0 :xcomp (x2 / hum :agent x0)))',
        ),
        (
            "elf ( nmod = say ( agent = * elf , ccomp = hum ( agent = elf ) ) )",
            "* elf ( x _ 4 ) ; elf ( x _ 1 ) AND elf . nmod ( x _ 1 , x _ 5 ) AND say . agent ( x _ 5 , x _ 4 ) AND say . ccomp ( x _ 5 , x _ 6 ) AND hum . agent ( x _ 6 , x _ 1 )",
            '(x0 / elf :nmod (x1 / say :agent (x2 / elf :definite "yes") :ccomp (x3 / hum :agent x0)))',
        ),
        ("hum", "LAMBDA a . LAMBDA e . hum . agent ( e , a )", "(x0 / hum)"),
        ("mug", "LAMBDA a . mug ( a )", "(x0 / mug)"),
    ],
)
def test_both_forms_of_cogs_give_one_graph(convert, free, classic, graph):
    for form in (free, classic):
        assert convert("cogs", f"s\t{form}\tg\n") == f"# ::snt s\n# ::group g\n{graph}\n"


def test_a_table_as_windows_saves_it(convert):
    assert (
        convert("cogs", "\ufeffZoe\u0308\xa0!\tZoe\u0308\t\r\n\r\n")
        == "# ::snt Zoë !\n(x0 / Zoë)\n"
    )


def test_every_bad_row_is_located(convert):
    rows = [
        "no tabs",
        "s\thum ( agent = Ada",
        "s\thum ( agent = )",
        "s\thum . agent ( x _ 1 , x _ 2 )",
        "s\telf ( x _ 1 ) AND mug ( x _ 2 )",
        "s\telf ( x _ 1 ) AND mug ( x _ 1 )",
        "s\thum . agent ( x _ 1 )",
        "s\t" + "a ( r = " * 2000,
    ]
    found = faults(convert, "cogs", "\n".join(rows))
    assert [line for line, _, _ in found] == list(range(1, 9))
    assert found[1:3] == [(2, 20, "`)` is missing here"), (3, 17, "a name is missing here")]


@pytest.mark.parametrize(
    ("term", "graph"),
    [
        ("n:prop|Ada", "(x0 / n-prop_Ada)"),
        (
            "lambda $0_{ev}.aux|be&PAST&13S(part|hum-PROG(pro|I,$0),$0)",
            '(x0 / aux_be :infl "PAST-13S" :arg1 (x1 / part_hum :infl "PROG" :arg1 (x2 / pro_I)))',
        ),
        (
            "lambda $0_{e}.lambda $1_{ev}.v|sip($1,$0,lambda $2_{e}.n|+n|ice+n|tea($2))",
            "(x0 / v_sip :arg1 (x1 / WH) :arg2 (x2 / n_ice_tea))",
        ),
        (
            "lambda $0_{e}.and(adj|wee($0),n|elf($0))",
            "(x0 / and :arg1 (x1 / adj_wee :arg1 (x2 / WH)) :arg2 (x3 / n_elf :arg1 x2))",
        ),
        ("n|a/b~c", '(x0 / "n_a/b~c")'),
    ],
)
def test_lambda_terms(convert, term, graph):
    text = f"Sent: a  b: c\nSem:  {term}\nexample_end\n\n"
    assert convert("lambda", text) == f"# ::snt a  b: c\n{graph}\n"


def test_every_bad_example_is_located(convert):
    text = "Sem: a\nSent: s\nSem: f(a\nstray\nSent: s\nSem: lambda x.f\nSent: s\nSem: $0\nSent: s\n"
    assert [fault[:2] for fault in faults(convert, "lambda", text)] == [
        (1, 1),
        (3, 9),
        (4, 1),
        (6, 13),
        (8, 8),
        (9, 1),
    ]


CHAT = """@UTF8
@Begin
@Participants:\tCHI Target_Child, MOT Mother, FAT Father
*MOT:\t&-uh throw [/] throw it
\tout_of here, love ! \x15100_200\x15
%act:\tpoints at the door
@Comment:\ta dog barks
*CHI:\tba [: ball] .
*FAT:\t0 [=! laughs] .
*FAT:\tdon't +...
%mor:\tn|one n|too n|many .
@End
"""


def test_chat_gives_entries_to_annotate(convert):
    first, second = corpus.parse(convert("chat", CHAT))
    assert first.metadata == {
        "snt": "throw it out of here love",
        "id": "day 1.1",
        "speaker": "MOT",
        "act": "points at the door",
    }
    assert (second.utterance, second.metadata["id"]) == ("don't", "day 1.4")
    assert not first.contexts[0].items


def test_chat_speakers(convert):
    assert [t.utterance for t in corpus.parse(convert("chat", CHAT, speakers=["chi"]))] == ["ba"]
    with pytest.raises(ecgc.InputError, match="no speaker `MUM`"):
        convert("chat", CHAT, speakers=["MOT", "MUM"])


def test_a_line_that_is_not_chat_is_not_lost(convert):
    assert faults(convert, "chat", CHAT.replace("*CHI:", "*CHI")) == [
        (8, 1, "this line is not CHAT")
    ]


@pytest.mark.parametrize(
    ("turn", "bracket"), [("<go on [/] go on", "<"), ("go on> [/] go", ">"), ("goed [: went", "[")]
)
def test_an_unpaired_bracket_in_a_turn(convert, turn, bracket):
    message = f"a `{bracket}` in this turn has no partner, so its words are uncertain"
    assert faults(convert, "chat", f"*MOT:\tgo .\n*MOT:\t{turn} .\n") == [(2, 1, message)]


@pytest.mark.parametrize(
    ("turn", "said"),
    [("+< <go\n\ton> [<] now", "go on now"), ("pa:y$v $5 at 3:30", "pay $5 at 3:30")],
)
def test_what_only_looks_like_a_mark_of_chat(convert, turn, said):
    [entry] = corpus.parse(convert("chat", f"*MOT:\t{turn} .\n"))
    assert entry.utterance == said


def test_chat_without_its_extra(convert, monkeypatch):
    monkeypatch.setitem(sys.modules, "pylangacq", None)
    assert faults(convert, "chat", CHAT) == [(1, 1, "reading CHAT needs pylangacq")]


@pytest.mark.parametrize("format", ["chat", "cogs", "lambda"])
def test_an_empty_file(convert, format):
    assert faults(convert, format, "") == [(1, 1, "this file has no entries")]
