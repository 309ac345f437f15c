"""The folder `.venv`, its record of what is installed, and the commands that fill it."""

import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from installer.project import LOCK, ROOT, supported_pythons
from installer.words import tell

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_SETTINGS = VENV / "pyvenv.cfg"
_BEGUN = "begun"


class Stamp:
    """Says from what something was installed, or that installing it was begun and not finished."""

    def __init__(self, name: str, sources: str) -> None:
        self._file, self._sources = VENV / f"{name}.stamp", sources

    def _text(self) -> str:
        return self._file.read_text("utf-8") if self._file.exists() else ""

    @property
    def is_fresh(self) -> bool:
        return self._text() == self._sources

    @property
    def was_cut_short(self) -> bool:
        return self._text() == _BEGUN

    def begin(self) -> None:
        self._file.parent.mkdir(exist_ok=True)
        self._file.write_text(_BEGUN, "utf-8")

    def finish(self) -> None:
        self._file.write_text(self._sources, "utf-8")


MADE = Stamp("environment", "made")


def is_usable() -> bool:
    """Not if its making was cut short, or the Python that it was made from is gone or replaced."""
    if MADE.was_cut_short or not (PYTHON.exists() and _SETTINGS.exists()):
        return False
    linked = re.fullmatch(r"python(3\.\d+)", PYTHON.resolve().name)
    return Path(_setting("home")).is_dir() and (not linked or linked[1] == _version())


def _version() -> str:
    return ".".join(_setting("version").split(".")[:2])


def _setting(name: str) -> str:
    found = re.search(rf"^{name}\w* = (.*)", _SETTINGS.read_text("utf-8"), re.M)
    return found[1] if found else ""


def making() -> list[list[str]]:
    """Debian's Python comes without ensurepip; a pip outside can fill the gap."""
    venv = [sys.executable, "-m", "venv", str(VENV)]
    if importlib.util.find_spec("ensurepip"):
        return [venv]
    outer_pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "pip"]
    return [[*venv, "--without-pip"], outer_pip]


def is_locked() -> bool:
    """The lock's versions have no wheels for a Python that came out after them."""
    return _version() in supported_pythons()


def pip_install(*arguments: str) -> list[str]:
    """The user's own settings for pip, such as an index or a proxy, all hold."""
    flags = ["--disable-pip-version-check", "--no-input", "--no-user", "--no-warn-script-location"]
    if not sys.dont_write_bytecode:  # most of what is installed is never imported
        flags.append("--no-compile")
    if is_locked():
        flags += ["--constraint", str(LOCK)]
    return [str(PYTHON), "-m", "pip", "install", *flags, *arguments]


@contextmanager
def alone(file: Path) -> Iterator[None]:
    """Wait out another installation. SQLite is the standard library's one portable lock."""
    import sqlite3

    holder = sqlite3.connect(file, timeout=0.5)

    def take() -> bool:
        try:
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise OSError(f"{file}: {error}") from error
            return False
        return True

    try:
        if not take():
            tell("waiting")
            while not take():
                pass
        yield
    finally:
        holder.close()


@contextmanager
def started(
    command: list[str], log: Path, settings: dict[str, str]
) -> Iterator[subprocess.Popen[bytes]]:
    """A command that writes to a log, and does not outlive the block."""
    with log.open("wb") as file:
        process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=os.environ | {"PYTHONUTF8": "1"} | settings,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.STDOUT,
        )
    try:
        yield process
    finally:
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # Ctrl-C has reached it too, and it may be tidying up
        process.kill()
        process.wait()
