"""Semantic tokens: the lexer's classes, and for each name, what the compiler takes it for."""

from collections.abc import Iterator

from lsprotocol import types as lsp
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

from ecgc.diagnostics import Span
from ecgc.lsp.long_lists import skipped_pages, without_pages
from ecgc.lsp.snapshot import Snapshot
from ecgc.render.highlighting import EcgLexer, GrmLexer

_NAMES = {
    "schema": "struct",
    "construction": "class",
    "ontology type": "enumMember",
    "x-schema": "event",
    "role": "property",
    "pole": "property",
    "evoked name": "variable",
    "constituent": "parameter",
    "constant": "string",
}
_CLASSES = {
    Keyword: "keyword",
    Operator.Word: "keyword",
    Name.Builtin: "keyword",
    Name.Namespace: "namespace",
    Operator: "operator",
    String: "string",
    Number: "number",
    Comment.Special: "decorator",
    Comment: "comment",
}
_TYPES = list(dict.fromkeys((*_NAMES.values(), *_CLASSES.values())))
LEGEND = lsp.SemanticTokensLegend(_TYPES, ["declaration"])


def semantic_tokens(snapshot: Snapshot, file: str) -> lsp.SemanticTokens:
    """A file's colours, as the protocol's five numbers for each token."""
    names = (found for _, found in snapshot.occurrences(file) if not found.derived)
    tokens = [(o.word, _NAMES[o.kind], bool(o.declaration)) for o in names if o.kind in _NAMES]
    tokens += ((span, type, False) for span, type in _lexed(snapshot, file))
    data: list[int] = []
    previous = done = lsp.Position(0, 0)
    for span, type, declares in sorted(tokens):
        range = snapshot.range(span)
        start, end = range.start, range.end
        if done <= start < end:  # tokens may not overlap, as the names in an annotation would
            lines = start.line - previous.line
            offset = start.character - (0 if lines else previous.character)
            length = end.character - start.character
            data += lines, offset, length, _TYPES.index(type), int(declares)
            previous, done = start, end
    return lsp.SemanticTokens(data)


def _lexed(snapshot: Snapshot, file: str) -> Iterator[tuple[Span, str]]:
    if file not in snapshot.modules:
        return
    lexer = GrmLexer() if snapshot.project.reserves_keywords(file) else EcgLexer()
    # Editors ask after each keystroke, and their own highlighters do well enough on plain words.
    lines = without_pages(snapshot.text(file).lines, skipped_pages(snapshot.modules[file]))
    line = column = 1
    for _, kind, written in lexer.get_tokens_unprocessed("\n".join(lines)):
        type = next(
            (type for above, type in _CLASSES.items() if is_token_subtype(kind, above)), None
        )
        if not type and "\n" in written:
            line, column = line + written.count("\n"), len(written) - written.rindex("\n")
            continue
        for number, part in enumerate(written.split("\n")):
            if number:
                line, column = line + 1, 1
            if type:
                yield Span(file, line, column, line, column + len(part)), type
            column += len(part)
