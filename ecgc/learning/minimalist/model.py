"""The learner's six steps, over a corpus."""

import re
from collections.abc import Iterable
from itertools import count

from attrs import evolve

from ecgc.corpus import InputToken
from ecgc.corpus.dependencies import Structure, structure_of
from ecgc.diagnostics import Diagnostic, InputError, Label, Span
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.learning.minimalist.constructions import add_lexicon
from ecgc.learning.minimalist.labelling import Underivable, general_form
from ecgc.learning.minimalist.lexicon import LexicalItem, written
from ecgc.learning.minimalist.meanings import as_meaning
from ecgc.learning.minimalist.parameters import Parameters
from ecgc.learning.minimalist.recognizer import recognizes
from ecgc.learning.minimalist.unification import Clash, RigidGrammar
from ecgc.learning.task import Outcome, Task, unfit_corpus

_HINT = "to leave such sentences out, set `skip = true` under `[minimalist]` in `--parameters`"


def learn(task: Task) -> Outcome:
    """The source is a lexicon in Stabler's notation. The seed and the prior have no effect."""
    lexicon, warnings = _lexicon(task)
    return Outcome(written(lexicon), tuple(entry.word for entry in lexicon), warnings)


def with_structures_as_scenes(tokens: Iterable[InputToken]) -> list[InputToken]:
    """A corpus on which the model can be measured, and from which `learn_ecg` learns."""
    return [as_meaning(token, _structure(token)) for token in tokens]


def learn_ecg(task: Task) -> Outcome:
    """As `learn`, but the source is the prior, and the lexicon of what that lacks, in ECG."""
    inventory = task.prior.inventory()
    given = GivenPhrases(task.prior, inventory, task.tokens)
    new = [token for token in task.tokens if not given.understands(token)]
    if not new:
        return task.outcome(inventory)
    tokens = [evolve(token, utterance=token.metadata["snt"]) for token in new]
    lexicon, warnings = _lexicon(task._replace(tokens=tokens))
    add_lexicon(inventory, lexicon, task.corpus)
    if task.prior.original.concepts:
        # The prior may have a schema under the name of a word, which lacks a head's roles.
        warnings += tuple(write_sound_grammar(task.prior, inventory, task.corpus).warnings)
    return task.outcome(inventory, warnings)


def _lexicon(task: Task) -> tuple[list[LexicalItem], tuple[Diagnostic, ...]]:
    skip = task.parameters_or(Parameters()).skip
    grammar, names = RigidGrammar(), map(str, count())
    first_uses: dict[str, InputToken] = {}
    moving: list[tuple[InputToken, Structure]] = []
    problems: list[Diagnostic] = []
    for token in task.track(task.tokens, "Unifying"):
        structure = _structure(token)
        try:
            entries = general_form(structure, names)
        except Underivable as reason:
            problems.append(_underivable(token, str(reason)))
        else:
            if task.trace:
                task.trace(f"{token.utterance}\n{written(RigidGrammar().lettered(entries))}")
            clash = grammar.add(entries)
            if clash:
                problems.append(_not_rigid(clash, first_uses.get(clash.first.word, token), token))
            else:
                first_uses |= {word: token for word in structure.words if word not in first_uses}
                if len(structure.arcs) >= len(structure.words):  # more than a tree has
                    moving.append((token, structure))
        if problems and not skip:
            raise InputError(evolve(problems[0], hint=_HINT))
    lexicon = grammar.entries()
    if not lexicon:
        raise InputError(*problems)
    why = "two of its phrases now move for the same feature"
    problems += (_underivable(t, why) for t, s in moving if not recognizes(lexicon, s.words))
    warnings = tuple(evolve(problem, severity="warning") for problem in problems)
    return lexicon, warnings


def _structure(token: InputToken) -> Structure:
    structure = structure_of(token)
    if structure:
        return structure
    lack = "needs dependency structures, and this entry has none"
    hint = "give it a CoNLL-U file, or entries with `::arcs`"
    raise unfit_corpus("minimalist", lack, token.span, hint)


def _underivable(token: InputToken, reason: str) -> Diagnostic:
    return Diagnostic("underivable", f"this sentence cannot be derived: {reason}", token.span)


def _not_rigid(clash: Clash, earlier: InputToken, token: InputToken) -> Diagnostic:
    first, second = (RigidGrammar().lettered([entry])[0] for entry in clash)
    message = f"`{first.word}` breaks rigidity: it is `{second}` here, and `{first}` before"
    label = Label(_places(first.word, earlier)[0], f"first used in `{earlier.utterance}`")
    return Diagnostic("not-rigid", message, _places(first.word, token)[-1], labels=(label,))


def _places(word: str, token: InputToken) -> list[Span]:
    """The word's rows of CoNLL-U, or else the entry."""
    source = token.contexts[0].source
    rows = re.finditer(rf"(?m)^\d+\s+({re.escape(word)})\s", source.text)
    return [source.span(*row.span(1)) for row in rows] or [token.span]
