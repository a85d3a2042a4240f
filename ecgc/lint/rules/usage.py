"""Constructions that no analysis can use, or that add nothing."""

from collections import defaultdict
from collections.abc import Iterator

from ecgc.compiler import Construction
from ecgc.compiler.problems import listed
from ecgc.diagnostics import Label
from ecgc.features import bits
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast


@rule("no-spelling")
def missing_spellings(subject: Subject) -> Iterator[Finding]:
    """A construction has no constituents, no subcases and no spelling, or an empty one.

    No sentence can contain it. A construction that says nothing but its name is taken for a
    category, and so is every construction of a grammar that has no words.

    Bad:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Lark subcase of Noun
    ```

    Good:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Lark subcase of Noun form orth <-- "lark"
    ```
    """
    spelled = {
        p
        for c in subject.constructions.values()
        if c.spelling or c.patterns
        for p in c.parents or [""]
    }
    for construction in subject.own_constructions:
        name, spelling = construction.name, construction.spelling
        definition = subject.scopes[construction.type].definition
        assert isinstance(definition, ast.Construction)
        if spelling is not None and not spelling.strip():
            written = definition.form.constraints if definition.form else ()
            span = written[0].span if written else construction.origin.span
            yield Finding(span, f"the spelling of `{name}` is empty", "put the word in the quotes")
        elif is_formless(subject, construction) and (
            (spelled and construction.parents) or (definition.meaning and "" in spelled)
        ):
            hint = 'give it `form orth <-- "word"`, or make it a `general construction`'
            message = f"`{name}` has no spelling, constituents or subcases, so it is never used"
            yield Finding(construction.origin.span, message, hint)


def is_formless(subject: Subject, construction: Construction) -> bool:
    """Whether a concrete construction has no spelling, no constituents and no subcases."""
    return not (construction.general or construction.usable) and subject.is_leaf(construction.type)


@rule("never-used")
def never_used(subject: Subject) -> Iterator[Finding]:
    """The grammar has a `ROOT`, and no analysis of it can contain a construction.

    Either no constituent has its type, or it unifies with none that has. What only such a
    construction would use is not reported as well.

    Bad:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Lark form orth <-- "lark"
    construction ROOT constituents noun: Noun
    ```

    Good:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Lark subcase of Noun form orth <-- "lark"
    construction ROOT constituents noun: Noun
    ```
    """
    root = subject.compilation.root
    if root is None:
        return
    top = subject.constructions[root]
    roots = subject.fillers.usable & (subject.lattice.below[root] if top.general else 1 << root)
    if not roots:
        lack = "is general and has no usable subcase" if top.general else "has no constituents"
        yield Finding(top.origin.span, f"`ROOT` {lack}, so no sentence has an analysis")
        return
    unused, offered = _unreached(subject, roots)
    if subject.project.rules == "icsi":  # whose analyzer needs this word, though nothing uses it
        spelled = (t for t in bits(unused) if subject.constructions[t].spelling == "UNKNOWN-ITEM")
        unused -= sum(1 << type for type in spelled)
    wanted = 0
    for type in bits(unused):
        for member in subject.constructions[type].constituents:
            wanted |= subject.lattice.below[member.type] & ~(1 << type)
    # What another unused construction would use is no cause, unless they all use each other.
    causes = (unused & ~wanted) or unused
    for type, names in _families(subject, causes, unused).items():
        family = subject.constructions[type]
        what = f"`{family.name}`"
        if names != [family.name]:
            what = f"a `{family.name}`, such as {listed(names)},"
        if subject.lattice.below[type] & offered:
            reason = "it unifies with no constituent of its type"
            hint = "`ecgc explain` shows the clash in a sentence that should have it"
        else:
            reason, hint = "no constituent in use has its type", "is a parent missing?"
        yield Finding(family.origin.span, f"{what} can be in no analysis: {reason}", hint)


def _unreached(subject: Subject, roots: int) -> tuple[int, int]:
    """The usable constructions that fill nothing under `ROOT`, and all that have a slot's type."""
    fillers = subject.fillers
    # An imported word is never reported, and leads to nothing further.
    own = sum(1 << construction.type for construction in subject.own_constructions)
    phrases = sum(1 << type for type in subject.slots.first)
    unused, offered = fillers.usable & (own | phrases) & ~roots, 0
    reached, seen = list(bits(roots)), set()
    for type in reached:
        if not unused & own:
            break
        construction = subject.constructions[type]
        for position, member in enumerate(construction.constituents):
            candidates = fillers.under(member.type) & unused
            if not candidates:
                continue
            demand = fillers.demand(construction, position)
            key = demand.key()
            if key in seen:
                continue
            seen.add(key)
            offered |= candidates
            fitting = list(fillers.fitting(demand, unused))
            if not fitting and not any(fillers.fitting(demand)):  # that slot is what is wrong
                fitting = list(bits(candidates))
            reached += fitting
            unused ^= sum(1 << filler for filler in fitting)
    return unused, offered


