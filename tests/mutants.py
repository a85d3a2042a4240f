"""Grammars with a few random changes, and every tool run on them.

Most changes put a word in the place of another of its kind, so that many mutants still compile.
"""

import re
from contextlib import suppress
from pathlib import Path

import ecgc
from ecgc.lsp import completion, fixes, hover, navigation, outline, renaming, semantic_tokens
from ecgc.lsp.diagnostics import reports
from ecgc.lsp.texts import Document
from ecgc.lsp.workspace import Workspace

TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|//@|<-->|<--|!=|->|\d+(?:\.\d+)?|\w[\w-]*|\S')
NUMBERS = ["0", "-1", "0.0", "1e9", "1e999", "nan", "inf", "9" * 400, "1,5", "٣", "²", "1e-320"]
STRINGS = [
    *('""', '" "', '"a b"', '"*"', '"."', '".*"', '"a*"', '"("', '"(a+)+b"', '"()"', '"$"', '"^"'),
    *(r'"\1"', r'"\9"', r'"\g<x>"', r'"\\"', r'"\n"', r'"\p{Nope}"', '"(?i)a"', '"(?<=a*)"'),
    *('"[[:alpha:]]"', '"(?<orth>.+)"'),
    *('"-"', '"0"', '"1e999"', '"nan"', '"猫"', '"İ"', '"{"', '"a{99999}"', '"\u0301"'),
]
SIGNS = [
    *("<-->", "<--", "!=", "->", "|", "+", "-", "*", "/", ",", ":", ".", "@"),
    *("before", "meets", "joins", "matches", "guesses", "includes", "becomes", "every", "as", "or"),
    *("optional", "omissible", "extraposed", "repeated", "general", "ignore", "self", "m", "f"),
    *("orth", "lemma", "ROOT", "dimension", "pairs", "map", "situation", "evokes"),
]
ANNOTATIONS = [
    *("weight", "count", "filler", "marginal", "said-before", "approximate", "names", "assume"),
    *("grammatical", "category", "only", "unless", "except", "ignore", "enclitic", "proclitic"),
]
LIMITS = ecgc.Limits(seconds=1)


def kind(token):
    if token[0] == '"':
        return "string"
    if token[0].isdigit():
        return "number"
    return "type" if token[0].isupper() else "role" if token[0].isalpha() else "sign"


def mutant(text, random):
    for _ in range(random.choice([1, 1, 2, 3])):
        text = random.choice([swapped, swapped, swapped, signed, moved, annotated])(text, random)
    return text


def swapped(text, random):
    tokens = list(TOKEN.finditer(text))
    old = random.choice(tokens)
    own = [each[0] for each in tokens if kind(each[0]) == kind(old[0])]
    odd = {"string": STRINGS, "number": NUMBERS, "sign": SIGNS}.get(kind(old[0]), own)
    return text[: old.start()] + random.choice(random.choice([own, odd])) + text[old.end() :]


def signed(text, random):
    tokens = list(TOKEN.finditer(text))
    old, sign, other = random.choice(tokens), random.choice(SIGNS), random.choice(tokens)[0]
    new = random.choice(["", sign, f"{sign} {old[0]}", f"{old[0]} {sign} {other}"])
    return text[: old.start()] + new + text[old.end() :]


def moved(text, random):
    """A line is dropped, copied or moved."""
    lines = text.split("\n")
    line = random.choice(lines)
    if random.random() < 0.5:
        lines.remove(line)
    lines.insert(random.randrange(len(lines) + 1), random.choice([line, line, ""]))
    return "\n".join(lines)


def annotated(text, random):
    lines, names = text.split("\n"), re.findall(r"\w[\w.-]*", text)
    pools = [names, names, ["1", "-2.5"], NUMBERS, STRINGS, ["if", "{stem}", "{", "/"]]
    arguments = [random.choice(random.choice(pools)) for _ in range(random.randint(0, 4))]
    starts = [at for at, line in enumerate(lines) if line[:1].isalpha()] or [0]
    lines.insert(random.choice(starts), " ".join(["//@", random.choice(ANNOTATIONS), *arguments]))
    return "\n".join(lines)


def exercise(path, suite, random):
    """Tells whether the grammar compiles. A tool may refuse it, but only with an `InputError`."""
    text = path.read_text("utf-8")
    problems = ecgc.check(path)
    assert all(problem.message and problem.span.file for problem in problems)
    with suppress(ecgc.InputError):
        formatted = ecgc.format_source(text)
        assert ecgc.format_source(formatted) == formatted
    in_an_editor(path, text, random)
    with suppress(ecgc.InputError):
        ecgc.show(path).to_html()
    try:
        grammar = ecgc.load(path)
    except ecgc.InputError:
        assert any(problem.severity == "error" for problem in problems)
        return False
    with suppress(ecgc.InputError):
        use(grammar, suite, random)
    with suppress(ecgc.InputError):
        settings = ecgc.TrainingSettings(rounds=1)
        ecgc.train(path, [suite], settings=settings, force=True)
    return True


def use(grammar, suite, random):
    sentences = re.findall(r"(?m)^(?:\* )?(\w.*)", Path(suite).read_text("utf-8"))
    sentences += grammar.sample(2, max_words=5, limits=LIMITS).texts
    for sentence in random.sample(sentences, min(4, len(sentences))):
        result = grammar.analyze(sentence, top=2, partial=random.random() < 0.3, limits=LIMITS)
        result.to_json()
        result.to_terminal()
        grammar.section(result, LIMITS)
        if result:
            grammar.generate(result.best.to_penman(), limits=LIMITS)
            ecgc.simulate(result.best, steps=20)


def in_an_editor(path, text, random):
    path, workspace = path.resolve(), Workspace()
    snapshots = workspace.refresh({path: Document(uri=path.as_uri(), text=text, version=0)})
    reports(snapshots)
    snapshot = snapshots[0]
    file = snapshot.file_of(path)
    for question in (outline.document_symbols, outline.folds, semantic_tokens.semantic_tokens):
        question(snapshot, file)
    lines = text.split("\n")
    fixes.actions(snapshot, ecgc.Span(file, 1, 1, len(lines), 1), None)
    for number, line in random.sample(list(enumerate(lines, 1)), min(6, len(lines))):
        column = random.randint(1, len(line) + 1)
        point = ecgc.Span(file, number, column, number, column)
        completion.complete(snapshot, snapshot.text(file), point)
        hover.hover(snapshot, point, markdown=True)
        navigation.definition(snapshot, point)
        navigation.references(snapshot, point, declarations=True)
        with suppress(renaming.Refusal):
            renaming.prepare(snapshot, point)
