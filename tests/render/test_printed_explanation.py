"""An explanation prints in Python as it does on the command line."""

from click.testing import CliRunner

import ecgc
from ecgc.cli import main


def test_it_prints_what_the_command_does():
    shown = CliRunner().invoke(main, ["explain", "std:child", "Harry the ran"]).stdout
    assert f"{ecgc.load('std:child').explain('Harry the ran')}\n" == shown


def test_it_quotes_a_grammar_that_has_no_file():
    grammar = ecgc.loads(
        'construction A form orth <-- "a"\n'
        'construction B form orth <-- "b"\n'
        "construction AB constituents a: A b: B form a.f before b.f"
    )
    assert "3 | construction AB" in str(grammar.explain("b a"))
