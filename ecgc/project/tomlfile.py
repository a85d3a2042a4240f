"""A TOML file whose mistakes can be pointed at."""

import re
import tomllib

from ecgc.diagnostics import Diagnostic, Span
from ecgc.project.lines import pieces, split_lines

_ODD_SPACE = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|[^\S\r\n]""")
_CURLY = frozenset("“”„‘’")
_USUAL_SLIPS = {
    r"=\s*-?\d+,\d": "write a decimal point, as in `0.25`",
    r'=.*"[^"]*\\': "write a path with `/`, or put it in single quotes",
    r"=\s*(True|False|TRUE|FALSE)\b": "write `true` and `false` in small letters",
    r"=\s*[^\W\d]": "put a word in double quotes",
}
"""Hints, by what the line that cannot be read looks like."""


class TomlFile:
    """A TOML text that is parsed into `tables`. They are empty if it cannot be."""

    def __init__(self, text: str, file: str, code: str, problems: list[Diagnostic]) -> None:
        """Each mistake joins `problems`, with the given code."""
        self._file, self._code, self._problems = file, code, problems
        self._lines = [line for line in pieces(text, file) if not line.raw.startswith("#")]
        self.tables = self._parse(text)

    def find(self, *words: str) -> Span:
        """Where the last word is, looking for each after the one before: tomllib does not say."""
        span, lines = Span(self._file), self._lines
        for word in words:
            pattern = re.compile(rf"(?<![\w/*-]){re.escape(word)}(?![\w/*-])")
            for index, line in enumerate(lines):
                match = pattern.search(line.raw)
                if match:
                    span = line.cut(*match.span()).span
                    lines = [line.cut(match.end()), *lines[index + 1 :]]
                    break
        return span

    def _parse(self, text: str) -> dict[str, object]:
        text = "\n".join(split_lines(text))
        try:
            return tomllib.loads(_ODD_SPACE.sub(lambda found: found[1] or " ", text))
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).rpartition(" (at ")
            end_of_file = self._lines[-1].span.end if self._lines else (1, 1)
            line, column = [int(number) for number in re.findall(r"\d+", place)] or end_of_file
            span = Span(self._file, line, column, line, column + 1)
            written = text.split("\n")[line - 1]
            if written[column - 1 : column] in _CURLY:
                self.report(span, "these quotes are curly", 'TOML needs straight ones: `"`')
            else:
                hints = (hint for slip, hint in _USUAL_SLIPS.items() if re.search(slip, written))
                message = f"this is not TOML: {reason[:1].lower()}{reason[1:]}"
                self.report(span, message, next(hints, None))
        except (RecursionError, ValueError):  # which is how tomllib says so
            self.report(Span(self._file), "a value here is too long, or nested too deeply")
        return {}

    def report(self, span: Span, message: str, hint: str | None = None) -> None:
        """Add an error to the problems, with the code that was given for this file."""
        self._problems.append(Diagnostic(self._code, message, span, hint=hint))
