"""Taking the people at a table on to an adventure's next scene."""

from secha.core.errors import SechaError
from secha.core.messages import Message, Text
from secha.session.session import Session
from secha.table.journey import Journey
from secha.table.table import Table


def journey_of(table: Table) -> Journey:
    if journey := Journey.of(table):
        return journey
    raise SechaError(Message("this fight is no scene of an adventure"))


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
