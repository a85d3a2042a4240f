"""Learning curves, like the thesis's figures 8.7 and 8.8."""

from importlib.util import find_spec
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from ecgc.diagnostics import Diagnostic, InputError, Span, how_to_install
from ecgc.learning.evaluation import Results
from ecgc.learning.evaluation.experiments import BEFORE
from ecgc.learning.evaluation.measuring import (
    DATA_LENGTH,
    EXACT,
    FORM_MEANING,
    GRAMMAR_LENGTH,
    SMATCH,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

UNDATED: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
"""The formats, each with the metadata that makes the same curves give the same bytes."""
PANELS = (EXACT, SMATCH, FORM_MEANING, "form", "meaning", "token", GRAMMAR_LENGTH, DATA_LENGTH)
COLUMNS = 3


def check_plot(path: Path) -> None:
    """Raise `InputError` now, rather than after a long experiment."""
    if path.suffix.lower() not in UNDATED:
        message, hint = "a plot cannot be saved under this name", f"end it in {', '.join(UNDATED)}"
    elif not find_spec("matplotlib"):
        message, hint = "plots need matplotlib", how_to_install("plots")
    else:
        return
    raise InputError(Diagnostic("cannot-plot", message, Span(str(path)), hint=hint))


def curves(results: Results, path: Path) -> bytes:
    """An image with a panel for each measure, in the format that the path's name ends in."""
    check_plot(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    measures = [measure for measure in PANELS if measure in results.measures]
    columns, rows = min(len(measures), COLUMNS), ceil(len(measures) / COLUMNS)
    figure = Figure((max(3.2 * columns, 6), 2.5 * rows + 0.6), layout="constrained")
    for number, measure in enumerate(measures, 1):
        _panel(figure.add_subplot(rows, columns, number), results, measure)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    across = max(1, min(len(labels), 20 * max(columns, 2) // max(map(len, labels))))
    figure.legend(handles, labels, loc="outside lower center", ncols=across, frameon=False)
    image, ending = BytesIO(), path.suffix.lower()
    with rc_context({"svg.hashsalt": "ecgc", "svg.fonttype": "none"}):
        figure.savefig(image, format=ending[1:], metadata=UNDATED[ending])
    return image.getvalue()


def _panel(axes: "Axes", results: Results, measure: str) -> None:
    """A learner's curve starts at its prior, with a band of one standard deviation over seeds."""
    prior = results.figure(BEFORE, measure)
    for subject in results.subjects:
        curve = results.curve(subject, measure)
        given = curve.get(None)
        if given:
            style = ":" if subject == BEFORE else "--"
            axes.axhline(given.mean, color="grey", linestyle=style, label=subject)
            continue
        points = {0.0: prior} if prior else {}
        points |= {trained or 0: figure for trained, figure in curve.items()}
        (line,) = axes.plot([*points], [f.mean for f in points.values()], marker=".", label=subject)
        low, high = ([f.mean + sign * (f.spread or 0) for f in points.values()] for sign in (-1, 1))
        axes.fill_between([*points], low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    unit = "weighted bits" if measure in (GRAMMAR_LENGTH, DATA_LENGTH) else "%"
    axes.set(title=f"{measure} ({unit})", xlabel="training tokens")
    axes.spines[["top", "right"]].set_visible(False)
