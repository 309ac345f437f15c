"""Brings `.venv` up to date, in steps. Whatever stops it, the next run goes on from there."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installer import environment
from installer.environment import PYTHON, VENV, Stamp, pip_install, started
from installer.meter import Meter, forecasts
from installer.project import LOCK, ROOT, fingerprint, requirements
from installer.words import language, tell

_BUILT_FROM = (
    *("src/secha", "docs/rules", "docs/ru/rules"),
    *("pyproject.toml", "setup.py", "installer"),
)
_BUILD = ROOT / "build"
_TOOLS = _BUILD / "tools"
"""What only the build needs. It is removed as soon as Secha is installed."""
_LINES_OF_A_FAILURE = 15


class StepError(Exception):
    def __init__(self, notice: str, log: Path) -> None:
        self.notice = notice
        self.last_lines = _read(log).splitlines()[-_LINES_OF_A_FAILURE:]


def _read(log: Path) -> str:
    return log.read_text("utf-8", "replace")


def _plan(with_secha: bool) -> dict[str, float]:
    """The usual seconds of each step. The libraries come while the engine is compiled."""
    if not with_secha:
        return {"environment": 5, "libraries": 30}
    compiling = 200 if os.name == "nt" else 100  # there zig builds a C library too
    engine = 20 + compiling / min(os.cpu_count() or 1, 6)
    fetching = {"environment": 5, "tools": 8, "compiler": 15}
    return fetching | {"engine": engine, "libraries": 0, "secha": 3}


def install(*purposes: str, with_secha: bool = True, again: bool = False) -> None:
    """The libraries of these purposes, and Secha. It ends the program if that cannot be done."""
    try:
        work = _Installation(purposes, with_secha)
        if again or not work.is_done():
            _BUILD.mkdir(exist_ok=True)
            with environment.alone(_BUILD / "installing"):
                if again or not work.is_done():
                    work.run(again)
    except StepError as failure:
        print(*failure.last_lines, sep="\n", file=sys.stderr)
        tell(failure.notice)
        sys.exit(1)
    except OSError as error:
        tell("unwritable", error)
        sys.exit(1)
    except KeyboardInterrupt:
        tell("stopped")
        raise


class _Installation:
    def __init__(self, purposes: tuple[str, ...], with_secha: bool) -> None:
        self._asked = requirements()
        self._libraries = {purpose: self._stamp(purpose) for purpose in purposes}
        sources = [ROOT / name for name in _BUILT_FROM if with_secha]
        self._secha = Stamp("secha", fingerprint(sources, os.environ.get("SECHA_BUILD", "")))
        self._with_secha = with_secha
        self._meter = Meter(_plan(with_secha))

    def _stamp(self, purpose: str) -> Stamp:
        return Stamp(purpose, fingerprint([LOCK], *self._asked[purpose]))

    def is_done(self) -> bool:
        stamps = [*self._libraries.values(), *([self._secha] if self._with_secha else [])]
        return environment.is_usable() and all(stamp.is_fresh for stamp in stamps)

    def run(self, again: bool) -> None:
        tell("installing")
        wheel = None
        try:
            if not environment.is_usable():
                self._make_environment()
            with self._libraries_coming():
                if self._with_secha and (again or not self._secha.is_fresh):
                    self._fetch_tools()
                    wheel = self._build()
            if wheel:
                self._put_in_place(wheel)
        finally:
            self._meter.end()
        if wheel:
            _explain_if_interpreted(wheel)
            shutil.rmtree(_TOOLS, ignore_errors=True)

    def _make_environment(self) -> None:
        self._meter.begin("environment")
        for outdated in (VENV, _TOOLS):
            shutil.rmtree(outdated, ignore_errors=True)
        environment.MADE.begin()
        commands = environment.making()
        for command in commands:
            self._do("environment", command, "failed" if len(commands) == 1 else "no venv")
        environment.MADE.finish()
        if not environment.is_locked():
            self._meter.end()
            tell("new")

    @contextmanager
    def _libraries_coming(self) -> Iterator[None]:
        stale = {name: stamp for name, stamp in self._libraries.items() if not stamp.is_fresh}
        if not stale:
            yield
            return
        command = pip_install(*(line for purpose in stale for line in self._asked[purpose]))
        if any(stamp.was_cut_short for stamp in stale.values()):
            command.append("--ignore-installed")  # pip would take half a package for a whole one
        for stamp in stale.values():
            stamp.begin()
        log = _BUILD / "libraries.log"
        with started(command, log, {}) as process:
            try:
                yield
                self._meter.begin("libraries")
                self._wait(process, log, "unfetched")
            finally:
                if process.poll() == 0:
                    for stamp in stale.values():
                        stamp.finish()

    def _fetch_tools(self) -> None:
        self._meter.begin("tools")
        self._fetch("tools", "build")
        if "ziglang" not in self._backend("tools", "print(*compiler_to_fetch())"):
            return
        try:
            self._meter.begin("compiler")
            self._fetch("compiler", "compiler")
        except StepError as failure:  # the build goes on without, and records why
            self._meter.end()
            print(*failure.last_lines, sep="\n", file=sys.stderr)
            shutil.rmtree(_TOOLS / "compiler", ignore_errors=True)

    def _fetch(self, step: str, purpose: str) -> None:
        stamp, folder = self._stamp(purpose), _TOOLS / purpose
        if not (stamp.is_fresh and folder.exists()):
            stamp.begin()
            shutil.rmtree(folder, ignore_errors=True)
            command = pip_install("--target", str(folder), *self._asked[purpose])
            self._do(step, command, "unfetched")
            stamp.finish()

    def _build(self) -> Path:
        self._meter.begin("engine")
        for outdated in (_TOOLS / "wheel", *_BUILD.glob("bdist.*")):
            shutil.rmtree(outdated, ignore_errors=True)
        self._backend("engine", "build_wheel('build/tools/wheel')")
        return next(_TOOLS.glob("wheel/*.whl"))

    def _put_in_place(self, wheel: Path) -> None:
        self._meter.begin("secha")
        how = "--ignore-installed" if self._secha.was_cut_short else "--force-reinstall"
        self._secha.begin()
        self._do("secha", pip_install("--no-deps", how, str(wheel)), "failed")
        self._secha.finish()

    def _backend(self, step: str, call: str) -> str:
        """As pip would call it, but with tools that are kept if it is stopped."""
        command = [str(PYTHON), "-S", "-c", f"from installer.backend import *; {call}"]
        tools = os.pathsep.join(str(_TOOLS / purpose) for purpose in ("build", "compiler"))
        return self._do(step, command, "failed", PYTHONPATH=tools)

    def _do(self, step: str, command: list[str], notice: str, **settings: str) -> str:
        log = _BUILD / f"{step}.log"
        with started(command, log, settings) as process:
            self._wait(process, log, notice)
        return _read(log)

    def _wait(self, process: subprocess.Popen[bytes], log: Path, notice: str) -> None:
        heard = 0
        while process.poll() is None:
            if len(told := forecasts(_read(log))) > heard:
                heard = len(told)
                self._meter.expect(told[-1])
            self._meter.draw()
            time.sleep(0.25)
        if process.returncode:
            raise StepError(notice, log)


def _explain_if_interpreted(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as files:
        is_interpreted = "secha/core/interpreted.txt" in files.namelist()
    if is_interpreted and not os.environ.get("SECHA_BUILD"):
        version = [str(PYTHON), "-m", "secha", "--version", "--lang", language()]
        subprocess.call(version, stdout=subprocess.DEVNULL)
        tell("again")
