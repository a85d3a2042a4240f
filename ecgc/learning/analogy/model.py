"""The learner: hear each sentence in turn, then write what has been generalized."""

from ecgc.learning.analogy.constructions import add_constructions
from ecgc.learning.analogy.parameters import Parameters
from ecgc.learning.analogy.sage import Pool
from ecgc.learning.analogy.sentences import sentence_of
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.task import Outcome, Task


def learn(task: Task) -> Outcome:
    """Each generalization becomes a clause."""
    inventory = task.prior.inventory()
    given = GivenPhrases(task.prior, inventory, task.tokens)
    new = [token for token in task.tokens if not given.understands(token)]
    if new:
        add_constructions(inventory, given, generalized(task._replace(tokens=new)), task)
    return task.outcome(inventory)


def generalized(task: Task) -> Pool:
    """The sentences come in the order of the corpus, so the seed has no effect."""
    pool = Pool(task.parameters_or(Parameters()))
    for token in task.track(task.tokens, "Generalizing"):
        number = pool.hear(sentence_of(token))
        if task.trace:
            joins = len(pool.items[number].members) > 1
            task.trace(f"{'joins' if joins else 'seeds'} {number + 1}: {token.utterance}")
    if task.trace:
        row = pool.landscape()._asdict().items()
        task.trace(", ".join(f"{name.replace('_', ' ')} {round(n, 2)}" for name, n in row))
    return pool
