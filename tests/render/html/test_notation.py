"""Each kind of notation shows in a page and in the figures."""

from playwright.sync_api import expect

import ecgc

SOURCE = """
schema Thing
schema Price subcase of Thing
schema Mood subcase of Thing
schema Rising roles mover: Thing number repeated manner
schema Increase roles quantity: Price | Mood
schema Fast
map MoreIsUp roles source: Rising target: Increase pairs source.mover -> target.quantity
general construction Noun meaning: Thing
construction Rise form orth <-- "rise" meaning: Rising number <-- "one" | "two"
construction Ending form orth <-- "s"
construction Fast form orth matches "fa+st" meaning: Fast
//@ weight Clause.adverb Fast 1.5
construction Clause
  constituents
    omissible subject: Noun
    verb: Rise
    ending: Ending
    adverb: Fast
  form
    verb.f joins ending.f
    ending.f before adverb.f
  meaning
    evokes MoreIsUp as metaphor
    constraints
      self.m <--> verb.m
      metaphor.source <--> verb.m
      verb.m.mover <--> subject.m
      verb.m.manner includes adverb.m
"""
grammar = ecgc.loads(SOURCE)
result = grammar.analyze("rises faaast")


def test_in_a_page(visit):
    page = visit(grammar.to_html([result]), "#construction-Clause")
    expect(page.locator(".word")).to_have_text(["rise", "-s", "faaast"])
    rows = page.locator(".frames tbody", has_text="Rising")
    expect(rows).to_contain_text(
        "manner faaast Clause verb.m.manner includes adverb.m", use_inner_text=True
    )
    expect(rows).to_contain_text(
        "mover omitted Clause verb.m.mover <--> subject.m", use_inner_text=True
    )
    for text in ("pairs mover ⟶ quantity", 'number "one" | "two"'):
        expect(page.locator("main .matrix")).to_contain_text(text, use_inner_text=True)
    expect(page.locator("aside")).to_contain_text("Clause.adverb Fast +1.50", use_inner_text=True)
    page.goto(page.url.replace("construction-Clause", "schema-Increase"))
    expect(page.locator("aside .pieces code a").filter(has_not_text="Increase")).to_have_text(
        ["Mood", "Price"]
    )


def test_in_figures():
    for text in ("-s", "mover → quantity", "omitted", "manner", '"one" | "two"'):
        assert text in result.best.to_svg()
    assert r"mover $\rightarrow$ quantity" in result.best.to_latex()
    assert result.best.to_latex().startswith("% !TeX program = pdflatex")
    assert all(
        word in grammar.show("Clause").to_svg() for word in ("omissible", "joins", "includes")
    )
