"""The game master's screen."""

from collections.abc import Callable
from functools import partial

from secha.analysis.results import Odds
from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined
from secha.session.chair import Chair
from secha.table.journey import Journey
from secha.table.seating import Seat
from secha.table.table import Table
from secha.web.asking.hint import show_hint
from secha.web.asking.moving import open_move
from secha.web.asking.questions import Questions
from secha.web.board.cards import Sides
from secha.web.board.chart import Chart
from secha.web.board.ground import Ground
from secha.web.board.log import Log
from secha.web.board.turn import Turn
from secha.web.fight import afterwards
from secha.web.fight.adventure import AdventureDesk
from secha.web.fight.fighters import draw_seat, open_fighters
from secha.web.fight.overrides import open_overrides
from secha.web.fight.players import Claims, PlayersDialog
from secha.web.fight.tools import end_fight, reinforce, roll_dice, write_note
from secha.web.frame import top_bar
from secha.web.site import Site
from secha.web.visits import Visit
from secha.web.widgets.buttons import button, history_buttons, link, menu
from secha.web.widgets.dialogs import dialog
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import (
    Node,
    draw_hints,
    folded,
    panel,
    remark,
    set_attribute,
    warn,
    words,
)
from secha.web.widgets.odds import RECKONING, draw_reasons, draw_shares, how_found
from secha.web.widgets.regions import Region
from secha.web.widgets.sides import tactic_labels

_DRIFTED = Message("This release plays the open step differently, and asks again.")
_AUTO = Message("Let the tactics play for everybody, this once")
_BEGIN = Message("Begin the fight")
_SHORTCUTS: list[tuple[Text, Text]] = [
    ("Enter", Message("Take the suggested action, go on, or let the program roll")),
    ("Shift+Enter", Message("Take the suggested action for all")),
    ("1 … 9", Message("Take a numbered action, or type a roll")),
    ("← →", Message("Turn to another of those who are asked")),
    ("Q, W, E", Message("Give orders to one, to his whole kind, or to everyone")),
    ("T", Message("The next target")),
    (Sense("key", "Space"), Message("Press what Tab has come to")),
    ("Ctrl+Z", Sense("page", "Undo")),
    ("Ctrl+Y", Sense("page", "Redo")),
    ("A", _AUTO),
    ("H", Sense("page", "Hint")),
    ("O", Sense("page", "Overrides")),
    ("D", Message("Roll any dice")),
    ("N", Sense("page", "Note")),
    ("P", Sense("page", "Players")),
]


def master_page(site: Site, visit: Visit, number: int) -> None:
    try:
        site.running(number)
    except SechaError as error:
        with top_bar():
            pass
        with Node("div", "narrow"):
            remark(error.message, "error_outline", "warning")
            link(Message("Home"), "/", "primary")
        return
    visit.fight = number
    visit.refresh = MasterScreen(site, number).refresh
    visit.refresh()


