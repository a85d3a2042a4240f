"""The results of an evaluation, as a table and as CSV."""

import csv
from io import StringIO

from ecgc.learning.evaluation import Figure, Results
from ecgc.render.terminal import inert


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
