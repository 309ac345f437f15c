"""Open pages: whose each is, what its socket may send, and how it is cut off."""

import time
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial

from nicegui import Client, ui

from secha.core.languages import current_language, use_language
from secha.core.messages import Message
from secha.web.access import Access, Role, player_id
from secha.web.guard import Allowance
from secha.web.internals import intercept_events
from secha.web.widgets.handlers import complain


@dataclass
class Visit:
    """One open page."""

    client: Client
    role: Role
    player: str | None
    cookies: dict[str, str]
    language: str = field(default_factory=current_language)
    refresh: Callable[[], None] | None = None
    """Brings the page up to date with the table."""
    fight: int | None = None
    """The fight that a game master's page has open."""
    warned_at: float = 0.0

    def run(self, work: Callable[[], object]) -> None:
        """Do something in this page and its language, whoever's input is being handled."""

        def inside() -> None:
            use_language(self.language)
            self.client.safe_invoke(lambda: work())

        copy_context().run(inside)


class Visits:
    def __init__(self, access: Access, on_change: Callable[[], None]) -> None:
        self._access = access
        self._on_change = on_change
        self._open: dict[str, Visit] = {}
        self._guests_inputs = Allowance(rate=10, burst=40)
        self._masters_inputs = Allowance(rate=100, burst=400)
        intercept_events(self._on_event)

    def begin(self, client: Client, role: Role) -> Visit:
        player = player_id(client.request.cookies) if role is Role.PLAYER else None
        visit = self._open[client.id] = Visit(client, role, player, dict(client.request.cookies))
        client.on_connect(self._on_change)
        client.on_disconnect(self._on_change)
        client.on_delete(lambda: self._open.pop(client.id, None))
        return visit

    def connected(self) -> list[Visit]:
        return [visit for visit in self._open.values() if visit.client.has_socket_connection]

    def fights(self) -> set[int | None]:
        return {visit.fight for visit in self._open.values()}

    def refresh_all(self) -> None:
        for visit in self.connected():
            if visit.refresh:
                visit.run(visit.refresh)

    async def hand_over_the_link(self, master: Client) -> None:
        """His browser trades it for its cookie, and stays on its page."""
        link = self._access.link(Role.MASTER)
        script = f"fetch('{link}', {{redirect: 'manual'}}).then(() => true)"
        await master.run_javascript(script, timeout=30)
        self._open[master.id].cookies[Role.MASTER.cookie] = self._access.tokens[Role.MASTER]

    def cut_off_revoked(self, kept: Client) -> None:
        """Pages whose link is no longer good get nothing more, and are heard no more."""
        for visit in list(self._open.values()):
            if visit.role not in self._access.roles(visit.cookies):
                self._close(visit, self._access.link(visit.role) if visit.client is kept else "")

    def close_fight(self, number: int) -> None:
        for visit in list(self._open.values()):
            if visit.fight == number:
                self._close(visit)

    def _close(self, visit: Visit, new_link: str = "") -> None:
        """Empty a page and stop hearing it. Its browser is told to reload, and so learns why."""
        del self._open[visit.client.id]
        visit.client.content.clear()
        visit.run(partial(ui.navigate.to, new_link) if new_link else ui.navigate.reload)

    def _on_event(self, page: str, deliver: Callable[[], None]) -> None:
        if (visit := self._open.get(page)) is None:
            return
        now = time.monotonic()
        allowance = self._masters_inputs if visit.role is Role.MASTER else self._guests_inputs
        if allowance.spend((visit.client.ip, visit.player), now):
            visit.run(deliver)
        elif now - visit.warned_at > 1:
            visit.warned_at = now
            visit.run(lambda: complain(Message("Too much at once. Wait a moment.")))
