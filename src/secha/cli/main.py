"""The `secha` command: finds the language, runs a command, and ends cleanly whatever befalls it."""

import contextlib
import errno
import gc
import os
import signal
import sys
from pathlib import Path

from secha.cli.output import notice
from secha.core.errors import SechaError, clipped, system_fault
from secha.core.languages import use_language
from secha.core.messages import Message
from secha.core.names import LANGUAGES
from secha.formats.encodings import read_as

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""Imports make many objects and little garbage. By default it would be sought a hundred times."""


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # seeking them is slow
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _open_console()
    code = run(sys.argv[1:])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # there is nothing left to stop
    gc.freeze()  # nor any use in collecting
    if code == PIPE_CLOSED:  # or Python would complain again as it flushes on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit code."""
    try:
        # Imported late: worker processes import this module too, and need no commands.
        from secha.cli.dispatch import dispatch

        use_language(None)
        language, arguments = _take("--lang", arguments)
        if language is not None and language.lower() not in LANGUAGES:
            cause = Message("“{value}” is not en or ru", value=clipped(language))
            raise SechaError(cause, "--lang")
        use_language(language and language.lower())
        encoding, arguments = _take("--encoding", arguments)
        with read_as(encoding):
            code = dispatch(arguments)
        sys.stdout.flush()
    except SechaError as error:
        notice(error.message)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        with contextlib.suppress(OSError):
            notice(system_fault(error).message)
        return 1
    return code


def _is_closed_pipe(error: OSError) -> bool:
    """Windows tells of one as an invalid argument."""
    unnamed = sys.platform == "win32" and error.filename is None
    return error.errno == errno.EPIPE or (error.errno == errno.EINVAL and unnamed)


def _take(flag: str, arguments: list[str]) -> tuple[str | None, list[str]]:
    """The value of a flag that every command has and that may stand anywhere, and the rest."""
    value, rest, words = None, [], iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.partition("=")[0] == flag:
            value = word.partition("=")[2] or next(words, "")
        else:
            rest.append(word)
    return value, rest


def _open_console() -> None:
    """UTF-8, whatever code page Windows gives a pipe. With no console there are no streams."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or Path(os.devnull).open(mode)  # noqa: SIM115
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        setattr(sys, name, stream)
