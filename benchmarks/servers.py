"""For `commands.py`: what each step costs in the language server, the workbench and the browser.

Each function works on the files of `workloads.py`, in the current folder.
"""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil
from lsp import CHAIN, Typist, typed
from lsprotocol import types as lsp
from playwright.sync_api import sync_playwright
from timing import command
from workbench import served


class Cost(NamedTuple):
    cpu: float
    megabytes: float


class Meter:
    """The costs of one process's steps. The memory is what it holds after the step."""

    def __init__(self, process: psutil.Process) -> None:
        self._process, self._spent = process, 0.0
        self.costs: dict[str, Cost] = {}

    def note(self, title: str, times: int = 1) -> None:
        """All that the process has done since the last note was this step, so many times."""
        before, self._spent = self._spent, sum(self._process.cpu_times()[:2])
        megabytes = self._process.memory_info().rss / 2**20
        self.costs[title] = Cost((self._spent - before) / times, megabytes)


def editor() -> dict[str, Cost]:
    return asyncio.run(_edit(Path("shop").absolute()))


async def _edit(project: Path) -> dict[str, Cost]:
    typist = Typist(project / "0.ecg")
    await typist.connect(project / "ecg.toml")
    meter, client = Meter(psutil.Process().children()[-1]), typist.client
    typist.open()
    await typist.checked()
    meter.note("`lsp`: the first diagnostics")
    for ending in typed(CHAIN):
        typist.type("  meaning: ProbeWhole constraints\n    " + ending)
        await typist.checked()
    meter.note("`lsp`: a keystroke", len(CHAIN))
    document = lsp.TextDocumentIdentifier(typist.uri)
    name = lsp.Position(typist.text.split("\n").index("schema Ware0 subcase of Artifact"), 8)
    await client.text_document_hover_async(lsp.HoverParams(document, name))
    await client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(document))
    meter.note("`lsp`: a hover and the colours")
    assert await client.text_document_rename_async(lsp.RenameParams(document, name, "Stock0"))
    meter.note("`lsp`: a rename")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return meter.costs


def workbench() -> dict[str, Cost]:
    sentences = Path("english.txt").read_text(encoding="utf-8").splitlines()[:10]
    with served(Path("shop")) as (address, server):

        def get(path: str, **parameters: str) -> str:
            with urlopen(f"{address}{path}?{urlencode(parameters)}") as response:
                return response.read().decode()

        meter = Meter(server)
        get("view/analyze", text=sentences[0])
        meter.note("`serve`: the first sentence")
        for sentence in sentences[1:]:
            get("view/analyze", text=sentence)
        meter.note("`serve`: a further sentence", len(sentences) - 1)
        get("index")
        assert get("entry", key="construction-Dealing1")
        meter.note("`serve`: the index and a definition")
        with _edited(Path("shop/0.ecg"), "schema Extra\n"):
            get("view/analyze", text=sentences[0])
            get("counts")
            meter.note("`serve`: a saved edit")
        return meter.costs


@contextmanager
def _edited(file: Path, addition: str) -> Iterator[None]:
    text = file.read_text(encoding="utf-8")
    file.write_text(text + addition, encoding="utf-8")
    try:
        yield
    finally:
        file.write_text(text, encoding="utf-8")


def browser() -> dict[str, Cost]:
    """The time of the page's thread in Chromium, and the size of its script's heap."""
    costs = {}
    for title, line in (
        ("the page of `g.ecg`", "show g.ecg"),
        ("the page of `english.txt`", "analyze shop --input english.txt"),
    ):
        file = Path("page.html").absolute()
        written = command(*line.split(), "--format", "html", cache=Path("cache"))
        file.write_text(written.output, encoding="utf-8")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(file.as_uri())
            page.evaluate("() => new Promise((done) => requestIdleCallback(done))")
            metrics = session.send("Performance.getMetrics")["metrics"]
        values = {each["name"]: each["value"] for each in metrics}
        cost = Cost(values["TaskDuration"], values["JSHeapUsedSize"] / 2**20)
        costs[f"Chromium: opening {title}"] = cost
    return costs
