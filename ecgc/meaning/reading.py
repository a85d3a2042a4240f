"""Reading a meaning from PENMAN, with the place of each mistake."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning import spelling
from ecgc.meaning.entries import MEMBER, STRING, Source, Splitter, malformed
from ecgc.meaning.graph import GROUP, INVERSE, Item, Meaning, Role

Tree = Any
"""A node as `penman` gives it: its variable, and a list of pairs of a role and a target. The
first role is `/`, for the concept. A target is a `Tree`, or the text of a variable or constant."""

_STRING = re.compile(STRING)
_ODD_SPACE = re.compile(rf"({STRING})|[^\S\n]")
_ALIGNMENT = re.compile(r'~[^~"]*$')
_VARIABLE = re.compile(r"[a-z]\d*|ii|([a-z])\1+\d+")
"""As AMR has them. It doubles a letter where one would not be clear."""
_NUMBER = re.compile(r"\d+")
# `penman` would log the first two and go on, and take the others for parts of names.
_GAPS = {
    re.compile(r"/(?!\s*[^\s:()/~])"): "this `/` has no concept after it",
    re.compile(r':[^\s"()/:]*(?=\s*[:)])'): "this role has no filler",
    re.compile(r':(?![^\s"()/:~])'): "this role has no name",
    re.compile(r"[“”„]"): 'a string needs straight quotes: `"`',
}


def read_meaning(text: str, file: str = "<text>") -> Meaning:
    """The meaning of a text that has one PENMAN graph. Raises `InputError` for any other."""
    source = only_graph(text, file)
    return GraphReader(source).meaning(parse_tree(source))


def only_graph(text: str, file: str) -> Source:
    """The one graph that a text has, without the comments around it."""
    problems: list[Diagnostic] = []
    entries = list(Splitter(file, problems).entries(re.split(r"\r\n?|\n", text)))
    if problems:
        raise InputError(*problems)
    if len(entries) != 1:
        message = f"a meaning is one PENMAN graph, and here there are {len(entries)}"
        raise malformed(message, Span(file))
    return entries[0].source


def parse_tree(source: Source) -> Tree:
    """The outermost node. That of `()` has None for its variable."""
    import penman  # only reading needs it

    text = source.text
    if not text.isascii():
        text = _ODD_SPACE.sub(lambda space: space[1] or " ", text)
    masked = _STRING.sub(lambda string: "s" * len(string[0]), text)
    for pattern, message in _GAPS.items():
        gap = pattern.search(masked)
        if gap:
            raise malformed(message, source.span(*gap.span()))
    try:
        return next(penman.iterparse(text.split("\n"))).node
    except penman.DecodeError as error:
        line, column = source.line + (error.lineno or 1) - 1, (error.offset or 0) + 1
        span = Span(source.file, line, column, line, column + 1)
        hint = "a node is `(variable / concept :role filler ...)`"
        raise malformed("this does not fit here", span, hint) from None


def subtrees(tree: Tree) -> Iterator[Tree]:
    """A node and all that open within it, the outer ones first."""
    nodes = [tree]
    for node in nodes:
        yield node
        nodes += (target for _, target in node[1] if not isinstance(target, str))


def written_concept(tree: Tree, source: Source) -> str:
    """A node's concept, with its quotes if it has any."""
    variable, branches = tree
    if variable is None:
        empty = re.search(r"\(\s*\)", source.text)
        raise malformed("this node is empty", source.span(*(empty.span() if empty else (0, 1))))
    if not branches or branches[0][0] != "/":
        hint = f"write `({variable} / CONCEPT)`"
        raise malformed(f"`{variable}` has no concept", source.find(variable), hint)
    return _unaligned(branches[0][1])


class Branch(NamedTuple):
    """A role as it is written: it may be an inverse, and its target may be in quotes."""

    variable: str
    role: str
    target: str


