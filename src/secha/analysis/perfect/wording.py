"""A game's positions and orders in a few words."""

from collections.abc import Iterator, Sequence

from secha.analysis.assumptions import rules_of
from secha.core.actions import DECLARATION, Action
from secha.core.exact import Crossroads
from secha.core.fight import ACTIVE, Fight
from secha.core.messages import Message, Text, joined
from secha.core.questions import Choice
from secha.core.views import Board, Card


def position_text(fight: Fight, earlier: Fight) -> Text:
    """How everyone stands. Gear is told only where it has changed since the `earlier` moment."""
    rules = rules_of(fight)
    board = rules.board(fight)
    gear = {card.who: card.gear for card in rules.board(earlier).cards}

    def fighter(card: Card) -> Text:
        if fight.fate(card.who) != ACTIVE:
            return joined([fight.lineup.name(card.who), card.status], " ")
        news = (item for item in card.gear if item not in gear.get(card.who, ()))
        head = joined([fight.lineup.name(card.who), card.vitals], " ")
        return joined([head, *(condition.label for condition in card.conditions), *news])

    return joined([*_ground(board), *map(fighter, board.cards)], "; ")


def _ground(board: Board) -> Iterator[Text]:
    places = [card.place for card in board.cards if card.place is not None]
    if board.melees:
        yield Message("in melee")
    elif places:
        yield Message("{feet} ft apart", feet=max(places) - min(places))
    if not places:  # where there is ground, remarks tell of dice that the key has left out
        yield from board.remarks


def action_text(action: Action, asked: Crossroads) -> Text:
    """As a menu lists it; an interrupt with its occasion."""
    rules = rules_of(asked.fight)
    label = rules.describe(action, asked.fight)
    if asked.ask is DECLARATION:
        return label
    return joined(
        [rules.pose(Choice(asked.ask, action.actor, asked.other), asked.fight), label], " "
    )


def orders_text(orders: Sequence[Action], asked: Crossroads) -> Text:
    """Fighters are named where their side has several."""
    lineup = asked.fight.lineup
    side = lineup.members[asked.team[0]].side
    if sum(member.side == side for member in lineup.members) == 1:
        return action_text(orders[0], asked)
    each = (joined([lineup.name(one.actor), action_text(one, asked)], " — ") for one in orders)
    return joined(each, "; ")
