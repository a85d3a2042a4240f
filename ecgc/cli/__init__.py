"""The `ecgc` command. Each subcommand imports what it needs when it runs."""

import atexit
import gc
import os

import click

from ecgc.cli.analyze import analyze
from ecgc.cli.check import check
from ecgc.cli.compile import compile_
from ecgc.cli.corpus import corpus
from ecgc.cli.eval import eval_
from ecgc.cli.explain import explain
from ecgc.cli.fmt import fmt
from ecgc.cli.generate import generate
from ecgc.cli.group import Commands
from ecgc.cli.help import examples
from ecgc.cli.init import init
from ecgc.cli.interpret import interpret
from ecgc.cli.learn import learn
from ecgc.cli.lsp import lsp
from ecgc.cli.minimalist import minimalist
from ecgc.cli.serve import serve
from ecgc.cli.show import show
from ecgc.cli.simulate import simulate
from ecgc.cli.test import test_
from ecgc.cli.train import train

SERVERS = ("lsp", "serve")
YOUNG_OBJECTS = 1_000_000
"""The cycle collector waits for so many new objects. Most that a batch keeps are no garbage."""


@click.group(
    cls=Commands,
    jobs={
        "Write a grammar": [init, check, fmt, test_, show, serve, compile_, lsp],
        "Use a grammar": [analyze, explain, generate, simulate],
        "Learn from a corpus": [corpus, learn, train, eval_],
        "Run other models of acquisition": [interpret, minimalist],
    },
    epilog=examples('ecgc analyze std:english "the dog chased a cat"', "ecgc analyze --help"),
)
@click.version_option(package_name="ecgc")
@click.pass_context
def main(context: click.Context) -> None:
    """A toolchain for Embodied Construction Grammar.

    Where a command takes a GRAMMAR, give an .ecg file, a folder, an ecg.toml, an ICSI .prefs file,
    or a grammar that comes with ecgc, such as std:english.
    """
    if os.environ.get("NO_COLOR"):
        context.color = False
    if context.invoked_subcommand not in SERVERS:
        gc.set_threshold(YOUNG_OBJECTS, 1, 1)
        atexit.register(gc.freeze)  # or Python would go through all that is left, on leaving
