"""Lark's parse table for `ecg.lark`, written out so that no run of the program has to build it.

After changing the notation: python -m ecgc.syntax.tables > grammar/ecg.json
"""

import json
from collections import defaultdict
from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

from ecgc.syntax.notation import START, source


def tables() -> dict[str, Any]:
    """What `ecg.json` holds. The parser's states are numbered from 0, which is the first."""
    lark = Lark(source(), parser="lalr", start=START)
    # Lark does not document its table, so pyproject.toml bounds its version.
    table = lark.parse_interactive("").parser_state.parse_conf
    order, states = [table.start_state], []
    for state in order:  # Lark's own numbers differ from run to run
        shifts, reductions = {}, defaultdict(list)
        for symbol, (action, target) in sorted(table.states[state].items()):
            if action is not Shift:
                reductions[target.origin.name, len(target.expansion)].append(symbol)
                continue
            if target not in order:
                order.append(target)
            shifts[symbol] = order.index(target)
        before = [[rule, size, " ".join(symbols)] for (rule, size), symbols in reductions.items()]
        states.append({"shifts": shifts, "reductions": before})
    terminals = lark.terminals
    return {
        "keywords": {
            each.pattern.value: each.name for each in terminals if "i" in each.pattern.flags
        },
        "patterns": {each.name: each.pattern.to_regexp() for each in terminals},
        "states": states,
    }


def written() -> str:
    """The text of `ecg.json`, with a line for each state."""
    return json.dumps(tables(), separators=(",", ":")).replace('{"shifts"', '\n{"shifts"')


if __name__ == "__main__":
    print(written())
