"""A post as Telegram takes it: HTML, in pieces that fit a message."""

import hashlib
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from aiogram import html
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

from secha.core.errors import clipped
from secha.core.messages import Message, say
from secha.core.views import Line
from secha.session.afar.posts import Post

LONGEST_MESSAGE = 4096
"""In UTF-16 units. Our markup is counted too, which errs on the safe side."""
_LONGEST_LINE = 750
"""So many characters fit a message however they are escaped."""
_LONGEST_LABEL = 64
_MARKS = {"heading": html.bold, "verdict": html.bold, "grave": html.bold, "quiet": html.italic}
# Telegram itself makes a mention of `@name`, and of `/word` a command that one tap sends.
_SELF_LINKING = re.compile(
    r"(?<!\w)(@|/(?!(?:do|fight|resume|join|dismiss|late|lang|help)\b))(?=\w)"
)
_WORD_JOINER = "\u2060"


@dataclass(frozen=True)
class Letter:
    text: str
    buttons: list[list[tuple[str, str]]] = field(default_factory=list)
    """Each one's label and code."""
    kind: str = "call"

    @property
    def digest(self) -> str:
        return hashlib.blake2s(repr(self).encode(), digest_size=8).hexdigest()

    @property
    def keyboard(self) -> InlineKeyboardMarkup | None:
        rows = [
            [InlineKeyboardButton(text=label, callback_data=code) for label, code in row]
            for row in self.buttons
        ]
        return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def letters(post: Post, language: str | None) -> list[Letter]:
    """The last has the buttons."""
    rows = [row for line in post.lines for row in _marked_up(line, language)]
    if post.calls:
        name = say(post.calls.name or Message("Game master"), language)
        rows.insert(0, html.link(html.quote(name), f"tg://user?id={post.calls.key}"))
    texts = [""]
    for row in rows:
        if length(texts[-1] + row) >= LONGEST_MESSAGE:
            texts.append("")
        texts[-1] += f"{row}\n"
    texts = [text.strip() for text in texts if text.strip()]
    buttons = [
        [(clipped(say(one.label, language), _LONGEST_LABEL), one.code) for one in row]
        for row in post.buttons
    ]
    return [
        Letter(t, buttons if n == len(texts) else [], post.kind) for n, t in enumerate(texts, 1)
    ]


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _marked_up(line: Line, language: str | None) -> Iterator[str]:
    text = _SELF_LINKING.sub(rf"\1{_WORD_JOINER}", say(line.text, language))
    mark = _MARKS.get(line.tone, str)
    yield from [mark(html.quote(part)) for part in textwrap.wrap(text, _LONGEST_LINE)] or [""]
