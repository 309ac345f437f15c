"""An adventure on the game master's screen: what is left of it, the rest, and the next scene."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import groupby

from secha.analysis.adventure.prospects import Prospects
from secha.core.actions import Action
from secha.core.adventure import REST_WORDS
from secha.core.errors import SechaError
from secha.core.messages import Message, Percent, Sense, Text, joined
from secha.formats.resting import Resting
from secha.session.adventuring import go_on, journey_of
from secha.session.running import Running
from secha.table.journey import Interlude, Journey
from secha.table.table import Table
from secha.web import jobs
from secha.web.builder.opening import go_to_fight
from secha.web.site import Site
from secha.web.widgets.buttons import button, segments
from secha.web.widgets.dialogs import dialog
from secha.web.widgets.fields import choice_field, number_in, passing_field
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import Node, draw_hints, folded, remark, words
from secha.web.widgets.odds import Reckoning, draw_prospects, draw_scene_odds
from secha.web.widgets.regions import Region

_NEXT_SCENE = Message("Next scene")
_SECONDS_BETWEEN_LOOKS = 0.2
_BY_THE_DICE = -1


class AdventureDesk:
    """Only for a fight that is a scene."""

    def __init__(self, site: Site, running: Running, journey: Journey) -> None:
        self._site, self._running, self._first = site, running, journey
        self._reckoned: object = None
        self._rest: Region[Interlude | None] | None = None
        with Node("section", "panel journey", aria_label=journey.adventure.title) as self._panel:
            words(journey.heading, "name")
            self._forecasts = [Region(_draw_forecast, aria_live="polite")]
            self._reminders: Region[list[Text]] = Region(draw_hints)
        self._reckoning = Reckoning(self._panel, self._odds, self._show_odds)

    @property
    def _journey(self) -> Journey:
        return Journey(self._running.table, self._first.adventure, self._first.scene)

    @property
    def _interlude(self) -> Interlude | None:
        journey = self._journey
        return self._running.once(
            Interlude, lambda: journey.interlude if journey.can_go_on else None
        )

    def refresh(self) -> None:
        now = (self._running.table.revision, self._interlude)
        is_over = self._running.table.fight.is_over() and not self._interlude
        self._forecasts[0].visible = not is_over
        if now != self._reckoned and not is_over:
            self._reckoned = now
            self._reckoning.renew()
        self._reminders.show(self._running.once(Journey.reminders, self._journey.reminders))
        if self._rest and not self._rest.is_deleted:
            self._rest.show(self._interlude)

    async def _odds(self) -> Prospects:
        while not (self._running.odds_are_fresh or self._panel.is_deleted):  # those come first
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        journey = self._journey
        job = (jobs.quick_prospects, journey.adventure.data, journey.outset())
        return await self._site.odds_worker.do(*job)

    def _show_odds(self, found: Prospects | Text) -> None:
        for forecast in self._forecasts:
            forecast.show(found)

    def draw_button(self) -> bool:
        """When the fight is over. Says whether there is a way on."""
        if can_go_on := self._journey.can_go_on:
            button(_NEXT_SCENE, self._open, "primary", symbol="arrow_forward")
        else:
            remark(Message("The adventure is over."), "flag")
        return can_go_on

    def draw_way_back(self) -> None:
        async def go_back() -> None:
            await self._lead_to(await self._running.do(lambda now: journey_of(now.table).go_back()))

        if self._journey.can_go_back:
            button(Message("Back to the rest"), go_back, "quiet", symbol="arrow_back", once=True)

    async def _lead_to(self, table: Table) -> None:
        await self._site.bring_to_the_table(table.number)
        go_to_fight(table.number)

    # The rest.

    async def _open(self) -> None:
        journey = self._journey
        if journey.following(journey.interlude):
            await self._go_on(_BY_THE_DICE)
            return
        adventure = journey.adventure
        scenes: dict[int, Text] = {_BY_THE_DICE: Message("The next that is met")}
        for n in journey.ahead:
            chance = Percent(adventure.chance(n), 0) if adventure.chance(n) < 1 else ""
            scenes[n] = joined([joined([n + 1, adventure.scene_name(n)], ". "), chance], " · ")
        with dialog(Message("Between the scenes"), "wide"):
            self._rest = Region(self._draw_rest, "stack")
            with Node("div", "fields"):
                self._rolled = passing_field(Message("Real dice: the next cure's total"))
                self._rolled.props("inputmode=numeric")
                scene = choice_field(Sense("adventure", "Scene"), scenes, _BY_THE_DICE)
            self._forecasts[1:] = [Region(_draw_forecast)]
            self._end: Region[list[Text]] = Region(draw_hints)
            with Node("div", "buttons end"):
                go = Message("Go on")
                button(go, lambda: self._go_on(scene.value), "primary", once=True)
        self._rest.show(self._interlude)
        self._reckoning.renew()

    def _draw_rest(self, interlude: Interlude | None) -> None:
        if interlude is None:
            remark(Message("the fight has moved on meanwhile"))
            return
        journey, kinds = self._journey, list(REST_WORDS)
        resting = journey.resting(interlude)
        segments(
            Sense("adventure", "Afterwards"),
            list(REST_WORDS.values()),
            kinds.index(interlude.rest),
            lambda place: self._change(lambda now: now.choose_rest(kinds[place]))(),
        )
        with Node("div", "items"):
            self._draw_party(resting, interlude)
        draw_hints([*journey.told(interlude), *journey.reminders()])
        with Node("div", "buttons"):
            rest = self._change(lambda now: now.rest(seen=interlude))
            label = Message("Rest as suggested")
            button(label, None if interlude.rest == "none" else rest, symbol="healing", once=True)
            back = self._change(lambda now: now.take_back(interlude)) if interlude.steps else None
            button(Message("Take back"), back, "quiet", symbol="undo")

    def _draw_party(self, resting: Resting, interlude: Interlude) -> None:
        cures = {who: [*his] for who, his in groupby(resting.cures(), lambda cure: cure.target)}
        for card in resting.rules.board(resting.fight).cards:
            if card.who not in resting.party:
                continue
            name = resting.fight.lineup.name(card.who)
            with Node("div", "item patient", role="group", aria_label=name):
                with Node("span", "about"):
                    words(joined([name, card.vitals, card.status], " · "), "name")
                    words(joined(card.gear), "details")
                with Node("div", "buttons"):
                    for cure in cures.get(card.who, ()):
                        press = partial(self._cure, cure, interlude)
                        button(resting.means(cure), press, "small", once=True)

    async def _cure(self, cure: Action, seen: Interlude) -> None:
        rolled = number_in(self._rolled) if self._rolled.value.strip() else None
        if isinstance(rolled, str):
            raise SechaError(Message("“{text}” is not understood", text=rolled))
        await self._running.do(lambda session: journey_of(session.table).cure(cure, rolled, seen))
        self._rolled.value = ""

    def _change(self, change: Callable[[Journey], object]) -> Handler:
        return partial(self._running.do, lambda session: change(journey_of(session.table)))

    async def _go_on(self, scene: int) -> None:
        chosen = None if scene == _BY_THE_DICE else scene
        table, told = await self._running.do(lambda session: go_on(session, chosen))
        if table is None:
            self._end.show(told)
        else:
            await self._lead_to(table)


def _draw_forecast(found: Prospects | Text) -> None:
    if not isinstance(found, Prospects):
        words(found, "hint")
        return
    with folded(found.verdict()[0], "hint"):
        draw_scene_odds(found)
        draw_prospects(found)
