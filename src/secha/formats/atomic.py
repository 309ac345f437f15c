"""Writing a file whole or not at all."""

import errno
import os
import re
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from secha.core.errors import SechaError, system_reason
from secha.core.messages import Message, Text

DISK_FULL = Message("the disk is full; nothing was changed")
READ_ONLY = Message("this place cannot be written to; nothing was changed")
_IN_USE = Message("this file is open in another program, or is read-only; nothing was changed")
_ON_WINDOWS = sys.platform == "win32"
_NO_NAME_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.IGNORECASE
)
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)


class AlreadyThereError(SechaError):
    """Something of that name exists, and leave to replace it was not given."""


def refuse_documents(path: Path) -> None:
    """Text under such a name would be a file that its program calls damaged."""
    if path.suffix.lower() in (".doc", ".docx", ".odt", ".ods", ".pdf", ".rtf", ".xls", ".xlsx"):
        cause = Message(
            "this cannot be written as {ending}; give another ending", ending=path.suffix
        )
        raise SechaError(cause, str(path))


def write_whole(path: Path, content: bytes, replace: bool = False, mode: int = 0o666) -> None:
    """Put `content` at `path`, making its folder. A crash leaves the old file or the new one."""
    if not (path.suffix.lower() == ".xlsx" and content.startswith(b"PK")):
        refuse_documents(path)
    if _ON_WINDOWS:
        _refuse_reserved_names(path)
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            _once_free(path, lambda: draft.replace(path))
        elif not _claim(path, draft):
            cause = Message("this file exists already; add --replace to write over it")
            raise AlreadyThereError(cause, str(path))
    except OSError as error:
        raise SechaError(_why_not_written(error), str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def delete(path: Path) -> None:
    try:
        _once_free(path, lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise SechaError(_why_not_written(error), str(path)) from None


def _refuse_reserved_names(path: Path) -> None:
    """Some are devices, and after a colon the content would go into a stream that nobody sees."""
    for name in path.parts[bool(path.anchor) :]:
        if _NO_NAME_ON_WINDOWS.search(name):
            cause = Message("Windows allows no file or folder called “{name}”", name=name)
            raise SechaError(cause, str(path))


def _once_free(path: Path, change: Callable[[], object]) -> None:
    """Windows moves no file that is open, if only for an antivirus's or another window's glance."""
    for pause in _PAUSES:
        try:
            change()
            return
        except PermissionError:
            if not _ON_WINDOWS:
                raise
            time.sleep(pause)
    raise SechaError(_IN_USE, str(path))


def _claim(path: Path, draft: Path) -> bool:
    """Give the draft its name, unless that is taken. Only on Windows does renaming see to that."""
    try:
        if _ON_WINDOWS:
            _once_free(path, lambda: draft.rename(path))
        else:
            os.link(draft, path)
    except FileExistsError:
        return False
    except OSError:  # a memory stick has no links
        if path.exists():
            return False
        draft.rename(path)
    return True


def _why_not_written(error: OSError) -> Text:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return DISK_FULL
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return READ_ONLY
    return Message("could not be written ({reason})", reason=system_reason(error))
