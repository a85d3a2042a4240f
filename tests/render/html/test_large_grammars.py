"""Pages of std:english, which has too much for all of it to stand in a document."""

import re

import pytest
from playwright.sync_api import expect

import ecgc
from ecgc.inspection import Name
from ecgc.render import html
from ecgc.render.html.templates import anchor


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


def search(page, query):
    page.fill("nav input", query)
    expect(page.locator("nav [role=status]")).to_contain_text("found")
    page.press("nav input", "Enter")


def test_a_sentences_page_is_an_excerpt_and_says_so(visit, english, monkeypatch):
    monkeypatch.setattr(html, "MOST_TYPES", 100)
    result = english.analyze("Mommy put the little cup on the table")
    page = visit(english.to_html([result]), viewport={"width": 1366, "height": 768})
    entry = page.locator(".entries")
    expect(page.locator(".frames tbody").first).to_contain_text(
        re.compile("put.*Mommy.*the little cup", re.S)
    )
    page.wait_for_function("() => document.querySelector('.tree').style.cssText")
    assert page.locator(".trees").evaluate("e => e.scrollWidth <= e.clientWidth")

    used = [english.constructions[construct.name] for construct in result.best.constructs]
    for name in {parent for construction in used for parent in construction.parents}:
        page.evaluate("key => location.hash = key", anchor(Name(name, "construction")))
        expect(entry.locator("h2")).to_contain_text(f"construction {name}")
        assert entry.locator(".source").count() == 1
    assert not re.search(r"</?[a-z]+[ >]|&(lt|gt|amp|#\d+);", page.inner_text("body"))

    search(page, "dogs")
    expect(page.locator("nav [role=status]")).to_contain_text("This page is an excerpt")
    expect(entry).to_contain_text(re.compile(r"word Dog\s*Forms\s*dog, dogs"))
    page.fill("nav input", "")
    page.click("nav a.absent >> nth=0")
    expect(entry).to_contain_text("For this one, run ecgc show GRAMMAR")


def test_the_whole_grammar_is_small_and_unfolds(visit, english):
    whole = english.to_html()
    assert len(whole.encode()) < 8_000_000
    page = visit(whole, "#construction-RefExpr")
    entry = page.locator(".entries")
    expect(entry.locator("h2")).to_contain_text("construction RefExpr")
    assert page.locator("*").count() < 10_000

    search(page, "trajector")
    expect(page.locator("nav a").first).to_contain_text(re.compile("trajector", re.I))
    expect(page.locator("nav a", has_text="SourcePathGoal").first).to_contain_text("has trajector")
    search(page, "aardvark")
    entry.locator("a.w-type").click()
    expect(entry.locator("h2")).to_contain_text("word list")
    first = entry.locator("[data-list] a").count()
    entry.locator(".more").click()
    assert entry.locator("[data-list] a").count() > first
