"""Why BabySRL does not give all of the paper's results: two tables of docs/analogy.md.

    python benchmarks/analogy_causes.py BABYSRL_FILE

Each experiment changes which sentences are heard. The model and its measures stay as they are.
"""

import sys
from random import Random

from analogy import (
    DENOMINAL,
    SAMPLE,
    SAMPLES,
    THRESHOLDS,
    of_the_papers_verbs,
    pooled,
    roles_of,
    row,
)
from timing import report

from ecgc import corpus
from ecgc.api.analogy import Analogies
from ecgc.learning.analogy import english
from ecgc.learning.analogy.sage import Generalization, Pool
from ecgc.learning.analogy.sentences import Chunk, Sentence, sentence_of

PRONOUNS = english.PRONOUNS | {"her", "ya", "this", "that", "these", "those", "what", "who"}
DOUBLE_OBJECT = ["NP", "V", "NP", "NP"]


def has_clear_type(phrase: Chunk) -> bool:
    """Whether its words show its type. Any phrase that shows none is guessed to be an `NP`."""
    first, *rest = phrase.words
    match phrase.type:
        case "NP" if rest:
            return len(rest) < 3 and first.lower() in english.DETERMINERS
        case "NP":
            return first.lower() in PRONOUNS or first[0].isupper()
        case "PP":
            return (
                first != "to" or rest[0] in english.DETERMINERS | PRONOUNS or rest[0][0].isupper()
            )
        case "ADVP":
            return not rest
    return phrase.type != "S"


def has_one_set_of_roles(item: Generalization) -> bool:
    roles = ({p.role for p in member.sentence.phrases if p.role} for member in item.members)
    return len({frozenset(r for r in each if not r.startswith("ARGM")) for each in roles}) == 1


def is_giving(pool: Pool) -> bool:
    reading = Analogies(pool).interpret(DENOMINAL)
    return (reading.frame, roles_of(reading)) == ("Giving", "ARG0 ARG2 ARG1")


def landscapes(name: str, sentences: list[Sentence], thresholds: tuple[float, ...]) -> None:
    for threshold in thresholds:
        samples = (Random(seed).sample(sentences, SAMPLE) for seed in range(SAMPLES))
        pools = [pooled(sample, threshold) for sample in samples]
        items = [item for pool in pools for item in pool.items]
        general = [item for item in items if item.is_overgeneral]
        alike = sum(map(has_one_set_of_roles, general))
        motion = sum(any({*item.verbs} == {"come", "go"} for item in p.items) for p in pools)
        report(f"{len(sentences):,} {name}, {threshold}", row(pools))
        report("  overgeneralizations with one set of roles", f"{alike} of {len(general)}")
        report("  samples with a construction for come and go", f"{motion} of {SAMPLES}")


def double_objects(sentences: list[Sentence]) -> None:
    """Each sample has a set number of sentences like "she gave him a spoon"."""

    def is_model(sentence: Sentence) -> bool:
        return sentence.lemma == "give" and [p.type for p in sentence.phrases] == DOUBLE_OBJECT

    models = [each for each in sentences if is_model(each)]
    others = [each for each in sentences if not is_model(each)]
    report("such sentences in a random sample", f"{SAMPLE * len(models) / len(sentences):.1f}")
    for number in (0, 1, 2):
        samples = []
        for random in map(Random, range(SAMPLES)):
            heard = random.sample(models, number) + random.sample(others, SAMPLE - number)
            samples.append(random.sample(heard, SAMPLE))
        counts = (sum(is_giving(pooled(each, t)) for each in samples) for t in THRESHOLDS)
        report(f"Giving, with {number} of them", " | ".join(map(str, counts)))


if __name__ == "__main__":
    eligible = of_the_papers_verbs(map(sentence_of, corpus.read(sys.argv[1])))
    clear = [each for each in eligible if all(map(has_clear_type, each.phrases))]
    landscapes("sentences", eligible, THRESHOLDS[:1])
    landscapes("with clear types", clear, (0.9, *THRESHOLDS))
    double_objects(clear)
