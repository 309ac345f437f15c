"""Runs Secha from a clone, setting up all that it needs. It takes only Python 3.11 or newer.

    python run.py demo              any `secha` command
    python run.py test [PYTEST...]  the tests, on the installed build and then on the source
    python run.py lint              ruff, mypy and the import rules
    python run.py bench [NAME...]   the benchmarks

Secha is installed into `.venv`, and installed again whenever its source has changed.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILT_FROM = ("src/secha", "docs/rules", "docs/ru/rules", "pyproject.toml", "setup.py")

NOTICES = {
    "old": ("Secha needs Python 3.11 or newer.", "Для Secha нужен Python 3.11 или новее."),
    "installing": (
        "Installing Secha into .venv. This takes a few minutes, once…",
        "Secha устанавливается в .venv. Это займёт несколько минут, но только один раз…",
    ),
    "failed": ("The installation failed; see above.", "Установка не удалась; причина выше."),
}


def tell(notice):
    settings = (os.environ.get(name) for name in ("SECHA_LANG", "LC_ALL", "LANG"))
    russian = "ru" in sys.argv or next(filter(None, settings), "").startswith("ru")
    print(NOTICES[notice][russian], file=sys.stderr, flush=True)


def python(*arguments, **options):
    return subprocess.call([str(PYTHON), *arguments], **options)


def fingerprint(*names):
    digest = hashlib.sha256(os.environ.get("SECHA_BUILD", "").encode())
    for name in names:
        for file in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.relative_to(ROOT).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def pip(*arguments, **options):
    """Quiet unless it fails."""
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, capture_output=True, check=False, **options)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        tell("failed")
        sys.exit(1)


def make_environment():
    if PYTHON.exists():
        return
    try:
        import ensurepip  # noqa: F401
    except ImportError:  # Debian's Python comes without it; a pip outside can fill the gap
        venv.create(VENV, clear=True)
        if subprocess.call(
            [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "pip"]
        ):
            PYTHON.unlink()
            sys.exit("sudo apt install python3-venv")
    else:
        venv.create(VENV, clear=True, with_pip=True)


def once(stamp, sources, job):
    """Do a job unless it has been done for these very sources."""
    file, now = VENV / f"{stamp}.stamp", fingerprint(*sources)
    if not (PYTHON.exists() and file.exists() and file.read_text() == now):
        job()
        file.write_text(now)


def install_secha():
    tell("installing")
    make_environment()
    pip("install", str(ROOT))


def install_extra(extra):
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    make_environment()
    pip("install", *project["dependencies"], *project["optional-dependencies"][extra])


def prepare(extra=None, secha=True):
    if secha:
        once("secha", BUILT_FROM, install_secha)
    if extra:
        once(extra, ["pyproject.toml"], lambda: install_extra(extra))


def test(arguments):
    prepare("test")
    pytest = ["-m", "pytest", "-q", "-rs", "-n", "auto", "--dist", "worksteal", *arguments]
    python("-m", "secha", "--version")
    code = python(*pytest, cwd=ROOT)
    compiled = python("-c", "import secha; raise SystemExit(not secha.is_compiled())") == 0
    if code or not compiled:
        return code
    on_source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    python("-m", "secha", "--version", env=on_source)
    code = python(*pytest, "-m", "engine", cwd=ROOT, env=on_source)
    none_selected = 5
    return 0 if arguments and code == none_selected else code


def lint():
    prepare("lint", secha=False)
    on_source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    return (
        python("-m", "ruff", "check", cwd=ROOT)
        or python("-m", "ruff", "format", "--check", cwd=ROOT)
        or python("-m", "mypy", cwd=ROOT)
        or subprocess.call([str(PYTHON.with_name("lint-imports"))], cwd=ROOT, env=on_source)
    )


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        tell("old")
        return 1
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments[:1] == ["lint"]:
        return lint()
    if arguments[:1] == ["bench"]:
        prepare("test")
        return python("-m", "benchmarks", *arguments[1:], cwd=ROOT)
    prepare()
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), "-m", "secha", *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    return python("-m", "secha", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
