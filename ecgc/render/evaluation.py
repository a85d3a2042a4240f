"""The results of an evaluation, as a table and as CSV, and its errors."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import groupby

from ecgc.learning.evaluation import ErrorGroup, Figure, Results
from ecgc.render.terminal import counted, faint, inert, literal, strong, type_name

GROUPS_SHOWN = 5
EXAMPLES_SHOWN = 2


def cell(figure: Figure | None) -> str:
    """A figure's mean, with its spread unless that rounds to zero: `81.5 ± 1.2`."""
    if figure is None:
        return ""
    if round(figure.spread or 0, 1):
        return f"{figure.mean:.1f} ± {figure.spread:.1f}"
    return f"{figure.mean:.1f}"


def table(results: Results) -> str:
    """A row for each measure and a column for each subject, aligned for the terminal."""
    subjects = results.subjects
    rows = [["", "tokens", *subjects] if results.tested else ["", *subjects]]
    for measure in results.measures:
        figures = (cell(results.figure(subject, measure)) for subject in subjects)
        tokens = [str(results.tested.get(measure, ""))] if results.tested else []
        rows.append([inert(measure), *tokens, *figures])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows)
    return "\n".join(map(str.rstrip, lines))


def errors_text(results: Results, most: int) -> str:
    """For each subject and cause, the `most` largest groups of errors."""
    paragraphs = []
    for subject in filter(results.errors.__contains__, results.subjects):
        groups = results.errors[subject]
        paragraphs.append(f"{inert(subject)} gets {counted(_size(groups), 'sentence')} wrong.")
        for cause, run in groupby(groups, lambda group: group.cause):
            alike = list(run)
            lines = [strong(f"{cause}: {_size(alike):,}")]
            lines += (line for group in alike[:most] for line in _group_lines(group))
            if alike[most:]:
                lines.append(faint(f"{_size(alike[most:]):6,}  others"))
            paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _size(groups: Sequence[ErrorGroup]) -> int:
    return sum(len(group.examples) for group in groups)


def _group_lines(group: ErrorGroup) -> Iterator[str]:
    edit = f"{type_name(inert(group.edit))}: " if group.edit else ""
    place = faint(inert(f"  ({group.place.file}:{group.place.line})")) if group.place else ""
    yield f"{len(group.examples):6,}  {edit}{inert(group.problem)}{place}"
    for example in list(dict.fromkeys(group.examples))[:EXAMPLES_SHOWN]:
        yield f"          {literal(inert(example.sentence))}"
        if example.detail:
            yield f"            {inert(example.detail)}"


def csv_text(results: Results) -> str:
    """A row for each subject, seed and amount of training, with a column for each measure."""
    text = StringIO()
    writer = csv.DictWriter(
        text, ["subject", "seed", "trained", *results.measures], lineterminator="\n"
    )
    writer.writeheader()
    for subject, seed, trained, values in results.runs:
        rounded = {measure: round(value, 4) for measure, value in values.items()}
        writer.writerow({"subject": subject, "seed": seed, "trained": trained, **rounded})
    return text.getvalue()
