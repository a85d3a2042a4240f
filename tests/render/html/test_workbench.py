"""Each job of `ecgc serve`, done in a browser against the real command."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

import ecgc

ICSI = Path(
    os.environ.get("ECGC_ICSI_GRAMMARS") or Path(__file__).parents[4] / "shared/grammars/icsi"
)

ENGLISH = """import std:english
schema Blicket subcase of Animal
schema Dax subcase of Animal
words Noun
  subcase of CountNoun
  "blicket": Blicket
"""
HEBREW = """
schema יצור roles מספר
schema כלב subcase of יצור
schema זאב subcase of יצור
schema ריצה roles רץ: יצור
schema נזילה roles רץ: יצור
general construction שם meaning: יצור
general construction פועל
construction הכלב subcase of שם form orth <-- "הכלב" meaning: כלב מספר <-- "יחיד"
construction הכלבים subcase of שם form orth <-- "הכלבים" meaning: כלב מספר <-- "רבים"
//@ count 9
construction רץ subcase of פועל form orth <-- "רץ" meaning: ריצה
construction נוזל subcase of פועל form orth <-- "רץ" meaning: נזילה
construction משפט constituents נושא: שם נשוא: פועל
  form נושא before נשוא
  meaning self.m <--> נשוא.m
    נושא.m.מספר <-- "יחיד"
construction משפט-ריצה constituents נושא: שם נשוא: רץ
  form נושא before נשוא
  meaning self.m <--> נשוא.m
    self.m.רץ <--> נושא.m
    נושא.m.מספר <-- "יחיד"
