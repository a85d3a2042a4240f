"""`--model usage`: one pass over the corpus, in its order."""

from collections.abc import Iterator

from ecgc.diagnostics import Diagnostic, InputError
from ecgc.learning.inventory.roots import add_under_root
from ecgc.learning.task import Outcome, Task, omission, unfit_corpus
from ecgc.learning.usage.constructions import add_constructions
from ecgc.learning.usage.learner import Learner, Reading
from ecgc.learning.usage.parameters import DEFAULTS
from ecgc.learning.usage.perception import Perception, heard


def learn(task: Task) -> Outcome:
    """The seed decides between situations that are understood equally well."""
    parameters = task.parameters_or(DEFAULTS)
    perception, learner = Perception(task.prior.grammar), Learner(task.seed, parameters)
    if not task.prior.original.concepts:
        hint = "give them with `--grammar`, or make a corpus with `ecgc corpus generate`"
        raise _unfit(task, "needs a grammar with this corpus's schemas, for their features", hint)
    passed_over: list[Diagnostic] = []

    def outcome() -> Outcome:
        inventory = task.prior.inventory()
        add_constructions(inventory, learner.grammar, parameters.least_count)
        add_under_root(inventory, task.scene_concepts())
        return task.outcome(inventory, warnings(), passed_over)

    def warnings() -> Iterator[Diagnostic]:
        yield from perception.problems.values()
        if passed_over:
            message = f"{len(passed_over):,} of the entries taught nothing, and this is the first"
            yield Diagnostic("unused-entry", message, passed_over[0].span, "warning", hint=needs)

    needs = (
        f"an entry needs 1 to {parameters.longest_utterance} words,"
        " and a scene that the grammar's schemas allow"
    )
    for token in task.track(task.tokens, "Listening"):
        words, situations = heard(token), perception.situations(token)
        if not situations or not 0 < len(words) <= parameters.longest_utterance:
            cause = f"it does not have 1 to {parameters.longest_utterance} words"
            cause = cause if situations else "it has no scene that the grammar's schemas allow"
            passed_over.append(omission(token.span, cause))
            continue
        reading = learner.hear(words, situations)
        if task.trace:
            task.trace(_account(reading))
        task.checkpoint(outcome)
    if len(passed_over) == len(task.tokens):
        reasons = [f"; here {message}" for message in perception.problems]
        raise _unfit(task, "can learn from no entry of this corpus", needs + "".join(reasons[:1]))
    return outcome()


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
