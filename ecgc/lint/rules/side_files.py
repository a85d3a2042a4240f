"""`.ont`, `.morph` and `.mappings` files."""

from collections import defaultdict
from collections.abc import Iterator

from ecgc.compiler.problems import listed
from ecgc.diagnostics import NOWHERE, Label, Suggestion
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.project import OntologyType


@rule("redefined-type")
def redefined_types(subject: Subject) -> Iterator[Finding]:
    """An ontology type is defined again and loses a parent, since the last definition wins.

    Bad:
    ```ont
    (type bird)
    (type pet)
    (type parrot sub bird)
    (type parrot sub pet)
    ```

    Good:
    ```ont
    (type bird)
    (type pet)
    (type parrot sub bird pet)
    ```
    """
    definitions: dict[str, list[OntologyType]] = defaultdict(list)
    for type in subject.project.ontology:
        definitions[type.name].append(type)
    find = subject.scopes.hierarchy.find
    for name, (*earlier, last) in definitions.items():
        for old in earlier:
            types = {parent.name: find("ontology type", parent.name) for parent in old.parents}
            own = find("ontology type", name) or 0
            lost = [
                p for p, type in types.items() if not (type and subject.lattice.under(own, type))
            ]
            if lost:
                span = last.span if old.span == NOWHERE else old.span
                yield Finding(
                    span,
                    f"`{name}` is not under {listed(lost)}, because it is defined again",
                    "list all its parents in the last definition",
                    [Label(last.span, "this definition wins")] if span != last.span else [],
                )


@rule("unknown-ontology-type")
def unknown_ontology_types(subject: Subject) -> Iterator[Finding]:
    """A relation or an individual of an `.ont` file is declared with a type that is not defined.

    Bad:
    ```ont
    (type nest)
    (type bird rel (home nets))
    ```

    Good:
    ```ont
    (type nest)
    (type bird rel (home nest))
    ```
    """
    hierarchy, seen = subject.scopes.hierarchy, set()
    for fact in subject.project.ontology_facts:
        for type in fact.types:
            if type.name not in seen and not hierarchy.find("ontology type", type.name):
                seen.add(type.name)
                message = f"the {fact.kind} `{fact.name}` needs the type `{type.name}`"
                hint = hierarchy.spellers["ontology type"].hint(type.name)
                yield Finding(type.span, f"{message}, which is not defined", hint)


@rule("unknown-table-name", icsi=True)
def unknown_table_names(subject: Subject) -> Iterator[Finding]:
    """A `Meaning` line of the `.morph` table lists a construction that no file defines.

    One table can serve several grammars, so a construction that only does not load is fine.

    Bad:
    ```grm
    construction NounType form constraints self.f.orth <-- "*"
    ```
    ```morph
    Meaning
    Plural :: , :: NonuType
    ```

    Good:
    ```morph
    Meaning
    Plural :: , :: NounType
    ```
    """
    hierarchy, seen = subject.scopes.hierarchy, set(subject.project.unloaded)
    for written in (c for row in subject.project.inflections.values() for c in row.constructions):
        if written.name not in seen and not hierarchy.find("construction", written.name):
            seen.add(written.name)
            hint = hierarchy.spellers["construction"].hint(written.name)
            close = hierarchy.spellers["construction"].near(written.name)
            changes = [Suggestion.change_to(name, written.span) for name in close]
            message = f"there is no construction `{written.name}`"
            yield Finding(written.span, message, hint, suggestions=changes)


@rule("unknown-mapping", icsi=True)
def unknown_mappings(subject: Subject) -> Iterator[Finding]:
    """A `.mappings` line is for a type that the ontology lacks, so it never applies.

    Bad:
    ```ont
    (type flutter)
    ```
    ```mappings
    @fluter :: $fly
    ```

    Good:
    ```mappings
    @flutter :: $fly
    ```
    """
    hierarchy = subject.scopes.hierarchy
    for name in subject.project.mappings:
        if not hierarchy.find("ontology type", name):
            hint = hierarchy.spellers["ontology type"].hint(name, "@")
            span = subject.project.places[f"@{name}"]
            close = hierarchy.spellers["ontology type"].near(name)
            changes = [Suggestion.change_to(f"@{other}", span) for other in close]
            message = f"there is no ontology type `@{name}` to map"
            yield Finding(span, message, hint, suggestions=changes)
