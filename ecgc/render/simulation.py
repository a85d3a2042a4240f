"""What a simulation concludes, for people and for programs."""

from collections.abc import Iterator

from ecgc.render.terminal import faint, inert, literal, type_name
from ecgc.simulation import Conclusion, Outcome

LABEL_WIDTH = len("no longer")


def outcome_text(outcome: Outcome, trace: bool) -> str:
    """The last state of each net and the facts that changed; with `trace`, each firing too."""
    lines = [*_states(outcome), *map(_conclusion, outcome.conclusions)]
    if not outcome.processes:
        lines = ["no x-schema simulates this meaning"]
    elif not outcome.conclusions:
        lines.append("nothing is concluded")
    if not outcome.finished:
        lines.append(f"stopped at the limit of {len(outcome.firings):,} steps")
    if trace:
        lines += _trace(outcome)
    return "\n".join(lines)


def _states(outcome: Outcome) -> Iterator[str]:
    for net, subject, _, marking in outcome.processes:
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


def _trace(outcome: Outcome) -> Iterator[str]:
    for start, end, depth, net, transition in outcome.firings:
        times = f"{start:>6g} {'' if end is None else format(end, 'g'):>6}"
        yield f"{faint(times)}  {'  ' * min(depth, 20)}{inert(net)}.{inert(transition)}"


def outcome_record(outcome: Outcome) -> dict[str, object]:
    """The conclusions, processes and firings, as the plain data of `--format json`."""
    return {
        "finished": outcome.finished,
        "conclusions": [
            {
                "place": fact.name,
                "arguments": list(fact.arguments),
                "before": before,
                "after": after,
            }
            for fact, before, after in outcome.conclusions
        ],
        "processes": [process._asdict() for process in outcome.processes],
        "firings": [firing._asdict() for firing in outcome.firings],
    }
