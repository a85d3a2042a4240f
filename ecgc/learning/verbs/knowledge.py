"""All that the models know of a language beforehand, from a TOML file."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic, InputError, did_you_mean
from ecgc.files import read_text
from ecgc.project import library
from ecgc.project.tomlfile import TomlFile
from ecgc.text import fold

Features = frozenset[str]
Lists = dict[str, list[str]]

TABLES = ("frames", "verbs")
FRAME_KEYS = ("roles", "agent", "markers", "obliques")
VERB_KEYS = ("forms", "features", "agentless")


class Verb(NamedTuple):
    """A verb's forms and semantic features."""

    forms: tuple[str, ...]
    """The lemma comes first."""
    features: Features
    agentless: Features
    """Its features where the subject is not the agent."""


class Knowledge(NamedTuple):
    """The verbs of a language, and the roles and words by which frames are told apart."""

    verbs: Mapping[str, Verb]
    roles: frozenset[str]
    """Those that count in a frame, in lower case as the corpus's graphs have them."""
    agents: frozenset[str]
    markers: frozenset[str]
    obliques: frozenset[str]

    @property
    def features(self) -> list[str]:
        """All that any verb has."""
        return sorted({f for verb in self.verbs.values() for f in verb.features | verb.agentless})


def read_knowledge(file: str = "", texts: Mapping[str, str] = {}) -> Knowledge:
    """From `file`, or else the bundled one."""
    path = Path(file) if file else library.folder() / "verbs.toml"
    problems: list[Diagnostic] = []
    text = texts[file] if file in texts else read_text(path)
    toml = TomlFile(text, str(path), "bad-verbs", problems)
    if problems:
        raise InputError(*problems)
    for name in (name for name in toml.tables if name not in TABLES):
        toml.report(toml.find(name), f"`{name}` is neither `[frames]` nor `[verbs]`")
    frames = _lists(toml, toml.tables.get("frames", {}), FRAME_KEYS, "frames")
    if not frames["roles"]:
        toml.report(toml.find("frames"), "`[frames]` needs `roles`, those that count in a frame")
    verbs = _verbs(toml)
    if problems:
        raise InputError(*problems)
    roles, agents = (frozenset(map(str.lower, frames[key])) for key in ("roles", "agent"))
    markers, obliques = (frozenset(map(fold, frames[key])) for key in ("markers", "obliques"))
    return Knowledge(verbs, roles | agents, agents, markers, obliques)


def _verbs(toml: TomlFile) -> dict[str, Verb]:
    table, verbs, owners = toml.tables.get("verbs"), dict[str, Verb](), dict[str, str]()
    if not (isinstance(table, dict) and table):
        hint = 'under `[verbs]`, a line is like `eat = { forms = "eats ate", features = "act" }`'
        toml.report(toml.find("verbs"), "this file has no verbs", hint)
        return verbs
    for name, entry in table.items():
        lists = _lists(toml, entry, VERB_KEYS, "verbs", name)
        lemma = _words(name)
        if len(lemma) != 1:
            toml.report(toml.find("verbs", name), f"the verb `{name}` must be one word")
            continue
        forms = tuple(dict.fromkeys((*lemma, *lists["forms"])))
        for form in (form for form in forms if owners.setdefault(fold(form), name) != name):
            message = f"`{form}` is already a form of `{owners[fold(form)]}`"
            toml.report(toml.find("verbs", name), message, "keep it under one verb")
        features = frozenset(lists["features"])
        verbs[forms[0]] = Verb(forms, features, frozenset(lists["agentless"]) or features)
    return verbs


def _lists(toml: TomlFile, table: object, keys: tuple[str, ...], *place: str) -> Lists:
    """The words under each key, which are one string or a list of strings."""
    lists: Lists = {key: [] for key in keys}
    hint = f"it takes {', '.join(keys)}"
    if not isinstance(table, dict):
        toml.report(toml.find(*place), f"`{place[-1]}` must be a table", hint)
        return lists
    for key, value in table.items():
        parts = value if isinstance(value, list) else [value]
        if key not in keys:
            message = f"`{place[-1]}` has no key `{key}`"
            toml.report(toml.find(*place, key), message, did_you_mean(key, keys) or hint)
        elif all(isinstance(part, str) for part in parts):
            lists[key] = _words(" ".join(parts))
        else:
            toml.report(toml.find(*place, key), f"`{key}` must be words in quotes")
    return lists


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()
