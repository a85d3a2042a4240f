"""The manual's page of checks: `python -m ecgc.lint.reference > docs/reference/checks.md`."""

from itertools import groupby

from ecgc.lint.catalog import explanations

INTRODUCTION = """\
# Checks

<!-- Written by `python -m ecgc.lint.reference`, from ecgc/lint. -->

Each error and warning of [`ecgc check`](commands.md#check) has a code. This page says what each
code means, and `ecgc check --explain CODE` prints the same in the terminal. Most entries have a bad
example and a good one, which shows only the files that change. An example with a `grm` file is a
[.prefs project](workbench.md), and follows ICSI's rules.

Mend the errors first. Until then you get only those warnings that concern a single definition which
has no error itself. Files that are imported from the standard library get no warnings.

## Ignoring a warning

| Write | Where | Ignores the codes in |
|---|---|---|
| `//@ ignore CODE, CODE` | at the end of a line | that line |
| `//@ ignore CODE` | above a definition or beside its name | that definition |
| `//@ ignore-file CODE` | anywhere | that file |
| `ignore = ["CODE"]` | under `[check]` in `ecg.toml` | the project |
| `CHECK_IGNORE ::==`, a code a line, `;` | in a `.prefs` file; ICSI's tools skip it | the project |

Errors cannot be ignored.

## Index

| Code | Severity | Meaning |
|---|---|---|"""


def page() -> str:
    """The Markdown of the whole page: an index of the codes, and then each one's explanation."""
    entries = explanations().values()
    lines = [INTRODUCTION]
    lines += [f"| [`{e.code}`](#{e.code}) | {e.severity} | {e.summary} |" for e in entries]
    for topic, group in groupby(entries, lambda entry: entry.topic):
        lines.append(f"\n## {topic}")
        lines += [f"\n### {entry.code}\n\n{entry.text}" for entry in group]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    import sys

    sys.stdout.buffer.write(page().encode())
