"""The order of an installation's steps, with stand-ins for pip and the build."""

import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from installer import environment, first_run


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """Starts in a terminal, with no compiler, and returns the steps that ran to their end."""
    tools = tmp_path / "build" / "tools"
    monkeypatch.setattr(first_run, "_BUILD", tools.parent)
    monkeypatch.setattr(first_run, "_TOOLS", tools)
    monkeypatch.setattr(first_run, "_BUILT_FROM", ["setup.py"])
    monkeypatch.setattr(first_run, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "is_usable", lambda: True)
    monkeypatch.setattr(environment, "is_locked", lambda: True)

    def run(stopped_at="", failing=""):
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        done = []

        @contextmanager
        def started(command, log, settings):
            is_query = "compiler_to_fetch" in command[-1]
            log.write_text("ziglang" if is_query else f"the log of {log.stem}")
            if log.stem == stopped_at:
                raise KeyboardInterrupt
            if "--target" in command:
                Path(command[command.index("--target") + 1]).mkdir(parents=True)
            if log.stem == "engine":
                (tools / "wheel").mkdir()
                zipfile.ZipFile(tools / "wheel" / "secha.whl", "w").close()
            code, polls = int(log.stem == failing), [None]
            done.extend([] if is_query or code else [log.stem])
            yield SimpleNamespace(poll=lambda: polls.pop() if polls else code, returncode=code)

        monkeypatch.setattr(first_run, "started", started)
        first_run.install("run")
        return done

    return run


def test_a_first_start_leaves_no_compiler_behind_and_a_second_does_nothing(start, tmp_path):
    assert start() == ["libraries", "tools", "compiler", "engine", "secha"]
    assert not (tmp_path / "build" / "tools").exists()
    assert start() == []


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("tools", ["tools", "compiler", "engine", "secha"]),
        ("compiler", ["compiler", "engine", "secha"]),
        ("engine", ["engine", "secha"]),
        ("secha", ["engine", "secha"]),
    ],
)
def test_after_ctrl_c_nothing_is_fetched_twice(start, capsys, step, left):
    with pytest.raises(KeyboardInterrupt):
        start(stopped_at=step)
    assert "The next start will go on" in capsys.readouterr().err
    assert [step for step in start() if step != "libraries"] == left


def test_the_build_goes_on_when_no_compiler_can_be_fetched(start, capsys):
    assert start(failing="compiler") == ["libraries", "tools", "engine", "secha"]
    assert "the log of compiler" in capsys.readouterr().err


def test_a_failed_download_shows_its_cause_and_is_tried_again(start, capsys):
    with pytest.raises(SystemExit):
        start(failing="libraries")
    assert "the log of libraries\nThe download failed" in capsys.readouterr().err
    assert "libraries" in start()
