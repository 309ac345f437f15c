"""All that one server holds: who may come, who is here, the open fights and the workers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from nicegui import Client, background_tasks

from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.session.bench import Bench
from secha.session.chair import Chair
from secha.session.drafts import AdventureDraft, Draft
from secha.session.running import Running
from secha.table.table import Table
from secha.web import jobs
from secha.web.access import Access, Role
from secha.web.visits import Visits
from secha.web.workers import Worker

_POLL_SECONDS = 0.4
_HEAD_START_SECONDS = 0.25
"""For the screens to be drawn before the odds begin."""


class Site:
    def __init__(
        self, access: Access, port: int, listen_on_the_network: Callable[[], Awaitable[None]]
    ) -> None:
        self.access = access
        self.port = port
        self._listen_on_the_network = listen_on_the_network
        self.visits = Visits(access, self.changed)
        self.bench = Bench(Draft, self.visits.refresh_all)
        self.adventure_bench = Bench(AdventureDraft, self.visits.refresh_all)
        self.odds_worker = Worker()
        self.errand_worker = Worker()
        """For what takes longer, and must not hold up the odds: hints, balancing, reports."""
        self.report = ""
        """The latest one made in the builder, as a page."""
        self._fights: dict[int, Running] = {}
        self._reckoning = False

    def running(self, number: int) -> Running:
        if number not in self._fights:
            self._fights[number] = Running(Table.open(number), self.changed)
        return self._fights[number]

    @property
    def at_the_table(self) -> Running | None:
        """The fight that players and shared screens see."""
        return None if self.access.fight is None else self._fights.get(self.access.fight)

    @property
    def has_guests(self) -> bool:
        return any(visit.role is not Role.MASTER for visit in self.visits.connected())

    async def new_fight(self, encounter: Encounter, at_once: bool = False) -> int:
        """With `at_once` it is played up to its first question, unless players must be seated."""
        table = Table.create(encounter)
        await self.bring_to_the_table(table.number)
        if at_once and not table.questions and not self.has_guests:
            await self.running(table.number).play(Table.begin_round)
        return table.number

    async def bring_to_the_table(self, number: int) -> None:
        """Show a fight to the players. In a new one each gets the fighters that he had before."""
        running = self.running(number)
        if before := self.at_the_table:
            before.open_to_guests = False
            self.access.company.remember(before)
        self.access.fight, running.open_to_guests = number, True
        self.access.save()
        await running.do(self.access.company.seat)

    def name_of(self, player: str | None) -> str:
        """One who plays from a chat has left his name with the fight."""
        afar = (running.names.get(player or "") for running in self._fights.values())
        return self.access.company.name_of(player) or next(filter(None, afar), "")

    def players_online(self) -> list[str]:
        keys = {self.access.company.key_of(visit.player) for visit in self.visits.connected()}
        return [key for key in self.access.company.players if key in keys]

    def admit(self, device: str, name: str) -> None:
        self.access.company.admit(device, name)
        self._company_changed()

    def settle_claim(self, device: str, granted: bool) -> None:
        self.access.company.settle_claim(device, granted)
        self._company_changed()

    async def give(self, running: Running, player: str, fighters: list[int]) -> None:
        await running.do(lambda session: self.access.company.give(session, player, fighters))
        self.access.save()

    async def roll_real_dice(self, running: Running, chair: Chair, real: bool) -> None:
        await running.act(chair, Chair.roll_real_dice, real)
        self.access.company.remember(running)
        self.access.save()

    async def dismiss(self, player: str) -> None:
        self.access.company.dismiss(player)
        self._company_changed()
        for running in list(self._fights.values()):
            await running.do(lambda session: session.give(player, []))

    def _company_changed(self) -> None:
        self.access.save()
        self.changed()

    def revoke(self, role: Role, kept: Client) -> None:
        """Replace a link. The game master who does so stays in, even if it is his own."""
        self.access.revoke(role)
        self.visits.cut_off_revoked(kept)
        self.changed()

    async def let_phones_in(self, kept: Client) -> None:
        """As `--lan` does, until the server stops. From now on the game master needs his link."""
        await self.visits.hand_over_the_link(kept)
        if not self.access.lan:
            self.access.lan = True  # before anybody can come
            try:
                await self._listen_on_the_network()
            except (SechaError, OSError):
                self.access.lan = False
                raise
        self.visits.cut_off_revoked(kept)
        self.changed()

    def forget(self, number: int) -> None:
        """Let go of a fight that is gone or can no longer be read."""
        if running := self._fights.pop(number, None):
            running.open_to_guests = False
        self.visits.close_fight(number)
        if self.access.fight == number:
            self.access.fight = None
            self.access.save()
        self.changed()

    def changed(self) -> None:
        self.visits.refresh_all()
        if not self._reckoning and self._without_odds():
            self._reckoning = True
            background_tasks.create(self._reckon(), name="odds")

    async def follow_terminals(self) -> None:
        """Take in what other processes do to the fights that are being watched."""
        while True:
            watched = self.visits.fights() | {self.access.fight}
            self._fights = {n: running for n, running in self._fights.items() if n in watched}
            for number in filter(None, watched):
                try:
                    await self.running(number).catch_up()
                except SechaError:
                    with suppress(SechaError):  # the whole disk may be gone
                        self.forget(number)
            await asyncio.sleep(_POLL_SECONDS)

    def stop(self) -> None:
        self.odds_worker.stop()
        self.errand_worker.stop()

    def _without_odds(self) -> list[Running]:
        return [running for running in self._fights.values() if not running.odds_are_fresh]

    async def _reckon(self) -> None:
        """Inputs that come faster than the odds are skipped, never queued."""
        try:
            while self._without_odds():
                await asyncio.sleep(_HEAD_START_SECONDS)
                for running in self._without_odds():
                    await running.reckon(partial(self.odds_worker.do, jobs.quick_odds))
        finally:
            self._reckoning = False
