"""A map or a situation gives way to a schema of its name, wherever that is defined."""

from collections.abc import Iterable, Sequence

from ecgc.diagnostics import Diagnostic, Label, Span
from ecgc.project.mentions import Defined, key_of
from ecgc.project.precedence import Library
from ecgc.project.wordtable import WordTable
from ecgc.syntax import ast


def is_map(definition: Defined) -> bool:
    """Whether a definition is a map or a situation, which are treated alike."""
    return isinstance(definition, ast.Schema) and definition.is_map_or_situation


def keyword_of(definition: Defined) -> str:
    """`schema`, `map`, `situation` or `construction`."""
    return definition.keyword if isinstance(definition, ast.Schema) else "construction"


def gives_way(left_out: Defined, kept: Span, keyword: str = "schema") -> Diagnostic:
    """The warning at a map or a situation whose name means another definition."""
    return Diagnostic(
        "duplicate-definition",
        f"the {keyword_of(left_out)} `{left_out.name}` is left out: a {keyword} has its name",
        left_out.name_span,
        "warning",
        (Label(kept, "this one is used"),),
        "rename one of them",
    )


def without_namesake_maps(
    definitions: Sequence[Defined],
    words: WordTable,
    library: Library | None,
    problems: list[Diagnostic],
) -> list[Defined]:
    """The definitions, but for the maps that are named as an imported or a listed schema is."""
    names = {definition.name for definition in definitions if is_map(definition)}
    if not names:
        return list(definitions)
    imported: Iterable[Defined] = library.definitions if library else ()
    taken = {key_of(definition): definition.name_span for definition in imported}
    for table in (library.words, words) if library else (words,):
        taken |= {key: table.line(word).lemma.span for key, word in table.defining(names).items()}
    kept = []
    for definition in definitions:
        if is_map(definition) and key_of(definition) in taken:
            problems.append(gives_way(definition, taken[key_of(definition)]))
        else:
            kept.append(definition)
    return kept
