"""Taking the people at a table on to an adventure's next scene."""

from secha.core.errors import SechaError
from secha.core.messages import Message, Text
from secha.session.session import Session
from secha.session.sight import Sight
from secha.table.journey import Journey
from secha.table.table import Table


def journey_of(table: Table) -> Journey:
    if journey := Journey.of(table):
        return journey
    raise SechaError(Message("this fight is no scene of an adventure"))


def rest_told(session: Session, sight: Sight) -> list[Text]:
    """It gives the party's names and numbers, so only those who have them all are told."""
    table = session.table

    def told() -> list[Text]:
        journey = Journey.of(table)
        is_resting = journey and journey.can_go_on and journey.interlude.steps
        return journey.told(journey.interlude) if journey and is_resting else []

    may_hear = table.fight.is_over() and sight.clearance.viewer.knows(*table.fighters(0))
    return session.once(rest_told, told) if may_hear else []


def go_on(session: Session, scene: int | None = None) -> tuple[Table | None, list[Text]]:
    """As `Journey.go_on`. Every player keeps his characters, whichever client he plays from."""
    journey = journey_of(session.table)
    before = journey.interlude.next
    table, told = journey.go_on(scene)
    session.forget()
    if table and table.number != before:
        onward, ids, wishes = Session(table), journey.newcomers(), session.table.dice_wishes()
        for player in dict.fromkeys(session.seats.values()):
            his = [who for who in session.fighters_of(player) if who in ids]
            onward.give(player, [ids[who] for who in his], any(map(wishes.get, his)))
        onward.introduce(session.names)
        onward.show(**vars(session.shown) | {"sides": [0] * (0 in session.shown.sides)})
    return table, told
