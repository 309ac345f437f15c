"""A Windows machine under Wine: Python, no compiler, and a copy of the checkout."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import Thread
from typing import IO, NoReturn

from installer.project import LOCK, ROOT, requirements

PREFIX = Path(os.environ.get("SECHA_WINE") or ROOT / "build" / "wine").absolute()
_HOME = PREFIX / "drive_c" / "Python"
COPY = PREFIX / "drive_c" / "Мои игры (2)" / "Secha"
"""Its name has all that trips a script: spaces, brackets, and letters that the code page lacks."""
PYTHON = _HOME / "python.exe"
VENV_PYTHON = COPY / ".venv" / "Scripts" / "python.exe"
_READY = PREFIX / "ready"
_PATHS = ("PIP_CERT", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SECHA_HOME")
"""Settings that name a place on this machine."""


def set_up() -> None:
    if not _READY.exists():
        if not shutil.which("wine"):
            _do("apt-get", "update", "-qq")
            _do("apt-get", "install", "-y", "-qq", "--no-install-recommends", "wine", "wine64")
        if not shutil.which("micromamba"):
            sys.exit("A Windows Python is fetched with micromamba; install that first.")
        PREFIX.mkdir(parents=True, exist_ok=True)
        _do("wine", "wineboot", "--init")
        _do("wine", "winecfg", "-v", "win10")
        _install_python()
        _install_stand_ins()
        _READY.touch()
    _copy_the_checkout()


def _install_python() -> None:
    shutil.rmtree(_HOME, ignore_errors=True)
    source = ["--platform", "win-64", "-c", "conda-forge"]
    _do("micromamba", "create", "-y", "-q", "-p", _HOME, *source, "python=3.11")
    for linuxs in ("lib", "bin"):  # to Windows, `lib` would hide `Lib`
        shutil.rmtree(_HOME / linuxs, ignore_errors=True)


def _install_stand_ins() -> None:
    with tempfile.TemporaryDirectory() as folder:
        zig = Path(folder, "ziglang")
        pip = [sys.executable, "-m", "pip", "install", "-q", "-c", LOCK, "--target", folder]
        _do(*pip, *requirements()["compiler"])
        for name in ("bcryptprimitives", "version"):
            _do(
                *(zig / "zig", "cc", "-target", "x86_64-windows-gnu", "-shared", "-O1", "-s"),
                *("-nostdlib", "-fno-stack-protector", "-Wl,--entry=DllMain", f"-D{name.upper()}"),
                *("-isystem", zig / "lib/libc/include/any-windows-any"),
                *("-lkernel32", "-ladvapi32", "-lntdll"),
                *(Path(__file__).with_name("stand_ins.c"), "-o", f"{folder}/{name}.dll"),
                ZIG_GLOBAL_CACHE_DIR=folder,
                ZIG_LOCAL_CACHE_DIR=folder,
            )
            shutil.copy(f"{folder}/{name}.dll", PREFIX / "drive_c/windows/system32")
    for_zig_alone = r"HKCU\Software\Wine\AppDefaults\zig.exe\DllOverrides"
    _do("wine", "reg", "add", for_zig_alone, "/v", "version", "/d", "native", "/f")


def _copy_the_checkout() -> None:
    for old in COPY.glob("*"):
        if old.name not in (".venv", "build"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, COPY / name)


def _settings() -> dict[str, str]:
    ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return ours | {
        **{name: "Z:" + ours[name] for name in _PATHS if ours.get(name, "").startswith("/")},
        "WINEPREFIX": str(PREFIX),
        "WINEPATH": r"C:\Python",
        "WINEDEBUG": "-all",
        # Wine would offer to download the first two, and its C library lacks what NumPy calls.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=native,builtin",
        "LC_ALL": "C.UTF-8",
    }


def _do(*command: str | Path, **settings: str) -> None:
    usual = _settings() if command[0] == "wine" else os.environ
    subprocess.run(command, env={**usual, **settings}, stdin=subprocess.DEVNULL, check=True)


def run(*command: str | Path, **settings: str) -> int:
    """Wine's Python cannot start on a file of ours, so away from a terminal it is given pipes."""
    piped = None if sys.stdout.isatty() and sys.stderr.isatty() else subprocess.PIPE
    process = subprocess.Popen(
        ["wine", *command], cwd=COPY, env=_settings() | settings, stdout=piped, stderr=piped
    )
    usual = signal.signal(signal.SIGINT, lambda *_: piped and process.send_signal(signal.SIGINT))
    pairs = [(process.stdout, sys.stdout), (process.stderr, sys.stderr)] if piped else []
    pumps = [Thread(target=_pump, args=pair, daemon=True) for pair in pairs]
    for pump in pumps:
        pump.start()
    code = process.wait()
    for pump in pumps:
        pump.join(1)  # Wine's own services may hold the pipe open
    signal.signal(signal.SIGINT, usual)
    return code


def become(*command: str | Path, **settings: str) -> NoReturn:
    """In this process's place, so that whoever kills it kills the Windows program."""
    piped = ["bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "bash", *map(str, command)]
    os.chdir(COPY)
    os.execvpe("bash", piped, _settings() | settings)


def _pump(source: IO[bytes], target: IO[str]) -> None:
    while chunk := os.read(source.fileno(), 1 << 16):
        os.write(target.fileno(), chunk)


def output(*arguments: str, given: str = "", **settings: str) -> str:
    """Of the installed Python, which must succeed."""
    command = ["wine", str(VENV_PYTHON), *arguments]
    ran = subprocess.run(
        command,
        cwd=COPY,
        env=_settings() | settings,
        input=given,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if ran.returncode:
        sys.exit(ran.stderr)
    return ran.stdout
