import re
import shutil
import subprocess

import pytest
from attrs import evolve
from playwright.sync_api import expect
from support import ATTACHMENTS, PETS, word

import ecgc
from ecgc.syntax.quoting import enclose

SOURCE = PETS.replace("schema Yarn", "// Wound in a ball.\nschema Yarn")
pets = ecgc.loads(SOURCE)
nap = pets.analyze("the red cat naps")


def notebook(*objects):
    return '<!DOCTYPE html><meta charset="utf-8">' + "".join(o._repr_html_() for o in objects)


def shown(page, selector):
    return [
        " ".join(text.split()) for text in page.locator(f"{selector}:visible").all_inner_texts()
    ]


def opens(page, *headings):
    expect(page.locator(".entries h2:visible")).to_have_text(list(headings))


def edges(locator):
    box = locator.bounding_box()
    return round(box["x"]), round(box["x"] + box["width"])


def is_in_sight(page, selector):
    box, bar = page.locator(selector).bounding_box(), page.locator(".bar").bounding_box()
    return bar["y"] + bar["height"] <= box["y"] < page.viewport_size["height"] - box["height"] + 1


@pytest.mark.parametrize("sentence", ["the red cat naps", "oh the um cat naps yarn eh"])
def test_each_construct_stands_over_its_words(visit, sentence):
    result = pets.analyze(sentence, partial=True)
    page = visit(pets.to_html([result]))
    assert shown(page, ".word") == sentence.split()
    assert len({word.bounding_box()["y"] for word in page.locator(".word").all()}) == 1
    for construct in result.best.constructs:
        item = page.locator(f".tree li:has(> div a:text-is('{construct.name}'))")
        assert shown(item, ".word") == sentence.split()[construct.start : construct.end]


def test_who_did_what_and_which_line_bound_it(visit):
    page = visit(pets.to_html([pets.analyze("the cat grabs the red yarn")]))
    line = {text.strip(): n for n, text in enumerate(SOURCE.split("\n"), 1)}
    actor, prey = "verb_m.actor <--> subject_m", "verb_m.prey <--> object_m"
    bearer = "colour_m.bearer <--> noun_m"
    assert shown(page, ".frames tbody tr") == [
        f"Grab “grabs” actor the cat Transitive {actor} <text>:{line[actor]}",
        f"prey the red yarn Transitive {prey} <text>:{line[prey]}",
        f"Colour “red” bearer yarn NP {bearer} <text>:{line[bearer]}",
    ]
    page.hover(".frame >> nth=0")
    assert shown(page, ".word.lit") == ["grabs"]
    assert shown(page, ".word.related") == ["the", "cat", "the", "red", "yarn"]


def test_right_to_left_words_run_from_the_right(visit):
    grammar = ecgc.loads(
        word("A", "שלום") + word("B", "猫") + "construction P constituents a: A b: B"
    )
    page = visit(grammar.to_html([grammar.analyze("שלום 猫")]))
    first, second = (edges(cell) for cell in page.locator(".word").all())
    assert second < first


def test_shared_values_light_up_together_and_a_construct_lights_its_meaning(visit):
    page = visit(pets.to_html([nap]))
    page.hover("main .box tr:has(th:text-is('bearer')) .tag >> nth=0")
    assert shown(page, "main .box.lit > .head") == ["actor 1 Cat"]
    assert shown(page, ".construct.lit") == ["subject NP 1", "noun Cat 1"]
    page.hover(".construct:has-text('Red')")
    assert shown(page, "main .box.lit > .head") == ["3 Colour"]
    assert shown(page, ".word.lit") == ["red"]
    page.hover("h1")
    assert shown(page, ".lit") == []


def test_a_verb_does_not_light_its_arguments(visit):
    grammar = ecgc.loads(
        "schema Cat schema Act roles actor: Cat\n"
        + word("Cat", rest="meaning: Cat")
        + word("Naps", rest="constructional roles agent meaning: Act self.agent <--> self.m.actor")
        + "construction S constituents a: Cat v: Naps meaning v.agent <--> a.m"
    )
    page = visit(grammar.to_html([grammar.analyze("cat naps")]))
    page.hover(".construct:has-text('Naps')")
    assert shown(page, ".construct.lit") == ["v Naps 2"]
    assert shown(page, ".bonds") == ["S v.agent <--> a.m <text>:4 1 more line"]


