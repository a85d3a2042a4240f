"""The model `tolerance`: productive rules become classes of verbs, and the rest is listed."""

from collections import defaultdict

from ecgc.learning.inventory import title
from ecgc.learning.task import Outcome, Task
from ecgc.learning.tolerance.parameters import Parameters
from ecgc.learning.tolerance.rules import Condition, Lexicon, Rule
from ecgc.learning.verbs.classes import VerbClass, frame_name, grammar_of_classes
from ecgc.learning.verbs.knowledge import read_knowledge
from ecgc.learning.verbs.usages import Frame, known_usages, sentences_of


def learn(task: Task) -> Outcome:
    """Only types count, so neither the seed nor the order of the corpus changes the rules."""
    parameters = task.parameters_or(Parameters())
    knowledge = read_knowledge(parameters.verbs, task.files)
    sentences = sentences_of(task, knowledge, "tolerance")
    lexicon = Lexicon(known_usages(sentences, knowledge), parameters.min_types)
    unheard = knowledge.verbs.keys() - lexicon.verbs(Condition())

    def account(rule: Rule) -> str:
        return f"{rule}: {lexicon.support(rule)} verbs"

    def verb_class(given: Condition, rules: list[Rule]) -> VerbClass:
        name, members = title(given.feature or ""), lexicon.verbs(given)
        if given.frame is None:
            members = members | {v for v in unheard if given.feature in knowledge.verbs[v].features}
        else:
            name = f"{frame_name(given.frame)}-{name}"
        frames = {rule.then.frame for rule in rules if rule.then.frame is not None}
        return VerbClass(name, [*map(account, rules)], frames, members)

    extending: dict[Condition, list[Rule]] = defaultdict(list)
    implied: dict[Frame, dict[str, str]] = defaultdict(dict)
    for rule in lexicon.productive():
        if task.trace:
            task.trace(account(rule))
        if rule.then.feature and rule.given.frame is not None:
            implied[rule.given.frame][rule.then.feature] = account(rule)
        else:
            extending[rule.given].append(rule)
    classes = [verb_class(given, rules) for given, rules in extending.items()]
    return grammar_of_classes(task, sentences, knowledge, classes, implied)
