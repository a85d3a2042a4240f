"""The manual is true: its examples run, its links resolve, and it covers the interfaces.

Each page runs from top to bottom in an empty folder. A block's first line says what it is:

    sh             its `ecgc`, `mkdir` and `cd` commands succeed
    console        those after `$ ` print what is shown, where `...` is any text
    python         it runs; a page's blocks are one program
    text output    it is what the last of those printed
    ecg            it compiles; `ecg fragment` only has to parse
    ANY file=PATH  it is written to PATH; `diff file=PATH` is an edit to that file

A line with the comment `# needs ...` takes outside data: it and the rest of its block are not run.
"""

import os
import re
import shlex
import tomllib
from doctest import ELLIPSIS, OutputChecker
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

import ecgc
from ecgc.cli import main
from ecgc.learning import MODELS
from ecgc.syntax import parse

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
OPTION = re.compile(r"(?<![\w<-])--[a-z][\w-]*")
NEEDS = re.compile(r"(?m)^.*# needs ")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def read(page):
    return page.read_text("utf-8")


@cache
def tokens(text, kind):
    found = MarkdownIt("commonmark").enable("table").parse(text)
    return [t for top in found for t in (top, *(top.children or ())) if t.type == kind]


def spans(text):
    return [token.content for token in tokens(text, "code_inline")]


def links(text):
    targets = [token.attrs["href"] for token in tokens(text, "link_open")]
    targets += [token.attrs["src"] for token in tokens(text, "image")]
    return [unquote(target).partition("#")[::2] for target in targets if "://" not in target]


def anchors(page):
    """As GitHub makes them."""
    lines = read(page).splitlines()
    titles = (lines[token.map[0]].lstrip("# ") for token in tokens(read(page), "heading_open"))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def commands(language, text):
    """Each command of a block, with its output if that is shown."""
    text = text.replace("\\\n", "")
    if language == "console":
        return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text)
    return [(line, None) for line in text.splitlines()] if language == "sh" else []


def run(command, shown):
    """Runs a pipeline in this process, as far as it consists of `ecgc`."""
    pipeline, _, target = command.partition(" > ")
    result = None
    for stage in pipeline.split(" | "):
        match shlex.split(stage, comments=True):
            case ["mkdir", folder]:
                Path(folder).mkdir()
            case ["cd", folder]:
                os.chdir(folder)
            case ["ecgc", *arguments]:
                piped = result and result.stdout
                result = CliRunner().invoke(main, arguments, piped, catch_exceptions=False)
                assert result.exit_code in ((0, 1) if shown else (0,)), (command, result.output)
            case _:
                return
    if result and target:
        Path(target).write_text(result.stdout, "utf-8")
    elif result and shown is not None:
        assert is_shown(result.output, shown), f"$ {command}\n{result.output}"


def is_shown(output, shown):
    return OutputChecker().check_output(shown.strip(), output.strip(), ELLIPSIS)


def edit(file, diff):
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if line[0] in " -")
    new = "".join(line[1:] for line in lines if line[0] in " +")
    assert read(file).count(old) == 1, old
    file.write_text(read(file).replace(old, new), "utf-8")


# tests/lint runs the examples of checks.md, most of which are wrong on purpose.
@each([page for page in PAGES if page.name != "checks.md"])
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    program = {}
    for block in tokens(read(page), "fence"):
        text = NEEDS.split(block.content)[0]
        match block.info.split():
            case ["diff", file]:
                edit(Path(file.removeprefix("file=")), text)
            case [_, file] if file.startswith("file="):
                Path(file.removeprefix("file=")).write_text(text, "utf-8")
            case ["sh" | "console"]:
                for command, shown in commands(block.info, text):
                    run(command, shown)
            case ["python"]:
                capsys.readouterr()
                exec(compile("\n" * (block.map[0] + 1) + text, page, "exec"), program)
            case ["text", "output"]:
                printed = capsys.readouterr().out
                assert is_shown(printed, text), printed
            case ["ecg"]:
                ecgc.loads(text)
            case ["ecg", "fragment"]:
                assert not parse(text, page.name)[1]
            case _:
                assert not re.match(r"(\$ )?ecgc ", text), "mark this block `sh` or `console`"


