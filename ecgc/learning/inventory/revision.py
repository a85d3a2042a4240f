"""A prior's own text, with only those counts, parents and roles touched that have changed."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ecgc.compiler.counts import USAGE
from ecgc.diagnostics import Span, offsets_in
from ecgc.learning.inventory.entries import Entry
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.prior import Prior
from ecgc.project.library import PREFIX
from ecgc.syntax import ast, quote_name
from ecgc.syntax.quoting import write_annotation


class Splice(NamedTuple):
    """A text to put in place of what stands between two offsets."""

    start: int
    end: int
    text: str = ""


def revised_sources(prior: Prior, inventory: Inventory) -> Iterator[str]:
    """The text of each of the prior's files, its imports among them."""
    for module, text in prior.sources:
        file = _File(text)
        yield file.spliced(
            splice for item in module.items for splice in file.changes(item, prior, inventory)
        )


def count_annotations(entry: Entry) -> tuple[ast.Annotation, ...]:
    """The `//@ count` and `//@ filler` lines of an entry."""
    counted = [("count", (), entry.count), *(("filler", *f) for f in sorted(entry.fillers.items()))]
    return tuple(ast.Annotation(key, (*what, f"{n:.15g}")) for key, what, n in counted if n)


class _File:
    def __init__(self, text: str) -> None:
        self._text = re.sub(r"\r\n?", "\n", text)
        self._offsets = offsets_in(self._text)

    def spliced(self, splices: Iterable[Splice]) -> str:
        pieces, done = [], 0
        for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
            pieces += [self._text[done : splice.start], splice.text]
            done = splice.end
        return "".join(pieces) + self._text[done:]

    def changes(self, item: ast.Item, prior: Prior, inventory: Inventory) -> Iterator[Splice]:
        if isinstance(item, ast.Import) and item.name.startswith(PREFIX):
            yield self._removal(item.span, and_blank_line=True)
        elif isinstance(item, ast.Schema) and item.name in inventory.concepts:
            known, roles = prior.original.concepts[item.name], inventory.concepts[item.name].roles
            repeated = inventory.concepts[item.name].repeated
            yield from self._roles(
                item, item.body, [r for r in roles if r not in known.roles], repeated
            )
            for role in item.body.roles if item.body else ():
                if role.name in repeated - known.repeated:
                    start = self._offsets(role.span)[0]
                    yield Splice(start, start, "repeated ")
        elif isinstance(item, ast.Construction):
            old = prior.original.entries[item.name]
            new = inventory.entries[inventory.renamed.get(item.name, item.name)]
            if new.name != old.name:
                yield Splice(*self._offsets(item.name_span), quote_name(new.name))
            if count_annotations(old) != count_annotations(new):
                yield from self._counts(item, count_annotations(new))
            if set(old.parents) != set(new.parents):
                yield self._parents(item, new.parents)
            added = [role for role in new.meaning.roles if role not in old.meaning.roles]
            yield from self._roles(item, item.meaning, added)

    def _counts(self, item: ast.Construction, notes: Sequence[ast.Annotation]) -> Iterator[Splice]:
        yield from (self._removal(note.span) for note in item.annotations if note.key in USAGE)
        start = self._offsets(item.span)[0]
        margin = self._text[start - item.span.column + 1 : start]
        # After something else on its line, a comment would belong to that.
        lead, margin = ("\n", "") if margin.strip() else ("", margin)
        lines = "".join(f"{write_annotation(note)}\n{margin}" for note in notes)
        yield Splice(start, start, lead + lines)

    def _parents(self, item: ast.Construction, parents: Sequence[str]) -> Splice:
        old = dict.fromkeys(parent.name for parent in item.parents)
        kept = [name for name in old if name in parents]
        added = [name for name in parents if name not in old]
        if not old:
            end = self._offsets(item.name_span)[1]
            space = "\n  " if self._text[end : end + 1] == "\n" else " "
            return Splice(end, end, f"{space}subcase of {_listed(added)}")
        end = self._offsets(item.parents[-1].span)[1]
        if len(kept) == len(old):
            return Splice(end, end, f", {_listed(added)}")
        return Splice(self._offsets(item.parents[0].span)[0], end, _listed([*kept, *added]))

    def _roles(
        self,
        item: ast.Definition,
        block: ast.Block | None,
        roles: Sequence[str],
        repeated: Container[str] = (),
    ) -> Iterator[Splice]:
        """More roles for a schema or a meaning pole: after its last one, or in a new section."""
        if not roles:
            return
        indent = "  " if isinstance(item, ast.Schema) else "    "
        text = "".join(
            f"\n{indent}  {'repeated ' * (role in repeated)}{quote_name(role)}" for role in roles
        )
        if block and block.roles:
            end = self._offsets(block.roles[-1].span)[1]
        else:
            end, text = self._offsets(item.span)[1], f"\n{indent}roles{text}"
            if isinstance(item, ast.Construction):
                text = f"\n  meaning{text}"
        comment = re.compile(r"[^\S\n]*//.*").match(self._text, end)
        end = comment.end() if comment else end
        yield Splice(end, end, text)

    def _removal(self, span: Span, and_blank_line: bool = False) -> Splice:
        """With its line, if that has nothing else."""
        start, end = self._offsets(span)
        line_start = start - span.column + 1
        rest = re.compile(r"[^\S\n]*\n" + r"\n?" * and_blank_line).match(self._text, end)
        if rest and not self._text[line_start:start].strip():
            return Splice(line_start, rest.end())
        return Splice(start, end)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quote_name, names))
