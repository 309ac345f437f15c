import importlib.util
from pathlib import Path

import pytest
from setuptools import Extension

from installer import compilers, engine, hints
from secha.core import release

CALLER = "char CPyDef_turn___play(void) {\n    return CPyDef_core___dice___mean();\n}\n"
CALLEE = "char CPyDef_core___dice___mean(void) {\n    return CPyList_GetItemInt64();\n}\n"
RUNTIME = "".join(
    f"char CPyList_{name}(void) {{\n}}\n"
    for name in ("GetItemInt64", "GetItemInt64Borrow", "SetItemInt64")
)
DEFINED = hints.definitions(CALLER + CALLEE + RUNTIME)


def test_a_part_borrows_what_it_inlines_from_other_parts_and_what_that_inlines():
    part = hints.hinted(CALLER, hints.to_inline(["core/dice.mean"], DEFINED))
    assert f"BORROWED {CALLEE}" in part
    assert "BORROWED char CPyList_GetItemInt64(" in part
    assert "SetItemInt64" not in part


def test_a_function_in_a_nested_folder_is_found_under_the_short_name_that_mypyc_gives_it():
    inlined = hints.to_inline(["wastelands/rules/turn.play"], DEFINED)
    assert "INLINED(CPyDef_turn___play)" in hints.hinted(CALLER, inlined)


def test_a_function_that_has_moved_stops_the_build_rather_than_slow_it_unseen():
    with pytest.raises(LookupError, match=r"core/dice\.median"):
        hints.to_inline(["core/dice.median"], DEFINED)


@pytest.mark.parametrize(
    ("wanted", "has_compiler", "has_headers", "fetched"),
    [
        ("", False, True, True),
        ("", True, True, False),
        ("", False, False, False),
        ("interpreted", False, True, False),
        ("zig", True, True, True),
    ],
)
def test_zig_is_fetched_only_where_it_is_needed_and_would_help(
    monkeypatch, wanted, has_compiler, has_headers, fetched
):
    def probe(compiler):
        if not has_compiler:
            raise FileNotFoundError("gcc")

    monkeypatch.setenv("SECHA_BUILD", wanted)
    monkeypatch.setattr(compilers, "_build_a_probe", probe)
    monkeypatch.setattr(compilers, "_is_a_bare_mac", lambda: False)
    monkeypatch.setattr(compilers, "_has_headers", lambda: has_headers)
    assert compilers.needs_zig() == fetched


def test_with_no_compiler_at_all_the_cause_is_one_that_secha_can_word(monkeypatch, tmp_path, secha):
    monkeypatch.setenv("SECHA_BUILD", "zig")
    monkeypatch.setattr(compilers, "_has_headers", lambda: True)
    with monkeypatch.context() as patch:
        patch.setattr(importlib.util, "find_spec", lambda name: None)
        with pytest.raises(compilers.NotCompiledError) as why:
            compilers.choose_compiler(tmp_path, tmp_path)
    (tmp_path / "interpreted.txt").write_text(str(why.value), "utf-8")
    monkeypatch.setattr(release, "__file__", str(tmp_path / "release.py"))
    monkeypatch.setattr("secha.cli.dispatch.is_compiled", lambda: False)
    assert "there was no C compiler" in secha("--version").err


class Recorder:
    takes_hints, identity = False, ""

    def __init__(self, stop_at=None):
        self.compiled, self.stop_at = [], stop_at

    def prepare(self):
        pass

    def compile(self, source, folders, target):
        target.write_text("half an object")
        if source.stem == self.stop_at:
            raise KeyboardInterrupt
        self.compiled.append(source.stem)

    def link(self, objects, target):
        target.write_text("a library")


@pytest.fixture
def build(monkeypatch, tmp_path):
    """Builds an engine of one module, whose C is given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(engine.os, "cpu_count", lambda: 1)

    def translate(code):
        texts = {"__native_secha___core___dice": code, "__native_engine": "s", "init": "r", "d": ""}
        (folder := Path("build/engine/c")).mkdir(parents=True)
        for name, text in texts.items():
            (folder / f"{name}.c").write_text(text)
        *parts, stub = (str(folder / f"{name}.c") for name in texts)
        return [Extension(engine.ENGINE, parts), Extension("secha.core.dice", [stub])]

    def run(compiler, code="the longest part"):
        monkeypatch.setattr(engine, "choose_compiler", lambda **_: compiler)
        monkeypatch.setattr(engine, "_translate", lambda: translate(code))
        engine.build(tmp_path / "out")
        return compiler.compiled

    return run


def test_a_stopped_build_installs_nothing_and_goes_on_where_it_was(build, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        build(Recorder(stop_at="shared"))
    assert not (tmp_path / "out").exists()
    again = build(Recorder())
    assert "shared" in again
    assert "secha.core" not in again
    assert (tmp_path / "out" / "secha" / "core" / f"dice{compilers.SUFFIX}").exists()


def test_only_a_part_that_has_changed_is_compiled_again(build):
    build(Recorder())
    assert build(Recorder(), "another part") == ["secha.core"]
