"""`import ecgc` finds its names lazily, and each is what a type checker takes it for."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import ecgc

DECLARED_HOMES = {
    alias.name: node.module
    for node in ast.walk(ast.parse(Path(ecgc.__file__).read_text("utf-8")))
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


@pytest.mark.parametrize("name", ecgc.__all__)
def test_a_public_name_is_the_declared_one_and_has_a_docstring(name):
    assert getattr(ecgc, name) is getattr(import_module(DECLARED_HOMES[name]), name)
    assert getattr(ecgc, name).__doc__
