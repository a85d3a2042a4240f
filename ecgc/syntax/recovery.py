"""Fitting tokens to the grammar, so that a tree is only ever built of text that parses.

Where the parse halts, small edits are tried on the tokens that lead up to that point. The edit
that lets it go on says where the mistake is and what it is. If none does, the rest of the line is
given up. Every trial is a few tokens long, so time stays linear however many errors there are.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic
from ecgc.syntax import repairs
from ecgc.syntax.keywords import DEFINITIONS, HEADINGS, ITEMS, NATIVE, terminal_at
from ecgc.syntax.lexer import Token
from ecgc.syntax.messages import explain
from ecgc.syntax.notation import END, State, start_state
from ecgc.syntax.repairs import Repair

# How many tokens a trial looks back, must get through on a long line, and looks ahead.
_BEHIND, _ENOUGH, _AHEAD = 10, 8, 24
# How many tokens before and after a halt its repair may depend on, with the look-ahead of keywords.
REACH_BACK, _REACH_AHEAD = _BEHIND + 4, _AHEAD + 4


class _Step(NamedTuple):
    state: State
    token: Token
    terminal: str


class Fitted(NamedTuple):
    """Tokens that fit the grammar, with a problem for each repair that they needed."""

    tokens: list[Token]
    problems: list[Diagnostic]
    seams: list[tuple[Token, Token]]
    """The last token of an item and the first of the next, where no repair was in reach."""


def fit_to_grammar(tokens: list[Token], file: str, reserved: bool) -> Fitted:
    """Tokens that parse, each typed as the terminal that it is, and what had to be repaired."""
    if reserved:
        for token in tokens:
            if token.keyword in NATIVE:
                token.keyword = None
    fitter = _Fitter(tokens, file, reserved)
    fitter.run()
    for _, token, terminal in fitter.steps:
        token.type = terminal
    return Fitted([step.token for step in fitter.steps], fitter.problems, list(fitter.seams()))


class _Fitter:
    def __init__(self, tokens: list[Token], file: str, reserved: bool) -> None:
        self.tokens, self.file, self.reserved = tokens, file, reserved
        self.steps: list[_Step] = []
        self.problems: list[Diagnostic] = []
        self.state = start_state()
        self.index = 0
        self.settled = 0  # tokens before this one are not reconsidered
        self.given_up_at = -1
        self.openings: list[int] = []  # the tokens that begin a line and an item
        self.halts: list[int] = []  # those at which a repair was sought, or the parse resumed

    def seams(self) -> Iterator[tuple[Token, Token]]:
        halts = sorted(self.halts)
        for index in self.openings:
            near = bisect_left(halts, index - _REACH_AHEAD)
            if index and (near == len(halts) or halts[near] > index + _BEHIND):
                yield self.tokens[index - 1], self.tokens[index]

    def run(self) -> None:
        tokens, heading = self.tokens, self.tokens[0]
        while self.index < len(tokens):
            token = tokens[self.index]
            terminal = terminal_at(tokens, self.index, self.state, self.reserved)
            following = self.state[terminal]
            if following is None:
                self._recover()
            elif not (
                terminal == "NAME"
                and token.column <= heading.indent
                and self._stands_like_heading(heading)
                and (self._respell() or self._open_definition())
            ):
                if token.keyword and terminal in HEADINGS:
                    heading = token
                elif token.keyword and terminal in ITEMS and self.state.complete:
                    heading = token
                    if token.starts_line:
                        self.openings.append(self.index)
                self.steps.append(_Step(self.state, token, terminal))
                self.state = following
                self.index += 1

    def _stands_like_heading(self, heading: Token) -> bool:
        """Whether layout says that this name is a keyword. `meanign: Dog` fits as a role."""
        token = self.tokens[self.index]
        if token.keyword or not token.starts_line or not self.state.complete:
            return False
        previous, following = self.tokens[self.index - 1], self.tokens[self.index + 1]
        if self.reserved and (token.column > 1 or following.line != token.line):
            return False  # ICSI's files are laid out anyhow
        if token.column < previous.indent:
            return True
        ends_heading = previous.line == heading.line and previous is not heading
        return ends_heading and token.column > 1 and len(token.text) > len("roles")

    def _respell(self) -> bool:
        self.halts.append(self.index)
        options = repairs.respellings(self.tokens, self.index, self.state)
        if self.reserved:
            options = (repair for repair in options if repair.tokens[0].type in DEFINITIONS)
        repair = self._best(options, self.index)
        if repair:
            unchanged = repair._replace(removed=0, tokens=())
            as_name, as_keyword = (
                len(list(self._walk(reading, self.index, self.index + _AHEAD)))
                for reading in (unchanged, repair)
            )
            self._report(repair, could_be_name=as_name >= as_keyword)
            self._apply(repair, self.index)
        return repair is not None

    def _open_definition(self) -> bool:
        """After a list of roles, a definition that lacks its keyword would read as more roles."""
        token, following = self.tokens[self.index : self.index + 2]
        if following.keyword not in ("SUBCASE", "ROLES"):
            return False
        repair = self._best(repairs.definition_keywords(token, self.index), self.index)
        if repair:
            self._report(repair)
            self._apply(repair, self.index)
        return repair is not None

    def _recover(self) -> None:
        self.halts.append(self.index)
        start = max(self.settled, self.index - _BEHIND)
        repair = self._best(self._candidates(start), start)
        if repair:
            self._report(repair)
            self._apply(repair, start)
            return
        repair = self._give_up_line()
        if self.index != self.given_up_at:  # several lines of prose are one mistake
            self._report(repair)
        self._apply(repair, self.index)
        self.given_up_at = self.index if repair.removed else -1

    def _candidates(self, start: int) -> Iterator[Repair]:
        for index in range(self.index, start - 1, -1):
            state = self._state_at(index)
            yield from repairs.candidates(self.tokens, index, state, self.index, self.reserved)

    def _best(self, options: Iterable[Repair], start: int) -> Repair | None:
        """The most believable repair that gets the parse through the line where it halted."""
        goal = self._line_end(self.index + 1, self.index + _ENOUGH)
        if self.reserved:
            options = (each for each in options if not any(t.type in NATIVE for t in each.tokens))
        doubt = attrgetter("doubt")
        for _, peers in groupby(sorted(options, key=doubt), doubt):
            best, least = None, None
            for repair in peers:
                cost = self._try(repair, start, goal)
                if cost and (least is None or cost < least):
                    best, least = repair, cost
            if best:
                return best
        return None

    def _try(self, repair: Repair, start: int, goal: int) -> tuple[int, int] | None:
        """The cost of a repair, or None if the parse does not get to `goal` with it.

        Fewer clashes with the layout cost less. Among equals, so does a parse that gets further.
        """
        steps = list(self._walk(repair, start, self.index + _AHEAD))
        growth = len(repair.tokens) - repair.removed
        needed = goal + growth - start
        if len(steps) < needed:
            return None
        if needed and goal < len(self.tokens) and self.tokens[goal].starts_line:
            last = steps[needed - 1]
            if not (last.state.fits(last.terminal, END) or last.terminal == "COMMA"):
                return None
        return _layout_clashes(steps[: needed + 1]), growth - len(steps)

    def _walk(self, repair: Repair, start: int, end: int) -> Iterator[_Step]:
        """The steps from `start` with the repair made, until `end` or a token that does not fit."""
        rest = repair.position + repair.removed
        edited = [*self.tokens[start : repair.position], *repair.tokens, *self.tokens[rest:end]]
        length = len(edited)
        edited += self.tokens[end : end + 2]  # for `terminal_at` to look ahead
        state = self._state_at(start)
        for index in range(length):
            terminal = terminal_at(edited, index, state, self.reserved)
            following = state[terminal]
            if following is None:
                return
            yield _Step(state, edited[index], terminal)
            state = following

    def _give_up_line(self) -> Repair:
        previous, token = self.tokens[self.index - 1], self.tokens[self.index]
        ending = repairs.ending(previous, self.state)
        if token.starts_line and ending:
            return Repair("missing", repairs.GUESS, self.index, 0, ending)
        end = self._line_end(self.index + 1, len(self.tokens))
        return Repair("unexpected", repairs.GUESS, self.index, end - self.index, ending)

    def _line_end(self, index: int, limit: int) -> int:
        """The next token that starts a line, or a definition on the same line."""
        while index < min(limit, len(self.tokens)):
            token = self.tokens[index]
            if token.starts_line or token.keyword in DEFINITIONS:
                break
            index += 1
        return index

    def _state_at(self, index: int) -> State:
        return self.steps[index - self.index].state if index < self.index else self.state

    def _report(self, repair: Repair, could_be_name: bool = False) -> None:
        state = self._state_at(repair.position)
        self.problems.append(explain(repair, self.tokens, state, self.file, could_be_name))

    def _apply(self, repair: Repair, start: int) -> None:
        resume = repair.position + repair.removed
        redone = list(self._walk(repair, start, resume))
        self.state = self._state_at(start)
        del self.steps[len(self.steps) - (self.index - start) :]
        self.steps += redone
        if redone:
            self.state = redone[-1].state[redone[-1].terminal] or self.state
        # What is removed cannot carry the mark, so its neighbour on the line does.
        if repair.removed and not repair.tokens:
            if not self.tokens[resume].starts_line:
                self.tokens[resume].damaged = True
            elif self.steps:
                self.steps[-1].token.damaged = True
        self.index = self.settled = resume
        self.halts.append(resume)


def _layout_clashes(steps: list[_Step]) -> int:
    """How many names continue the line above, or begin something new in the middle of a line."""
    return sum(
        token.starts_line != state.complete
        for previous, (state, token, terminal) in pairwise(steps)
        if token.text
        and terminal in ("NAME", "CHAIN")
        and (token.starts_line or previous.terminal not in HEADINGS)
    )
