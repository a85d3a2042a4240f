"""Times the workbench and the largest page in Chromium, and prints the rows of a Markdown table.

python benchmarks/workbench.py [ICSI_GRAMMARS]

Each time is the median from the key press, or the saving of the file, until the page has changed.
The processor time of the server is given beside it, since a busy machine inflates only the first.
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
    "robot1, move behind the box near box4!",
]
WATCH = """() => {
  window.changed = new Promise((resolve) => new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(resolve);
  }).observe(document.getElementById("view"), { childList: true }));
}"""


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


def measure(page: Page, title: str, grammar: Path, file: Path, sentences: Sequence[str]) -> None:
    with served(grammar) as (address, server):
        page.goto(address)
        page.wait_for_selector("#state:not(:empty)")
        typed, saved, text = [], [], file.read_bytes()
        for sentence in sentences:
            page.fill("input[name=text]", sentence)
            typed.append(until_shown(page, server, lambda: page.keyboard.press("Enter")))
            page.wait_for_selector(".frames")
        for number in range(1, 6):
            # Every line moves, so the places in the view change.
            edited = b"\n" * number + text + b"\nschema Added%d\n" % number
            saved.append(until_shown(page, server, lambda new=edited: file.write_bytes(new)))
            page.wait_for_timeout(1500)
        page.goto("about:blank")
    for what, times in (("a sentence", typed), ("a saved edit", saved)):
        wall, cpu = (1000 * median(column) for column in zip(*times, strict=True))
        report(f"{title}: {what}", f"{wall:.0f} ms; server {cpu:.0f} ms")


def whole_page(page: Page, folder: Path) -> None:
    file = folder / "english.html"
    file.write_text(command("show", "std:english", "--format", "html").output, "utf-8")
    began = perf_counter()
    page.goto(file.as_uri())
    page.wait_for_selector("nav a")
    usable = perf_counter() - began
    page.fill("nav input", "dogs")
    page.press("nav input", "Enter")
    page.wait_for_selector(".entries h2:has-text('Dog')")
    times = f"usable after {usable:.1f} s, and a word found after {perf_counter() - began:.1f} s"
    report("The page of all `std:english`", f"{file.stat().st_size / 1e6:.1f} MB; {times}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        whole_page(page, folder)
        mine = folder / "mine.ecg"
        mine.write_text('import std:english\nwords Noun subcase of CountNoun meaning: Animal "wug"')
        measure(page, "A grammar that imports `std:english`", mine, mine, [*ENGLISH, "a wug ran"])
        for icsi in sys.argv[1:]:
            copy = shutil.copytree(icsi, folder / "icsi", copy_function=shutil.copyfile)
            [file] = (
                f for f in copy.glob("core/**/*.grm") if b"construction ROOT" in f.read_bytes()
            )
            measure(page, "`compRobots.prefs`", copy / "compRobots.prefs", file, ROBOTS)


if __name__ == "__main__":
    main()
