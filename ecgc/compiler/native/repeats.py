"""What is said when a constraint takes a repeated role for a plain one, or the reverse."""

from typing import NamedTuple

from ecgc.compiler.model import Binding, Path


class Misuse(NamedTuple):
    """A message and its hint."""

    message: str
    hint: str


def misuse_of_repeated_role(
    binding: Binding, left_repeats: bool, right_repeats: bool
) -> Misuse | None:
    """What is wrong with a binding that has `includes`, or a repeated role on one side."""
    left, right = _last(binding.left), _last(binding.right or ())
    if binding.includes and not left_repeats:
        hint = f"declare it as `repeated {left}`, or fill it with `<-->` or `<--`"
        return Misuse(f"`includes` needs a repeated role, and `{left}` has one filler", hint)
    if binding.includes and right_repeats:
        hint = "two repeated roles share all their fillers with `<-->`"
        return Misuse(f"`includes` adds one filler, and `{right}` is a repeated role", hint)
    if binding.includes or left_repeats == right_repeats:
        return None
    role = left if left_repeats else right
    hint = f"add a filler with `{role} includes ...`"
    return Misuse(f"`{role}` is a repeated role, so it cannot be one with a single filler", hint)


def chain_through_repeated_role(path: Path, position: int) -> Misuse:
    """The name before `position` is a repeated role."""
    role = path[position - 1]
    message = f"`{role}` is a repeated role, so no chain goes through it to `{path[position]}`"
    return Misuse(message, "name the filler by its constituent, or evoke it")


def _last(path: Path) -> str:
    return path[-1] if path else "self"
