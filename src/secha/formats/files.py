"""Reading whole files: the size limit, what is not text, and line ends."""

import re
from pathlib import Path
from typing import BinaryIO

from secha.core.errors import SechaError, system_reason
from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Message, Text
from secha.core.schema import visible
from secha.formats.encodings import encoding_of

WORKBOOK_MARKS = ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DOCUMENTS = {b"%PDF-": "PDF", b"{\\rtf": "RTF", ZIP: "zip, xlsx, docx", _OLD_OFFICE: "xls, doc"}
_LINE_END = re.compile("\r\r?\n?|[\f\v\x85\u2028\u2029]")
_FENCE = re.compile(r"\A```\w*(?=\n)|(?<=\n)```\s*\Z")  # copied along from a chat
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # or from a terminal


def read_file(path: Path) -> bytes:
    """The content of a file within the limit. Its errors do not name it."""
    try:
        if path.is_dir():
            raise SechaError(Message("this is a folder, not a file"))
        with path.open("rb") as file:
            return read_stream(file)
    except (FileNotFoundError, NotADirectoryError, UnicodeError):
        raise SechaError(Message("there is no such file")) from None
    except OSError as error:
        cause = Message("cannot be read ({reason})", reason=system_reason(error))
        raise SechaError(cause) from None


def read_stream(stream: BinaryIO) -> bytes:
    content = stream.read(MOST_FILE_BYTES + 1)
    check_size(content)
    return content


def check_size(content: bytes | str) -> None:
    if len(content) > MOST_FILE_BYTES:
        raise SechaError(Message("a file can be at most {limit} MB", limit=MOST_FILE_BYTES >> 20))


def text_of(content: bytes | str, warnings: list[Text]) -> str:
    """The text of a file or a paste, whatever its encoding, with plain line ends."""
    check_size(content)
    text = content if isinstance(content, str) else _decoded(content, warnings)
    text = _LINE_END.sub("\n", _COLOUR.sub("", text.rstrip("\0\x1a")))
    text = _FENCE.sub("", visible(text.replace("\xad\n", "-\n")))  # a soft hyphen shows only there
    if "\0" in text or re.search("[\ud800-\udfff]", text):
        raise SechaError(Message("this is not a text file"))
    if not text.strip():
        raise SechaError(Message("it is empty"))
    return text


def _decoded(content: bytes, warnings: list[Text]) -> str:
    for mark, kind in _DOCUMENTS.items():
        if content.startswith(mark):
            raise not_read(kind)
    encoding = encoding_of(content, warnings)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        read = content[: error.start].decode(encoding, "replace")
        cause = Message("this is not a text file in {name}, or it is damaged", name=encoding)
        raise SechaError(cause, line_named(read.count("\n") + 1)) from None


def not_read(kinds: str) -> SechaError:
    cause = Message("{kind} files are not read here; save or paste it as text", kind=kinds)
    return SechaError(cause)


def line_named(number: int) -> Text:
    return Message("line {number}", number=number)
