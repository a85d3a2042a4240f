"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

STARTER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[2:], stdout=open(sys.argv[1], "w"), stderr=subprocess.DEVNULL)
seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
print([seconds, usage.ru_maxrss, usage.ru_utime + usage.ru_stime, status])
"""
"""A process's peak memory counts that of its parent, so a small process starts each run."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu: float
    status: int


def command(*arguments: object, cache: Path | None = None, input: str = "") -> Run:
    """Run `ecgc` in a new process, with an empty cache unless one is given."""
    return python("-m", "ecgc", *arguments, cache=cache, input=input)


def python(*arguments: object, cache: Path | None = None, input: str = "") -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        printed = Path(scratch, "output")
        environment = os.environ | {"ECGC_CACHE_DIR": str(cache or scratch)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        line = [sys.executable, "-S", "-c", STARTER, printed, sys.executable, *map(str, arguments)]
        told = subprocess.run(line, input=input.encode(), capture_output=True, env=environment)
        seconds, kilobytes, cpu, status = json.loads(told.stdout)
        return Run(seconds, kilobytes / 1024, printed.read_text(encoding="utf-8"), cpu, status)


def typical(measure: Callable[[], float], times: int = 5) -> float:
    return median(measure() for _ in range(times))


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)
