import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import PETS

import ecgc
from ecgc import compiler

CORPUS = "# ::snt the cat naps\n(n / Nap :actor (c / Cat))\n"
LEARN = ("learn", "c.penman", "--model", "memorise")
WRITERS = {
    "fmt": ("fmt", "g.ecg"),
    "fix": ("check", "--fix", "g.ecg"),
    "learn": (*LEARN, "-o", "g.ecg", "--force"),
}
OLD = "schema  A roles a constraints a <-- “x”\n".encode()


@pytest.fixture(autouse=True)
def files(folder):
    Path("c.penman").write_text(CORPUS)
    Path("g.ecg").write_bytes(OLD)


@pytest.fixture(params=WRITERS)
def rewrite(request, run):
    if request.param == "fmt":
        Path("g.ecg").write_text("schema  A\n")
    return lambda: run(*WRITERS[request.param])


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_write_that_is_cut_short_leaves_the_old_file(rewrite, folder, monkeypatch, stop):
    def fail(_):
        raise stop

    old = Path("g.ecg").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert rewrite().exit_code == 1
    assert Path("g.ecg").read_bytes() == old
    assert sorted(path.name for path in folder.iterdir()) == ["c.penman", "g.ecg"]
    rewrite()
    assert Path("g.ecg").read_bytes() != old


def test_a_read_only_file_stays(rewrite, monkeypatch):
    old, access = Path("g.ecg").read_bytes(), os.access
    # The superuser may write any file, so a mode would not do.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    assert "Permission denied" in rewrite().stderr
    assert Path("g.ecg").read_bytes() == old


def test_a_file_with_the_longest_name_can_be_replaced(run):
    Path(name := "x" * 251 + ".ecg").write_text("schema  A\n")
    assert run("fmt", name).exit_code == 0


def test_learn_finds_out_at_once_that_it_cannot_write(run, monkeypatch):
    monkeypatch.setattr("ecgc.api.learning.Lesson.learn", lambda *_, **__: pytest.fail("too late"))
    assert "unwritable-file" in run(*LEARN, "-o", "nowhere/g.ecg").stderr


@pytest.mark.parametrize("model", ["memorise", "induction", "chang"])
@pytest.mark.parametrize(
    ("prior", "old", "end"), [("\r\n", "", "\r\n"), ("\n", "\r\n", "\r\n"), ("\r\n", "\n", "\n")]
)
def test_learn_keeps_line_ends(run, model, prior, old, end):
    Path("prior.ecg").write_text(PETS, newline=prior)
    Path("g.ecg").write_bytes(old.encode())
    assert not run(
        "learn", "c.penman", "--model", model, "--grammar", "prior.ecg", "-o", "g.ecg"
    ).exit_code
    written = Path("g.ecg").read_bytes().decode()
    assert {line[len(line.rstrip("\r\n")) :] for line in written.splitlines(True)} == {end}


def test_writers_and_readers_share_the_cache(folder, monkeypatch):
    monkeypatch.setenv("ECGC_CACHE_DIR", str(folder / "cache"))
    Path("g.ecg").write_text(PETS)
    with ThreadPoolExecutor(4) as pool:
        sizes = set(pool.map(lambda _: len(compiler.load("g.ecg").schemas), range(12)))
    assert sizes == {8}
    assert len(list(Path("cache").iterdir())) == 1


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    monkeypatch.setenv("ECGC_CACHE_DIR", "c.penman/cache")
    Path("g.ecg").write_text(PETS)
    assert ecgc.load("g.ecg").analyze("the cat naps")
