import ast
import os
import subprocess
import sys
from string import Formatter
from types import SimpleNamespace

import pytest

from installer import meter, words
from installer.commands import extras_for
from installer.project import ROOT, extras


def test_every_notice_has_its_russian_with_the_same_blanks():
    for english, russian in words.WORDS.values():
        blanks = [[part[1] for part in Formatter().parse(text)] for text in (english, russian)]
        assert english != russian
        assert blanks[0].count("") == blanks[1].count("")


@pytest.mark.parametrize(
    ("line", "language"),
    [("demo --lang ru", "ru"), ("--lang=RU demo", "ru"), ("play ru", "en"), ("demo --lang", "en")],
)
def test_the_installer_speaks_the_language_that_secha_will(monkeypatch, line, language):
    monkeypatch.setattr(sys, "argv", ["run.py", *line.split()])
    assert words.language() == language


@pytest.mark.parametrize("name", ["run.py", "installer/__init__.py", "installer/words.py"])
def test_an_old_python_can_load_enough_to_be_told_that_it_is_old(name):
    assert ast.parse((ROOT / name).read_text("utf-8"), feature_version=(3, 7)).body


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("bot", ["chat"]),
        ("--lang ru bot --master 1", ["chat"]),
        ("serve --lan --master=1", ["chat"]),
        ("sweep rats --scheduler localhost:8786", ["dask"]),
        ("serve --lan", []),
        ("odds bot", []),
        ("", []),
    ],
)
def test_an_extra_comes_only_when_a_command_needs_it(line, wanted):
    assert extras_for(line.split()) == wanted
    assert set(wanted) <= set(extras())


def test_the_time_left_follows_the_plan_then_the_build_and_never_runs_out(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(meter, "time", clock)
    shown = meter.Meter({"tools": 10, "engine": 170, "secha": 10})
    shown.begin("engine")
    assert capsys.readouterr().err == "  Compiling the engine… about 3 min left\n"
    meter.forecast(40)
    shown.expect(*meter.forecasts(capsys.readouterr().out))
    assert shown.line().endswith("about 50 s left")
    clock.monotonic = lambda: 100
    assert shown.line().endswith("about 40 s left")


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
@pytest.mark.parametrize("first_is_old", [False, True])
def test_the_mac_starter_serves_with_the_first_python_that_is_new_enough(tmp_path, first_is_old):
    for name, code in (("first one", int(first_is_old)), ("second", 0)):
        (python := tmp_path / name / "python3").parent.mkdir()
        python.write_text(f'#!/bin/sh\n[ "$1" = -c ] && exit {code}\necho "{name}:$1:$2"')
        python.chmod(0o755)
    path = os.pathsep.join([str(tmp_path / "first one"), str(tmp_path / "second"), os.defpath])
    ran = subprocess.check_output([ROOT / "Secha.command"], env={"PATH": path}, cwd=tmp_path)
    assert ran.decode() == f"{'second' if first_is_old else 'first one'}:{ROOT}/run.py:serve\n"


def test_the_windows_starter_is_ascii_since_cmd_reads_it_in_the_consoles_code_page():
    assert (ROOT / "Secha.bat").read_bytes().isascii()
