"""Files in other formats, with bad entries, or with doubtful rows."""

from pathlib import Path

import pytest

from ecgc import corpus

SOUND = {
    "cogs": "Ann ran .\trun ( agent = Ann )\n",
    "lambda": "Sent: Ann ran .\nSem: v|run(n|Ann)\nexample_end\n",
    "chat": "*MOT:\tAnn (h)as run .\n%act:\tpoints\n",
    "babysrl": "1 Ann ran ||| B-ARG0 B-V\n",
    "conllu": "1\tran\trun\t_\t_\t_\t0\troot\t_\t_\n\n",
}
BAD = {
    "cogs": "Bo ran .\trun ( agent =\n",
    "lambda": "Sent: Bo ran .\nand ran\nSem: v|run(n|Bo)\nexample_end\n",
    "chat": "*MOT Bo ran\n\tand ran .\n%sit:\tindoors\n",
    "babysrl": "1 Bo ran ||| B-V\n",
    "conllu": "1\tBo\tBo\t_\t_\t_\t7\troot\t_\t_\n\n",
}


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("o:h , a lo::ng cater^pillar .", "oh a long caterpillar"),
        ("↫m-m-m↫my ≠turn ↓now↗ .", "my turn now"),
        ("she runned [: ran] [*] and <wanna go> [: want to go] .", "she runned and wanna go"),
        ("it goed [:: went] .", "it goed"),
        ("°ˈquiˌet please° ∆be quick∆ ⌊2now⌋2 .", "quiet please be quick now"),
        ("funἩny dog@c$n mira@s:spa le~ha stop$v .", "funny dog mira leha stop"),
        ("Ἡρακλῆς ήρθε .", "Ἡρακλῆς ήρθε"),
        ("↑xxx ↑&-um &~gaga &*CHI:yes ↑0the (1:02.5) &=points:up cup .", "cup"),
        ("<a bi:g> [//] a sma:ll\n\tpe^bble [= a: stone] .", "a small pebble"),
    ],
)
def test_chat_gives_the_words_that_were_said(run, line, said):
    result = run("corpus", "convert", "--from", "chat", write("t", f"*MOT:\t{line}\n%act:\ta: b^"))
    [token] = corpus.parse(result.stdout)
    assert (token.utterance, token.metadata["act"]) == (said, "a: b^")


def test_the_rest_of_a_bad_turn_is_not_given_to_the_child(run):
    write("f", BAD["chat"] + "*CHI:\tball .\n")
    result = run("corpus", "convert", "--from", "chat", "f", "--skip-bad", "--speaker", "CHI")
    assert [token.utterance for token in corpus.parse(result.stdout)] == ["ball"]


@pytest.mark.parametrize("format", SOUND)
def test_bad_entries_are_passed_over_only_on_request(run, format):
    write("f", (SOUND[format] + BAD[format]) * 2 + SOUND[format])
    convert = ("corpus", "convert", "--from", format, "f", "-o", "out")
    refused = run(*convert)
    assert (refused.exit_code, "--skip-bad" in refused.stderr) == (1, True)
    assert not Path("out").exists()
    result = run(*convert, "--skip-bad")
    assert (result.exit_code, "Passed over 2 bad entries." in result.stderr) == (0, True)
    assert len(list(corpus.read("out"))) == 3
    assert not {"Bo", "indoors"} & set(Path("out").read_text().split())


@pytest.mark.parametrize("format", ["cogs", "lambda", "chat"])
@pytest.mark.parametrize(
    "command", ["learn f -o g.ecg", "eval f", "corpus check f", "analyze pets.ecg --context f"]
)
def test_another_format_gets_a_few_errors_and_the_way_to_convert_it(run, format, command):
    write("f", SOUND[format] * 300)
    result = run(*command.split())
    assert (result.exit_code, result.output.count("error[") <= 4) == (1, True)
    assert f"ecgc corpus convert --from {format} f" in result.output


@pytest.mark.parametrize("format", ["babysrl", "conllu"])
def test_split_says_what_to_convert_first(run, format):
    assert f"--from {format}" in run("corpus", "split", write("f", SOUND[format]), "-o", "d").stderr


def test_the_wrong_converter_counts_its_errors_and_names_the_right_one(run):
    write("f", SOUND["babysrl"] * 50)
    result = run("corpus", "convert", "--from", "cogs", "f", "--skip-bad")
    assert (result.exit_code, "--from babysrl" in result.stderr) == (1, True)
    assert "47 more errors" in result.stderr


def test_only_check_lists_every_malformed_entry(run):
    write("f", "# ::snt a\n(x / A :b)\n" * 25)
    stopped = run("learn", "f", "-o", "g.ecg").stderr
    assert (stopped.count("error["), "first of 25" in stopped) == (10, True)
    assert run("corpus", "check", "f").stdout.count("error[") == 25


@pytest.mark.parametrize(
    ("table", "line", "message"),
    [
        ("id,gloss\n1,yes, a cat\n", 2, "number 3, and the header's 2"),
        ("id,gloss,stem\n1,yes, a cat,\n", 2, "number 4, and the header's 3"),
        ("id,speaker,gloss,stem\n1,cats,cat\n", 2, "number 3, and the header's 4"),
        ('A title\nid;gloss\n1;"a\ncat"\n2;b\n1;c\n', 6, "has come before, at line 3"),
        ('id,gloss\n1,"a cat\n2,b\n', 2, "not CSV"),
        ("A title\nid,gloss,gloss\n1,a,b\n", 2, "once each"),
    ],
)
def test_join_refuses_a_doubtful_row(run, table, line, message):
    result = run("corpus", "join", write("s", "# ::id 1\n(c / Cat)"), write("t", table))
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert f"t:{line}:1" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("command", ["analyze", "simulate"])
def test_a_list_of_sentences_in_utf_16_gets_one_error(run, command, encoding):
    Path("s").write_bytes("the cat naps\r\nthe cat\r\nyarn\r\n".encode(encoding))
    result = run(command, "pets.ecg", "--input", "s")
    assert (result.exit_code, result.stderr.count("error["), result.stdout) == (1, 1, "")
