import shutil
from itertools import count

import pytest

FLAGS = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)

    with sync_playwright() as playwright:
        args = [f"--{flag}" for flag in FLAGS.split()]
        yield playwright.chromium.launch(executable_path=path, args=args)


@pytest.fixture
def browse(chromium):
    """Opens an address. The test fails if the page raises, logs, or asks for anything elsewhere."""
    mishaps, pages = [], []

    def browse(address, fragment="", **options):
        pages.append(page := chromium.new_page(**options))
        page.set_default_timeout(30_000)
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda mishap: mishaps.append(mishap))
        page.on("request", lambda r: r.url.startswith((address, "blob:")) or mishaps.append(r))
        page.goto(address + fragment)
        return page

    yield browse
    for page in pages:
        page.close()
    assert mishaps == []


@pytest.fixture
def visit(browse, tmp_path):
    """Opens HTML, as a file."""
    numbers = count()

    def visit(html, fragment="", **options):
        file = tmp_path / f"page{next(numbers)}.html"
        file.write_text(html, encoding="utf-8")
        return browse(file.as_uri(), fragment, **options)

    return visit
