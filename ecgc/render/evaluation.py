"""The results of an evaluation, as a table and as CSV."""

import csv
from io import StringIO

from ecgc.learning.evaluation import Figure, Results
from ecgc.render.terminal import inert


def cell(figure: Figure | None) -> str:
    """A figure's mean, with its spread unless that rounds to zero: `81.5 ± 1.2`."""
    if figure is None:
        return ""
    return f"{figure.mean:.1f}" + (
        f" ± {figure.spread:.1f}" if round(figure.spread or 0, 1) else ""
    )


def table(results: Results) -> str:
    """A row for each measure and a column for each subject, aligned for the terminal."""
    subjects, counted = results.subjects, bool(results.tested)
    rows = [["", *["tokens"] * counted, *subjects]]
    for measure in results.measures:
        figures = (cell(results.figure(subject, measure)) for subject in subjects)
        rows.append([inert(measure), *[str(results.tested.get(measure, ""))] * counted, *figures])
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
