import io
import sys

import pytest


@pytest.fixture
def typed(secha, monkeypatch):
    """Runs a command with lines piped to it: `typed("play beast", "auto", "undo")`."""

    def run(command, *lines):
        content = b"".join(
            f"{line}\n".encode() if not isinstance(line, bytes) else line for line in lines
        )
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return secha(*(command.split() if isinstance(command, str) else command))

    return run
