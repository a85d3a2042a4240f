"""What the workbench admits, reads and writes. tests/render/html has its jobs in a browser."""

import os
import re
import socket
from pathlib import Path
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from support import ATTACHMENTS

import ecgc
from ecgc.cli import main
from ecgc.render.html.templates import Setting
from ecgc.server import Server
from ecgc.server.app import create_app
from ecgc.server.project import LiveProject

HOME = "http://127.0.0.1:8123"
SENTENCE = "cat sees dog near yarn"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("project").mkdir()
    Path("project/g.ecg").write_text(ATTACHMENTS)
    Path("private.ecg").write_text("schema Private")


class Client:
    def __init__(self, target="project", *suites):
        self.project = LiveProject(
            target, suites, Setting(True, "edit:{file}:{line}"), ecgc.Limits()
        )
        self.http = create_app(self.project).test_client()

    def get(self, path, headers=None, **query):
        return self.http.get(path, base_url=HOME, headers=headers, query_string=query)

    def save(self, suite="project/choices.suite", headers=None, **form):
        form = {"text": SENTENCE, "suite": suite, "version": 1, "analysis": 2} | form
        headers = {"Origin": HOME} if headers is None else headers
        return self.http.post("/choice", base_url=HOME, headers=headers, data=form)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_it_listens_on_loopback_and_says_if_the_port_is_taken():
    server = Server("project", (), 0, "", ecgc.Limits())
    port = int(server.address.removeprefix("http://127.0.0.1:").rstrip("/"))
    with socket.create_connection(("127.0.0.1", port)):
        assert server._server.socket.getsockname() == ("127.0.0.1", port)
    result = CliRunner().invoke(main, ["serve", "project", "--port", str(port)])
    server._server.close()
    assert result.exit_code == 1 and f"cannot listen on port {port}" in result.stderr


def test_a_missing_grammar_is_an_error():
    result = CliRunner().invoke(main, ["serve", "nowhere.ecg"])
    assert (result.exit_code, result.stdout) == (1, "") and "does not exist" in result.stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8123"},
        {"Host": "127.0.0.1.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_sites_and_host_names_are_refused(headers):
    client, before = Client(), files()
    assert client.get("/index", headers).status_code == 403
    assert client.save(headers={"Origin": HOME} | headers).status_code == 403
    assert files() == before


def test_its_own_names_are_admitted_but_a_write_must_show_its_origin():
    client = Client()
    assert client.get("/", {"Host": "localhost:8123"}).status_code == 200
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]
    assert client.save(headers={}).status_code == 403


def test_only_the_projects_files_are_shown():
    client = Client()

    def source(file, line=2):
        return client.get("/entry", key=f"source-{line}-{quote(file)}").text

    assert "PlacedSight" in source("project/g.ecg")
    for file in (
        "private.ecg",
        "project/../private.ecg",
        os.path.realpath("private.ecg"),
        "\0",
        "",
    ):
        assert "has no such file" in source(file) and "Private" not in source(file)
    assert "PlacedSight" not in source("project/g.ecg", "x")


@pytest.mark.parametrize(
    "suite", ["project/g.ecg", "private.ecg", "other.suite", "project/link.suite", ""]
)
def test_only_the_projects_suites_are_written(suite):
    Path("project/link.suite").symlink_to("g.ecg")
    client, before = Client(), files()
    assert "Nothing was saved" in client.save(suite).text
    assert files() == before


@pytest.mark.parametrize(
    ("target", "suite"),
    [("project", "project/choices.suite"), ("project/g.ecg", "project/g.suite")],
)
def test_a_choice_goes_where_the_tests_find_it_and_training_learns_it(target, suite):
    assert "Saved in" in Client(target).save(suite).text
    assert [outcome.passed for outcome in ecgc.run_suites(target).outcomes] == [False]
    ecgc.train(target)
    assert ecgc.run_suites(target).passed


def test_the_library_is_never_written():
    project = Client("std:child").project
    assert project.suites.destinations(project.manifest) == [Path("choices.suite")]


def test_a_choice_made_before_an_edit_is_not_saved():
    client = Client()
    Path("project/more.ecg").write_text("schema More")
    assert "has changed meanwhile" in client.save().text


def test_a_grammar_that_starts_with_errors_comes_to_life():
    Path("project/g.ecg").write_text("schema A subcase of Missing")
    client = Client()
    assert "1 error" in client.get("/view/analyze", text="cat").text
    assert "Missing" in client.get("/entry", key="schema-A").text
    Path("project/g.ecg").write_text(ATTACHMENTS)
    assert "Analysis 1" in client.get("/view/analyze", text="cat").text


def test_the_last_edit_is_the_last_one_that_changed_a_sound_grammar():
    Path("project/all.suite").write_text("cat sees dog\nwool\n")
    client, file = Client(), Path("project/g.ecg")
    with_wool = ATTACHMENTS.replace('"yarn"', '"wool"')
    for text in (with_wool, "schema", with_wool, with_wool):
        file.write_text(text)
        client.get("/state")
    while "<progress" in (shown := client.get("/view/suites").text):
        pass
    assert "Of 2 sentences: 1 gained" in shown


@pytest.mark.parametrize(
    "view", ["analyze", "choose", "simulate", "generate", "suites", "problems"]
)
@pytest.mark.parametrize("text", ["", " ", "?", "\0\ufeff\u202e", "cat " * 600], ids=len)
def test_odd_input_gets_an_answer(view, text):
    answer = Client().get(
        f"/view/{view}", text=text, meaning=text, top="x", analysis=-3, answer="yes"
    )
    assert answer.status_code == 200


def test_a_new_choice_goes_to_the_suite_with_the_old_one_and_a_contradiction_is_told():
    Path("project/a.suite").write_text(f"{SENTENCE}\n")
    Path("project/mine.suite").write_text("cat\n")
    client = Client()
    assert "says otherwise" not in client.save("project/mine.suite").text
    offered = re.findall(r'<option value="(.*?)"', client.get("/view/choose", text=SENTENCE).text)
    assert offered == ["project/mine.suite", "project/a.suite", "project/choices.suite"]
    assert "says otherwise" not in client.save().text
    assert re.search(r"(?s)mine\.suite:3.*says otherwise", client.save(analysis=1).text)


def test_the_training_command_can_be_pasted_and_keeps_the_other_suites():
    Path("project").rename("my project")
    saved = Client("my project").save("my project/choices.suite").text
    assert "<code>ecgc train &#39;my project&#39;</code>" in saved
    saved = Client("my project", "x.suite").save("x.suite").text
    assert "<code>ecgc train &#39;my project&#39; x.suite</code>" in saved


def test_an_unknown_word_is_shown_with_the_morphemes_that_begin_it():
    shown = Client("std:turkish").get("/view/analyze", text="evlerx").text
    assert "begins with ev + ler, and x is left over" in re.sub("<.*?>", "", shown)
