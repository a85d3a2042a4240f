"""Tables of terms, tagged slots and UniMorph."""

import pytest

import ecgc
from ecgc import corpus


@pytest.fixture
def convert(tmp_path):
    def converted(format, text, **options):
        (tmp_path / "data.txt").write_bytes(text.encode())
        text = ecgc.convert_corpus(tmp_path / "data.txt", format, **options)
        return [line.removeprefix("# ::snt ") for line in text.splitlines() if line]

    return converted


def faults(convert, format, text):
    with pytest.raises(ecgc.InputError) as raised:
        convert(format, text)
    return [(d.span.line, d.message) for d in raised.value.diagnostics]


@pytest.mark.parametrize(
    ("term", "graph"),
    [
        ("answer(lake(all))", "(x0 / answer :arg1 (x1 / lake))"),
        ("len ( riverid ( rio grande ) )", "(x0 / len :arg1 (x1 / riverid_rio_grande))"),
        ("cityid('la paz', _).", "(x0 / cityid_la_paz)"),
        ("cityid('st. paul', 'mn')", "(x0 / cityid_st._paul :arg1 (x1 / mn))"),
        ("avoid(_, 'nuts, (raw)')", '(x0 / avoid :arg2 "nuts, (raw)")'),
        ("gap(1.5,height(0))", "(x0 / gap :arg1 (x1 / 1.5) :arg2 (x2 / height :arg1 (x3 / 0)))"),
        (
            "(ORDER a (TEA (VOLUME 2 CUP ) no (NOT (WITH MILK ) ) (NOT (WITH ICE ) ) ) )",
            "(x0 / ORDER :tea (x1 / TEA :volume (x2 / VOLUME_2_CUP)"
            " :not (x3 / NOT :with (x4 / WITH_MILK)) :not (x5 / NOT :with (x6 / WITH_ICE))))",
        ),
        (
            "order(drink=iced tea, note = 'no milk', for=guest(all), cups=all)",
            '(x0 / order :drink (x1 / iced_tea) :note "no milk" :for (x2 / guest) :cups (x3 / all))',
        ),
        ("add(pie, with=ham)", "(x0 / add :arg1 (x1 / pie) :with (x2 / ham))"),
        ("if(a==b, c>=d)", "(x0 / if :arg1 (x1 / a==b) :arg2 (x2 / c>=d))"),
        ('(o / Order :note "a, b" :for (g / Guest :host-of o))',) * 2,
        ("[IN:STOP stop it ]", "(x0 / STOP)"),
        (
            "[IN:DRIVE to [SL:GOAL [IN:GET_HOME [SL:OWNER my (old) aunt ] 's ] ] ]",
            '(x0 / DRIVE :goal (x1 / GET_HOME :owner "my (old) aunt"))',
        ),
    ],
)
def test_a_term_becomes_a_graph(convert, term, graph):
    assert convert("terms", f"say it\t{term}\n") == ["say it", graph]


@pytest.mark.parametrize(
    "table",
    [
        'a, "b\tf(x, y)\nc d\tg(z)\n',
        '"a, ""b","f(x, y)"\nc d,g(z)\n',
        'sentence;term\r\n"a, ""b";f(x, y)\r\n;\r\nc d;g(z)',
        'Frage\tForm\na, "b\tf(x, y)\nc d\tg(z)\n',
        'My questions\n\nmr\tdomain\tutterance\nf(x, y)\tall things\ta, "b\ng(z)\tall things\tc d\n',
        '1\tgeo\ta, "b\tf(x, y)\n2\tgeo\tc d\tg(z)\t\t\n',
    ],
)
def test_the_layout_of_a_table_makes_no_difference(convert, table):
    first, second = "(x0 / f :arg1 (x1 / x) :arg2 (x2 / y))", "(x0 / g :arg1 (x1 / z))"
    assert convert("terms", table) == ['a, "b', first, "c d", second]


def test_a_first_row_with_a_bare_term_is_no_header(convert):
    assert convert("terms", "ohio\tohio\nutah\tutah\nbig lakes\tbig(lake)\n")[:2] == [
        "ohio",
        "(x0 / ohio)",
    ]


def test_an_id_and_a_group_are_kept(convert):
    entry = convert("terms", "id,group,text,mr\n7,easy,go,go(home)\n")
    assert entry[:3] == ["go", "# ::id 7", "# ::group easy"]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("a b\tf(x)\nc d\tg(y\n", (2, "`)` is missing here")),
        ("a b\tf(x)\nc d\n", (2, "this row has no term")),
        (
            "a b,f(x)\nc d,g(x)\nc,d,g(y)\n",
            (3, "this row has 3 cells, and the table has 2 columns"),
        ),
        ("where is it\tf（x）\nc d\tg(y)\n", (1, "this is no term")),
        ("domain\tparse\nalarm\t[IN:STOP ]\n", (2, "no column of this table has sentences")),
        ("a b\t(A (x / dog))\n", (1, "a term is either all PENMAN or has none")),
        ("a b\t(x / dog)\nc d\t(x / dog :of (y))\n", (2, "`y` has no concept")),
        ("a b\tf(x=1 y=2)\n", (1, "`y=` can only begin an argument; is a comma missing?")),
        ("a b\tf(x=)\n", (1, "a name is missing here")),
        ("a b\tf(x=[y, z])\n", (1, "a term has no lists; give each member as an argument")),
        ("just words\n", (1, "no column of this table has terms")),
    ],
)
def test_a_bad_row_of_terms_is_named(convert, table, fault):
    assert faults(convert, "terms", table)[0] == fault


