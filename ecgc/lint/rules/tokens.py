"""Tokens that no word reaches, and what tokens leave unfilled."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import combinations

from ecgc.compiler import Construction
from ecgc.compiler.icsi.tokens import PLACEHOLDER
from ecgc.compiler.problems import listed
from ecgc.diagnostics import Label, did_you_mean
from ecgc.features import TracingUnifier
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.project import Token
from ecgc.syntax import ast


@rule("unusable-token", icsi=True)
def unusable_tokens(subject: Subject) -> Iterator[Finding]:
    """A token's construction is general or has constituents, so the token never parses.

    Bad:
    ```grm
    general construction Noun
    construction NounType subcase of Noun form constraints self.f.orth <-- "*"
    ```
    ```tokens
    wren :: Noun
    ```
    ```ecgmorph
    wren wren Singular
    ```
    ```morph
    Meaning
    Singular :: , :: Noun
    ```

    Good:
    ```tokens
    wren :: NounType
    ```
    """
    for type, tokens in _tokens_by_type(subject).items():
        if _is_lexical(subject, type):
            continue
        construction = subject.constructions[type]
        reason = "is general" if construction.general else "has constituents"
        lemmas = listed([token.lemma for token in tokens])
        yield Finding(
            tokens[0].construction.span,
            f"`{construction.name}` {reason}, so {lemmas} can never be one",
            "name a concrete lexical construction",
            [Label(construction.origin.span, "defined here")],
        )


@rule("unreachable-token", icsi=True)
def unreachable_tokens(subject: Subject) -> Iterator[Finding]:
    """A line of a `.tokens` file is never used, because no word form leads to it.

    Its lemma needs a form in an `.ecgmorph` file, and that form's key needs a `Meaning` line in
    the `.morph` table that lists the token's construction or an ancestor.

    Bad:
    ```grm
    construction NounType form constraints self.f.orth <-- "*"
    ```
    ```tokens
    wren :: NounType
    ```
    ```morph
    Meaning
    Singular :: , :: NounType
    ```

    Good:
    ```ecgmorph
    wren wren Singular
    ```
    """
    keys, table = _keys(subject), subject.compilation.morphology.inflections
    for token, type in _tokens(subject):
        lemma, name = token.lemma, token.construction.name
        rows = [table.get(key) for key in keys.get(lemma, ())]
        if not _is_lexical(subject, type):
            continue
        if not rows:
            hint = f"add a line such as `{lemma} {lemma} KEY` to one"
            yield Finding(token.span, f"no `.ecgmorph` file has a form of `{lemma}`", hint)
        elif all(row and not row.constructions >> type & 1 for row in rows):
            hint = (
                f"its forms have {listed(keys[lemma])}: add a form, or list `{name}` in the table"
            )
            yield Finding(
                token.span, f"no form of `{lemma}` has a key that applies to `{name}`", hint
            )


@rule("unknown-key", icsi=True)
def unknown_keys(subject: Subject) -> Iterator[Finding]:
    """A form of a token's lemma has a key that the `.morph` table lacks.

    That reading is dropped, and ICSI's analyzer fails any sentence with the word. A key that only
    adds a feature to a known one, such as `Plural,Rare`, is taken to be left out on purpose.

    Bad:
    ```grm
    construction NounType form constraints self.f.orth <-- "*"
    ```
    ```tokens
    wren :: NounType
    ```
    ```ecgmorph
    wrens wren Plurel
    ```
    ```morph
    Meaning
    Plural :: , :: NounType
    ```

    Good:
    ```ecgmorph
    wrens wren Plural
    ```
    """
    keys, table = _keys(subject), subject.project.inflections
    missing: dict[str, dict[str, Token]] = defaultdict(dict)
    for token, _ in _tokens(subject):
        for key, form in keys.get(token.lemma, {}).items():
            if key not in table and not _is_variant(key, table):
                missing[key].setdefault(form, token)
    reported: dict[Token, list[str]] = defaultdict(list)
    for key, forms in missing.items():
        reported[next(iter(forms.values()))].append(key)
    for token, lacking in reported.items():
        words = dict.fromkeys(form for key in lacking for form in missing[key])
        message = f"the `.morph` table lacks {listed(lacking)}, needed for {listed(words)}"
        hint = did_you_mean(lacking[0], table) or "add a line for each key under `Meaning`"
        yield Finding(token.span, message, hint)


@rule("unfilled-placeholder", icsi=True)
def unfilled_placeholders(subject: Subject) -> Iterator[Finding]:
    """A `"*"` waits for a token's value and gets none, so it reaches the semspec as a string.

    It then clashes with any other string, since it is no wildcard.

    Bad:
    ```grm
    schema Bird roles name
    construction NounType
      form constraints self.f.orth <-- "*"
      meaning: Bird constraints self.m.name <-- "*"
    ```
    ```tokens
    wren :: NounType
    ```
    ```ecgmorph
    wren wren Singular
    ```
    ```morph
    Meaning
    Singular :: , :: NounType
    ```

    Good:
    ```tokens
    wren :: NounType :: self.m.name <-- "wren"
    ```
    """
    tokens, keys = _tokens_by_type(subject), _keys(subject)
    for construction in subject.own_constructions:
        template = construction.template
        waiting = [node for node, value in enumerate(template.values) if value == PLACEHOLDER]
        if not waiting or not construction.usable:
            continue
        chains = {node: _chain_to(subject, construction, node) for node in waiting}
        if construction.spelling != PLACEHOLDER:
            message = (
                f'no token fills the `"*"` in {listed(chains.values())} of `{construction.name}`'
            )
            yield Finding(construction.origin.span, message, "give it a value in this construction")
            continue
        lacking: dict[tuple[str, ...], list[Token]] = defaultdict(list)
        for token in tokens.get(construction.type, ()):
            unfilled = _unfilled(subject, construction, token, keys.get(token.lemma, ()), waiting)
            if unfilled:
                lacking[tuple(chains[node] for node in unfilled)].append(token)
        for unfilled_chains, group in lacking.items():
            lemmas = listed([token.lemma for token in group])
            yield Finding(
                group[0].span,
                f'nothing fills the `"*"` in {listed(unfilled_chains)} for {lemmas}',
                f'add `:: {unfilled_chains[0]} <-- "VALUE"`',
                [Label(construction.origin.span, "the token's construction")],
            )


def _chain_to(subject: Subject, construction: Construction, node: int) -> str:
    """As the construction writes it, if it does, since a token must write it alike."""
    template = construction.template
    written = (b.left for b in construction.bindings if b.value and template.at(*b.left) == node)
    unifier = TracingUnifier(subject.lattice)
    path = next(written, None) or unifier.path(unifier.add(template), node)
    return ".".join(("self", *path))


def _unfilled(
    subject: Subject,
    construction: Construction,
    token: Token,
    keys: Iterable[str],
    waiting: list[int],
) -> list[int]:
    """Those of a template's nodes that some form of a token gives no string."""
    table, at = subject.compilation.morphology.inflections, construction.template.at
    rows = [table[key] for key in keys if key in table]
    by_form = [
        {at(*binding.left) for binding in row.assignments if binding.value is not None}
        for row in rows
        if row.constructions >> construction.type & 1
    ]
    own = {
        at(*given.left.names) for given in token.assignments if isinstance(given.right, ast.Text)
    }
    return [n for n in waiting if n not in own and any(n not in filled for filled in by_form)]


def _is_variant(key: str, table: Container[str]) -> bool:
    features = key.split(",")
    return any(",".join(rest) in table for rest in combinations(features, len(features) - 1))


def _tokens(subject: Subject) -> Iterator[tuple[Token, int]]:
    for token in subject.project.tokens:
        type = subject.scopes.hierarchy.find("construction", token.construction.name)
        if type:
            yield token, type


def _tokens_by_type(subject: Subject) -> dict[int, list[Token]]:
    groups: dict[int, list[Token]] = {}
    for token, type in _tokens(subject):
        groups.setdefault(type, []).append(token)
    return groups


def _is_lexical(subject: Subject, type: int) -> bool:
    return not (subject.constructions[type].general or subject.constructions[type].constituents)


def _keys(subject: Subject) -> dict[str, dict[str, str]]:
    """For each lemma, its keys, with a form of each."""
    keys: dict[str, dict[str, str]] = {}
    for form, readings in subject.project.forms.items():
        for lemma, key in readings:
            keys.setdefault(lemma, {}).setdefault(key, form)
    return keys
