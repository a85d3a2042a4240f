"""`--model usage`: one pass over the corpus, in its order."""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from ecgc.diagnostics import Diagnostic, InputError
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.roots import add_under_root
from ecgc.learning.task import Outcome, Task, omission, unfit_corpus
from ecgc.learning.usage.constructions import Writer
from ecgc.learning.usage.learner import Learner, Reading
from ecgc.learning.usage.parameters import DEFAULTS
from ecgc.learning.usage.perception import Perception, heard
from ecgc.learning.usage.situations import HEAD, Construction, Form, Situation, Words
from ecgc.learning.usage.uses import uses_in


def learn(task: Task) -> Outcome:
    """The seed decides between situations that are understood equally well."""
    if not task.prior.original.concepts:
        hint = "give them with `--grammar`, or make a corpus with `ecgc corpus generate`"
        raise _unfit(task, "needs a grammar with this corpus's schemas, for their features", hint)
    return _Training(task).learn()


class _Training:
    """Feeds a corpus to the learner, and writes the grammar that it ends up with."""

    def __init__(self, task: Task) -> None:
        self._task, self._parameters = task, task.parameters_or(DEFAULTS)
        self._inventory = task.prior.inventory()
        self._prior = GivenPhrases(task.prior, self._inventory, task.tokens)
        self._perception = Perception(self._prior.grammar)
        self._learner = Learner(task.seed, self._parameters)
        self._given: dict[Construction, str] = {}
        self._passed_over: list[Diagnostic] = []
        self._needs = (
            f"an entry needs 1 to {self._parameters.longest_utterance} words,"
            " and a scene that the grammar's schemas allow"
        )

    def learn(self) -> Outcome:
        task, items, readings = self._task, [], list[Reading]()
        for words, situations in self._items():
            self._recall(words)
            items.append((words, situations))
            readings.append(self._learner.hear(words, situations))
            if task.trace:
                task.trace(_account(readings[-1]))
            task.checkpoint(lambda: self._outcome(readings))
        if len(self._passed_over) == len(task.tokens):
            reason = "".join([f"; here {message}" for message in self._perception.problems][:1])
            raise _unfit(task, "can learn from no entry of this corpus", self._needs + reason)
        # The first parses are full of guesses that the learner has since given up.
        return self._outcome(self._learner.understand(*item) for item in items)

    def _items(self) -> Iterator[tuple[Words, list[Situation]]]:
        longest = self._parameters.longest_utterance
        for token in self._task.track(self._task.tokens, "Listening"):
            if self._prior.understands(token):
                continue
            words, situations = heard(token), self._perception.situations(token)
            if situations and 0 < len(words) <= longest:
                yield words, situations
                continue
            cause = f"it does not have 1 to {longest} words"
            cause = cause if situations else "it has no scene that the grammar's schemas allow"
            self._passed_over.append(omission(token.span, cause))

    def _recall(self, utterance: Words) -> None:
        """Each word or phrase that the prior has in an utterance is known, as if it were a word."""
        for words in self._prior.stretches(utterance):
            for name, meaning in self._prior.constructs(words):
                found = self._perception.situation(meaning, meaning.tops[0])
                nodes = frozenset(found.features)
                whole = Construction(Form((HEAD,), nodes, words), found.facts(HEAD, nodes))
                # A scene need not have all the constants, such as number, that the prior gives.
                construction = whole.without_constants()
                if construction.features(HEAD) and construction not in self._given:
                    self._given[construction] = name
                    self._learner.grammar.use(construction)

    def _outcome(self, readings: Iterable[Reading]) -> Outcome:
        inventory = deepcopy(self._inventory)
        writer = Writer(inventory, self._learner.grammar, self._given)
        writer.add(uses_in(list(readings)), self._parameters.least_count)
        add_under_root(inventory, self._task.scene_concepts())
        return self._task.outcome(inventory, self._warnings(), self._passed_over)

    def _warnings(self) -> Iterator[Diagnostic]:
        yield from self._perception.problems.values()
        if self._passed_over:
            count, first = len(self._passed_over), self._passed_over[0].span
            message = f"{count:,} of the entries taught nothing, and this is the first"
            yield Diagnostic("unused-entry", message, first, "warning", hint=self._needs)


def _unfit(task: Task, complaint: str, hint: str) -> InputError:
    return unfit_corpus("usage", complaint, task.tokens[0].span, hint)


def _account(reading: Reading) -> str:
    """The utterance, with brackets around each phrase and a dash before each ignored word."""
    analyzed = reading.parse.positions()
    words = [word if at in analyzed else f"-{word}" for at, word in enumerate(reading.words)]
    for each in reading.parse.used():
        if each.parts or each.end - each.start > 1:
            words[each.start] = f"[{words[each.start]}"
            words[each.end - 1] += "]"
    return " ".join(words)
