"""What tests of every kind share."""

import json
import sys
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
