"""Writing a file whole or not at all."""

import errno
import os
import secrets
from contextlib import suppress
from pathlib import Path

from secha.core.errors import SechaError, system_reason
from secha.core.messages import Message, Text

DISK_FULL = Message("the disk is full; nothing was changed")
READ_ONLY = Message("this place cannot be written to; nothing was changed")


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
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(path)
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
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SechaError(_why_not_written(error), str(path)) from None


def _claim(path: Path, draft: Path) -> bool:
    """Give the draft its name, unless that is taken."""
    try:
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