def test_an_error_in_a_cell_of_penman_points_into_the_cell(convert):
    with pytest.raises(ecgc.InputError) as raised:
        convert("terms", "a b,(x / dog)\nc d,(x / dog :of (y))\n")
    span = raised.value.diagnostics[0].span
    assert (span.line, span.column, span.end_column) == (2, 19, 20)


@pytest.mark.parametrize("row", ["a tea\torder(drink=tea)", "a tea,(o / Order :drink (t / Tea))"])
def test_a_table_that_is_given_as_a_corpus_gets_the_command_that_converts_it(tmp_path, row):
    (tmp_path / "data.txt").write_text(row)
    hints = {problem.code: problem.hint for problem in ecgc.check_corpus(tmp_path / "data.txt")}
    assert "--from terms" in hints["other-format"]


SONG = ["play Blue Moon by Abba", '(x0 / Play :track "Blue Moon" :artist "Abba")']
ROWS = [("play", "O"), ("Blue", "B-track"), ("Moon", "I-track"), ("by", "O"), ("Abba", "B-artist")]


@pytest.mark.parametrize(
    "columns",
    [
        "# text = play\n# intent = Play\n" + "".join(f"{w}\t{t}\n" for w, t in ROWS),
        "".join(f"{w} {t}\n" for w, t in ROWS) + "Play\n\n",
        "".join(f"{n}\t{w}\tPlay\t{t}\n" for n, (w, t) in enumerate(ROWS, 1)),
        "# intent: Play\nplay O\nBlue I-track\nMoon E-track\nby O\nAbba S-artist",
    ],
)
def test_slots_in_columns(convert, columns):
    assert convert("bio", columns) == SONG


def test_words_that_look_like_comments_numbers_or_quoted_cells(convert):
    columns = '# intent = Dial\n#\tB-key\n1\tB-key\n"x"\tB-name\n'
    assert convert("bio", columns) == ['# 1 "x"', '(x0 / Dial :key "#" :key 1 :name "\\"x\\"")']


def test_bad_columns_are_named(convert):
    columns = "go O\n\n# intent = Go\ngo X\n\n# intent = Go\ngo O\n# intent = Stop\nstop O\n"
    assert faults(convert, "bio", columns) == [
        (1, "this sentence has no intent"),
        (4, "`X` is no tag"),
        (6, "this sentence has several intents"),
    ]


@pytest.fixture
def slots(tmp_path):
    (tmp_path / "seq.in").write_text("play Blue Moon by  Abba \nstop\n")
    (tmp_path / "seq.out").write_text("O B-track I-track O B-artist\nO\n\n")
    (tmp_path / "label").write_text("Play\nStop")
    return tmp_path


def test_a_folder_of_slots_is_read_once_by_any_of_its_names(slots):
    text = ecgc.convert_corpus(slots, "bio")
    assert text == f"# ::snt {SONG[0]}\n{SONG[1]}\n\n# ::snt stop\n(x0 / Stop)\n"
    assert ecgc.convert_corpus(sorted(slots.iterdir()), "bio") == text


def test_a_folder_whose_files_differ_in_length_is_refused_whole(slots):
    (slots / "label").write_text("Stop\n")
    with pytest.raises(ecgc.InputError, match=r"2 in `seq\.out`, 1 in `label`"):
        ecgc.convert_corpus(slots, "bio", on_bad_entry=print)


def test_no_file_of_the_folder_is_written_over(slots):
    with pytest.raises(ecgc.InputError, match="overwrites-input"):
        ecgc.convert_corpus(slots, "bio", slots / "label")


@pytest.mark.parametrize(
    ("row", "graph"),
    [
        ("ev\tevde\tN;LOC;SG;PSS1P", '(x0 / ev :case "LOC" :number "SG" :possessor "PSS1P")'),
        ("ev,evde,N;DEF;LGSPEC1", '(x0 / ev :definiteness "DEF" :case "LGSPEC1")'),
        ("ev\tV;PST;3;X\tevde", '(x0 / ev :pos "V" :tense "PST" :person 3 :feature "X")'),
        ("form\tlemma\ttags\nevde\tev\tV;NOM(1;SG)", '(x0 / ev :pos "V" :case "NOM(1;SG)")'),
    ],
)
def test_unimorph(convert, row, graph):
    assert convert("unimorph", row) == ["evde", graph]


