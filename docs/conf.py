"""Builds the manual as a site: `sphinx-build -W docs build/manual`.

The pages are plain Markdown, so that they read as well on a git host. What only the site needs is
added here.
"""

import re
from importlib.metadata import version as installed_version

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

project = "ecgc"
release = installed_version("ecgc")

extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 4

html_theme = "furo"
html_title = f"ecgc {release}"
html_show_copyright = False
html_copy_source = False
highlight_language = "text"
# A straight quotation mark is part of ECG's notation, and `--` begins an option.
smartquotes = False
# Some examples are wrong on purpose. They are still coloured, and the tests compile the others.
suppress_warnings = ["misc.highlighting_failure"]

# Docstrings put code in single backticks, as Markdown does.
default_role = "code"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_class_signature = "separated"
autodoc_default_options = {"exclude-members": "__init__, __new__"}
python_use_unqualified_type_names = True
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

# Pygments finds the lexers `ecg` and `grm` through the package's entry points. These have none.
PLAIN_FORMATS = ["ecgmorph", "mappings", "morph", "ont", "penman", "suite", "tokens"]


def link_to_changelog_page(app: Sphinx, page: str, source: list[str]) -> None:
    """The changelog lies outside this folder, and `changelog.md` includes it."""
    source[0] = re.sub(r"(\]\((?:\.\./)*)\.\./CHANGELOG\.md", r"\1changelog.md", source[0])


def name_the_files(app: Sphinx, page: str, source: list[str]) -> None:
    """An example that is marked `file=NAME` gets that name as its caption."""
    caption = r"```{code-block} \1\n:caption: \2\n"
    source[0] = re.sub(r"(?m)^```(\w+) file=(\S+)$", caption, source[0])


def add_contents(app: Sphinx, page: str, source: list[str]) -> None:
    """Make the sidebar from the index's tables, so that the pages are listed only once."""
    if page != "index":
        return
    for section in source[0].split("\n## ")[1:]:
        heading = section.partition("\n")[0]
        rows = re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\)", section)
        entries = "".join(f"{title} <{file}>\n" for title, file in rows)
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {heading}\n\n{entries}```\n"


def setup(app: Sphinx) -> None:
    for name in PLAIN_FORMATS:
        app.add_lexer(name, TextLexer)
    app.connect("source-read", link_to_changelog_page)
    app.connect("source-read", name_the_files)
    app.connect("source-read", add_contents)
