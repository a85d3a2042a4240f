"""Source text to the same text in the one style."""

import re
from collections.abc import Iterator

from ecgc.diagnostics import Diagnostic, InputError, Span, errors
from ecgc.files import line_end
from ecgc.syntax import notation
from ecgc.syntax.lexer import is_unclosed
from ecgc.syntax.parser import parse
from ecgc.syntax.printer import unparse

_MARK = "\N{BYTE ORDER MARK}"


def format_source(text: str, file: str = "<text>", *, reserved: bool | None = None) -> str:
    """Format ECG text as `ecgc fmt` does, keeping its line ends and its byte-order mark.

    Raises `InputError` if it has a syntax error. `file` is the name for messages. `reserved` says
    whether every keyword is reserved, which by default is so only in a `.grm` file.
    """
    source = text.removeprefix(_MARK)
    module, problems = parse(source, file, reserved=reserved)
    mistakes = errors(problems)
    if mistakes:
        raise InputError(*mistakes)
    mark = _MARK if text.startswith(_MARK) else ""
    end = line_end(source)
    printed = unparse(module)
    if module.closing and is_unclosed(module.closing[-1]):
        # Whether ICSI's analyzer accepts such a file depends on the white space that ends it.
        printed = printed.rstrip() + re.sub(r"\r\n?", "\n", source[len(source.rstrip()) :])
    for spelling in _spellings(printed, source):
        styled = spelling.replace("\n", end)
        if styled == source:
            return text
        reread, problems = parse(styled, file, reserved=reserved)
        if reread == module and not errors(problems):
            return mark + styled
    message = "formatting would change what this file says, so it is left as it is"
    hint = "this is a bug in ecgc; moving a comment to a line of its own may get around it"
    raise InputError(Diagnostic("unsafe-format", message, Span(file), hint=hint))


def _spellings(printed: str, source: str) -> Iterator[str]:
    """First without the backticks that the writer did without; then with all, which is safe."""
    if "`" in printed:
        lexeme = re.compile("|".join(map(notation.pattern_source, ("COMMENT", "STRING", "NAME"))))
        written = {match[0] for match in lexeme.finditer(source)}
        bare = {f"`{name}`": name for name in written if f"`{name}`" not in written}
        yield lexeme.sub(lambda match: bare.get(match[0], match[0]), printed)
    yield printed
