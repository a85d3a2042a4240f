"""What a simulation concludes, for people and for programs."""

from collections.abc import Iterator

from ecgc.render.terminal import faint, inert, literal, type_name
from ecgc.simulation import Conclusion, Execution

LABEL_WIDTH = len("no longer")


def execution_text(execution: Execution, trace: bool) -> str:
    """The last state of each net and the facts that changed; with `trace`, each firing too."""
    lines = [*_states(execution), *map(_conclusion, execution.conclusions)]
    if not execution.processes:
        lines = ["no x-schema simulates this meaning"]
    elif not execution.conclusions:
        lines.append("nothing is concluded")
    if not execution.finished:
        lines.append(f"stopped at the limit of {len(execution.firings):,} steps")
    if trace:
        lines += _trace(execution)
    return "\n".join(lines)


def _states(execution: Execution) -> Iterator[str]:
    for net, subject, _, marking in execution.processes:
        if marking:
            places = (name if n == 1 else f"{name} ({n})" for name, n in marking.items())
            heading = f"{type_name(inert(subject))} {faint(f'by {inert(net)}')}"
            yield f"{heading}: {inert(', '.join(places))}"


def _conclusion(conclusion: Conclusion) -> str:
    fact, before, after = conclusion
    if {before, after} == {0, 1}:
        label, amounts = "now" if after else "no longer", ""
    else:
        label, amounts = "gained" if after > before else "spent", f" from {before} to {after}"
    return f"{label:<{LABEL_WIDTH}}  {literal(inert(str(fact)))}{amounts}"


def _trace(execution: Execution) -> Iterator[str]:
    for start, end, depth, net, transition in execution.firings:
        times = f"{start:>6g} {'' if end is None else format(end, 'g'):>6}"
        yield f"{faint(times)}  {'  ' * min(depth, 20)}{inert(net)}.{inert(transition)}"


def execution_record(execution: Execution) -> dict[str, object]:
    """The conclusions, processes and firings, as the plain data of `--format json`."""
    return {
        "finished": execution.finished,
        "conclusions": [
            {
                "place": fact.name,
                "arguments": list(fact.arguments),
                "before": before,
                "after": after,
            }
            for fact, before, after in execution.conclusions
        ],
        "processes": [process._asdict() for process in execution.processes],
        "firings": [firing._asdict() for firing in execution.firings],
    }
