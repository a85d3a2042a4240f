"""Every reader, on a sample as people save it and on the same sample with random damage."""

import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from unicodedata import normalize

import pytest
from support import ICSI_ROOT

FILES = {
    "g.ecg": """
schema Être roles âge
schema Nap roles sleeper: Être
general construction Noun meaning: Être
paradigm Nouns
  one: Noun
words Nouns
  meaning: Être
  "猫"
construction Zoé subcase of Noun // a name
  form orth <-- "zoé"
  meaning âge <-- "3"
construction Naps
  form orth <-- "naps"
construction Napping
  constituents
    who: Noun
    optional verb: Naps [0.8]
  form who_f meets verb_f
  meaning: Nap
    sleeper <--> who_m
xschema Napping
  meaning: Nap
  places
    breath: 1
  transition doze
    takes breath
""",
    "ecg.toml": '[grammar]\nsources = ["g.ecg", "lé*.ecg", "à part"]\n[check]\nignore = []\n',
    "léxique.ecg": "schema A\n",
    "à part/b.ecg": "schema B subcase of A\n",
    "g.suite": 'zoé naps\n  uses Zoé\n  contains (n / Nap\n    :sleeper (e / Être :âge "3"))\n* naps zoé\n',
    "s.suite": "zoé naps\n  snapshot\n",
    "s.snap": "# ::snt zoé naps\n(x0 / Nap\n    :sleeper (x1 / Être\n        :âge 3))\n",
    "sentences.txt": "Zoé naps.\n“猫 naps”\n",
    "c.penman": '# ::snt zoé naps\n(n / Nap :sleeper (e / Être :âge "3"))\n\n# ::snt 猫\n'
    "(c / ecg-context :participant (e / Être) :candidate (n / Nap :sleeper e))\n",
    "scenes.penman": "# ::id 7\n(n / Nap)\n",
    "table.csv": 'id,speaker,gloss\n6,MOT,look\n7,MOT,"zoé, nap"\n',
    "cogs.tsv": "Zoé ate .\teat ( agent = Zoé , theme = * cake )\tplain\n"
    "A cat ran .\tcat ( x _ 1 ) AND run . agent ( x _ 2 , x _ 1 )\tplain\n",
    "terms.tsv": "is zoé here\tanswer(loc_1(cityid('zoé', _)))\nring zoé\t[IN:CALL [SL:WHO zoé ] ]\n",
    "terms.csv": 'sentence,term\n"tea, zoé",(ORDER (DRINK thé ) )\n',
    "slots.txt": "# intent = Call\nring O\nzoé B-who\n\nstop O\nStop\n",
    "forms.tsv": "été\tétés\tN;PL\nêtre\test\tV;IND;PRS;3;SG\n",
    "lambda.txt": "Sent: zoé naps .\nSem: lambda $0_{ev}.v|nap(n:prop|Zoé,$0)\nexample_end\n",
    "srl.txt": "1 zoé found a shell . ||| B-ARG0 B-V B-ARG1 I-ARG1 O\n",
    "u.conllu": "1\tZoé\tzoé\tX\t_\t_\t2\tnsubj\t_\t_\n2\tnaps\tnap\tX\t_\t_\t0\troot\t_\t_\n",
    "day.cha": "@UTF8\n@Begin\n@Participants:\tMOT Mother\n*MOT:\tzoé naps .\n%act:\tpoints\n@End\n",
    "parameters.toml": "[chang]\nmerge_distance = 4\n[scoring]\nunit_weight = 1\n",
    "g.prefs": "IMPORT_PATHS ::==\n  g.grm\n;\nONTOLOGY_PATHS ::==\n  été.ont\n;\n"
    "TOKEN_PATH ::==\n  g.tokens\n;\nMORPHOLOGY_PATH ::==\n  g.ecgmorph\n;\n"
    "TABLE_PATH = g.morph\nMAPPING_PATH = g.mappings\n",
    "g.grm": ICSI_ROOT + "schema Thing roles kind count\n"
    'construction Noun subcase of RootType form constraints self.f.orth <-- "*"\n'
    "  meaning: Thing constraints self.m.kind <-- @thing\n",
    "été.ont": "DEFS:\n(type thing)\n(type café sub thing)\n(type many)\nINSTS:\n",
    "g.tokens": "café :: Noun :: self.m.kind <-- @café\n",
    "g.ecgmorph": "cafés café Plural\n",
    "g.morph": "Constructional\nMeaning\nPlural :: self.m.count, @many :: Noun\n",
    "g.mappings": "@café :: $shop\n",
}
ICSI = "analyze g.prefs cafés"
COMMANDS = {
    "g.ecg": "analyze g.ecg --input sentences.txt",
    "ecg.toml": "compile ecg.toml",
    "g.suite": "test g.ecg g.suite",
    "s.snap": "test g.ecg s.suite",
    "sentences.txt": "analyze g.ecg --input sentences.txt --format penman",
    "c.penman": "analyze g.ecg --context c.penman",
    "table.csv": "corpus join scenes.penman table.csv",
    "cogs.tsv": "corpus convert --from cogs cogs.tsv",
    "terms.tsv": "corpus convert --from terms terms.tsv",
    "terms.csv": "corpus convert --from terms terms.csv",
    "slots.txt": "corpus convert --from bio slots.txt",
    "forms.tsv": "corpus convert --from unimorph forms.tsv",
    "lambda.txt": "corpus convert --from lambda lambda.txt",
    "srl.txt": "corpus convert --from babysrl srl.txt",
    "u.conllu": "corpus convert --from conllu u.conllu",
    "day.cha": "corpus convert --from chat day.cha",
    "parameters.toml": "eval c.penman --grammar g.ecg --parameters parameters.toml",
    **dict.fromkeys(
        ["g.prefs", "g.grm", "été.ont", "g.tokens", "g.ecgmorph", "g.morph", "g.mappings"], ICSI
    ),
}
SAVINGS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: re.sub("(?m)^ +", lambda indent: "\t" * len(indent[0]), text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("à\xa0", "à "),
    "no final newline": str.rstrip,
    "decomposed": lambda text: normalize("NFD", text),
}
SPLINTERS = [
    *'"`()[]{}/\\:;,.=@#*-~|$\n\r\t\0\ufeff\u2028“',
    "/*",
    "::",
    "\\ud800",
    "9" * 5000,
    "(" * 999,
]
ROUNDS = 15