"""


class Project(NamedTuple):
    grammar: str
    sentence: str
    filler: str
    """A phrase that fills one of its roles."""
    wrong: str
    """A sentence with a clash."""
    ambiguous: str
    follows: str
    """A part of what a simulation of `sentence` says."""
    word: str
    file: str
    old: str
    new: str
    """Replacing `old` with this changes the meaning of `sentence`, which then has `shown`."""
    shown: str
    source: str
    """A file that a faulty definition can be added to."""


PROJECTS = {
    "english": Project(
        "g.ecg", "the blicket ran into the kitchen", "the blicket", "he sleep",
        "I saw the man with the telescope", "Kitchen.interior", "kitchens",
        "g.ecg", '"blicket": Blicket', '"blicket": Dax', "Dax", "g.ecg",
    ),
    "robots": Project(
        "compRobots.prefs", "robot1, dash to box1!", "robot1", "which boxes is red?",
        "team, jointly push the blue box north!", "no x-schema", "dash",
        "compRobots/compRobots.tokens", "<-- @box1 ", "<-- @box2 ", "@box2", "compRobots/nominal-robots/robot-nouns.grm",
    ),
    "hebrew": Project(
        "g.ecg", "הכלב רץ", "הכלב", "הכלבים רץ", "הכלב רץ", "no x-schema", "הכלבים",
        "g.ecg", '"הכלב" meaning: כלב', '"הכלב" meaning: זאב', "זאב", "g.ecg",
    ),
}  # fmt: skip


@contextmanager
def served(folder, *arguments):
    line = [sys.executable, "-m", "ecgc", "serve", *arguments]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture(scope="module", params=PROJECTS)
def workbench(request, tmp_path_factory):
    project, folder = PROJECTS[request.param], tmp_path_factory.mktemp("project")
    if request.param != "robots":
        (folder / "g.ecg").write_text(
            {"english": ENGLISH, "hebrew": HEBREW}[request.param], "utf-8"
        )
    elif ICSI.is_dir():
        shutil.copytree(ICSI, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        pytest.skip("ICSI's grammars are not there")
    with served(folder, project.grammar, "mine.suite") as address:
        yield project, folder, address


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (390, "dark")])
def test_every_job(browse, workbench, width, scheme):
    project, folder, address = workbench
    suite = folder / "mine.suite"
    suite.write_text(f"// Mine.\n{project.sentence}\n", "utf-8")
    page = browse(address, viewport={"width": width, "height": 800}, color_scheme=scheme)
    for job in (analyze, explain, simulate, generate, search, edit, compare, choose):
        job(page, project, folder)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, job.__name__
    paper = page.locator(".ecgc").evaluate("root => getComputedStyle(root).backgroundColor")
    assert (int(re.findall(r"\d+", paper)[0]) < 50) == (scheme == "dark")


def ask(page, view, sentence):
    page.get_by_role("link", name=view, exact=True).click()
    page.get_by_label("Sentence").fill(sentence)
    page.keyboard.press("Enter")
    # Until the answer comes, the view still shows the sentence before.
    expect(page.locator("#view")).to_have_attribute("aria-busy", "false")


def analyze(page, project, folder):
    ask(page, "Analyze", project.sentence)
    expect(page.locator(".filler:visible", has_text=project.filler).first).to_be_visible()
    assert "".join(page.locator(".word:visible").all_inner_texts()) == project.sentence.replace(
        " ", ""
    )
    bond = page.locator(".bonds:visible:has(code)").first
    line, number = (
        bond.locator("code").first.inner_text(),
        bond.locator(".place a").first.inner_text().split(":")[1],
    )
    assert re.fullmatch(
        rf"vscode://file/.+\.(ecg|grm):{number}", bond.locator(".edit").first.get_attribute("href")
    )
    bond.locator(".place a").first.click()
    expect(page.locator(".marked")).to_contain_text(line)
    page.keyboard.press("Escape")


def explain(page, project, folder):
    ask(page, "Analyze", project.wrong)
    expect(page.locator("#view")).to_contain_text("No analysis.")
    expect(page.locator(".reason").first).to_contain_text("would have to be both")
    assert len(set(page.locator(".excerpt mark").all_inner_texts())) >= 2


def simulate(page, project, folder):
    ask(page, "Simulate", project.sentence)
    expect(page.locator("#view")).to_contain_text(project.follows)


def generate(page, project, folder):
    page.get_by_role("link", name="Analyze", exact=True).click()
    page.get_by_role("link", name="Generate from this meaning").click()
    expect(page.locator(".generated")).to_contain_text(project.filler, ignore_case=True)
    page.get_by_label("Meaning").fill("(a / ")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#view .trouble")).to_contain_text("Line 1")


def search(page, project, folder):
    page.get_by_role("button", name="Grammar").click()
    page.keyboard.type(project.word + "\n")
    expect(page.locator(".entries h2").first).not_to_have_text("Hierarchy")
    expect(page.locator(".entries")).to_contain_text(
        project.word.removesuffix("s"), ignore_case=True
    )
    page.keyboard.press("Escape")


def edit(page, project, folder):
    view, source = page.locator("#view"), folder / project.source
    ask(page, "Analyze", project.sentence)
    sound = source.read_bytes()
    source.write_bytes(sound + b"\nschema Faulty-One subcase of Not-Defined\n")
    expect(view).to_contain_text("The grammar has 1 error")
    expect(page.locator("#state")).to_contain_text("1 error")
    assert view.locator(".errors mark").first.inner_text() == "Not-Defined"
    assert view.locator(".frames:visible").count() == 1
    source.write_bytes(sound)
    expect(view).not_to_contain_text("The grammar has")


def compare(page, project, folder):
    view, file = page.locator("#view"), folder / project.file
    before = file.read_bytes()
    expect(view).not_to_contain_text(project.shown)
    file.write_bytes(before.replace(project.old.encode(), project.new.encode()))
    expect(view).to_contain_text(project.shown)
    page.get_by_role("link", name="Suites").click()
    expect(view).to_contain_text("Of 1 sentence: 1 read differently")
    expect(view).to_contain_text(f"is now {project.shown}")
    expect(view).to_contain_text("1 passed, 0 failed")
    file.write_bytes(before)
    expect(view).to_contain_text(f"was {project.shown}")


def choose(page, project, folder):
    ask(page, "Choose", project.ambiguous)
    expect(page.locator(".chooser + .sentence h2")).to_have_text(project.ambiguous)
    expect(page.locator(".chooser h3")).to_have_text(re.compile(r"\d+ readings"))
    heading = page.locator(".chooser h3")
    while (left := heading.text_content()).split()[:2] != ["1", "reading"]:
        rows = page.locator(".questions tr:not(.answered)")
        claim = rows.first.locator("td").first.text_content()
        rows.first.get_by_role("link", name="No").click()
        expect(heading).not_to_have_text(left)
        expect(page.locator(".answered").last).to_contain_text(f"No: {claim}")
    shown = page.locator(".frame:visible .s-type").all_text_contents()
    # What is shown is saved, even if the next view has been asked for and has not yet come.
    page.evaluate("history.replaceState(null, '', '#view=choose&text=other')")
    page.get_by_role("button", name="Save this reading").click()
    expect(page.locator("#saved")).to_contain_text("Saved in mine.suite:")
    is_outranked = "ranks another reading first" in page.inner_text("#saved")
    assert (folder / "mine.suite").read_text("utf-8").startswith("// Mine.\n")
    [saved] = ecgc.read_suites(".", folder / "mine.suite")[0].cases[-1].expected("means")
    assert set(shown) <= {item.concept for item in saved.meaning.items.values()}
    page.get_by_role("link", name="Suites").click()
    fails = page.locator("#view h2", has_text="1 failed")
    expect(page.locator("#view h2")).to_contain_text("passed")
    assert fails.count() == is_outranked


def test_users_text_stays_text(browse, tmp_path):
    text = "<img/src=x/onerror=alert(1)>"
    words = (
        f'construction `{text}{n}` form orth <-- "{text}" meaning: `{text}{n}`' for n in (1, 2)
    )
    (tmp_path / "g.ecg").write_text(f"schema `{text}1` schema `{text}2` {' '.join(words)}")
    (tmp_path / "g.suite").write_text(f"{text}\n{text} x\n")
    with served(tmp_path, "g.ecg") as address:
        page = browse(address)
        for view, selector in (
            ("Analyze", ".word"),
            ("Choose", ".questions"),
            ("Simulate", "#view h2"),
        ):
            ask(page, view, text)
            expect(page.locator(selector).first).to_contain_text(text)
        page.get_by_role("link", name="Suites").click()
        page.click(".cases .place a")
        expect(page.locator(".marked")).to_contain_text(f"{text} x")
        assert page.locator("img").count() == 0
        page.close()