class MasterScreen:
    def __init__(self, site: Site, number: int) -> None:
        self._site = site
        self._running = running = site.running(number)
        self._chair = Chair(running, master=True)
        self._players: PlayersDialog | None = None
        with top_bar(self._table.title):
            self._title: Region[Text] = Region(lambda title: Node("h1", "", title))
            with Node("nav", "tools", aria_label=Message("The game master's tools")):
                self._history: Region[int] = Region(self._draw_history)
                self._draw_tools()
        with Node("div", "table"):
            with Node("section", "panel now", aria_label=Sense("page", "Now")):
                self._banner: Region[tuple[bool, bool]] = Region(self._draw_banner)
                self._claims = Claims(site)
                self._turn = Turn()
                hint = partial(show_hint, running, self._chair, site.errand_worker)
                self._questions = Questions(running, self._chair, self.refresh, hint)
                self._flow: Region[int] = Region(self._draw_flow, "flow")
            with Node("div", "field"):
                placing = running.table.rules.placing
                self._ground = Ground(partial(open_move, running, self._chair) if placing else None)
                opener = partial(open_fighters, running)
                self._sides = Sides(site.name_of, opener, self._side_controls)
            with Node("div", "record"):
                self._draw_record()

    @property
    def _table(self) -> Table:
        return self._running.table

    def refresh(self) -> None:
        sight, running = self._chair.sight, self._running
        self._title.show(self._table.title)
        self._history.show(self._table.revision)
        elsewhere = self._site.has_guests and self._site.at_the_table is not running
        self._banner.show((elsewhere, self._table.drifted))
        self._claims.refresh()
        online = [] if elsewhere else self._site.players_online()
        self._unseated.show([key for key in online if not running.fighters_of(key)])
        self._turn.tell(sight, running.is_working)
        self._questions.refresh()
        self._flow.show(self._table.revision)
        self._ground.picture(sight)
        self._sides.show(sight, self._questions.marks)
        self._log.refresh()
        self._shares.show(self._chair.chances)
        self._chart.follow(running.points, sight.sides)
        self._basis.show((running.odds, running.odds_fault))
        set_attribute(self._odds, "aria-busy", str(not running.odds_are_fresh).lower())
        if self._adventure:
            self._adventure.refresh()
        if self._players and not self._players.box.is_deleted:
            self._players.refresh()

    def _do(self, change: Callable[..., object]) -> Handler:
        """An input that holds only for the moment at which its button was drawn."""
        seen = self._table.revision
        return partial(self._running.play, partial(change, seen=seen))

    # The bar.

    def _draw_history(self, _: int) -> None:
        undo = self._do(Table.undo) if self._table.position else None
        redo = self._do(Table.redo) if self._table.can_redo else None
        history_buttons(undo, redo)

    def _draw_tools(self) -> None:
        running = self._running
        tools = [
            (Sense("page", "Overrides"), open_overrides, "auto_fix_high", "KeyO"),
            (Message("Roll any dice"), roll_dice, "casino", "KeyD"),
            (Sense("page", "Note"), write_note, "edit_note", "KeyN"),
        ]
        for label, opener, symbol, keys in tools:
            made = button(label, partial(opener, running), "quiet tool", symbol=symbol, keys=keys)
            set_attribute(made, "data-opens-field", opener in (roll_dice, write_note) or None)
        players = Sense("page", "Players")
        button(players, self._open_players, "quiet tool", symbol="qr_code_2", keys="KeyP")
        menu(
            Sense("page", "More"),
            (Message("Reroll the program's last dice"), lambda: running.play(Table.reroll)),
            (Message("Play the fight out"), lambda: running.play(Table.finish)),
            (Message("End the fight"), partial(end_fight, running)),
            (Message("Export the log"), lambda: afterwards.export_log(running.table)),
            (Message("Save the survivors"), lambda: afterwards.save_survivors(running.table)),
            (Message("Keyboard shortcuts"), _show_shortcuts),
        )

    async def _open_players(self) -> None:
        if self._site.at_the_table is None:
            await self._site.bring_to_the_table(self._table.number)
        self._players = PlayersDialog(self._site, self._running)

    # What is to be done now.

    def _draw_banner(self, shown: tuple[bool, bool]) -> None:
        elsewhere, drifted = shown
        if drifted:
            warn(_DRIFTED)
        if elsewhere:
            remark(Message("The players do not see this fight."), "visibility_off", "warning")
            bring = partial(self._site.bring_to_the_table, self._table.number)
            button(Message("Show to the players"), bring)

    def _draw_unseated(self, players: list[str]) -> None:
        if players:
            label = Message(
                "No fighter yet: {names}", names=joined(map(self._site.name_of, players))
            )
            button(label, self._open_players, "small", symbol="smartphone")

    def _draw_flow(self, _: int) -> None:
        table, running = self._table, self._running
        if table.fight.is_over():
            look = "" if self._adventure and self._adventure.draw_button() else "primary"
            save = partial(afterwards.save_survivors, table)
            button(Message("Save the survivors"), save, look, symbol="groups")
            export = partial(afterwards.export_log, table)
            button(Message("Export the log"), export, symbol="download")
            button(Message("Play on"), partial(running.play, Table.play_on), symbol="play_arrow")
            return
        questions = table.questions
        name = table.rules.round_name(max(1, table.fight.round + table.paused))
        if not questions:
            begin = Message("Next: {round}", round=name) if table.moment.begun else _BEGIN
            press = self._do(Table.begin_round)
            button(begin, press, "primary large", symbol="play_arrow", keys="Enter", once=True)
        elif len(questions) > 1:
            unseated = [asked.ticket for asked in questions if not running.players_asked(asked)]
            tickets = unseated or [asked.ticket for asked in questions]
            label = Message("All as suggested ({n})", n=len(tickets))
            press = partial(running.play, lambda table: table.answer(dict.fromkeys(tickets)))
            button(label, press, symbol="done_all", keys="Shift+Enter", once=True)
        auto, press = Message("Auto: {round}", round=name), self._do(Table.auto)
        button(auto, press, symbol="fast_forward", keys="KeyA", once=True, title=_AUTO)
        if self._adventure:
            self._adventure.draw_way_back()

    # The field.

    def _side_controls(self, side: int) -> Callable[[], None]:
        def open_seat() -> None:
            with dialog(self._table.fight.lineup.side_name(side)):
                draw_seat(self._running, seat(), sides=[side])

        def seat() -> Seat:
            return self._table.moment.seating.sides[side]

        def draw(shown: Seat) -> None:
            tactic = tactic_labels(self._table.rules)[shown.tactic]
            player = Sense("page", "A person") if shown.by_person else tactic
            dice = Message("real dice") if shown.real_dice else Message("the program rolls")
            symbol = "person" if shown.by_person else "smart_toy"
            button(joined([player, dice], " · "), open_seat, "quiet small", symbol=symbol)

        summary: Region[Seat] = Region(draw)
        name = self._table.fight.lineup.side_name(side)
        label = Message("Reinforcements: {side}", side=name)
        button(label, partial(reinforce, self._running, side), "quiet bare", symbol="person_add")
        return lambda: summary.show(seat())

    # The record.

    def _draw_record(self) -> None:
        self._unseated: Region[list[str]] = Region(self._draw_unseated)
        with panel(Message("The chance to win"), "odds") as self._odds:
            self._shares = Region(draw_shares)
            self._chart = Chart()
            self._basis: Region[tuple[Odds | None, Text]] = Region(_draw_basis)
        journey = Journey.of(self._table)
        self._adventure = journey and AdventureDesk(self._site, self._running, journey)
        with panel(Sense("page", "Log"), "journal"):
            self._log = Log(self._chair)


def _draw_basis(shown: tuple[Odds | None, Text]) -> None:
    odds, fault = shown
    if odds is None:
        words(fault or RECKONING, "hint")
        return
    with folded(how_found(odds), "hint"):
        draw_reasons(odds)
        draw_hints(odds.assumptions.lines())


def _show_shortcuts() -> None:
    with dialog(Message("Keyboard shortcuts")), Node("dl", "shortcuts"):
        for keys, meaning in _SHORTCUTS:
            with Node("dt"):
                Node("kbd", "", keys)
            Node("dd", "", meaning)
