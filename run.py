"""Runs Secha from a clone, setting up all that it needs. It takes only Python 3.11 or newer.

    python run.py demo              any `secha` command
    python run.py test [PYTEST...]  the engine's tests on the source, then all on the built package
    python run.py lint              ruff, mypy and the import rules
    python run.py bench [NAME...]   the benchmarks

Secha is installed into `.venv`, and installed again whenever its source has changed.
"""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILT_FROM = ("src/secha", "docs/rules", "docs/ru/rules", "pyproject.toml", "setup.py")
ON_SOURCE = {**os.environ, "PYTHONPATH": str(ROOT / "src")}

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


def is_stale(stamp, sources):
    file = VENV / f"{stamp}.stamp"
    return not (PYTHON.exists() and file.exists() and file.read_text() == fingerprint(*sources))


def install_libraries(extra=None):
    import tomllib

    if is_stale(extra or "libraries", ["pyproject.toml"]):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        make_environment()
        pip("install", *project["dependencies"], *project["optional-dependencies"].get(extra, ()))
        (VENV / f"{extra or 'libraries'}.stamp").write_text(fingerprint("pyproject.toml"))


def install_secha(meanwhile):
    """Compiling takes minutes and one core, so another job goes on beside it."""
    if not is_stale("secha", BUILT_FROM):
        return meanwhile()
    tell("installing")
    make_environment()
    sources = fingerprint(*BUILT_FROM)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as beside:
        building = beside.submit(pip, "wheel", "--no-deps", "--wheel-dir", folder, str(ROOT))
        result = meanwhile()
        building.result()
        pip("install", "--no-deps", "--force-reinstall", *map(str, Path(folder).glob("*.whl")))
    (VENV / "secha.stamp").write_text(sources)
    return result


def test(arguments):
    pytest = ["-m", "pytest", "-q", "-rs", *arguments]

    def on_source():
        install_libraries("test")
        python("-m", "secha", "--version", env=ON_SOURCE)
        code = python(*pytest, "-m", "engine", cwd=ROOT, env=ON_SOURCE)
        none_selected = 5
        return 0 if arguments and code == none_selected else code

    code = install_secha(on_source)
    python("-m", "secha", "--version")
    workers = str(min(os.cpu_count() or 1, 4))
    return python(*pytest, "-n", workers, "--dist", "worksteal", cwd=ROOT) or code


def lint():
    install_libraries("lint")
    return (
        python("-m", "ruff", "check", cwd=ROOT)
        or python("-m", "ruff", "format", "--check", cwd=ROOT)
        or python("-m", "mypy", cwd=ROOT)
        or subprocess.call([str(PYTHON.with_name("lint-imports"))], cwd=ROOT, env=ON_SOURCE)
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
        install_secha(lambda: install_libraries("test"))
        return python("-m", "benchmarks", *arguments[1:], cwd=ROOT)
    install_secha(install_libraries)
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), "-m", "secha", *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    return python("-m", "secha", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
