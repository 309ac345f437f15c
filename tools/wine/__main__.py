"""Runs Secha as a Windows program, under Wine, on Debian. It is not part of CI.

    python -m tools.wine                  installs Wine, a Windows Python and Secha; then all below
    python -m tools.wine results          the engine, a fight from a pipe, and two workers
    python -m tools.wine page             whole fights in this machine's Chromium, served from Wine
    python -m tools.wine test [PYTEST...] the tests
    python -m tools.wine run COMMAND...   any command of run.py

Everything is kept in `build/wine`, or in the folder that SECHA_WINE names.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile

from installer.project import ROOT
from tools.wine import machine
from tools.wine.machine import PYTHON, VENV_PYTHON

_ON_SOURCE = {**os.environ, "PYTHONPATH": str(ROOT / "src")}
_PAGE_TESTS = ["tests/web/test_whole_fights.py", "tests/web/test_journey.py"]
_CLUSTER_TESTS = "tests/analysis/design/test_cluster.py"
"""On Windows Dask waits for the clock to tick evenly, and Wine's never does."""


def results() -> int:
    """Each must be what this machine gets."""
    verdicts = {}
    for name in ("bench-4v8", "w-pair"):
        ours, theirs = map(json.loads, _both("benchmarks._probes", "engine", json.dumps([name])))
        told = f"{name}: compiled, {1 / theirs['seconds']:,.0f} a second, {theirs['checksum']}"
        verdicts[told] = theirs["compiled"] and ours["checksum"] == theirs["checksum"]
    for name in ("ambush", "ghouls"):
        play = ["secha", "play", name, "--seed", "7", "--lang", "ru"]
        ours, theirs = _both(*play, given="авто\nотменить\nдоиграть\n")
        verdicts[f"{name}: a whole fight from a pipe"] = ours == theirs and "Победа" in theirs
    odds = ["-m", "secha", "odds", "tests/reference/bench-4v8.toml", "--seed", "1", "--json"]
    one, two = (machine.output(*odds, "--fights", "200000", "--workers", n) for n in "12")
    verdicts["two workers get what one does"] = one == two
    for claim, holds in verdicts.items():
        print("ok    " if holds else "FAILED", claim)
    return 0 if all(verdicts.values()) else 1


def _both(*module: str, given: str = "") -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as home:
        ours = subprocess.check_output(
            [sys.executable, "-m", *module],
            cwd=ROOT,
            env=_ON_SOURCE | {"SECHA_HOME": f"{home}/ours"},
            input=given,
            encoding="utf-8",
        )
        return ours, machine.output("-m", *module, given=given, SECHA_HOME=f"Z:{home}/theirs")


def page(*arguments: str) -> int:
    server = shlex.join(["env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "tools.wine", "secha"])
    pytest = [sys.executable, "-m", "pytest", "-q", *(arguments or _PAGE_TESTS)]
    settings = {"SECHA_SERVER": server, "CI": "true"}
    return subprocess.call(pytest, cwd=ROOT, env=_ON_SOURCE | settings)


def test(*arguments: str) -> int:
    installed = run("install", "chat", "test")
    pytest = ["-m", "pytest", "-q", "-rsfE", "--ignore", _CLUSTER_TESTS, *arguments]
    return installed or machine.run(VENV_PYTHON, *pytest)


def run(*arguments: str) -> int:
    return machine.run(PYTHON, "run.py", *arguments)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["secha"]:  # past the launcher in .venv, which keeps Ctrl-C to itself
        settings = {"__PYVENV_LAUNCHER__": f"Z:{VENV_PYTHON}"}
        machine.become(PYTHON, "-m", *arguments, **settings)
    steps = {step.__name__: step for step in (results, page, test, run)}
    if arguments and arguments[0] not in steps:
        sys.exit(__doc__)
    machine.set_up()
    if arguments[:1] != ["run"] and (code := run("--version")):
        return code
    return steps[arguments[0]](*arguments[1:]) if arguments else max(results(), page(), test())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
