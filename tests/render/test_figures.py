import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support import ATTACHMENTS, PETS, word

import ecgc
from ecgc.cli import main
from ecgc.render.figures import definition_box, figures_of
from ecgc.render.figures.latex import latex
from ecgc.render.figures.runs import Run

ODD = r"""
schema `R&D_100%` roles `a_b` `[#1]{x}~^\\`: `R&D_100%` repeated mod
construction `AT&T_50%` form orth <-- "a_b&c%"
  meaning: `R&D_100%` `a_b` <-- "$5--<ğüş>|\"x\"" mod includes "one" mod includes "two"
map `Up_&_down` roles source: `R&D_100%` target: `R&D_100%` pairs source.a_b -> target.a_b
construction Digits form orth matches "^[0-9]{2}\\d$"
"""
SCRIPTS = (
    "schema שלום\n"
    + word("A", "שלום", rest="meaning: שלום")
    + word("B", "猫")
    + word("C", "Москва")
)
SCRIPTS += "construction P constituents a: A b: B c: C"

pets, odd, scripts = map(ecgc.loads, (PETS, ODD, SCRIPTS))
nap = pets.analyze("the red cat naps").best


def texts(svg):
    found = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return {re.sub("[\u2068\u2069]", "", "".join(text.itertext())): text for text in found}


def test_a_tree_has_its_constructs_over_its_words():
    labels = texts(nap.to_svg("tree"))
    x = {text: float(label.get("x")) for text, label in labels.items()}
    assert x["the"] < x["red"] < x["cat"] < x["naps"] == x["Naps"]
    assert x["the"] < x["NP"] == x["subject"] < x["cat"]
    assert "actor" not in labels and "actor" in texts(nap.to_svg("semspec"))


def test_no_labels_of_a_tree_overlap():
    [tree] = figures_of(
        [ecgc.loads(ATTACHMENTS).analyze("cat sees dog" + " near yarn" * 4).best], "tree"
    )
    for level in range(tree.levels):
        for a, b in pairwise(node for node in tree.nodes if node.depth == level):
            assert a.x + Run(a.name).width / 2 < b.x - Run(b.name).width / 2


def test_a_right_to_left_tree_runs_from_the_right():
    labels = texts(scripts.analyze("שלום 猫 Москва").best.to_svg("tree"))
    assert float(labels["Москва"].get("x")) < float(labels["שלום"].get("x"))


def test_a_definition_has_arrows_and_subscripts_and_no_comments():
    source = (
        "schema S roles r\nconstruction C constituents n: C // why\n meaning: S self.m.r <--> n.m"
    )
    view = ecgc.loads(source).show("C")
    assert [*texts(view.to_svg())][::3] == ["construction C", "n: C", "selfm.r ⟷ nm"]
    line = r"\textbf{self}\textsubscript{m}.r $\longleftrightarrow$ n\textsubscript{m}"
    assert line in view.to_latex() and "why" not in view.to_latex()


def test_users_text_stays_text_in_svg():
    assert {"AT&T_50%", "a_b&c%", '“$5--<ğüş>|"x"”', "mod"} <= texts(
        odd.analyze("a_b&c%").best.to_svg()
    ).keys()
    assert "“\ufffd\ufffd”" in "".join(
        texts(ecgc.loads(word("W", "\x01\uffff")).show("W").to_svg())
    )


def compiled(document, folder):
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("pdflatex or poppler is not on PATH")
    (folder / "figures.tex").write_text(document, "utf-8")
    line = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "figures.tex"]
    run = subprocess.run(line, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    return subprocess.check_output(["pdftotext", folder / "figures.pdf", "-"], text=True).split(
        "\f"
    )[:-1]


def test_varied_figures_compile(tmp_path):
    analyses = [
        nap,
        pets.analyze("oh the cat um naps", partial=True).best,
        odd.analyze("a_b&c%").best,
        scripts.analyze("שלום 猫 Москва").best,
        ecgc.loads(ATTACHMENTS).analyze("cat sees dog" + " near yarn" * 14).best,
    ]
    views = [pets.show("NP"), *map(odd.show, ["R&D_100%", "AT&T_50%", "Up_&_down", "Digits"])]
    pages = compiled(
        latex([*figures_of(analyses), *(definition_box(v.definitions[0]) for v in views)]), tmp_path
    )
    assert len(pages) == 15
    assert "AT&T_50%" in pages[4] and "a_b&c%" in pages[4] and "$5--<" in pages[5]
    assert "732B" in pages[6] and "unknown" not in pages[0] and "skipped" in pages[2]
    assert pages[8].count("yarn") == 14 and "[#1]{x}~^\\" in pages[11].replace(" ", "")


def test_other_scripts_ask_for_lualatex():
    assert nap.to_latex().startswith("% !TeX program = pdflatex\n")
    document = scripts.analyze("שלום 猫 Москва").best.to_latex()
    assert document.startswith("% !TeX program = lualatex\n")
    assert r"\ecgtext{Hebrew}{TRT}{שלום}" in document and r"\ecgtext{CJK}{TLT}{猫}" in document


@pytest.mark.parametrize("format", ["svg", "latex"])
def test_the_commands_print_one_document(tmp_path, format):
    def run(*arguments):
        return CliRunner().invoke(main, [*arguments, "--format", format], catch_exceptions=False)

    (file := tmp_path / "pets.ecg").write_text(PETS)
    start = "<svg" if format == "svg" else r"\begin{document}"
    result = run(
        "analyze", str(file), "the cat naps", "the dog naps", "the yarn", "--figure", "tree"
    )
    assert (
        result.stdout.count(start) == 1 and "Yarn" in result.stdout and "actor" not in result.stdout
    )
    assert result.exit_code == 1 and "has no word `dog`: 'the dog naps'" in result.stderr
    assert run("analyze", str(file), "dog").stdout == ""
    assert run("show", str(file), "NP").stdout == getattr(pets.show("NP"), f"to_{format}")() + "\n"
    assert all(name in run("show", str(file)).stdout for name in ("Colour", "Transitive"))


def test_a_pole_is_a_subscript_beside_names_in_backticks():
    source = "schema S roles `a.m.b`\nconstruction C constituents `n.f`: C meaning: S "
    latex = ecgc.loads(source + "self.m.`a.m.b` <--> `n.f`.m").show("C").to_latex()
    assert r"\textsubscript{m}.a.m.b $\longleftrightarrow$ n.f\textsubscript{m}" in latex


def test_a_right_to_left_name_keeps_the_order_of_its_parts_and_its_digits():
    latex = ecgc.loads("schema `שם_12כלב`").show("שם_12כלב").to_latex()
    assert r"\ecgtext{Hebrew}{TRT}{שם\textsf{\_}\ecgtext{Hebrew}{TLT}{\textsf{12}}כלב}" in latex
