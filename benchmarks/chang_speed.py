"""Regenerates the table of speeds in docs/explanation/chang.md.

python benchmarks/chang_speed.py
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from time import process_time

from attrs import evolve
from findings import Rows, Table, publish_table

from ecgc.api.learning import Lesson
from ecgc.corpus import InputToken
from ecgc.learning import Task
from ecgc.learning.chang import EXTENDED, THESIS, Parameters
from ecgc.learning.chang.training import Training
from ecgc.learning.task import untracked

STRETCH, STRETCHES = 500, 4


def speed() -> Rows:
    yield "CPU time for each of the tokens", "`chang`", "`chang-extended`"
    lesson = Lesson("std:csm")
    lesson.tokens = list(islice(varied(lesson), STRETCH * STRETCHES))
    columns = [list(_stretches(lesson, each)) for each in (THESIS, EXTENDED)]
    for number, row in enumerate(zip(*columns, strict=True)):
        yield f"{STRETCH * number + 1:,} to {STRETCH * (number + 1):,}", *row


def _stretches(lesson: Lesson, parameters: Parameters) -> Iterator[str]:
    """The first pass, a stretch at a time."""
    training = Training(Task(lesson.tokens, lesson.prior, 0, untracked, parameters))
    tokens = iter(training)
    for _ in range(STRETCHES):
        began = process_time()
        heard = sum(1 for _ in islice(tokens, STRETCH))
        each = 1_000 * (process_time() - began) / heard
        yield f"{each:.1f} ms ({len(training.learner.inventory.origins):,} constructions)"


def varied(lesson: Lesson) -> Iterator[InputToken]:
    """Tokens without end, in which each word may have given way to one for a sibling schema."""
    grammar, random = lesson.prior.grammar, Random(0)
    words = [(c.spelling, grammar.schemas.get(c.meaning)) for c in grammar.constructions.values()]
    leaves = [
        (w, s) for w, s in words if w and s and grammar.lattice.below[s.type].bit_count() == 1
    ]
    for _ in count():
        token = random.choice(lesson.tokens)
        (context,), spoken = token.contexts, token.utterance.split()
        items = dict(context.items)
        for name, item in context.items.items():
            for word, schema in (each for each in leaves if each[1].name == item.concept):
                if word in spoken:
                    other, sibling = random.choice(
                        [e for e in leaves if e[1].parents == schema.parents]
                    )
                    spoken[spoken.index(word)], items[name] = (
                        other,
                        item._replace(concept=sibling.name),
                    )
                    break
        yield evolve(token, utterance=" ".join(spoken), contexts=(evolve(context, items=items),))


if __name__ == "__main__":
    publish_table(Table("chang-speed", speed()))