class GraphReader:
    """Collects the nodes of one or more trees, which may mention each other's variables."""

    def __init__(self, source: Source, elsewhere: frozenset[str] = frozenset()) -> None:
        """`elsewhere` has the variables of the same text that these trees cannot mention."""
        self._source, self._elsewhere = source, elsewhere
        self.concepts: dict[str, str] = {}
        self.branches: list[Branch] = []
        self.literals: set[str] = set()

    def meaning(self, tree: Tree) -> Meaning:
        """The meaning of one tree."""
        tops = self.add(tree) if tree[0] else []
        return Meaning(self.items(), tuple(tops), literals=frozenset(self.literals))

    def add(self, tree: Tree) -> list[str]:
        """Take in a tree, and return its top, or those that it holds under `multi-sentence`."""
        if not self._is_group(tree):
            return [self._add_nodes(tree)]
        members = [member for _, member in tree[1][1:]]
        tops = [each if isinstance(each, str) else self._add_nodes(each) for each in members]
        # A constant that fills a role has been said already, and needs no node of its own.
        said = {branch.target for branch in self.branches} - self.concepts.keys()
        return [self._top(tree[0], top) for top in dict.fromkeys(tops) if top not in said]

    def _is_group(self, tree: Tree) -> bool:
        """A `multi-sentence` about which anything else is said is a node like any other."""
        variable, branches = tree
        return (
            written_concept(tree, self._source) == GROUP
            and all(MEMBER.fullmatch(_unaligned(role)[1:]) for role, _ in branches[1:])
            and all(target != variable for node in subtrees(tree) for _, target in node[1][1:])
        )

    def _top(self, group: str, word: str) -> str:
        """A member of a group. A constant there becomes a node, with its spelling as variable."""
        if word not in self.concepts:
            self.concepts[word] = self._constant(group, _unaligned(word))
            self.literals.add(word)
        return word

    def _add_nodes(self, tree: Tree) -> str:
        for node in subtrees(tree):
            variable, branches = node
            concept = self._unquoted(variable, written_concept(node, self._source))
            if variable in self.concepts:
                hint = f"to mention it again, write `{variable}` without parentheses"
                raise malformed(f"two nodes are `{variable}`", self._source.find(variable), hint)
            self.concepts[variable] = concept
            for role, target in branches[1:]:
                word = target if isinstance(target, str) else target[0] or ""
                self.branches.append(Branch(variable, _unaligned(role)[1:], _unaligned(word)))
        return str(tree[0])

    def items(self) -> dict[str, Item]:
        """All the nodes so far, with inverse roles turned round."""
        roles: dict[str, list[Role]] = {variable: [] for variable in self.concepts}
        for variable, role, target in self.branches:
            if target not in roles:
                value = self._constant(variable, target)
                roles[variable].append(Role(spelling.role_name(role), value, constant=True))
            elif spelling.is_inverse(role):
                name = spelling.role_name(role.removesuffix(INVERSE))
                roles[target].append(Role(name, variable))
            else:
                roles[variable].append(Role(spelling.role_name(role), target))
        return {node: Item(concept, tuple(roles[node])) for node, concept in self.concepts.items()}

    def _constant(self, variable: str, word: str) -> str:
        if word in self._elsewhere:
            message, hint = f"`{word}` is not in this scene", "make it a `:participant`"
        elif self._looks_like_variable(word):
            message, hint = f"there is no node `{word}`", f'for a constant, write `"{word}"`'
        else:
            return self._unquoted(variable, word)
        raise malformed(message, self._source.find(variable, word), hint)

    def _looks_like_variable(self, word: str) -> bool:
        """Like one of AMR's, or like one of this graph's but for its number: `ev2` beside `ev1`."""
        if _VARIABLE.fullmatch(word):
            return True
        if not (word[0].isalpha() and word[-1].isdigit()):
            return False
        stem = _NUMBER.sub("", word)
        return any(_NUMBER.sub("", variable) == stem for variable in self.concepts)

    def _unquoted(self, variable: str, word: str) -> str:
        if word[0] != '"':
            return word
        try:
            # An escape can spell half of a surrogate pair, or an accent apart from its letter.
            return normalize("NFC", json.loads(word, strict=False).encode().decode())
        except ValueError:
            hint = "write a backslash as `\\\\`"
            span = self._source.find(variable, word)
            raise malformed("this string has a bad escape", span, hint) from None


def _unaligned(word: str) -> str:
    return _ALIGNMENT.sub("", word) if "~" in word else word
