"""The model `bayes`: each cluster of usages becomes a class of verbs."""

from collections import Counter
from collections.abc import Iterable

from ecgc.learning.bayes.clusters import Clustering
from ecgc.learning.bayes.parameters import Parameters
from ecgc.learning.task import Outcome, Task
from ecgc.learning.verbs.classes import VerbClass, grammar_of_classes
from ecgc.learning.verbs.knowledge import read_knowledge
from ecgc.learning.verbs.usages import Usage, known_usages, label, sentences_of


def learn(task: Task) -> Outcome:
    """The usages come in the order of the corpus, so the seed has no effect."""
    parameters = task.parameters_or(Parameters())
    knowledge = read_knowledge(parameters.verbs, task.files)
    sentences = sentences_of(task, knowledge, "bayes")
    usages = known_usages(sentences, knowledge)
    all_frames = {usage.frame for usage in usages}
    clustering = Clustering(knowledge.verbs, all_frames, knowledge.features, parameters.smoothing)
    for usage in usages:
        clustering.hear(usage)
    classes = []
    posteriors = {v: clustering.posterior(v, verb.features) for v, verb in knowledge.verbs.items()}
    for number, cluster in enumerate(clustering.clusters):
        likely = {
            verb for verb, each in posteriors.items() if each[number] >= parameters.membership
        }
        frames, verbs = {u.frame for u in cluster}, {u.verb for u in cluster}
        name, account = f"Cluster{number + 1}", _account(cluster)
        classes.append(VerbClass(name, account, frames, verbs | likely))
        if task.trace:
            task.trace(f"{name}: {'; '.join(account)}")
    return grammar_of_classes(task, sentences, knowledge, classes, {})


def _account(cluster: Counter[Usage]) -> list[str]:
    def shares(values: Iterable[str]) -> str:
        counts = Counter(values).most_common()
        return ", ".join(f"{value} {count}" for value, count in counts) or "none"

    usages = [*cluster.elements()]
    return [
        f"usages by frame: {shares(label(usage.frame) for usage in usages)}",
        f"by feature: {shares(f for usage in usages for f in sorted(usage.features))}",
    ]
