"""All geometry is behind `ground/`, so that other ground could take the line's place."""

import ast

from tests.hyperborea.arena import RULES

STORAGE = RULES.folder / "model" / "fighter.py"


def places_read(source):
    """The lines that touch an `.at`, other than an error's method of that name, or use `gap`."""
    nodes = list(ast.walk(ast.parse(source)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return [
        node.lineno
        for node in nodes
        if (isinstance(node, ast.Attribute) and node.attr == "at" and node not in called)
        or (isinstance(node, ast.alias) and node.name == "gap")
    ]


def test_only_the_ground_and_a_fighters_own_storage_know_where_he_is():
    assert places_read(STORAGE.read_text("utf-8"))
    others = [f for f in RULES.folder.rglob("*.py") if f != STORAGE and f.parent.name != "ground"]
    found = {file: lines for file in others if (lines := places_read(file.read_text("utf-8")))}
    assert found == {}
