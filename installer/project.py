"""The checkout: where things are, and what `pyproject.toml` asks for."""

import hashlib
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"


def _tables() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def requirements() -> dict[str, list[str]]:
    """By purpose: `run`, `build`, each extra and each dependency group."""
    tables = _tables()
    return {
        "run": tables["project"]["dependencies"],
        "build": tables["build-system"]["requires"],
        **tables["project"]["optional-dependencies"],
        **tables["dependency-groups"],
    }


def extras() -> list[str]:
    return list(_tables()["project"]["optional-dependencies"])


def supported_pythons() -> list[str]:
    prefix = "Programming Language :: Python :: "
    classifiers = _tables()["project"]["classifiers"]
    return [one.removeprefix(prefix) for one in classifiers if one.startswith(prefix)]


def fingerprint(paths: Iterable[Path], *words: str) -> str:
    """Of files, or of all that is in folders. It stays the same if the checkout is moved."""
    digest = hashlib.sha256(repr(words).encode())
    for path in paths:
        for file in [path, *sorted(path.rglob("*"))]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.relative_to(path.parent).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()
