"""Builds and installs Secha, for `run.py` and for pip. None of it is shipped in a wheel."""
