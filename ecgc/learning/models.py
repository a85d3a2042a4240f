"""The learners, by the names that `--model` takes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module

from ecgc.corpus import InputToken
from ecgc.learning import chang, memorising
from ecgc.learning.analogy import parameters as analogy
from ecgc.learning.bayes import parameters as bayes
from ecgc.learning.induction import parameters as induction
from ecgc.learning.minimalist import parameters as minimalist
from ecgc.learning.task import Outcome, Task, has_contexts
from ecgc.learning.tolerance import parameters as tolerance
from ecgc.learning.usage import parameters as usage

Model = Callable[[Task], Outcome]


def _learn(package: str, task: Task) -> Outcome:
    """A model is imported when it runs, so that no other waits for its libraries."""
    model: Model = import_module(f"ecgc.learning.{package}.model").learn
    return model(task)


def default_model(tokens: Iterable[InputToken]) -> str:
    """The thesis's learner is for utterances in a context, and the other for their meanings."""
    return "chang" if has_contexts(tokens) else "induction"


MODELS: Mapping[str, Model] = {
    "induction": partial(_learn, "induction"),
    "chang": chang.learn,
    "chang-extended": partial(chang.learn, defaults=chang.EXTENDED),
    "usage": partial(_learn, "usage"),
    "analogy": partial(_learn, "analogy"),
    "minimalist": partial(_learn, "minimalist"),
    "tolerance": partial(_learn, "tolerance"),
    "bayes": partial(_learn, "bayes"),
    "memorise": memorising.learn,
}

PARAMETERS: Mapping[str, object] = {
    "induction": induction.Parameters(),
    "chang": chang.THESIS,
    "chang-extended": chang.EXTENDED,
    "analogy": analogy.Parameters(),
    "minimalist": minimalist.Parameters(),
    "usage": usage.DEFAULTS,
    "tolerance": tolerance.Parameters(),
    "bayes": bayes.Parameters(),
}
"""The defaults of the models that have parameters: an instance of a frozen attrs class each."""
