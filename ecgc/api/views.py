"""Looking at a grammar: its definitions and its hierarchy."""

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from ecgc import compiler
from ecgc.api.sources import Source
from ecgc.compiler.model import Kind
from ecgc.features import postorder
from ecgc.inspection import Definition, Hierarchy, Inspector
from ecgc.inspection.catalogue import Catalogue

if TYPE_CHECKING:
    from ecgc.render.figures import Figure


class View:
    """The definitions of one name, or without a name, the hierarchy of a whole grammar."""

    def __init__(
        self,
        inspector: Inspector,
        source: Source,
        name: str | None = None,
        kind: Kind | None = None,
        tree: bool = False,
    ) -> None:
        self.diagnostics = inspector.grammar.diagnostics
        """The errors and warnings from compiling the grammar."""
        self._inspector, self._source, self._kind = inspector, source, kind
        self._names = [] if name is None else inspector.find(name, kind)
        self._is_tree = tree or name is None

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        """Those that have its name. There are two if a schema and a construction share it."""
        return tuple(map(self._inspector.definition, self._names))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """All that is above and below its definitions, or without a name, every type."""
        whole = self._inspector.hierarchy
        return whole.around(self._names) if self._names else self._of_its_kind(whole)

    def to_dicts(self) -> list[dict[str, Any]]:
        """The records that `--format json` prints: one for each definition, or type of a tree."""
        from ecgc.render.definitions import definition_record
        from ecgc.render.hierarchy import hierarchy_records

        if self._is_tree:
            return list(hierarchy_records(self.hierarchy))
        return list(map(definition_record, self.definitions))

    def to_dot(self) -> str:
        """Its `hierarchy` as a graph for Graphviz."""
        from ecgc.render.hierarchy import hierarchy_dot

        return hierarchy_dot(self.hierarchy)

    def to_terminal(self) -> str:
        """With the terminal's colours, which `str` leaves out."""
        from ecgc.render.definitions import definition_text
        from ecgc.render.hierarchy import hierarchy_text

        if self._is_tree:
            text = hierarchy_text(self.hierarchy)
        else:
            text = "\n\n\n".join(map(definition_text, self.definitions))
        left_out = self._inspector.words_left_out
        note = f"\n\nThis leaves out {left_out:,} words of long lists. Each can be shown by name."
        return text + note if left_out else text

    def to_html(self) -> str:
        """A page with the grammar, or of a large one the nearest part, open at this view."""
        from ecgc.render import html

        return html.page(
            self._source.title,
            self._catalogue,
            outline=self._outline,
            opened=() if self._is_tree else self._names,
            sources=self._source.lines(),
        )

    def to_svg(self) -> str:
        """An image of its definitions, or of all in its hierarchy, as boxes."""
        from ecgc.render.figures.svg import svg

        return svg(self._boxes())

    def to_latex(self) -> str:
        """A LaTeX document with the boxes of `to_svg`."""
        from ecgc.render.figures.latex import latex

        return latex(self._boxes())

    def _boxes(self) -> list["Figure"]:
        from ecgc.render.figures import definition_box

        names = list(self._outline.parents) if self._is_tree else self._names
        return [definition_box(self._catalogue.inspector.definition(name)) for name in names]

    @cached_property
    def _catalogue(self) -> Catalogue:
        catalogue = Catalogue(self._inspector.grammar, self._inspector.project)
        catalogue.inspector.include(name.text for name in self._names)
        return catalogue

    @cached_property
    def _outline(self) -> Hierarchy:
        """`hierarchy`, without the words of long lists."""
        written = self._catalogue.hierarchy
        if not self._names:
            return self._of_its_kind(written)
        whole = self._catalogue.inspector.hierarchy
        kept = {*written.parents, *postorder(self._names, whole.parents.__getitem__)}
        return whole.only(kept).around(self._names)

    def _of_its_kind(self, whole: Hierarchy) -> Hierarchy:
        return whole.only({name for name in whole.parents if self._kind in (None, name.kind)})

    def _repr_html_(self) -> str:
        from ecgc.render import html

        shown = self._outline if self._is_tree else self.definitions
        return html.cell(html.view(shown))

    def __str__(self) -> str:
        from click import unstyle

        return unstyle(self.to_terminal())

    def __repr__(self) -> str:
        shown = ", ".join(f"{name.kind} {name.text}" for name in self._names)
        return f"<View: {shown or self._source.title}>"


def show(
    grammar: str | PathLike[str],
    name: str | None = None,
    *,
    kind: Kind | None = None,
    tree: bool = False,
) -> View:
    """As `Grammar.show`, but the grammar may have errors: they are in the view's `diagnostics`."""
    compiled, source = compiler.load(grammar), Source.at(grammar)
    with compiler.paused_collector():
        return View(Inspector(compiled, source.read()), source, name, kind, tree)
