"""A player's phone and the shared screen. Both are drawn from a guest's `Chair` alone."""

from functools import partial

from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.web.access import LONGEST_PLAYER_NAME
from secha.web.fight.cards import Sides, draw_card
from secha.web.fight.chair import Chair
from secha.web.fight.ground import Ground
from secha.web.fight.log import Log
from secha.web.fight.questions import Questions
from secha.web.fight.running import Running
from secha.web.fight.sight import Figure
from secha.web.fight.turn import Turn
from secha.web.frame import top_bar
from secha.web.showing_odds import draw_shares
from secha.web.site import Site
from secha.web.visits import Visit
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import submit, text_field
from secha.web.widgets.nodes import Node, more, panel, remark
from secha.web.widgets.regions import Region, Regions

_MOST_AWAITED = 4


class GuestPage:
    """It follows the fight at the table, whichever that is."""

    def __init__(self, site: Site, visit: Visit) -> None:
        self._site = site
        self._player = visit.player
        self._board: _Board | None = None
        with top_bar(home=False):
            self._name: Region[str] = Region(lambda name: Node("h1", "", name))
        self._page: Region[tuple[bool, Running | None]] = Region(self._draw)
        visit.refresh = self.refresh
        self.refresh()

    def refresh(self) -> None:
        unknown = self._player is not None and self._player not in self._site.access.players
        self._name.show(self._site.player_name(self._player))
        self._page.show((unknown, None if unknown else self._site.at_the_table))
        if self._board:
            self._board.refresh()

    def _draw(self, shown: tuple[bool, Running | None]) -> None:
        unknown, running = shown
        self._board = _Board(self._site, Chair(running, player=self._player)) if running else None
        if unknown:
            self._draw_joining()
        elif running is None:
            with Node("div", "narrow"):
                remark(Message("The game master has not begun a fight yet."), "hourglass_empty")

    def _draw_joining(self) -> None:
        def join() -> None:
            assert self._player is not None
            self._site.access.admit(self._player, name.value or "")
            self._site.changed()

        with Node("div", "narrow"), panel(Message("Join the table")):
            name = text_field(Message("Your name"))
            name.props(f"autofocus maxlength={LONGEST_PLAYER_NAME}")
            submit(Sense("page", "Join"), join, name)


class _Board:
    def __init__(self, site: Site, chair: Chair) -> None:
        self._chair = chair
        with Node("div", "table guest" if chair.is_player else "table shared"):
            with Node("section", "panel now", aria_label=Sense("page", "Now")):
                self._turn = Turn()
                self._questions = Questions(chair)
                self._waiting: Region[Text] = Region(_draw_waiting)
                self._own: Regions[tuple[Figure, bool, bool]] = Regions(self._draw_own, "stack")
                self._shares: Region[tuple[tuple[int, Name, float], ...]] = Region(draw_shares)
            with Node("div", "field"):
                self._ground = Ground()
                self._sides = Sides(site.player_name)
            with Node("div", "record"), panel(Sense("page", "Log"), "journal"):
                self._log = Log(chair)

    def refresh(self) -> None:
        chair, sight = self._chair, self._chair.sight
        own = [sight.figures[who] for who in chair.own if who in sight.figures]
        self._turn.tell(sight, chair.is_working)
        self._questions.refresh()
        self._waiting.show(self._waiting_for(own))
        self._own.show(
            {
                who: (figure, chair.rolls_real_dice(who), chair.has_standing_answers(who))
                for figure in own
                for who in [figure.card.who]
            }
        )
        self._shares.show(sight.chances)
        self._ground.picture(sight)
        self._sides.show(sight, left_out=chair.own)
        self._log.refresh()

    def _waiting_for(self, own: list[Figure]) -> Text:
        sight = self._chair.sight
        if sight.verdict or any(not prompt.declared for prompt in self._chair.prompts()):
            return ""
        if self._chair.is_player and not own:
            return Message("The game master will give you a fighter.")
        names = [figure.name for figure in sight.figures.values() if figure.awaited]
        if not names:
            return Message("Waiting for the game master.")
        rest = len(names) - _MOST_AWAITED
        listed = joined([joined(names[:_MOST_AWAITED]), more(rest)], " ")
        return Message("Waiting for: {names}", names=listed)

    def _draw_own(self, shown: tuple[Figure, bool, bool]) -> None:
        figure, real_dice, standing = shown
        who = figure.card.who
        draw_card(figure)
        with Node("div", "buttons"):
            button(
                Message("I roll real dice"),
                partial(self._chair.set_dice, who, not real_dice),
                "quiet",
                symbol="check_box" if real_dice else "check_box_outline_blank",
                once=True,
                aria_pressed=str(real_dice).lower(),
            )
            if standing:
                ask_again = partial(self._chair.ask_again, who)
                button(Message("Ask about interrupts again"), ask_again, "quiet")


def _draw_waiting(text: Text) -> None:
    if text:
        remark(text, "hourglass_empty")
