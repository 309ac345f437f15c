"""Runs Secha from a clone, setting up all that it needs. It takes only Python 3.11 or newer.

    python run.py demo              any `secha` command
    python run.py install [EXTRA]   builds Secha anew, or adds an extra such as `dask`
    python run.py test [PYTEST...]  the engine's tests on the source, then all on the built package
    python run.py lint              ruff, mypy and the import rules
    python run.py bench [NAME...]   the benchmarks
    python run.py lock [--upgrade]  remakes requirements.lock

Secha is installed into `.venv`, and installed again whenever its source has changed.
"""

import sys

from installer.words import tell

if __name__ == "__main__":
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    if sys.version_info < (3, 11):  # noqa: UP036
        tell("old")
        sys.exit(1)
    from installer.commands import main

    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
