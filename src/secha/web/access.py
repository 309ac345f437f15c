"""Who may come in, and as whom. It is kept on disk, so links and players outlive a restart."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path

from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.formats.atomic import write_whole
from secha.session.players import Company, Player

VERSION = 2
DEVICE_COOKIE = "secha_device"


class Role(StrEnum):
    MASTER = "master"
    PLAYER = "player"
    SCREEN = "screen"

    @property
    def cookie(self) -> str:
        """One for each role, so that a game master who tries the players' link stays one."""
        return f"secha_{self}"


class Access:
    """A token for each role, the players who have joined, and the fight that they see."""

    def __init__(self, file: Path, lan: bool) -> None:
        self.lan = lan
        self.tokens = {role: new_token() for role in Role}
        self.company = Company()
        self.fight: int | None = None
        self._file = file
        if file.exists():
            self._load()
        else:
            self.save()

    def role_of(self, token: str) -> Role | None:
        given = token.encode("utf-8", "replace")
        return next(
            (role for role in Role if secrets.compare_digest(given, self.tokens[role].encode())),
            None,
        )

    def roles(self, cookies: Mapping[str, str]) -> set[Role]:
        """What a browser may be. On a network even this machine needs a token: whatever passes
        through a tunnel or a proxy seems to come from it."""
        roles = {role for role in Role if self.role_of(cookies.get(role.cookie, "")) is role}
        if not self.lan:
            roles.add(Role.MASTER)
        return roles | {Role.SCREEN} if roles else roles

    def link(self, role: Role) -> str:
        return f"/join/{self.tokens[role]}"

    def revoke(self, role: Role) -> None:
        self.tokens[role] = new_token()
        self.save()

    def save(self) -> None:
        stored = {
            "version": VERSION,
            "tokens": self.tokens,
            "players": {key: asdict(player) for key, player in self.company.players.items()},
            "fight": self.fight,
        }
        write_whole(self._file, json.dumps(stored, indent=1).encode(), replace=True, mode=0o600)

    def _load(self) -> None:
        try:
            stored = json.loads(self._file.read_text("utf-8"))
            if stored["version"] <= VERSION:
                self.tokens = {role: _checked(stored["tokens"][role]) for role in Role}
                self.company = Company({k: Player(**data) for k, data in stored["players"].items()})
                self.fight = stored["fight"]
                return
            cause = Message("a newer Secha wrote this file; delete it to get new links")
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = Message("this file is damaged; delete it to get new links")
        raise SechaError(cause, str(self._file))


def new_token() -> str:
    return secrets.token_urlsafe(16)


def _checked(token: str) -> str:
    if len(token.encode("ascii")) < len(new_token()):
        raise ValueError(token)
    return token


def player_id(cookies: Mapping[str, str]) -> str | None:
    """A digest of the browser's own secret, so that an exported fight gives nobody a seat."""
    device = cookies.get(DEVICE_COOKIE)
    return hashlib.sha256(device.encode("utf-8", "replace")).hexdigest()[:24] if device else None