def test_unimorph_that_could_be_misread_is_refused(convert):
    swapped = "".join(f"ev{ending}\tev\tN;SG\n" for ending in ("de", "i", "e", "in"))
    assert faults(convert, "unimorph", swapped) == [(1, "the lemmas are not in the first column")]
    assert faults(convert, "unimorph", "ev;evde;N;SG\n") == [
        (1, "the features are in several cells")
    ]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("sentence,term\nbig lakes,big(lake(all))\n", "terms"),
        ("a tea\t(ORDER (DRINK TEA ) )\n", "terms"),
        ("stop\t[IN:STOP stop ]\n", "terms"),
        ("ev\tevde\tN;LOC;SG\n", "unimorph"),
        ("# intent = Play\nplay O\nAbba B-artist\n", "bio"),
    ],
)
def test_a_file_that_is_read_as_a_corpus_gets_the_command_that_converts_it(text, format):
    with pytest.raises(ecgc.InputError) as raised:
        list(corpus.parse(text))
    assert f"convert --from {format} " in raised.value.diagnostics[-1].hint


def test_so_does_a_folder_of_slots(slots):
    with pytest.raises(ecgc.InputError) as raised:
        corpus.read(slots)
    assert "convert --from bio " in raised.value.diagnostics[-1].hint


def test_slots_in_a_table_with_a_row_for_each_sentence(convert):
    rows = "text\tintent\tslots\nplay Blue Moon\tPlay\tO B-track I-track\nstop\tO\tStop\n"
    expected = ["play Blue Moon", '(x0 / Play :track "Blue Moon")', "stop", "(x0 / Stop)"]
    assert convert("bio", rows) == expected


@pytest.mark.parametrize(
    "table",
    [
        "text,intent,tags\nplay Blue Moon by Abba,Play,O B-track I-track O B-artist\n",
        "play Blue Moon by Abba;Play;O B-track I-track O B-artist;\r\n;;;\r\n",
        "Songs\n\n\tslots\tIntent\tText\tnote\n0\tO B-track I-track O B-artist\tPlay\tplay Blue Moon by Abba\tok\n",
        "# intent = Play,\r\n" + "".join(f"{w},{t}\r\n" for w, t in ROWS) + ",\r\n",
        "word;intent;tag\n" + "".join(f"{w};Play;{t}\n" for w, t in ROWS),
    ],
)
def test_slots_as_a_spreadsheet_saves_them(convert, table):
    assert convert("bio", table) == SONG


def test_commas_and_quotes_among_words_in_columns_make_no_table(convert):
    columns = '# intent = Say\nsay O\n, O\n" O\nhi B-text\n'
    assert convert("bio", columns) == ['say , " hi', '(x0 / Say :text "hi")']


def test_a_first_row_with_a_bad_tag_is_no_header(convert):
    assert faults(convert, "bio", "go home\tGo\tO X\ngo on\tGo\tO O\n")[0][0] == 1


@pytest.mark.parametrize(
    "table",
    [
        "sep=;\r\ncall my aunt;call('Ada')\r\n",
        "call my aunt\tcall(‘Ada’)\n",
        "call my aunt\tcall(“Ada”)\n",
        "Sentence (English),Term (FunQL)\ncall my aunt,call('Ada')\n",
        "\"call\nmy aunt\"\tcall('Ada')\r\n",
        "\"call\tmy aunt\"\tcall('Ada')\r\n",
    ],
)
def test_terms_as_a_spreadsheet_or_an_editor_saves_them(convert, table):
    assert convert("terms", table) == ["call my aunt", '(x0 / call :arg1 "Ada")']


def test_stray_quotes_join_no_rows(convert):
    assert convert("terms", '"a b\tf(x)\nc d"\tg(y)\n')[::2] == ['"a b', 'c d"']


@pytest.mark.parametrize("header", ["", "id,lemma,word,features\n", ",lemma,form,features\n"])
def test_the_numbers_of_rows_are_no_words(convert, header):
    assert convert("unimorph", header + "1,ev,evde,N;LOC\n") == ["evde", '(x0 / ev :case "LOC")']


def test_a_wide_table_of_forms_must_name_its_column(convert):
    [(_, message)] = faults(convert, "unimorph", "id,lemma,word,tags\na1,ev,evde,N;LOC\n")
    assert "which column has the forms" in message


def test_conllu_as_a_spreadsheet_saves_it(convert):
    rest = "\tX\t_\t_\t0\troot\t_\t_\r\n"
    saved = f'"# text = 1,000"\t\t\r\n1\t"1,000"\t"1,000"{rest}\t\t\t\r\n'
    assert convert("conllu", saved) == convert("conllu", f"1\t1,000\t1,000{rest}")
