"""What a person sees, in every page and cell that shows names."""

import re

import ecgc

GRAMMAR = """
schema מקום roles גודל: מידה גובה: מידה
schema מידה
schema כלי
schema حركة roles فاعل هدف: מקום זמן
schema בית subcase of מקום, כלי
  constraints גודל <--> גובה
general construction שם meaning: מקום
construction הבית subcase of שם form orth <-- "הבית" meaning: בית
construction הלך form orth <-- "הלך" meaning: حركة constraints זמן <-- "עבר"
//@ filler יעד הבית 3
construction פסוקית
  constituents פועל: הלך יעד: שם עוד: שם
  form פועל before יעד
    יעד before עוד
  meaning: حركة
    constraints
      self.m <--> פועל.m
      self.m.هدف <--> יעד.m
      פועל.m.فاعل <-- "مرحبا"
construction חוזר constituents תוכן: פסוקית שוב: הבית
"""

# Each word that stands to the left of the one before it, in a line that runs from left to right.
TURNED = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), turned = [];
  let last, seen = 0;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("script, style, [dir=auto], .word, .filler, .trigger")) continue;
    const block = node.parentElement.closest("div, td, th, li, p, pre, dd, dt, summary, h2");
    for (const word of node.data.matchAll(/[\\p{L}\\d]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const { left, top, width } = range.getBoundingClientRect();
      if (!width) continue;
      if (last?.block === block && Math.abs(last.top - top) < 6 && left < last.left)
        turned.push(`${last.word} ${word[0]}`);
      last = { block, left, top, word: word[0] };
      seen += /[\\u0590-\\u06ff]/.test(word[0]);
    }
  }
  return { turned, seen };
}"""


def outputs(grammar, name, sentences):
    results = list(map(grammar.analyze, sentences))
    views = [grammar.show(), grammar.show(name), grammar.show(name, tree=True)]
    shown = [grammar, *views, *results, results[0].best]
    cells = [f"<meta charset=utf-8>{each._repr_html_()}" for each in shown]
    return [grammar.to_html(results), *(view.to_html() for view in views), *cells]


def unfolded(page):
    """A cell also as a notebook shows it that does not trust it: without its style."""
    bare = re.sub(r"(?s)<script>.*?</script>", "", page).replace("<details", "<details open")
    return [bare] if "<html" in page else [bare, re.sub(r"(?s)<style>.*?</style>", "", bare)]


def test_right_to_left_names_keep_their_places(visit, tmp_path):
    (file := tmp_path / "דקדוק.ecg").write_text(GRAMMAR, "utf-8")
    seen, made = 0, outputs(ecgc.load(file), "פסוקית", ["הלך הבית הבית", "הלך לשם מהר", "הלך הבית"])
    for output in made:
        for version in unfolded(output):
            page = visit(version)
            found = page.evaluate(TURNED)
            page.close()
            assert set(found["turned"]) <= {"הלך הבית", "הלך לשם", "לשם מהר"}  # sentences
            seen += found["seen"]
    assert seen > 100


def test_a_tooltip_sets_its_names_apart(tmp_path):
    (file := tmp_path / "g.ecg").write_text(GRAMMAR, "utf-8")
    titles = re.findall(r'title="([^"]*)"', ecgc.load(file).show("פסוקית").to_html())
    assert "\u2068יעד\u2069: \u2068שם\u2069 (from \u2068פסוקית\u2069)" in titles
