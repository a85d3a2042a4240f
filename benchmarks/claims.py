"""Regenerates docs/explanation/claims.md: what the five sources claim, beside our results.

    python benchmarks/claims.py --sachs Sachs.csv --babysrl FILE --childes FILE.conllu
    python benchmarks/claims.py --only beekhuizen

Each source has a module whose `findings` gives its claims and the tables behind them.
"""

import argparse
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from findings import Claim, Data, publish_claims, publish_table


class Source(NamedTuple):
    module: str
    corpus: str | None
    """The field of `Data` that it needs."""


SOURCES = {
    "chang": Source("chang", "sachs"),
    "beekhuizen": Source("usage", None),
    "mcfate": Source("analogy_claims", "babysrl"),
    "li": Source("tolerance_claims", "babysrl"),
    "stabler": Source("minimalist", "childes"),
}


def regenerate(name: str, data: Data) -> None:
    claims = []
    for finding in import_module(SOURCES[name].module).findings(data):
        if isinstance(finding, Claim):
            claims.append(finding)
        else:
            publish_table(finding)
    publish_claims("McFate" if name == "mcfate" else name.title(), claims)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES))
    for corpus in Data._fields:
        parser.add_argument(f"--{corpus}", type=Path, metavar="FILE")
    options = parser.parse_args()
    data = Data(*(getattr(options, corpus) for corpus in Data._fields))
    for name in options.only:
        corpus = SOURCES[name].corpus
        if corpus and not getattr(data, corpus):
            parser.error(f"`{name}` needs --{corpus}; give it, or choose sources with --only")
    for name in options.only:
        regenerate(name, data)


if __name__ == "__main__":
    main()
