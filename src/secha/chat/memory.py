"""What the bot keeps on the disk, so that a restart changes nothing. The token is not in it."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from secha.chat.letters import Letter
from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.formats.atomic import write_whole
from secha.session.afar.circle import Circle

VERSION = 1
LOST = 0
"""In place of the id of a message that can no longer be changed."""


@dataclass
class Posted:
    message: int
    digest: str
    kind: str


@dataclass
class Chat:
    address: int
    """Its id now. A group that becomes a supergroup gets another; the first stays its key."""
    topic: int | None = None
    circle: str | None = None
    """Of a private chat: the one that his lines are meant for."""
    closed: bool = False
    """He has not started the bot, or has blocked it; or it was put out of the group."""
    notes: list[Letter] = field(default_factory=list)
    """Answers that are yet to be sent."""
    posted: dict[str, Posted] = field(default_factory=dict)


@dataclass
class _Versioned:
    version: int = VERSION


@dataclass
class Memory(_Versioned):
    circles: dict[str, Circle] = field(default_factory=dict)
    chats: dict[str, Chat] = field(default_factory=dict)
    handled: list[int] = field(default_factory=list)
    """The latest updates. After a quiet week their ids start anywhere, so the last will not do."""
    begun: tuple[int, dict[str, tuple[int | None, int]]] | None = None
    """The update in hand, and how the fights stood before it."""

    @classmethod
    def load(cls, file: Path) -> "Memory":
        if not file.exists():
            return cls()
        try:
            stored = file.read_bytes()
            if TypeAdapter(_Versioned).validate_json(stored).version <= VERSION:
                return _FORM.validate_json(stored)
            cause = Message("a newer Secha wrote this file; update to open it")
        except ValidationError:
            cause = Message("this file is damaged; delete it, and use /resume in each group")
        raise SechaError(cause, str(file))

    def save(self, file: Path) -> None:
        write_whole(file, _FORM.dump_json(self, indent=1), replace=True)

    def chat(self, key: str) -> Chat:
        return self.chats.setdefault(key, Chat(int(key)))

    def key_of(self, address: int) -> str:
        moved = (key for key, chat in self.chats.items() if chat.address == address)
        return next(moved, str(address))


_FORM = TypeAdapter(Memory)