def test_a_number_pressed_by_keyboard_stays_lit(visit):
    page = visit(pets.to_html([nap]))
    page.focus(".construct:has-text('NP') a")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.focus(".toggle")
    assert shown(page, ".word.lit") == ["the", "red", "cat"]


def test_the_switch_between_analyses(visit):
    grammar = ecgc.loads(word("A", "x") + word("B", "x"))
    result = grammar.analyze("x", top=2)
    first, second = ([found.roots[0].name] for found in result.analyses)
    page = visit(grammar.to_html([result, result]))
    page.click("[role=tab] >> nth=1")
    assert shown(page, ".construct") == second + first
    page.keyboard.press("ArrowRight")
    assert shown(page, ".construct") == first + first


def test_types_lead_into_the_browser_and_back(visit):
    page = visit(pets.to_html([nap]))
    opens(
        page,
    )
    page.click(".construct a:text-is('Cat')")
    opens(page, "construction Cat")
    page.click(".pieces a:text-is('Cat')")
    opens(page, "schema Cat")
    page.go_back()
    opens(page, "construction Cat")
    page.keyboard.press("Escape")
    opens(
        page,
    )
    expect(page.locator(".construct a:text-is('Cat')")).to_be_focused()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("TRANS", "construction Transitive"),
        ("wound", "schema Yarn"),
        ("cats", "construction Cats"),
        ("prey", "schema Grab"),
    ],
)
def test_searching_by_keyboard(visit, query, found):
    page = visit(pets.to_html([nap]))
    page.keyboard.type(f"/{query}")
    expect(page.locator("nav [role=status]")).to_contain_text("found")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    opens(page, found)


def test_searching_by_pointer(visit):
    page = visit(pets.to_html([nap]))
    page.click(".toggle")
    page.keyboard.type("grab")
    page.click("nav bdi:text-is('Grabs')")
    opens(page, "construction Grabs")


def test_a_page_opens_at_its_name_or_its_fragment(visit):
    opens(visit(pets.show("Cat").to_html()), "schema Cat", "construction Cat")
    opens(visit(pets.to_html()), "Hierarchy")
    opens(visit(pets.to_html([nap]), "#schema-Nap"), "schema Nap")


