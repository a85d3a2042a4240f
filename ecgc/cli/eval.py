from math import isnan
from pathlib import Path
from typing import Any

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.models import check_models, parameters_option, show_warnings
from ecgc.cli.options import copies_option, force_option, format_option, scheduler_option
from ecgc.cli.printing import echo_if_read, json_line
from ecgc.cli.progress import tracked

FILE = click.Path(dir_okay=False, path_type=Path)
COUNT = click.IntRange(1)


def _sweep(_: object, __: object, given: tuple[str, ...]) -> dict[str, list[object]]:
    sweep: dict[str, list[object]] = {}
    for name, equals, values in (each.partition("=") for each in given):
        if not (equals and values):
            raise click.BadParameter("write a parameter with its values, as merge_distance=2,4")
        sweep.setdefault(name.strip(), []).extend(map(_value, values.split(",")))
    return sweep


def _value(text: str) -> object:
    """As in a file of parameters, but a string needs no quotes."""
    import tomllib

    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text.strip()


@click.command(
    "eval",
    epilog=examples(
        "ecgc eval std:ft --grammar std:motion/gold",
        "ecgc eval std:ft --model chang --model memorise",
    ),
)
@click.argument("corpus")
@click.option("--grammar", metavar="GRAMMAR", help="The grammar to measure, or the models' prior.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="Learn first. Repeatable.")
@click.option("--gold", metavar="GRAMMAR", help="A grammar to compare with.")
@click.option("--train", metavar="CORPUS", help="What is learned from. All of CORPUS is the test.")
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate.")
@click.option(
    "--split",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="SHARE",
    help="Hold out this share of CORPUS.  [default: 0.2]",
)
@click.option("--seeds", type=COUNT, metavar="N", help="Repeat with seeds 0 to N-1.")
@click.option("--curve", type=COUNT, metavar="N", help="Learn from N growing parts of the data.")
@click.option(
    "--measures",
    type=click.Choice(["comprehension", "exact"]),
    help="By default, comprehension if CORPUS has contexts.",
)
@copies_option
@click.option(
    "--errors",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    metavar="N",
    help="In exact match, list this many things to edit for each cause of errors.",
)
@parameters_option
@click.option(
    "--sweep",
    multiple=True,
    callback=_sweep,
    metavar="NAME=A,B",
    help="Learn with each of these values of a parameter. Repeatable.",
)
@click.option("--csv", type=FILE, help="Write every seed's and point's figures.")
@click.option("--plot", type=FILE, help="Draw the learning curves, as .svg, .png or .pdf.")
@force_option
@click.option("--jobs", type=COUNT, metavar="N", help="Use this many processes.")
@scheduler_option
@format_option("json")
def eval_(corpus: str, format: str, errors: int, **options: Any) -> None:
    """Measure a grammar, or what a model learns, on a corpus.

    CORPUS is a PENMAN file, or std:NAME.
    """
    from ecgc.api.evaluation import evaluate

    given = {name: value for name, value in options.items() if value}
    check_models(*options["models"])
    rivals = [f"--{name}" for name in ("train", "folds", "split") if name in given]
    if len(rivals) > 1:
        raise click.UsageError(f"{' and '.join(rivals)} exclude each other")
    for name in ("folds", "split", "seeds", "curve", "sweep"):
        if name in given and not options["models"]:
            raise click.UsageError(f"--{name} needs a --model")
    if options["copies"] and options["measures"] == "comprehension":
        raise click.UsageError("--copies is only for --measures exact")
    if isnan(given.get("split", 0)):
        raise click.BadParameter("this is not a number", param_hint="--split")

    def show(evaluation: "ecgc.Evaluation") -> None:
        """Before the files are written, so that a full disk does not cost the figures too."""
        show_warnings(evaluation.warnings)
        if format == "json":
            for record in evaluation.records():
                echo_if_read(json_line(record))
        else:
            parts = (str(evaluation), evaluation.errors_text(errors))
            echo_if_read("\n\n".join(filter(None, parts)))

    evaluate(
        corpus,
        **given,
        errors=errors > 0,
        track=lambda done, total: tracked(done, "Runs", total),
        on_done=show,
    )
