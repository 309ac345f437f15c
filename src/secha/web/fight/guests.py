"""A player's phone and the shared screen. Both are drawn from a guest's `Chair` alone."""

from functools import partial

from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.session.adventuring import rest_told
from secha.session.chair import Chair
from secha.session.players import LONGEST_PLAYER_NAME
from secha.session.running import Running
from secha.session.sight import Figure
from secha.web.asking.questions import Questions
from secha.web.board.cards import Sides
from secha.web.board.figures import draw_abilities, draw_card
from secha.web.board.ground import Ground
from secha.web.board.log import Log
from secha.web.board.turn import Turn
from secha.web.frame import top_bar
from secha.web.site import Site
from secha.web.visits import Visit
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import submit, text_field
from secha.web.widgets.nodes import Node, draw_hints, more, panel, remark
from secha.web.widgets.odds import draw_shares
from secha.web.widgets.regions import Region, Regions

_MOST_AWAITED = 4


class GuestPage:
    """It follows the fight at the table, whichever that is."""

    def __init__(self, site: Site, visit: Visit) -> None:
        self._site = site
        self._device = visit.player
        self._board: _Board | None = None
        with top_bar(home=False):
            self._name: Region[str] = Region(lambda name: Node("h1", "", name))
        self._page: Region[tuple[str | None, str, Running | None]] = Region(self._draw)
        visit.refresh = self.refresh
        self.refresh()

    def refresh(self) -> None:
        company = self._site.access.company
        player = company.key_of(self._device)
        claimed = company.name_of(company.claims.get(self._device or ""))
        unknown = self._device is not None and player is None
        self._name.show(company.name_of(player))
        self._page.show((player, claimed, None if unknown else self._site.at_the_table))
        if self._board:
            self._board.refresh()

    def _draw(self, shown: tuple[str | None, str, Running | None]) -> None:
        player, claimed, running = shown
        self._board = _Board(self._site, running, player) if running else None
        if self._device is not None and player is None:
            with Node("div", "narrow"), panel(Message("Join the table")):
                self._draw_joining(self._device, claimed)
        elif running is None:
            with Node("div", "narrow"):
                remark(Message("The game master has not begun a fight yet."), "hourglass_empty")

    def _draw_joining(self, device: str, claimed: str) -> None:
        if claimed:
            waiting = Message(
                "{player} is at the table already. If that is you on another device, "
                "ask the game master to let you in.",
                player=claimed,
            )
            remark(waiting, "hourglass_empty")
            button(Message("Take another name"), partial(self._site.settle_claim, device, False))
            return
        name = text_field(Message("Your name"))
        name.props(f"autofocus maxlength={LONGEST_PLAYER_NAME}")
        submit(Sense("page", "Join"), lambda: self._site.admit(device, name.value or ""), name)


class _Board:
    def __init__(self, site: Site, running: Running, player: str | None) -> None:
        self._site, self._running = site, running
        self._chair = chair = Chair(running, player=player)
        with Node("div", "table guest" if player else "table shared"):
            with Node("section", "panel now", aria_label=Sense("page", "Now")):
                self._turn = Turn()
                self._questions = Questions(running, chair, self.refresh)
                self._waiting: Region[Text] = Region(_draw_waiting)
                self._rest: Region[list[Text]] = Region(draw_hints)
                self._own: Regions[tuple[Figure, bool]] = Regions(self._draw_own, "stack")
                self._dice: Region[bool | None] = Region(self._draw_dice)
                self._shares: Region[tuple[tuple[int, Name, float], ...]] = Region(draw_shares)
            with Node("div", "field"):
                self._ground = Ground()
                self._sides = Sides(site.name_of)
            with Node("div", "record"), panel(Sense("page", "Log"), "journal"):
                self._log = Log(chair)

    def refresh(self) -> None:
        chair, sight = self._chair, self._chair.sight
        own = [sight.figures[who] for who in chair.own if who in sight.figures]
        self._turn.tell(sight, self._running.is_working)
        self._questions.refresh()
        self._waiting.show(self._waiting_for(own))
        self._rest.show(rest_told(self._running, sight))
        self._own.show({f.card.who: (f, chair.has_standing_answers(f.card.who)) for f in own})
        self._dice.show(chair.rolls_real_dice if own else None)
        self._shares.show(chair.chances)
        self._ground.picture(sight)
        self._sides.show(sight, self._questions.marks, left_out=chair.own)
        self._log.refresh()

    def _waiting_for(self, own: list[Figure]) -> Text:
        sight = self._chair.sight
        if sight.verdict or self._chair.questions:
            return ""
        if self._chair.player and not own:
            return Message("The game master will give you a fighter.")
        names = [figure.name for figure in sight.figures.values() if figure.awaited]
        if not names:
            return Message("Waiting for the game master.")
        rest = len(names) - _MOST_AWAITED
        listed = joined([joined(names[:_MOST_AWAITED]), more(rest)], " ")
        return Message("Waiting for: {names}", names=listed)

    def _draw_own(self, shown: tuple[Figure, bool]) -> None:
        figure, standing = shown
        draw_card(figure, mark="asked" if figure.awaited else "")
        draw_abilities(figure.card)
        if standing:
            ask_again = partial(self._running.act, self._chair, Chair.ask_again, [figure.card.who])
            button(Message("Ask about interrupts again"), ask_again, "quiet")

    def _draw_dice(self, real: bool | None) -> None:
        if real is not None:
            button(
                Message("I roll real dice"),
                partial(self._site.roll_real_dice, self._running, self._chair, not real),
                "quiet",
                symbol="check_box" if real else "check_box_outline_blank",
                once=True,
                aria_pressed=str(real).lower(),
            )


def _draw_waiting(text: Text) -> None:
    if text:
        remark(text, "hourglass_empty")
