"""The analyzer's results, able to show themselves."""

from typing import Any

from attrs import AttrsInstance, fields, frozen

from ecgc import analysis


@frozen
class Analysis(analysis.Analysis):
    @property
    def semspec(self) -> analysis.Semspec:
        return analysis.Semspec(self)

    def to_dict(self) -> dict[str, object]:
        from ecgc.render.records import analysis_record

        return analysis_record(self)

    def to_penman(self) -> str:
        from ecgc.analysis.meanings import meaning_of

        return meaning_of(self).to_penman()

    def _repr_html_(self) -> str:
        from ecgc.render import html

        return html.cell(html.analysis(self))

    def __str__(self) -> str:
        from click import unstyle

        from ecgc.render.text import analysis_text

        return unstyle(analysis_text(self))


@frozen
class Result(analysis.Result):
    analyses: tuple[Analysis, ...]

    @classmethod
    def of(cls, result: analysis.Result) -> "Result":
        parts = parts_of(result)
        parts["analyses"] = tuple(Analysis(**parts_of(found)) for found in result.analyses)
        return cls(**parts)

    @property
    def best(self) -> Analysis | None:
        return self.analyses[0] if self.analyses else None

    def to_dict(self) -> dict[str, object]:
        from ecgc.render.records import result_record

        return result_record(self)

    def to_penman(self) -> str:
        from ecgc.corpus.writing import sentence_entry

        return sentence_entry(self.text, self.best.to_penman() if self.best else "()")

    def to_terminal(self) -> str:
        from ecgc.render.text import result_text

        return result_text(self, self._notes())

    def to_section(self) -> str:
        """Its part of a page, for `Grammar.page`."""
        from ecgc.render import html

        return str(html.sentence(self, self._notes(), linked=True))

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
    return {field.name: getattr(instance, field.name) for field in fields(type(instance))}
