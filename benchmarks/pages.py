"""Times `ecgc show` and pages, and prints the rows of a Markdown table.

python benchmarks/pages.py [GRAMMAR NAME]...
"""

import sys
import tempfile
from pathlib import Path

import synthetic
from timing import command, report


def measure(title: str, grammar: object, name: str, cache: Path) -> None:
    command("compile", grammar, cache=cache)
    for format in ("text", "html"):
        run = command("show", grammar, name, "--format", format, cache=cache)
        seconds, output = run.cpu, run.output
        if name not in output:
            raise SystemExit(f"{grammar} did not show {name}")
        report(f"{title}, `{format}`", f"{seconds:.1f} s, {len(output.encode()) / 1000:,.0f} kB")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch)
        measure("`std:child`", "std:child", "MotionStatement", cache)
        for grammar, name in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
            measure(f"`{Path(grammar).name}`", grammar, name, cache)
        large = cache / "large.ecg"
        large.write_text(synthetic.grammar(10_000), encoding="utf-8")
        measure("20,000 definitions", large, "NP", cache)


if __name__ == "__main__":
    main()
