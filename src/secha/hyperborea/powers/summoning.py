"""H38: the summoned are in the lineup from the start, and out of the fight until they are called.

So every driver sees one fixed list of fighters, whatever is cast.
"""

from secha.core.actions import NOBODY
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.movement import arrive_beside
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Affected
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.powers.landing import Landing


def summon(landing: Landing, summoned_as: str, count: i64) -> None:
    """At most one summoning's worth are there at once: another only makes up the number."""
    fight, rounds = landing.fight, landing.rounds()
    if landing.by == NOBODY:
        return
    for fighter in fight.side_of(fight.fighters[landing.by]).members:
        waits = fighter.has(t.GONE) and fighter.sheet.summoned_as == summoned_as
        if count > 0 and waits and fight.lineup.members[fighter.id].summoner == landing.by:
            count -= 1
            _renew(fighter)
            fighter.mark(Lasting(t.SUMMONED, 1, rounds, ""))
            if landing.referee.logging:
                landing.referee.emit(Affected(fighter.id, "summons", True, 0, landing.turns))
            arrive_beside(fight, Referee(), fighter, landing.target)


def _renew(fighter: Fighter) -> None:
    sheet = fighter.sheet
    if sheet.drained != (0, 0, 0):
        sheet = sheet.after_drain(0, 0, 0)
    fresh = Fighter(fighter.id, fighter.side, sheet)
    fresh.hp = fresh.full_hp = fighter.full_hp + fighter.tally(t.DRAINED_HP)
    fresh.spent = [0] * len(fighter.spent)
    fresh.take_innate()
    fighter.become(fresh)