def test_the_climber_sometimes_slips(tmp_path):
    blocks = tokens(read(DOCS / "reference/simulation.md"), "fence")
    [net] = [block.content for block in blocks if "xschema Climbing" in block.content]
    word = 'construction Up form orth <-- "up" meaning: Climb time <-- "past"'
    (tmp_path / "a.ecg").write_text(net + word, "utf-8")
    assert not ecgc.check(tmp_path / "a.ecg")
    climb = ecgc.load(tmp_path / "a.ecg").analyze("up").best
    runs = [ecgc.simulate(climb, seed=seed) for seed in range(40)]
    assert {run.after[ecgc.Fact("chalk", ("?mover",))] for run in runs} == {0, 1, 2}
    assert all(run.holds("at", "?mover", "?goal") for run in runs)


@each(PAGES)
def test_the_links_resolve(page):
    for file, anchor in links(read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_index_leads_to_every_page():
    listed = {(DOCS / file).resolve() for file, _ in links(read(DOCS / "index.md"))}
    assert set(PAGES) - listed == {README, DOCS / "index.md", DOCS / "changelog.md"}


def family(command):
    yield command
    for subcommand in getattr(command, "commands", {}).values():
        yield from family(subcommand)


def options(command):
    found = (option for member in family(command) for option in member.params)
    return [option for option in found if isinstance(option, click.Option) and not option.hidden]


def spellings(command):
    return {"--help"} | {name for o in options(command) for name in o.opts + o.secondary_opts}


def sections():
    return dict(
        re.findall(r"(?ms)^## ([a-z]+)\n(.*?)(?=^## |\Z)", read(DOCS / "reference/commands.md"))
    )


def test_the_help_cuts_no_summary_short():
    for group in (command for command in family(main) if isinstance(command, click.Group)):
        listing = CliRunner().invoke(group, ["--help"], terminal_width=78).stdout
        assert "..." not in listing.partition("Commands:")[2]


def test_each_command_has_a_section():
    assert sections().keys() == main.commands.keys()


@pytest.mark.parametrize("name", main.commands)
def test_a_section_or_a_page_that_it_links_to_has_each_option(name):
    command, section = main.commands[name], sections()[name]
    pages = [read(DOCS / "reference" / file) for file, _ in links(section) if file.endswith(".md")]
    code = " ".join(span for text in (section, *pages) for span in spans(text))
    documented = set(re.findall(r"[\w-]+", code))
    for option in options(command):
        assert documented & set(option.opts), option.opts
        assert documented >= set(getattr(option.type, "choices", ())) - {"text"}, option.opts
    assert documented >= set(getattr(command, "commands", ()))
    assert set(OPTION.findall(" ".join(spans(section)))) <= spellings(command)


@each(PAGES)
def test_no_page_names_a_command_or_an_option_that_does_not_exist(page):
    shown = [line for b in tokens(read(page), "fence") for line, _ in commands(b.info, b.content)]
    for code in [*spans(read(page)), *shown]:
        if code.startswith("--"):
            assert set(OPTION.findall(code)) <= spellings(main), code
        for name, rest in re.findall(r"(?:^|[|&] )ecgc ([a-z]+)([^|&]*)", code):
            assert name in main.commands, code
            assert set(OPTION.findall(rest)) <= spellings(main.commands[name]), code


@pytest.mark.parametrize(
    ("page", "names"), [("reference/api.md", ecgc.__all__), ("reference/learning.md", MODELS)]
)
def test_a_page_has_all_the_names(page, names):
    assert not set(names) - set(re.findall(r"[\w-]+", " ".join(spans(read(DOCS / page)))))


def test_the_architecture_has_the_layers_that_are_enforced():
    contracts = tomllib.loads(read(ROOT / "pyproject.toml"))["tool"]["importlinter"]["contracts"]
    [enforced] = [contract["layers"] for contract in contracts if "layers" in contract]
    listed = re.findall(r"(?m)^\| (\d+) \| `(\w+)` \|", read(DOCS / "explanation/architecture.md"))
    layers = enumerate(reversed(enforced), 1)
    assert listed == [
        (str(number), name) for number, layer in layers for name in layer.split(" | ")
    ]


def test_nothing_says_to_install_the_package_by_name():
    """It is on no index, where a stranger could take the name."""
    by_name = re.compile(r"pip install ['\"]?ecgc\b(?![-/]|(\[.*?\])? @)")
    assert not [file for file in [*PAGES, *ROOT.glob("ecgc/**/*.py")] if by_name.search(read(file))]
