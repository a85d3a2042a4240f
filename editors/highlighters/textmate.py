"""The rules for VS Code and every other reader of TextMate grammars."""

import json

from ecgc.syntax import keywords as roles

from . import rules
from .rules import Rule

SCOPES = {
    "annotation": "comment.line.documentation",
    "comment": "comment.line.double-slash",
    "item": "storage.type",
    "block": "keyword.control.block",
    "section": "keyword.control.section",
    "parents": "keyword.control.parents",
    "evokes": "keyword.control.evokes",
    "keyword": "keyword.other",
    "operator": "keyword.operator",
    "punctuation": "punctuation.separator",
    "string": "string.quoted.double",
    "number": "constant.numeric",
    "ontology": "constant.other",
    "self": "variable.language",
    "name": "variable.other",
    "type": "entity.name.type",
    "namespace": "entity.name.namespace",
}
_PIECES = {"{letter}": r"[\p{L}_]", "{inner}": r"[\w\p{M}\x{200c}\x{200d}-]", "{space}": r"[^\S\n]"}
_PLACES = {"anywhere": "", "margin": "^", "line start": r"^\s*"}


def _regex(rule: Rule) -> str:
    pattern = f"{_PLACES[rule.place]}({rule.pattern})"
    pattern += f"(?={rule.ahead})" if rule.ahead else ""
    pattern += f"(?!{rule.unless})" if rule.unless else ""
    return f"(?i:{rules.translated(pattern, _PIECES)})"


def _captures(rule: Rule) -> dict[str, object]:
    return {"1": {"name": f"{SCOPES[rule.kind]}.ecg"}}


def _pattern(rule: Rule) -> dict[str, object]:
    if not rule.expects:
        return {"match": _regex(rule), "captures": _captures(rule)}
    following = rules.expected()[rule.expects]
    heading = rules.translated(rules.NEW_LINE_HEADING, _PIECES)
    return {
        "begin": _regex(rule),
        "beginCaptures": _captures(rule),
        "end": rf"^(?=\s*{heading})|{_regex(following)}|(?=\S)",
        "endCaptures": _captures(following),
        "applyEndPatternLast": 1,
        "patterns": [{"include": "#comments"}],
    }


def grammar() -> str:
    definitions = rules.definitions()
    block_comment = {"name": "comment.block.ecg", "begin": r"/\*", "end": r"\*/"}
    repository = {
        "comments": [*map(_pattern, rules.COMMENTS), block_comment],
        "common": [{"include": "#comments"}, *map(_pattern, rules.common())],
    }
    openers = {item: "|".join(map(_regex, opening)) for item, (opening, _) in definitions.items()}
    items = []
    for item, (opening, keywords) in definitions.items():
        repository[item] = [*map(_pattern, opening + keywords), {"include": "#common"}]
        others = "|".join(regex for other, regex in openers.items() if other != item)
        edges = {"begin": f"(?={openers[item]})", "end": f"(?={others})"}
        items.append(edges | {"patterns": [{"include": f"#{item}"}]})
    return _json(
        {
            "name": "ECG",
            "scopeName": "source.ecg",
            # An excerpt has no first line, and is most likely part of a construction.
            "patterns": [*items, {"include": "#construction"}],
            "repository": {name: {"patterns": found} for name, found in repository.items()},
        }
    )


def configuration() -> str:
    opener = rules.words(roles.QUALIFIERS) + r"\s+"
    opener = f"(?:{opener})?" + rules.words(rules.OPENERS - {"PACKAGE", "IMPORT"}) + r"\s+\S+"
    heading = rules.words({*roles.BLOCKS, *roles.SECTIONS, "PAIRS", "PLACES"}) + r"(?:\s*:\s*\S+)?"
    heading = rules.either(heading, rules.words({"TRANSITION"}) + r"\s+\S+")
    indents = {"pattern": rf"^(?:{opener}|\s*{heading})\s*(?://.*)?$", "flags": "i"}
    quotes = [{"open": q, "close": q, "notIn": ["string", "comment"]} for q in '"`']
    return _json(
        {
            "comments": {"lineComment": "//", "blockComment": ["/*", "*/"]},
            "brackets": [["[", "]"]],
            "autoClosingPairs": [{"open": "[", "close": "]"}, *quotes],
            "surroundingPairs": [["[", "]"], ['"', '"'], ["`", "`"]],
            "wordPattern": {"pattern": r"[\p{L}_][\p{L}\p{N}\p{M}_\-]*", "flags": "u"},
            "folding": {"offSide": True},
            "onEnterRules": [{"beforeText": indents, "action": {"indent": "indent"}}],
        }
    )


def _json(content: dict[str, object]) -> str:
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"