def _families(subject: Subject, reported: int, unused: int) -> dict[int, list[str]]:
    """Constructions by their highest ancestor under which nothing is used."""
    heads: dict[int, int] = {}
    families: dict[int, list[str]] = defaultdict(list)
    used = subject.fillers.usable & ~unused
    for construction in subject.own_constructions:
        type = construction.type
        if not subject.lattice.below[type] & used:
            above = (heads[parent] for parent in subject.lattice.parents[type] if parent in heads)
            heads[type] = next(above, type)
            if reported >> type & 1:
                families[heads[type]].append(construction.name)
        elif reported >> type & 1:
            families[type].append(construction.name)
    return families


@rule("childless-general")
def childless_generals(subject: Subject) -> Iterator[Finding]:
    """A general construction has a spelling and no subcase, so the word is unknown.

    In a native grammar with a `ROOT`, the same goes for one with constituents.

    Bad:
    ```ecg
    general construction Wren form orth <-- "wren"
    ```

    Good:
    ```ecg
    construction Wren form orth <-- "wren"
    ```
    """
    unspoken = subject.compilation.morphology.unspoken
    root = subject.compilation.root
    whole = root is not None and subject.project.rules == "native"
    for construction in subject.own_constructions:
        spelled = construction.spelling and construction.spelling not in unspoken
        complete = (
            spelled
            or construction.patterns
            or (whole and construction.constituents and construction.type != root)
        )
        if construction.general and complete and subject.is_leaf(construction.type):
            message = f"`{construction.name}` is general and has no subcase, so it is never used"
            yield Finding(construction.origin.span, message, "remove `general`")


@rule("identical-construction")
def identical_constructions(subject: Subject) -> Iterator[Finding]:
    """Two constructions differ only in name, so each analysis with one has a twin with the other.

    Bad:
    ```ecg
    construction Wren form orth <-- "wren"
    construction Lark form orth <-- "wren"
    ```

    Good:
    ```ecg
    construction Wren form orth <-- "wren"
    construction Lark form orth <-- "lark"
    ```
    """
    named = {slot.member.type for slot in subject.slots.all}
    unspoken = subject.compilation.morphology.unspoken
    first: dict[object, Construction] = {}
    for new in sorted(subject.own_constructions, key=lambda construction: construction.origin.span):
        if not new.usable or new.type in named or new.spelling in unspoken or new.count:
            continue
        members = frozenset((m.name, m.type, m.presence) for m in new.members.values())
        bindings = frozenset((b.left, b.right, b.type, b.value) for b in new.bindings)
        order = frozenset((p.first, p.second, p.adjacent, p.joined) for p in new.order.precedences)
        patterns = frozenset((p.source, p.guesses) for p in new.patterns)
        sums = frozenset((c.result, c.first, c.sign, c.second) for c in new.calculations)
        key = frozenset(new.parents), new.spelling, patterns, sums, members, bindings, order
        old = first.setdefault(key, new)
        if old is not new and subject.is_leaf(new.type):
            message = f"`{new.name}` is the same as `{old.name}`, which doubles their analyses"
            label = Label(old.origin.span, "the other one")
            yield Finding(new.origin.span, message, "change or remove one of them", [label])


@rule("no-root", icsi=True)
def missing_root(subject: Subject) -> Iterator[Finding]:
    """A .prefs project has a construction `RootType` and none named `ROOT`.

    ICSI's analyzer needs one. Here, any construct over all the words counts as an analysis.

    Bad:
    ```grm
    general construction RootType
    ```

    Good:
    ```grm
    general construction RootType
    construction Hello subcase of RootType
      form constraints self.f.orth <-- "hello"
    construction ROOT
      constructional constituents top: RootType
    ```
    """
    top = subject.scopes.hierarchy.find("construction", "RootType")
    if top and subject.compilation.root is None:
        hint = "define it, with one constituent of this type"
        if "ROOT" in subject.project.unloaded:
            hint = f"add `{subject.project.unloaded['ROOT'].package}` to `PACKAGE_NAME`"
        yield Finding(subject.scopes[top].origin.span, "no construction `ROOT` loads", hint)