def test_light_and_dark(visit):
    def paper(scheme):
        root = visit(pets.to_html([nap]), color_scheme=scheme).locator(".ecgc")
        colour = root.evaluate("root => getComputedStyle(root).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)))

    assert paper("dark") < 50 < 200 < paper("light")


def test_the_outputs_of_a_notebook_keep_to_themselves(visit):
    page = visit(notebook(nap, nap.best, pets, pets, pets.show("NP"), pets.show()))
    page.hover(".construct:has-text('Red') >> nth=1")
    assert [cell.locator(".lit").count() > 0 for cell in page.locator(".ecgc").all()[:2]] == [
        False,
        True,
    ]
    page.click(".browser >> nth=1 >> nav a:has-text('Animal')")
    opens(page, "Hierarchy", "schema Animal")
    assert (page.locator("[role=tab]").count(), page.locator("[id]").count()) == (1, 0)
    assert "#" not in page.url


def test_a_notebook_is_readable_without_scripts_and_styles(visit):
    html = notebook(pets.analyze("the cat naps", top=2, partial=True), pets)
    page = visit(re.sub(r"(?s)<(script|style)>.*?</\1>", "", html))
    assert shown(page, ".word") == ["the", "cat", "naps"]
    assert shown(page, ".head") == ["1 Nap", "actor 2 Cat"]
    page.click("summary:has-text('Animal')")
    assert "number" in shown(page, "code")


@pytest.mark.parametrize(
    "text",
    ["</script><script>alert(1)</script>", "\"'><img/src=x/onerror=alert(1)>", "<!--&lt;%41#{{x}}"],
)
def test_users_text_stays_text(visit, text):
    name, string = enclose(text, "`"), enclose(text, '"')
    grammar = ecgc.loads(
        f"// {text}\nschema {name} roles {name} // {text}\n"
        f"construction {name} form orth <-- {string} meaning: {name} self.m.{name} <-- {string}"
    )
    result, failure = grammar.analyze(text), grammar.analyze(f"x{text}")
    cells = visit(notebook(result, failure, grammar.show(text), grammar))
    page = visit(grammar.to_html([result, failure]))
    for opened_page, scripts in ((cells, 4), (page, 1)):
        assert shown(opened_page, ".word") == [text]
        assert opened_page.locator("script, img").count() == scripts
    page.click("main .head a")
    page.reload()
    opens(page, f"schema {text}")
    assert shown(page, ".comment") == [text]


def test_a_figure_is_downloaded_as_the_commands_print_it(visit):
    page = visit(pets.to_html([nap]), "#construction-NP")
    for selector, name, text in [
        ("main button:text('SVG') >> nth=0", "tree.svg", nap.best.to_svg("tree")),
        ("main button:text('LaTeX') >> nth=1", "semspec.tex", nap.best.to_latex("semspec")),
        ("aside button:text('LaTeX')", "NP.tex", pets.show("NP").to_latex()),
    ]:
        with page.expect_download() as download:
            page.click(selector)
        assert download.value.suggested_filename == name
        assert download.value.path().read_text("utf-8") == text + "\n"


def test_many_sentences_have_a_count_an_index_a_filter_and_reasons(visit):
    texts = ["the cat naps", "the cats naps", "the kat naps", "the cat naps red um"]
    results = [pets.analyze(text, partial=text.endswith("um")) for text in texts]
    page = visit(pets.to_html(results))
    assert shown(page, ".filters button") == [
        "All 4",
        "1 analyzed",
        "1 partial",
        "2 without an analysis",
    ]
    index = shown(page, ".contents li")
    assert index[1].startswith("the cats naps no analysis Closest: Intransitive")
    assert index[2] == "the kat naps no analysis The grammar has no word “kat”. Did you mean cat?"
    assert "number <-- plural" in shown(page, ".excerpt mark")
    page.click("text=1 partial")
    page.reload()
    assert shown(page, "main h2") == texts[3:]
    assert shown(page, ".trouble") == ["No complete analysis: this is the best partial one."]
    assert shown(page, ".tree .bare")[-1] == "unknown um"


def test_a_skipped_word_does_not_look_like_an_unknown_one(visit):
    grammar = ecgc.loads(word("A") + word("B") + "construction ROOT constituents a: A")
    skipping = evolve(grammar.analyze("a b c", partial=True).best, skipped=(1, 2))
    skipping = evolve(skipping, roots=skipping.roots[:1])
    result = evolve(grammar.analyze("a b c", partial=True), analyses=(skipping,))
    assert shown(visit(grammar.to_html([result])), ".bare") == ["skipped b", "unknown c"]


def test_what_differs_between_analyses_is_told_and_marked(visit):
    grammar = ecgc.loads(ATTACHMENTS)
    page = visit(grammar.to_html([grammar.analyze("cat sees dog near yarn", top=3)]))
    seen = set()
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert "Unlike analysis" in shown(page, ".differences")[0]
        assert "cat" not in shown(page, ".filler .differs")
        seen.update(shown(page, ".filler .differs"), shown(page, ".construct.differs a"))
    assert {"dog", "cat sees dog", "PlacedThing", "PlacedSight"} <= seen and "PP" not in seen


def test_an_address_holds_the_place_and_back_restores_it(visit):
    grammar = ecgc.loads(ATTACHMENTS)
    results = [grammar.analyze(f"cat sees {n} near yarn", top=2) for n in ("cat", "dog", "yarn")]
    page = visit(grammar.to_html(results), viewport={"width": 1366, "height": 500})
    page.click(".contents a >> nth=1")
    assert is_in_sight(page, "main h2 >> nth=1")
    page.click(".sentence >> nth=1 >> [role=tab] >> nth=1")
    page.click(".sentence >> nth=1 >> .construct a:text-is('Sight'):visible")
    opens(page, "construction Sight")
    link = page.locator("aside dd a").last
    link.scroll_into_view_if_needed()
    scrolled = page.locator(".entries").evaluate("e => e.scrollTop")
    link.click()
    page.go_back()
    opens(page, "construction Sight")
    assert page.locator(".entries").evaluate("e => e.scrollTop") == scrolled > 0
    shared = visit(
        grammar.to_html(results), "#" + page.url.partition("#")[2], viewport=page.viewport_size
    )
    opens(shared, "construction Sight")
    assert is_in_sight(shared, "main h2 >> nth=1") and is_in_sight(shared, ".entries h2")
    assert [tab.split()[1] for tab in shown(shared, "[aria-selected=true]")] == ["1", "2", "1"]


def test_a_pressed_number_leads_to_a_box_that_is_in_sight(visit):
    page = visit(pets.to_html([nap] * 2), viewport={"width": 390, "height": 300})
    home = "main .head:has-text('actor') >> nth=0"
    page.locator(home).evaluate("head => scrollBy(0, head.getBoundingClientRect().top - 10)")
    page.locator("main .box tr:has-text('bearer') .tag").first.dispatch_event("click")
    assert is_in_sight(page, home)


@pytest.mark.parametrize("width", [1366, 390])
def test_a_long_tree_is_no_wider_than_the_window(visit, width):
    grammar = ecgc.loads(ATTACHMENTS)
    result = grammar.analyze("cat sees dog" + " near yarn" * 7)
    page = visit(grammar.to_html([result]), viewport={"width": width, "height": 768})
    page.wait_for_function("() => document.querySelector('.tree').style.cssText")
    assert max(edges(each)[1] for each in page.locator(".word, .construct").all()) <= width


def test_a_page_tells_of_the_errors_of_its_grammar(visit, tmp_path):
    (tmp_path / "bad.ecg").write_text("schema A subcase of Missing")
    page = visit(ecgc.show(tmp_path / "bad.ecg").to_html())
    page.click("text=The grammar has 1 error, so parts may be missing.")
    assert shown(page, ".excerpt") == ["bad.ecg:1 schema A subcase of Missing"]


def printed(page, folder):
    """The text of each sheet, and the first sheet as rows of grey dots."""
    if not shutil.which("pdftotext"):
        pytest.skip("poppler is not on PATH")
    page.pdf(path=folder / "page.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-layout", folder / "page.pdf", "-"], text=True)
    image = subprocess.check_output(
        ["pdftoppm", "-gray", "-r", "96", "-l", "1", folder / "page.pdf"]
    )
    _, size, _, dots = image.split(b"\n", 3)
    width = int(size.split()[0])
    return text.split("\f")[:-1], [dots[at : at + width] for at in range(0, len(dots), width)]


