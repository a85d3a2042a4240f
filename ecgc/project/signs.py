"""Signs of ecgc's notation that ICSI's tools cannot read."""

import re

from ecgc.diagnostics import Diagnostic, Label, Span
from ecgc.project.lines import STRING, split_lines

_ARROWS = "←⟵↔⟷"
_SIGNS = re.compile(
    rf"//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|{STRING}|(?P<name>`[^`\r\n]*`)|(?P<arrow>[{_ARROWS}])"
)
_ADVICE = {
    "name": ("a name in backticks", "use only letters, digits, `_` and `-`, and no keyword"),
    "arrow": ("this arrow", "write `<--` or `<-->`"),
}
_OTHERS_SHOWN = 3


def warn_of_foreign_signs(text: str, file: str, problems: list[Diagnostic]) -> None:
    """One warning for each kind of sign in an ECG file of a `.prefs` project."""
    if not any(sign in text for sign in f"`{_ARROWS}"):
        return
    matches = [match for match in _SIGNS.finditer(text) if match.lastgroup]
    for kind, (what, hint) in _ADVICE.items():
        found = [match for match in matches if match.lastgroup == kind][: 1 + _OTHERS_SHOWN]
        if found:
            first, *others = (_span(match, file) for match in found)
            labels = tuple(Label(span, "nor this") for span in others)
            message = f"ICSI's tools cannot read {what}"
            problems.append(
                Diagnostic("not-icsi-notation", message, first, "warning", labels, hint)
            )


def _span(match: re.Match[str], file: str) -> Span:
    before = split_lines(match.string[: match.start()])
    line, column = len(before), len(before[-1]) + 1
    return Span(file, line, column, line, column + len(match[0]))
