"""What `--help` adds to click's own text: examples, and commands in groups."""

from collections.abc import Mapping, Sequence

import click


def examples(*lines: str) -> str:
    """The end of a command's help. The lines work in an empty folder, and the tests run them."""
    # Click leaves the lines of a paragraph as they are if it begins with a backspace.
    return "\n".join(["\b", "Example:", *(f"  {line}" for line in lines)])


def write_jobs(formatter: click.HelpFormatter, jobs: Mapping[str, Sequence[click.Command]]) -> None:
    """List the commands under the jobs that they serve, with their summaries in one column."""
    width = max(len(str(command.name)) for commands in jobs.values() for command in commands)
    for job, commands in jobs.items():
        rows = [
            (str(command.name).ljust(width), command.get_short_help_str(formatter.width))
            for command in commands
        ]
        with formatter.section(job):
            formatter.write_dl(rows)
