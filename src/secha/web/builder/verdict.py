"""The builder's odds, kept up to date as it changes, with balancing and the report."""

import asyncio
from copy import deepcopy
from functools import partial

from nicegui import background_tasks

from secha.analysis.design.balance import USUAL_WIN, Balance
from secha.analysis.design.settings import Setting, enemy_count, settings_of
from secha.analysis.design.targets import read_chance
from secha.analysis.results import Odds
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Number, Sense, Text, joined, say
from secha.core.names import Name
from secha.reporting.verdict import verdict
from secha.session.chair import shown_win
from secha.web import jobs
from secha.web.site import Site
from secha.web.widgets.buttons import button, link
from secha.web.widgets.dialogs import closing, dialog, working
from secha.web.widgets.fields import choice_field, submit, text_field
from secha.web.widgets.files import download
from secha.web.widgets.forms import explained
from secha.web.widgets.nodes import Node, folded, panel, remark, words
from secha.web.widgets.odds import draw_assumptions, draw_reasons, draw_shares, how_found
from secha.web.widgets.regions import Region

_MOST_SETTINGS = 300


class Verdict:
    def __init__(self, site: Site) -> None:
        self._site, self._bench = site, site.bench
        self._reckoning: asyncio.Task[None] | None = None
        self._due = False
        self._found: Odds | Text = ""
        self._aim: Json = {"win": f"{100 * USUAL_WIN:g}", "vary": None}
        with panel(Message("The chance to win"), "odds") as self._panel:
            self._odds: Region[Odds | Text] = Region(_draw_odds, "stack", aria_live="polite")
            with Node("div", "buttons"):
                button(Sense("page", "Balance"), self._balance, symbol="balance", once=True)
                button(Message("How to balance"), self._choose_aim, "bare quiet", symbol="tune")
                button(Sense("page", "Report"), self._report, symbol="description", once=True)

    def refresh(self) -> None:
        """Changes that come faster than the odds are skipped, never queued."""
        self._due = True
        self._panel.props["aria-busy"] = "true"
        if self._reckoning is None or self._reckoning.done():
            self._reckoning = background_tasks.create(self._reckon(), name="the builder's odds")

    async def _reckon(self) -> None:
        while self._due and not self._panel.is_deleted:
            self._due = False
            try:
                encounter = self._bench.draft.encounter()
                dump = encounter.rules.dump(encounter.start())
                if not isinstance(self._found, Odds):
                    self._odds.show(Message("Working out the odds…"))
                self._found = await self._site.odds_worker.do(jobs.quick_odds, dump, {}, None)
            except SechaError as error:
                self._found = error.message
            self._odds.show(self._found)
        if not self._panel.is_deleted:
            self._panel.props["aria-busy"] = "false"

    def _choose_aim(self) -> None:
        encounter = self._bench.draft.encounter()
        settings = _settings(encounter)

        async def balance() -> None:
            self._aim = {"win": _checked_percent(win.value), "vary": vary.value}
            box.close()
            await self._balance()

        with dialog(Message("How to balance")) as box:
            side = Name.of(encounter.data["sides"][0])
            win = text_field(Message("{side}: the chance to win, %", side=side), self._aim["win"])
            chosen = self._aim["vary"] if self._aim["vary"] in settings else next(iter(settings))
            vary = choice_field(Message("What to change"), settings, chosen, with_input=True)
            submit(Sense("page", "Balance"), balance, win)

    async def _balance(self) -> None:
        encounter, before = self._bench.draft.encounter(), self._bench.draft.data
        vary = self._aim["vary"] if self._aim["vary"] in _settings(encounter) else None
        with dialog(Sense("page", "Balance"), "wide") as box:
            body = Node("div", "stack")
        job = self._site.errand_worker.do(jobs.balanced, encounter, vary, f"{self._aim['win']}%")
        found = await working(body, job, box)
        try:
            self._replace(before, found.encounter.data)
        except SechaError:
            box.close()
            raise
        with body:
            _draw_balance(found)
            with Node("div", "buttons end"):
                put_back = partial(self._replace, found.encounter.data, before)
                button(Message("Put it back"), closing(box, put_back))
                button(Sense("page", "Keep"), box.close, "primary")

    def _replace(self, old: Json, new: Json) -> None:
        with self._bench.changing() as draft:
            if draft.data != old:
                raise SechaError(Message("the encounter was changed meanwhile, and stays as it is"))
            draft.data = deepcopy(new)

    async def _report(self) -> None:
        encounter = self._bench.draft.encounter()
        with dialog(Sense("page", "Report")) as box:
            body = Node("div", "stack")
        job = self._site.errand_worker.do(jobs.reported, encounter)
        self._site.report = page = await working(body, job, box)
        with body:
            words(Message("The report is one file, which needs no network."))
            with Node("div", "buttons end"):
                save = partial(download, page, say(encounter.title) or "report", ".html")
                button(Sense("page", "Download"), save, symbol="download")
                link(Sense("page", "Open"), "/report", "primary", "open_in_new", target="_blank")


def _checked_percent(typed: str) -> str:
    number = typed.strip(" %")
    try:
        read_chance(f"{number}%", "")
    except SechaError:
        raise SechaError(Message("give the chance to win as a number from 0 to 100")) from None
    return number


def _settings(encounter: Encounter) -> dict[str, Text]:
    """The numbers that are worth varying, the usual one first."""
    usual = enemy_count(encounter, 0).path
    numbers = [
        setting
        for setting in settings_of(encounter)
        if setting.shape.is_number and setting.current is not None
        if setting.key in explained(setting.model) and setting.path[0] != "options"
    ]
    numbers.sort(key=lambda setting: (setting.path != usual, len(setting.path) > 5))
    return {setting.name: _title(setting) for setting in numbers[:_MOST_SETTINGS]}


def _title(setting: Setting) -> Text:
    return joined([*setting.owners[-2:], setting.shape.label], " · ")


def _draw_odds(found: Odds | Text) -> None:
    if not isinstance(found, Odds):
        remark(found)
        return
    headline, *sentences = verdict(found, 0)
    words(headline, "verdict")
    draw_shares([(n, side.name, shown_win(found, n)) for n, side in enumerate(found.sides)])
    rounds = Message(
        "{rounds}, on average: {mean}.", rounds=found.rounds_word, mean=Number(found.rounds)
    )
    words(joined([*sentences, rounds], " "))
    draw_reasons(found)
    with folded(how_found(found), "hint"):
        draw_assumptions(found.assumptions)


def _draw_balance(found: Balance) -> None:
    words(joined([_title(found.setting), str(found.value)], ": "), "verdict")
    for caveat in found.caveats():
        remark(caveat, "warning_amber", "warning")
    (_, *columns), *rows = found.table()
    with Node("table", "figures"):
        for cell, row in [
            ("th", (found.setting.shape.label, *columns)),
            *(("td", r) for r in rows),
        ]:
            with Node("tr"):
                for text in row:
                    Node(cell, "", text)
    for note in found.notes():
        Node("p", "hint", note)
