"""Press Ctrl-C at random moments in each analysis: `python tools/interrupts.py [TRIES]`. POSIX."""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time

COMMANDS = [
    ["odds", "ambush"],
    ["sweep", "ambush", "--vary", "distance=10,20,30,40"],
    ["balance", "ambush"],
    ["report", "ambush"],
]
ENDLESS = ["--method", "sample", "--fights", "100000000", "--workers", "2"]
# The moments are counted from when the command is loaded: before that, Ctrl-C is Python's business.
START = "from secha.cli.main import main; print(flush=True); raise SystemExit(main())"
PATIENCE = 20


def fault_of(command, moment):
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-c", START, *command, *ENDLESS],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=home,
            env=os.environ | {"SECHA_HOME": home},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        process.stdout.readline()
        time.sleep(moment)
        os.killpg(process.pid, signal.SIGINT)
        try:
            printed = process.communicate(timeout=PATIENCE)[0].decode()
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return "it hung"
    if "Traceback" in printed or process.returncode != 130:
        return f"it ended with {process.returncode}:\n{printed}"
    return "it left a process" if outlives(process.pid) else None


def outlives(group):
    """A worker that was just being started ends by itself, once it finds its pipe closed."""
    for _ in range(10 * PATIENCE):
        try:
            os.killpg(group, 0)
        except ProcessLookupError:
            return False
        time.sleep(0.1)
    os.killpg(group, signal.SIGKILL)
    return True


def main(tries=10):
    moments, faults = random.Random(1), 0
    for command in COMMANDS * tries:
        moment = moments.uniform(0.05, 3)
        if fault := fault_of(command, moment):
            faults += 1
            print(f"{command[0]}, at {moment:.2f} s: {fault}")
    print(f"{faults} faults in {tries * len(COMMANDS)} interrupts")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
