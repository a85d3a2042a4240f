"""The analyzer's results, able to show themselves."""

from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from attrs import AttrsInstance, fields, frozen

from ecgc import analysis
from ecgc.analysis.frames import Frame, frames_of

if TYPE_CHECKING:
    from ecgc.meaning import Instance, Meaning
    from ecgc.render.figures import Part

_analysis_parts = attrgetter(*(field.name for field in fields(analysis.Analysis)))


@frozen(eq=False)
class Analysis(analysis.Analysis):
    """One way to understand a sentence: its constructs, and what they mean."""

    @cached_property
    def meaning(self) -> "Meaning":
        """Its semspec as a graph of `Instance`s, which lead to each other and know their words.

        For "Harry ran home", `meaning.top["mover"].text` is "Harry".
        """
        from ecgc.analysis.meanings import meaning_of

        return meaning_of(self)

    def match(self, pattern: str) -> "dict[str, Instance | str] | None":
        """What the variables of a PENMAN pattern stand for in its `meaning`, or None.

        For "Harry ran home", `match("(m / Motion :mover ?who)")["who"].text` is "Harry".
        """
        return self.meaning.match(pattern)

    def matches(self, pattern: str) -> "list[dict[str, Instance | str]]":
        """Every way in which a pattern fits its `meaning`, in the order of the sentence."""
        return list(self.meaning.matches(pattern))

    @property
    def frames(self) -> list[Frame]:
        """Who did what to whom: each instance that words evoke, with the phrases in its roles."""
        return frames_of(self)

    @property
    def semspec(self) -> analysis.Semspec:
        """Which of its `nodes` and roles make up its meaning."""
        return analysis.Semspec(self)

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints for it."""
        from ecgc.render.records import analysis_record

        return analysis_record(self)

    def to_penman(self) -> str:
        """Its `meaning` in PENMAN."""
        return self.meaning.to_penman()

    def to_svg(self, figure: "Part | None" = None) -> str:
        """An image of its `"tree"` or its `"semspec"`, or of both."""
        from ecgc.render.figures import figures_of
        from ecgc.render.figures.svg import svg

        return svg(figures_of([self], figure))

    def to_latex(self, figure: "Part | None" = None) -> str:
        """A LaTeX document with its `"tree"` or its `"semspec"`, or with both."""
        from ecgc.render.figures import figures_of
        from ecgc.render.figures.latex import latex

        return latex(figures_of([self], figure))

    def _repr_html_(self) -> str:
        from ecgc.render import html

        return html.cell(html.analysis(self))

    def __str__(self) -> str:
        from click import unstyle

        from ecgc.render.text import analysis_text

        return unstyle(analysis_text(self))


@frozen
class Result(analysis.Result):
    """The analyses of a sentence, best first. It is true if there is one."""

    analyses: tuple[Analysis, ...]
    """The analyses that were found, best first."""

    @classmethod
    def of(cls, result: analysis.Result) -> "Result":
        """The analyzer's own result, with the methods of the API."""
        analyses = tuple([Analysis(*_analysis_parts(found)) for found in result.analyses])
        return cls(
            text=result.text,
            words=result.words,
            offsets=result.offsets,
            analyses=analyses,
            unknown=result.unknown,
            limit=result.limit,
            ms=result.ms,
            guessed=result.guessed,
            is_cut=result.is_cut,
        )

    @property
    def best(self) -> Analysis | None:
        """The analysis that ranks first, or None if the sentence has none."""
        return self.analyses[0] if self.analyses else None

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints for the sentence, as plain data."""
        from ecgc.render.records import result_record

        return result_record(self)

    def to_json(self) -> str:
        """`to_dict()` as the line that `--format json` prints."""
        from ecgc.render.records import result_json

        return result_json(self)

    def to_penman(self) -> str:
        """A corpus entry: the sentence, and the meaning of its best analysis or else `()`."""
        from ecgc.corpus.writing import sentence_entry

        return sentence_entry(self.text, self.best.to_penman() if self.best else "()")

    def to_terminal(self) -> str:
        """What `ecgc analyze` prints, with the terminal's colours, which `str` leaves out."""
        from ecgc.render.text import result_text

        return result_text(self, self._notes())

    def _repr_html_(self) -> str:
        from ecgc.render import html

        return html.cell(html.sentence(self, self._notes()))

    def _notes(self) -> list[str]:
        """For each analysis, the terminal's text that follows it."""
        return []

    def __str__(self) -> str:
        from click import unstyle

        return unstyle(self.to_terminal())


def parts_of(instance: AttrsInstance) -> dict[str, Any]:
    """The fields of an attrs instance by name, from which to make an instance of a subclass."""
    return {field.name: getattr(instance, field.name) for field in fields(type(instance))}
