"""What tests of every kind share."""

import json
import shutil
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
EXPECTED = json.loads((REFERENCE / "expected.json").read_text("utf-8"))
SECHA = [sys.executable, "-m", "secha"]


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def run_in_process(capsys, *arguments):
    from secha.cli.main import run

    code = run([str(argument) for argument in arguments])
    return Ran(code, *capsys.readouterr())


def install_brawl(folder, source=ROOT / "docs" / "examples" / "brawl"):
    """Lay the guide's rule set in a folder as pip would, with its own entry points."""
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    shutil.copytree(source / "secha_brawl", folder / "secha_brawl")
    (info := folder / "secha_brawl-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, points in project["entry-points"].items():
            print(f"[{group}]", *map(" = ".join, points.items()), sep="\n", file=file)