@pytest.fixture(autouse=True)
def samples(folder):
    Path("à part").mkdir()
    for name, text in FILES.items():
        Path(name).write_bytes(text.encode())


@pytest.fixture(params=COMMANDS)
def read(request, run):
    """Runs a file's command after a change to its text."""

    def read(change):
        changed = change(FILES[request.param])
        Path(request.param).write_bytes(changed if isinstance(changed, bytes) else changed.encode())
        return run(*COMMANDS[request.param].split())

    read.file = request.param
    return read


def test_how_a_file_was_saved_makes_no_difference(read):
    clean = read(str)
    assert clean.exit_code == 0, clean.output
    for name, saving in SAVINGS.items():
        result = read(saving)
        assert normalize("NFC", result.output).replace("\xa0", " ") == clean.output, name


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_another_encoding_is_named_with_its_file(read, encoding):
    result = read(lambda text: text.encode(encoding))
    assert result.exit_code == 1
    assert "not UTF-8" in result.output and read.file in result.output


def damaged(text, random):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces))
        others = random.choice([[], [random.choice(SPLINTERS)], random.sample(pieces, 2)])
        pieces[at : at + random.randint(0, 2)] = others
    return "".join(pieces)


def test_damage_ends_in_a_result_or_a_message(read):
    random = Random(read.file)
    for _ in range(ROUNDS):
        result = read(lambda text: damaged(text, random))
        assert result.exit_code == 0 or (result.exit_code == 1 and result.output.strip())


def test_curly_quotes_in_toml_are_named(run):
    Path("ecg.toml").write_bytes("[grammar]\nsources = [“g.ecg”]\n".encode())
    assert "quotes are curly\n --> ecg.toml:2:12" in run("check").output


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_toml_past_its_limits_is_refused(run, value):
    Path("ecg.toml").write_text(f"a = {value}")
    assert "bad-config" in run("check").output


def test_a_project_finds_its_files_in_an_ascii_locale():
    plain = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run([sys.executable, "-m", "ecgc", "compile", "."], env=plain, check=False)
    assert done.returncode == 0


def test_endings_may_be_in_capitals(run):
    Path("old").mkdir()
    Path("old/PETS.ECG").write_text("schema  Pet\n")
    assert "Pet" in run("compile", "old").stdout
    assert run("compile", "old/PETS.ECG").stdout == run("compile", "old").stdout
    assert "1 file reformatted" in run("fmt", "old/PETS.ECG").stderr


@pytest.mark.parametrize("order", [(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 1, 0)])
def test_cogs_columns_in_another_order_are_not_misread(run, order):
    cells = FILES["cogs.tsv"].split("\n")[0].split("\t")
    Path("cogs.tsv").write_bytes("\t".join(cells[i] for i in order).encode())
    result = run(*COMMANDS["cogs.tsv"].split())
    assert result.exit_code == 1 and "is not in the" in result.stderr


def test_a_cogs_header_and_quoted_cells_make_no_difference(run):
    plain = run(*COMMANDS["cogs.tsv"].split()).stdout
    Path("cogs.tsv").write_bytes(("Sentence\tform\tgroup\n" + FILES["cogs.tsv"]).encode())
    assert run(*COMMANDS["cogs.tsv"].split()).stdout == plain
    Path("cogs.tsv").write_bytes(re.sub("[^\t\n]+", r'"\g<0>"', FILES["cogs.tsv"]).encode())
    assert run(*COMMANDS["cogs.tsv"].split()).stdout == plain


def test_escapes_in_a_corpus_give_whole_composed_characters(run):
    Path("c.penman").write_text('# ::snt a\n(x / "E\\u0302tre")\n')
    assert run("corpus", "check", "c.penman", "--grammar", "g.ecg").exit_code == 0
    Path("c.penman").write_text('# ::snt a\n(x / "\\ud800")\n')
    assert "bad escape" in run("learn", "c.penman", "-o", "out.ecg").stderr


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("unit_weight = 0,5", "decimal point"),
        ('verbs = "C:\\Users\\verbs.toml"', "single quotes"),
        ("guess = True", "small letters"),
        ("leftovers = recall", "double quotes"),
    ],
)
def test_the_usual_slips_in_toml_get_their_cure(run, line, hint):
    Path("parameters.toml").write_text(f"[chang]\n{line}\n")
    assert hint in run(*COMMANDS["parameters.toml"].split()).stderr


def test_an_ending_that_an_editor_added_is_named(run):
    Path("g.ecg").rename("g.ecg.txt")
    assert "under the name `g.ecg`" in run("check", "g.ecg.txt").stdout


def test_a_space_that_was_pasted_with_a_lemma_does_not_part_it_from_its_ending(run):
    source = 'general construction N paradigm P many: N "" becomes "e"\nwords P\n  "hund "\n'
    Path("w.ecg").write_text(source)
    assert run("analyze", "w.ecg", "hunde").exit_code == 0
