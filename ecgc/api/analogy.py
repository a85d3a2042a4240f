"""Generalizing role-labelled sentences by analogy, and reading novel verbs with the result."""

from ecgc.api.learning import Settings, settings_of, spoken_tokens
from ecgc.files import Target
from ecgc.learning import Prior, Task
from ecgc.learning.analogy.chunking import chunked
from ecgc.learning.analogy.interpretation import Interpretation, Interpreter
from ecgc.learning.analogy.model import generalized
from ecgc.learning.analogy.sage import Pool
from ecgc.learning.task import Tracker, untracked
from ecgc.text import fold, words_of

__all__ = ["Analogies", "Interpretation", "generalize"]


class Analogies:
    """The generalizations of a corpus, and the sentences that joined none."""

    def __init__(self, pool: Pool) -> None:
        self._interpreter = Interpreter(pool)
        self.landscape = pool.landscape()
        """How many generalizations there are, and how the sentences are spread over them."""
        heard = [member.sentence for item in pool.items for member in item.members]
        self._verbs = {fold(sentence.verb.words[0]) for sentence in heard}
        texts = {sentence.text for sentence in heard}
        self._words = {fold(word) for text in texts for word in words_of(text)}

    def interpret(self, sentence: str, verb: str | None = None) -> Interpretation:
        """Read a sentence by analogy: which frames its verb may have, and each phrase's role.

        Brackets may mark phrases. Without a `verb`, it is guessed.
        """
        return self._interpreter.interpret(chunked(sentence, verb, self._verbs, self._words))


def generalize(
    corpus: Target, *, parameters: Settings = None, track: Tracker = untracked
) -> Analogies:
    """What the model `analogy` makes of a corpus. Bad input raises `InputError`."""
    chosen = settings_of(parameters)["analogy"]
    return Analogies(generalized(Task(spoken_tokens(corpus), Prior(None), 0, track, chosen)))
