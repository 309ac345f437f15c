"""The home page: go on with a fight, start an example, or build an encounter."""

import tempfile
import tomllib
from datetime import datetime
from functools import partial
from pathlib import Path

from babel.dates import format_datetime

from secha.core.errors import SechaError
from secha.core.languages import current_language
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_set_names, rule_sets
from secha.formats.encounters import load_encounter
from secha.formats.rosters import Roster, list_rosters
from secha.session.drafts import Draft
from secha.table import saved
from secha.table.table import Table
from secha.web.builder.opening import WORDS, go_to_fight, open_draft, open_files, start_afresh
from secha.web.builder.rosters import RosterDialog
from secha.web.fight.afterwards import export_fight, export_log
from secha.web.fighters.entries import members
from secha.web.frame import top_bar
from secha.web.league import LEAGUE, ask_for_league
from secha.web.site import Site
from secha.web.widgets.buttons import button, link, menu
from secha.web.widgets.dialogs import ask_text, confirm
from secha.web.widgets.files import Files, file_drop
from secha.web.widgets.nodes import Node, panel, remark, words
from secha.web.widgets.regions import Region

_LATEST = 5
_SQLITE = b"SQLite format 3"


class Home:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._listed = _LATEST
        with top_bar(home=False):
            pass
        with Node("div", "home"):
            with Node("div", "welcome"):
                Node("h1", "", Message("A referee for tabletop fights"))
                words(Message("Run a fight, know its odds, and design a fair one."))
            with Node("div", "stack own"):
                self._fights: Region[tuple[list[saved.SavedFight], int]] = Region(self._draw_fights)
                with _draw_building(site.bench.draft):
                    label = Message("Drop an encounter, a party or a saved fight here")
                    file_drop(label, self._open_files)
                _draw_building(site.adventure_bench.draft)
                self._rosters: Region[tuple[list[Roster], list[Text]]] = Region(self._draw_rosters)
                with panel(Message("For a game's designer")):
                    button(LEAGUE, partial(ask_for_league, site), symbol="leaderboard")
            with Node("div", "stack examples"):
                for rules in rule_sets():
                    if rules.examples:
                        self._draw_examples(rules)
        self._refresh()

    def _refresh(self) -> None:
        faults: list[SechaError] = []
        rosters = list_rosters(faults.append)
        self._fights.show((saved.list_fights(), self._listed))
        self._rosters.show((rosters, [fault.message for fault in faults]))

    # Saved fights.

    def _draw_fights(self, shown: tuple[list[saved.SavedFight], int]) -> None:
        fights, listed = shown
        if not fights:
            return
        with panel(Message("Your fights")), Node("div", "items"):
            for fight in fights[:listed]:
                with Node("div", "item"):
                    resume = None if fight.fault else partial(self._resume, fight.number)
                    with button("", resume, "pick"):
                        words(fight.title, "name")
                        words(joined([_state(fight), _when(fight.played)], " · "), "details")
                    self._draw_fight_menu(fight)
            if len(fights) > listed:
                button(Message("Show all ({n})", n=len(fights)), self._list_all, "quiet")

    def _list_all(self) -> None:
        self._listed = len(saved.list_fights())
        self._refresh()

    async def _resume(self, number: int) -> None:
        await self._site.bring_to_the_table(number)
        go_to_fight(number)

    def _draw_fight_menu(self, fight: saved.SavedFight) -> None:
        def name(typed: str) -> None:
            saved.name_fight(fight.path, typed)
            self._refresh()

        def delete() -> None:
            saved.delete_fight(fight.path)
            self._site.forget(fight.number)
            self._refresh()

        renaming, deleting = Sense("page", "Rename"), Sense("page", "Delete")
        question = Message("Delete “{name}”?", name=fight.title)
        menu(
            joined([fight.title, Sense("page", "More")], ": "),
            (renaming, partial(ask_text, renaming, Sense("page", "Title"), say(fight.title), name)),
            (Message("Export the log"), lambda: export_log(Table(fight.path))),
            (Message("Save as a file"), partial(export_fight, fight)),
            (deleting, partial(confirm, question, deleting, delete)),
        )

    # Files and rosters.

    async def _open_files(self, files: Files) -> None:
        if (name := saved_fight_among(files)) is None:
            await open_files(files)
            return
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"upload{saved.SUFFIX}")
            file.write_bytes(files[name])
            try:
                await self._resume(int(saved.import_fight(file).stem))
            except SechaError as error:
                raise SechaError(error.cause, name) from None

    def _draw_rosters(self, shown: tuple[list[Roster], list[Text]]) -> None:
        rosters, faults = shown
        if not rosters and not faults:
            return
        with panel(Sense("page", "Rosters")), Node("div", "items"):
            for roster in rosters:
                with button("", partial(RosterDialog, roster.name, self._refresh), "pick"):
                    words(roster.name, "name")
                    words(members(roster), "details")
            for fault in faults:
                remark(fault, "error_outline", "warning")

    # Examples.

    def _draw_examples(self, rules: RuleSet) -> None:
        with panel(Message("Examples: {rules}", rules=rules.title)), Node("div", "tiles"):
            for stem, file in (*rules.examples.items(), *rules.adventures.items()):
                data = {"name": stem} | tomllib.loads(file.read_text("utf-8"))
                about = Name(data.get("about", ""), ru=data.get("about_ru"))
                with Node("div", "tile"):
                    with button("", partial(self._start, file), "pick", once=True):
                        kind = Sense("adventure", "Adventure") if "scenes" in data else ""
                        words(joined([kind, Name.of(data)], ": "), "name")
                        words(about, "details")
                    label = Message("Open in the builder: {name}", name=Name.of(data))
                    button(label, partial(_edit, file), "bare quiet", symbol="edit")

    async def _start(self, example: Path) -> None:
        go_to_fight(await self._site.new_fight(load_encounter(example), at_once=True))


def saved_fight_among(files: Files) -> str | None:
    """Its name. Opening it leaves the page, so any other file would be passed over in silence."""
    fights = (n for n in files if n.endswith(saved.SUFFIX) or files[n].startswith(_SQLITE))
    if (name := next(fights, None)) and len(files) > 1:
        raise SechaError(Message("a saved fight is opened by itself; drop only this file"), name)
    return name


def _edit(example: Path) -> None:
    open_draft(Draft.of(load_encounter(example)))


def _draw_building(draft: Draft) -> Node:
    with panel(WORDS[type(draft)].own) as made:
        if any(side["fighters"] for *_, side in draft.places()):
            link(Message("Go on in the builder"), WORDS[type(draft)].address, "", "construction")
        for rules in rule_sets():
            button(*start_afresh(type(draft), rules), symbol="add")
    return made


def _state(fight: saved.SavedFight) -> Text:
    if fight.fault:
        return fight.fault
    if fight.over:
        return (
            Message("Victory: {side}", side=fight.winner) if fight.winner else Message("No winner")
        )
    if not fight.round:
        return Message("Not begun")
    return rule_set(fight.rules).round_name(fight.round) if fight.rules in rule_set_names() else ""


def _when(played: float) -> str:
    return format_datetime(
        datetime.fromtimestamp(played), "d MMM, HH:mm", locale=current_language()
    )
