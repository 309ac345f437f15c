"""The commands of `run.py`."""

import os
import re
import signal
import subprocess

from installer.environment import PYTHON
from installer.first_run import install
from installer.project import ROOT, extras

_ON_SOURCE = {**os.environ, "PYTHONPATH": str(ROOT / "src")}
_NO_TEST_SELECTED = 5


def main(arguments: list[str]) -> int:
    match arguments:
        case ["install", *rest]:
            named = [word for word in rest if word in extras()]
            install("run", *named, again=not named)
            return _secha(["--version", *(word for word in rest if word not in named)])
        case ["test", *rest]:
            return _test(rest)
        case ["lint", *_]:
            return _lint()
        case ["bench", *rest]:
            install("run", "test")
            return _module("benchmarks", *rest)
        case ["lock", *rest]:
            from installer.lock import remake

            return remake(rest)
    install("run", *extras_for(arguments))
    return _secha(arguments)


def extras_for(arguments: list[str]) -> list[str]:
    """Those of the extras that a `secha` command cannot do without."""
    match re.sub(r"--lang[= ]\S*", "", " ".join(arguments)).replace("=", " ").split():
        case ["bot", *_]:
            return ["chat"]
        case ["serve", *flags] if "--master" in flags:
            return ["chat"]
        case ["sweep", *flags] if "--scheduler" in flags:
            return ["dask"]
    return []


def _secha(arguments: list[str]) -> int:
    command = [str(PYTHON), "-m", "secha", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    return subprocess.call(command)


def _module(*arguments: str, env: dict[str, str] | None = None) -> int:
    return subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT, env=env)


def _test(arguments: list[str]) -> int:
    install("run", "chat", "test")
    workers = str(min(os.cpu_count() or 1, 4))
    pytest = ["pytest", "-q", "-rs", "-n", workers, "--dist", "worksteal", *arguments]
    _module("secha", "--version", env=_ON_SOURCE)
    on_source = _module(*pytest, "-m", "engine", env=_ON_SOURCE)
    if arguments and on_source == _NO_TEST_SELECTED:
        on_source = 0
    _module("secha", "--version")
    return _module(*pytest) or on_source


def _lint() -> int:
    install("run", "chat", "lint", with_secha=False)
    return (
        _module("ruff", "check")
        or _module("ruff", "format", "--check")
        or _module("mypy")
        or subprocess.call([PYTHON.with_name("lint-imports")], cwd=ROOT, env=_ON_SOURCE)
    )