def test_paper_has_every_word_of_every_analysis(visit, tmp_path):
    grammar = ecgc.loads(ATTACHMENTS)
    results = [grammar.analyze("cat sees dog" + " near yarn" * n, top=2) for n in (1, 3, 12)]
    page = visit(
        grammar.to_html(results), color_scheme="dark", viewport={"width": 390, "height": 700}
    )
    text = " ".join(printed(page, tmp_path)[0])
    trees = re.findall(r"(?s)CONSTRUCTS(.*?)SEMSPEC", text)
    for tree, found in zip(trees, [a for result in results for a in result.analyses], strict=True):
        assert re.findall(r"\b(?:cat|sees|dog|near|yarn)\b", tree) == list(found.words)
        assert all(construct.name in tree for construct in found.constructs)


def test_paper_has_the_vertical_branches(visit, tmp_path):
    page = visit(pets.to_html([pets.analyze("the cat naps")]))
    page.add_style_tag(
        content="body * { visibility: hidden; print-color-adjust: economy } .tree ul { visibility: visible }"
    )
    _, dots = printed(page, tmp_path)
    columns = (bytes(row[x] < 230 for row in dots) for x in range(len(dots[0])))
    assert any(b"\1" * 6 in column for column in columns)


def test_a_definition_runs_on_over_several_sheets(visit, tmp_path):
    roles = [f"role{number}x" for number in range(80)]
    page = visit(ecgc.loads(f"schema Long roles {' '.join(roles)}").show("Long").to_html())
    opens(page, "schema Long")
    sheets, _ = printed(page, tmp_path)
    assert len(sheets) > 2 and all("".join(sheets).count(role) == 3 for role in roles)


def test_the_rest_of_a_long_list_opens(visit):
    names = [f"Kind{number:02}" for number in range(45)]
    grammar = ecgc.loads(
        "schema Top\n" + "".join(f"schema {name} subcase of Top\n" for name in names)
    )
    view = grammar.show("Top")
    for page in (visit(view.to_html()), visit(notebook(view))):
        page.click("text=and 5 more")
        expect(page.locator("dd .s-type:visible")).to_have_text(names)
