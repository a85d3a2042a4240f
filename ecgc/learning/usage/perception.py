"""A corpus's entries as the model's input: words, and candidate situations."""

from attrs import evolve

from ecgc.analysis.context import ContextGraph
from ecgc.compiler import Grammar
from ecgc.corpus import Context, InputToken
from ecgc.diagnostics import Diagnostic
from ecgc.learning.inventory.reader import read_inventory
from ecgc.learning.usage.situations import HEAD, TYPE, Situation, Words
from ecgc.meaning import Meaning
from ecgc.text import fold, tokens_of

QUESTION_MARKS = frozenset("?¿？؟")


def heard(token: InputToken) -> Words:
    """An utterance's words in small letters. A question mark stands for its intonation."""
    pieces = tokens_of(token.utterance or "")
    return tuple(fold(p.word) for p in pieces if p.word in QUESTION_MARKS or not p.is_punctuation)


class Perception:
    """A node's features are its schema, that schema's ancestors, and its constants."""

    def __init__(self, prior: Grammar) -> None:
        self._grammar, self.schemas = prior, read_inventory(prior).schemas
        self.problems: dict[str, Diagnostic] = {}

    def situations(self, token: InputToken) -> list[Situation]:
        """Without the scenes that the schemas do not allow, for which there are `problems`."""
        return [
            self.situation(context, top)
            for context in token.contexts
            if self._allowed(context)
            for top in context.scene
            if context.items[top].concept in self.schemas
        ]

    def _allowed(self, context: Context) -> bool:
        problems = ContextGraph(self._grammar, context).problems
        for problem in problems:
            self.problems.setdefault(problem.message, evolve(problem, severity="warning"))
        return not problems

    def situation(self, context: Meaning, top: str) -> Situation:
        """A shared node stands where it is first reached, so that the graph becomes a tree."""
        features, paths, queue = {}, {top: HEAD}, [top]
        for name in queue:
            concept, roles = context.items[name]
            types = ((TYPE, each) for each in self.schemas.ancestors(concept))
            constants = ((role.name, role.filler) for role in roles if role.constant)
            features[paths[name]] = frozenset((*types, *constants))
            for role, filler, constant in sorted(roles):
                if not (constant or filler in paths) and (
                    context.items[filler].concept in self.schemas
                ):
                    paths[filler] = (*paths[name], role)
                    queue.append(filler)
        return Situation(features)
