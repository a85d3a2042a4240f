"""The help lists the commands by job, and its examples work as they stand."""

import shlex
from pathlib import Path

import pytest

from ecgc.cli import main


def paths(command, path=()):
    yield path
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from paths(subcommand, (*path, name))


def test_the_commands_are_listed_once_under_their_jobs(run):
    sections = run("--help").stdout.split("\n\n")
    listed = {
        title: [row.split()[0] for row in rows]
        for title, *rows in map(str.splitlines, sections)
        if title.removesuffix(":") in main.jobs
    }
    assert listed["Use a grammar:"] == ["analyze", "explain", "generate", "simulate"]
    assert sorted(name for names in listed.values() for name in names) == sorted(main.commands)


@pytest.mark.parametrize("path", list(paths(main)), ids=" ".join)
def test_the_example_works(run, path, monkeypatch):
    started = []  # the servers would run until they are stopped
    monkeypatch.setattr("ecgc.lsp.serve", lambda: started.append("lsp"))
    monkeypatch.setattr(
        "waitress.server.BaseWSGIServer.run",
        lambda server: started.append("serve") or server.close(),
    )
    lines = run(*path, "--help").stdout.partition("Example:\n")[2].splitlines()
    assert any(line.split()[: len(path) + 1] == ["ecgc", *path] for line in lines)
    for line in lines:
        assert len(line) <= 80
        words = shlex.split(line)
        command, redirection = (words[:-2], words[-2]) if words[-2] in (">", ">>") else (words, "")
        if command[0] == "echo":
            printed = command[1] + "\n"
        else:
            result = run(*command[1:])
            # `explain` is shown a sentence that fails.
            assert result.exit_code == (path == ("explain",)), result.output
            assert "error" not in result.stderr.replace("0 errors", ""), result.stderr
            printed = result.stdout
        if redirection:
            with Path(words[-1]).open("w" if redirection == ">" else "a", encoding="utf-8") as file:
                file.write(printed)
    assert started == [name for name in path if name in ("lsp", "serve")]
