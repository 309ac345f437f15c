"""Makes `requirements.lock`: a version of every library, for every system and supported Python."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from installer.environment import PYTHON
from installer.first_run import install
from installer.project import LOCK, ROOT, requirements, supported_pythons

_HEADER = "# The versions that run.py installs. Made by `python run.py lock`, from:\n"
_SOURCE = "#   "
_SYSTEMS = (
    "x86_64-pc-windows-msvc",
    *("aarch64-apple-darwin", "x86_64-apple-darwin"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
)


def asked() -> list[str]:
    return sorted({line for lines in requirements().values() for line in lines}, key=str.lower)


def made_from(lock: str) -> list[str]:
    return re.findall(rf"^{_SOURCE}(.+)", lock, re.M)


def remake(arguments: list[str]) -> int:
    """Versions that still suit are kept, unless uv is told `--upgrade` or `--upgrade-package`."""
    install("lock", with_secha=False)
    oldest = supported_pythons()[0]
    done = _resolve(asked(), "--universal", "--python-version", oldest, "-o", LOCK.name, *arguments)
    if done.returncode:
        print(done.stderr, file=sys.stderr)
        return 1
    sources = "".join(f"{_SOURCE}{line}\n" for line in asked())
    LOCK.write_text(_HEADER + sources + done.stdout, "utf-8", newline="\n")
    gaps = _lacking_wheels()
    print(f"{LOCK.name} is remade.", *gaps, sep="\n")
    return 1 if gaps else 0


def _lacking_wheels() -> list[str]:
    """A user has no compiler for a library that comes only as source."""
    purposes = ("run", "chat", "build", "compiler")
    needed = [line for purpose in purposes for line in requirements()[purpose]]

    def gap(machine: tuple[str, str]) -> str:
        system, python = machine
        where = ["--python-platform", system, "--python-version", python]
        done = _resolve(needed, *where, "--only-binary", ":all:", "-c", LOCK.name)
        cause = " ".join(done.stderr.partition("error:")[2].split())
        return f"{system}, Python {python}: {cause}" if done.returncode else ""

    with ThreadPoolExecutor(len(_SYSTEMS)) as pool:
        return list(filter(None, pool.map(gap, product(_SYSTEMS, supported_pythons()))))


def _resolve(lines: list[str], *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(PYTHON), "-m", "uv", "pip", "compile", "-", "--no-header", "--no-annotate"]
    return subprocess.run(
        [*command, "--no-python-downloads", *arguments],
        input="\n".join(lines),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
