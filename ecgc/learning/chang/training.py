"""The model `chang`: passes over a corpus, one token at a time."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from attrs import evolve

from ecgc.compiler import paused_collector
from ecgc.learning.chang.comprehension import Episode
from ecgc.learning.chang.constructions import add_constructions, add_guess, learned_names
from ecgc.learning.chang.learner import Learner, Step
from ecgc.learning.chang.parameters import THESIS, Parameters
from ecgc.learning.chang.trace import Trace
from ecgc.learning.going_on import reconciled
from ecgc.learning.inventory.roots import add_under_root
from ecgc.learning.task import Outcome, Task

KEPT_EPISODES = 200
"""A corpus of up to so many tokens keeps their analyses between passes, which takes memory."""


def learn(task: Task, defaults: Parameters = THESIS) -> Outcome:
    """Hear the corpus, offering a checkpoint after each token."""
    training = Training(task, defaults)
    trace = Trace(training.learner, task.detailed)
    for label, steps in training:
        if task.trace:
            for line in trace.lines(label, steps):
                task.trace(line)
        task.checkpoint(training.outcome)
    return training.outcome()


class Training:
    """Seed 0 keeps the order of the corpus."""

    def __init__(self, task: Task, defaults: Parameters = THESIS) -> None:
        parameters = task.parameters_or(defaults)
        self._task, self._tokens, random = task, list(task.tokens), Random(task.seed)
        if task.seed:
            random.shuffle(self._tokens)
        self.learner = Learner(task.prior, parameters, random)

    def __iter__(self) -> Iterator[tuple[str, list[Step]]]:
        """Each token's steps, under a label like `ft.2-8` for the eighth of the second pass."""
        learner, parameters = self.learner, self.learner.parameters
        kept: dict[int, Episode] = {}
        for number in count(1):
            changed = False
            for place, token in enumerate(self._task.track(self._tokens, f"Pass {number}"), 1):
                with paused_collector():
                    episode = kept.get(place) or learner.listener.episode(token)
                    if episode and len(self._tokens) <= KEPT_EPISODES:
                        kept[place] = episode
                    steps = learner.hear(episode, is_new=number == 1) if episode else []
                changed |= any(step.chosen for step in steps)
                yield f"{Path(token.span.file).stem}.{number}-{place}", steps
            heard = number * len(self._tokens)
            enough = number >= parameters.passes and heard >= parameters.fewest_tokens
            # The second pass has evidence about words that the first did not have.
            if enough or not (changed or number == 1):
                return

    def outcome(self) -> Outcome:
        """The grammar so far. Its new constructions are listed in the order of learning."""
        task, listener, inventory = self._task, self.learner.listener, self._task.prior.inventory()
        add_constructions(inventory, self.learner.inventory)
        if self.learner.parameters.guess:
            add_guess(inventory, self.learner.inventory, self.learner.parameters.leap_members)
        add_under_root(inventory, task.scene_concepts())
        problems = sorted(listener.problems.values(), key=lambda problem: problem.span)
        outcome = task.outcome(inventory, (evolve(p, severity="warning") for p in problems))
        if task.prior.suites:
            # Its changes to the prior's counts and parents are not ones to write apart.
            outcome = reconciled(outcome, inventory, task.prior, task.tokens)._replace(changes=None)
        in_order = dict.fromkeys([*learned_names(self.learner.inventory), *outcome.learned])
        return outcome._replace(learned=tuple(n for n in in_order if n in inventory.entries))
