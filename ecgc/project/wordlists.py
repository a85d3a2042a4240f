"""A word of a list, as the schema and the constructions that it is short for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isfinite

from attrs import evolve

from ecgc.project.mentions import Defined
from ecgc.project.paradigms import VARIANT, Inflector
from ecgc.project.weight_lines import is_own_weight, weight_notes
from ecgc.syntax import ast
from ecgc.syntax.quoting import read_annotation

_BREAK = re.compile(r"[\s'’-]+")
_ORTH = ("f", "orth")


def name_of(lemma: str, declared: str | None, sense: int = 1) -> str:
    """A word's name: the one after `as`, or else its lemma with capitals, as in `IceCream`."""
    if sense > 1:
        return f"{name_of(lemma, declared)}{sense}"
    if declared is not None:
        return declared
    if lemma.isalpha():
        return lemma[0].upper() + lemma[1:]
    return "".join(part[:1].upper() + part[1:] for part in _BREAK.split(lemma))


def lemma_suffix(words: ast.WordList) -> str:
    """What follows a word's name in that of its own construction: the `-Verb` of `Hurry-Verb`."""
    return "-" + (words.name or (words.parents[0].name if words.parents else "Word"))


def form_suffix(form: ast.Inflection, number: int) -> str:
    """What follows a word's name in that of a form's first, second or later spelling."""
    return f"-{form.name}" if number == 1 else f"-{form.name}-{number}"


def definitions_of(
    word: ast.Word, words: ast.WordList, paradigm: Inflector | None
) -> Iterator[Defined]:
    """The definitions that a word is short for.

    These are its schema if it has a new one, its own construction, and a construction for each
    spelling of each form.
    """
    span = word.lemma.span
    name = name_of(word.lemma.value, word.declared.name if word.declared else None, word.sense)
    meaning = word.meaning
    if word.declared or (words.meaning and not meaning):
        parents = tuple(filter(None, [meaning or words.meaning]))
        meaning = word.declared or ast.TypeName(name, span=span)
        yield ast.Schema(name, parents, span=word.span, name_span=meaning.span)
    lemma = ast.Construction(
        name + lemma_suffix(words),
        words.parents,
        constructional=ast.Block(constraints=word.features, span=span) if word.features else None,
        meaning=ast.Block(meaning, span=span) if meaning else None,
        span=word.span,
        name_span=span,
    )
    counts = count_notes(word.beside + word.above) or count_notes(words.above + words.beside)
    comments = words.above + words.beside + word.above + word.beside
    weights = tuple(filter(is_own_weight, weight_notes(comments)))
    if paradigm is None:
        yield evolve(lemma, form=_spelled(word.lemma), annotations=counts + weights)
        return
    # Allomorphs of one form are all of its class, whose features the word's own line can then set.
    shared = (paradigm.forms[0].type,) if paradigm.features and len(paradigm.forms) == 1 else ()
    parents = tuple(dict.fromkeys((*words.parents, *shared)))
    yield evolve(
        lemma, parents=parents, general=True, damaged=paradigm.damaged, annotations=weights
    )
    for form, spellings in zip(paradigm.forms, _placed_spellings(word, paradigm), strict=True):
        allomorphs = _allomorphs(word, paradigm, spellings)
        for number, (spelling, features) in enumerate(allomorphs, 1):
            yield ast.Construction(
                name + form_suffix(form, number),
                (ast.TypeName(lemma.name, span=span), *(() if shared else (form.type,))),
                constructional=ast.Block(constraints=features, span=span) if features else None,
                form=_spelled(spelling),
                annotations=counts,
                span=word.span,
                name_span=span,
            )


def _allomorphs(
    word: ast.Word, paradigm: Inflector, stems: list[ast.Text]
) -> Iterator[tuple[ast.Text, tuple[ast.Constraint, ...]]]:
    """Each spelling of a form, with its features. They stand where the paradigm's lines do."""
    irregular = [(name, spelling.value) for name, spelling in word.irregular]
    given = [str(feature.left) for feature in word.features]
    for stem in stems:
        for spelling, settings in paradigm.allomorphs(
            stem.value, word.lemma.value, irregular, given
        ):
            features = (_setting(paradigm.features[line], values) for line, values in settings)
            text = stem if spelling == stem.value else ast.Text(spelling, span=stem.span)
            yield text, tuple(features)


def _setting(line: ast.FormFeature, values: Sequence[str]) -> ast.Constraint:
    options = tuple((ast.Text(value, span=line.span),) for value in values)
    right = ast.Alternatives(options, span=line.span) if options[1:] else options[0][0]
    return ast.Constraint(line.chain, ast.Operator.FILL, right, span=line.span)


def _placed_spellings(word: ast.Word, paradigm: Inflector) -> list[list[ast.Text]]:
    """Each spelling stands where it is written, or else where the one that it is made from does."""
    irregular = [(name, spelling.value) for name, spelling in word.irregular]
    lemmas = [word.lemma, *(text for form, text in word.irregular if form == VARIANT)]
    placed: list[list[ast.Text]] = []
    for position, spellings in enumerate(paradigm.stems(word.lemma.value, irregular)):
        name, source = paradigm.forms[position].name, paradigm.source_of(position)
        written = [text for form, text in word.irregular if form == name and text.value]
        stems = written or (placed[source] if source is not None else lemmas)
        pairs = zip(spellings, stems, strict=False)
        placed.append(written or [ast.Text(spelling, span=stem.span) for spelling, stem in pairs])
    return placed


def _spelled(spelling: ast.Text) -> ast.Block:
    span = spelling.span
    orth = ast.Chain(_ORTH, rooted=True, span=span)
    constraint = ast.Constraint(orth, ast.Operator.FILL, spelling, span=span)
    return ast.Block(constraints=(constraint,), span=span)


def spelling_in(definition: Defined) -> str | None:
    """The spelling, with single spaces, of one of the definitions that a word is short for."""
    form = definition.form if isinstance(definition, ast.Construction) else None
    spelling = form.constraints[0].right if form else None
    return " ".join(spelling.value.split()) if isinstance(spelling, ast.Text) else None


def count_notes(comments: Iterable[ast.Comment]) -> tuple[ast.Annotation, ...]:
    """The `//@ count` lines among some comments."""
    return tuple(note for note in map(read_annotation, comments) if note and note.key == "count")


def number_in(note: ast.Annotation) -> float | None:
    """The count that ends a structured comment. None if that is no count."""
    try:
        number = float(note.arguments[-1])
    except (IndexError, ValueError):
        return None
    return number if isfinite(number) and number >= 0 else None


def readable_counts(notes: Sequence[ast.Annotation]) -> list[float]:
    """The numbers of those `//@ count` lines that are well formed. The last one holds."""
    numbers = (number_in(note) for note in notes if len(note.arguments) == 1)
    return [number for number in numbers if number is not None]
