"""Kills `secha resume` at random moments, and checks that nothing it acknowledged is lost.

    python benchmarks/table_kills.py [KILLS]

Each sitting is fed rounds, undos and numbered remarks faster than it can save them. A remark is
acknowledged once its line of the log has been printed.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from secha.table.table import Table

_SECHA = [sys.executable, "-m", "secha"]
_REMARKS = 200


@dataclass
class Trial:
    acknowledged: int = 0
    lost: int = 0
    in_a_transaction: int = 0


def kill_trial(home: Path, kills: int, seed: int) -> Trial:
    """Raises if the fight ever fails to open."""
    environment = os.environ | {
        "SECHA_HOME": str(home),
        "SECHA_LANG": "en",
        "PYTHONUNBUFFERED": "1",
    }
    start = [*_SECHA, "play", "raiders", "--seed", str(seed)]
    subprocess.run(start, input=b"", env=environment, capture_output=True, check=True)
    (file,) = (home / "fights").iterdir()
    rng, trial = random.Random(seed), Trial()
    acknowledged: set[str] = set()
    for number in range(kills):
        acknowledged |= _killed_sitting(number, rng.uniform(0, 0.15), environment)
        trial.in_a_transaction += file.with_name(f"{file.name}-journal").exists()
        table = Table(file)
        kept = {event["text"] for event in table.events() if event["type"] == "table_note"}
        trial.acknowledged, trial.lost = len(acknowledged), len(acknowledged - kept)
        if trial.lost:
            break
        if table.fight.is_over():
            table.play_on()
    return trial


def _killed_sitting(number: int, delay: float, environment: dict[str, str]) -> set[str]:
    lines = "".join(f"say remark {number}.{n}\nroll d6\nundo\nauto\n" for n in range(_REMARKS))
    with tempfile.TemporaryFile() as screen:
        command = [*_SECHA, "resume"]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=screen,
            stderr=subprocess.DEVNULL,
            env=environment,
        ) as sitting:
            assert sitting.stdin
            sitting.stdin.write(lines.encode())
            sitting.stdin.flush()
            while f"> say remark {number}.0".encode() not in os.pread(screen.fileno(), 1 << 20, 0):
                assert sitting.poll() is None
                time.sleep(0.005)
            time.sleep(delay)
            sitting.kill()
        screen.seek(0)
        return set(re.findall(r"^  (remark \S+)\n", screen.read().decode(errors="replace"), re.M))


def main() -> None:
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as home:
        trial = kill_trial(Path(home), kills, seed=1)
    print(f"{kills} kills, {trial.in_a_transaction} inside a write; it opened each time")
    print(f"{trial.acknowledged} remarks acknowledged, {trial.lost} lost")
    sys.exit(bool(trial.lost))


if __name__ == "__main__":
    main()
