"""Times the workbench and the largest page in Chromium, and prints the rows of a Markdown table.

python benchmarks/workbench.py [ICSI_GRAMMARS]

Each time is the median from the key press, or the saving of the file, until the page has changed.
Beside it is the processor time of the server or the page, which a busy machine inflates less.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import psutil
from playwright.sync_api import Page, sync_playwright
from timing import command, report

ENGLISH = [
    "Mommy put the little cup on the table",
    "the dog that Mary saw wanted to run",
    "I saw the man with the telescope in the garden",
    "did you give her the book?",
    "she said that the children were playing outside",
    "turn off the big lamp tomorrow",
    "the window was broken by a stone",
]
ROBOTS = [
    "robot1, move to the blue box!",
    "robot1, if the box near the green box is red, push it south!",
    "which boxes are red?",
    "team, jointly push the blue box north!",
    "robot1, dash to box6!",
]
WATCH = """() => {
  window.changed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the view did not change")), 30000);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(resolve);
    }).observe(document.getElementById("view"), { childList: true });
  });
}"""


class Edit(NamedTuple):
    file: Path
    old: bytes
    new: bytes
    """With `%d` for the number of the edit."""


@contextmanager
def served(grammar: Path) -> Iterator[tuple[str, psutil.Process]]:
    line = [sys.executable, "-m", "ecgc", "serve", str(grammar)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip(), psutil.Process(server.pid)
        finally:
            server.terminate()


def until_shown(
    page: Page, server: psutil.Process, act: Callable[[], object]
) -> tuple[float, float]:
    page.evaluate(WATCH)
    began, used = perf_counter(), sum(server.cpu_times()[:2])
    act()
    page.evaluate("() => window.changed")
    return perf_counter() - began, sum(server.cpu_times()[:2]) - used


def measure(page: Page, title: str, grammar: Path, sentences: Sequence[str], edit: Edit) -> None:
    """The edit has to change what is shown for the last sentence."""
    with served(grammar) as (address, server):
        page.goto(address)
        page.wait_for_selector("#state:not(:empty)")
        typed, saved, text = [], [], edit.file.read_bytes()
        for sentence in sentences:
            page.fill("input[name=text]", sentence)
            typed.append(until_shown(page, server, lambda: page.keyboard.press("Enter")))
            page.wait_for_selector(".frames")
        for number in range(1, 4):
            edited = text.replace(edit.old, edit.new % number)
            saved.append(until_shown(page, server, lambda new=edited: edit.file.write_bytes(new)))
            page.wait_for_timeout(1500)
        page.goto("about:blank")
    for what, times in (("a sentence", typed), ("a saved edit", saved)):
        wall, cpu = (1000 * median(column) for column in zip(*times, strict=True))
        report(f"{title}: {what}", f"{wall:.0f} ms; server {cpu:.0f} ms")


def whole_page(page: Page, folder: Path) -> None:
    file = folder / "english.html"
    file.write_text(command("show", "std:english", "--format", "html").output, "utf-8")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    began = perf_counter()
    page.goto(file.as_uri())
    page.wait_for_selector("nav a")
    usable = perf_counter() - began
    page.fill("nav input", "dogs")
    page.press("nav input", "Enter")
    page.wait_for_selector(".entries h2:has-text('Dog')")
    times = f"usable after {usable:.1f} s, and a word found after {perf_counter() - began:.1f} s"
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    size, cpu = file.stat().st_size / 1e6, metrics["TaskDuration"]
    report("The page of all `std:english`", f"{size:.1f} MB; {times}; page {cpu:.2f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        whole_page(page, folder)
        mine = folder / "mine.ecg"
        mine.write_text('import std:english\nwords Noun subcase of CountNoun meaning: Animal "wug"')
        edit = Edit(mine, b'"wug"', b'"wug" as Wug%d')
        measure(page, "A grammar that imports `std:english`", mine, [*ENGLISH, "a wug ran"], edit)
        for icsi in sys.argv[1:]:
            copy = shutil.copytree(icsi, folder / "icsi", copy_function=shutil.copyfile)
            edit = Edit(copy / "compRobots/compRobots.tokens", b"<-- @box6 ", b"<-- @box%d ")
            measure(page, "`compRobots.prefs`", copy / "compRobots.prefs", ROBOTS, edit)


if __name__ == "__main__":
    main()
