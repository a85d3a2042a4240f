"""What ecgc makes of a release's stored files, as plain data.

Run with a release's own Python, in its folder, this records that release's `answers.json`.
"""

import json
from pathlib import Path

import ecgc
from ecgc import corpus

YARD = ["hen sleeps", "pig eats corn", "hen eats pig", "sleeps hen"]
ROLES = ["she gave him a spoon", "we opened a spoon", "a box opened", "box a broke"]
SENTENCES = {
    "grammars/chang.ecg": YARD,
    "grammars/chang-extended.ecg": YARD,
    "grammars/induction.ecg": YARD,
    "grammars/usage.ecg": YARD,
    "grammars/memorise.ecg": YARD,
    "grammars/tolerance.ecg": ROLES,
    "grammars/bayes.ecg": ROLES,
    "grammars/analogy.ecg": ROLES,
    "starter": ["the ponies run", "the fox chases the mice", "the mice runs"],
}
PROJECTS = ["starter", "zoo"]


def grammar_answers(name):
    grammar = ecgc.load(name)
    analyses = {}
    for sentence in SENTENCES[name]:
        best = grammar.analyze(sentence).best
        analyses[sentence] = best and {
            "score": round(best.score, 4),
            "constructs": " ".join(f"{c.name}:{c.start}-{c.end}" for c in best.constructs),
            "meaning": " ".join(best.to_penman().split()),
        }
    return {
        "schemas": " ".join(sorted(grammar.schemas)),
        "constructions": " ".join(sorted(grammar.constructions)),
        "analyses": analyses,
    }


def suite_answers(project):
    return {each.case.sentence: each.passed for each in ecgc.run_suites(project).outcomes}


def corpus_answers(name):
    return [
        {"metadata": dict(token.metadata), "contexts": [described(c) for c in token.contexts]}
        for token in corpus.read(name)
    ]


def described(context):
    facts = [f"scene {' '.join(context.scene)}"]
    for variable, item in context.items.items():
        facts.append(f"{variable} / {item.concept}")
        for role in item.roles:
            filler = json.dumps(role.filler) if role.constant else role.filler
            facts.append(f"{variable} :{role.name} {filler}")
    return "; ".join(sorted(facts))


def lexicon_answers():
    lexicon = ecgc.Lexicon.load("grammars/minimalist.mg")
    return sorted(lexicon.sentences())


if __name__ == "__main__":
    corpora = sorted(path.as_posix() for path in Path("corpora").rglob("*.penman"))
    answers = {
        "grammars": {name: grammar_answers(name) for name in SENTENCES},
        "suites": {name: suite_answers(name) for name in PROJECTS},
        "corpora": {name: corpus_answers(name) for name in corpora},
        "lexicon": lexicon_answers(),
    }
    Path("answers.json").write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")
