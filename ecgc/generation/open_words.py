"""Saying a meaning's texts with the constructions that have patterns, and making up words."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from random import Random

from ecgc.analysis import Analyzer
from ecgc.analysis.limits import Budget
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.model import Path
from ecgc.compiler.open_words import OpenClass
from ecgc.features import Graph, Unifier, bits
from ecgc.generation.index import WordOrPhrase
from ecgc.generation.quotations import Quotations
from ecgc.generation.target import Target
from ecgc.text.examples import example

TRIES = 24
"""So many spellings are made up around the given groups. The shortest that fits is used."""
MOST_CHOICES = 200
"""Of texts for a word's groups, where only a phrase above the word says which each takes."""
MADE_UP = 6
"""How many words random sentences get for each construction."""
LONGEST_MADE_UP_REPEAT = 4
REMEMBERED_FORMS = 4096

Form = tuple[tuple[str, str], ...]
"""Roles of a word's form, each with its text."""


class OpenWording:
    """Finds what a grammar can say for a meaning, beyond the words that it lists."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._grammar, self._classes = analyzer.grammar, analyzer.grammar.lexicon.open_classes
        self._quotations = Quotations(analyzer)
        self._copied = {kind: self._copied_roles(kind) for kind in self._classes}
        self._spelling = lru_cache(REMEMBERED_FORMS)(_spelling)

    def _copied_roles(self, kind: OpenClass) -> list[str]:
        """The roles of a word's form that the word itself, or a phrase above it, copies."""
        slots, construction = self._grammar.slots, kind.construction
        above = (slots.all[slot] for slot in bits(slots.filled_by(construction.type)))
        graphs: list[tuple[Graph, Path]] = [(construction.template, ("f",))]
        graphs += [(slot.construction.template, (slot.member.name, "f")) for slot in above]
        copied: set[str] = set()
        for graph, form in graphs:
            shared = graph.shared()
            copied.update(role for role in kind.roles if graph.at(*form, role) in shared)
        return sorted(copied)

    def words_for(self, target: Target, budget: Budget) -> Iterator[WordOrPhrase]:
        """The words whose texts, as far as they are copied, are constants of the target."""
        for constant in target.constants:
            yield from self._quotations.of(constant, budget)
        for kind in self._classes:
            budget.check()
            if kind.guesses and not self._copied[kind]:
                continue  # any unknown word would do, and none would be understood
            spellings = (self._spelling(kind, form) for form in self._forms(kind, target))
            for spelling in dict.fromkeys(filter(None, spellings)):
                yield from _word(kind, spelling)

    def _forms(self, kind: OpenClass, target: Target) -> Iterator[Form]:
        """Each way to give the copied roles texts of the target. An empty one is no text."""
        template, roles = kind.construction.template, self._copied[kind]
        unifier = Unifier(self._grammar.lattice)
        unifier.add(template)
        instances = [template.at(name) for name in target.index.instances[kind.construction.type]]
        for anchors in target.groundings(unifier, [], instances):
            choices = []
            for role in roles:
                place = anchors.get(unifier.find(template.at("f", role) or 0))
                if place is None:
                    choices.append([*target.constants, ""])
                else:
                    choices.append([target.labels[place] if place >= 0 else ""])
            for texts in islice(product(*choices), MOST_CHOICES):
                yield tuple(zip(roles, texts, strict=True))

    def made_up(self, rng: Random) -> Iterator[WordOrPhrase]:
        """A few words at random for each construction."""
        for kind in self._classes:
            sources = kind.sources * TRIES
            texts = (example(source, {}, rng, LONGEST_MADE_UP_REPEAT) for source in sources)
            words = (word for text in dict.fromkeys(texts) for word in _word(kind, text))
            yield from islice(words, MADE_UP)


def _spelling(kind: OpenClass, given: Form) -> str | None:
    """The shortest word that is found whose form has these texts."""
    wanted = dict(given)
    if "orth" in wanted:
        texts = [wanted["orth"]]
    else:
        rng = Random(0)
        # First without any part that may be left out.
        texts = [example(s, wanted, rng, most) for most in (0, 1) for s in kind.sources * TRIES]
    with suppress(TimeoutError):
        for text in sorted(set(texts), key=lambda text: (len(text), text)):
            form = kind.form_of(text)
            if form and all(form.get(role, "") == part for role, part in wanted.items()):
                return text
    return None


def _word(kind: OpenClass, spelling: str) -> Iterator[WordOrPhrase]:
    with suppress(TimeoutError):
        form = kind.form_of(spelling)
        graph = kind.instance(form) if form else None
        if graph:
            yield WordOrPhrase(Reading(kind.construction.type, graph), spelling)
