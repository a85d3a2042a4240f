"""An explanation that can show itself."""

from attrs import define, field
from click import unstyle

from ecgc.analysis import explanation
from ecgc.api.sources import Source
from ecgc.render.explanation import explanation_text


@define
class Explanation(explanation.Explanation):
    """What `Grammar.explain` found out about a sentence. It prints as `ecgc explain` does."""

    source: Source = field(factory=Source, repr=False, eq=False)

    def __str__(self) -> str:
        return unstyle(explanation_text(self, self.source.lines()))
