"""Before the turns: hit dice (H1), surprise (H5) and initiative (H6)."""

from secha.core.actions import NOBODY
from secha.core.dice import D6
from secha.core.fight import Referee
from secha.core.lists import cut, put
from secha.core.native import i64
from secha.hyperborea.model.bits import lowest
from secha.hyperborea.model.events import HitDiceRolled, InitiativeRolled, SurpriseRolled
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import TO_COME, Battle, Side
from secha.hyperborea.model.terms import GONE, HIT_DICE_ROLL, INITIATIVE_ROLL, SURPRISE_ROLL


def next_unrolled(fight: Battle) -> Fighter | None:
    while fight.any_unrolled and fight.cursor < len(fight.fighters):
        fighter = fight.fighters[fight.cursor]
        if fighter.unrolled and not fighter.has(GONE):
            return fighter
        fight.cursor += 1
    fight.any_unrolled = False
    fight.cursor = 0
    return None


def roll_hit_dice(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    dice = fighter.sheet.hit_dice
    assert dice is not None
    hp = max(1, referee.roll(HIT_DICE_ROLL, fighter.id, dice))
    side = fight.side_of(fighter)
    side.hp += hp - fighter.hp
    side.full_hp += hp - fighter.full_hp
    fighter.hp = fighter.full_hp = hp
    fighter.unrolled = False
    if referee.logging:
        referee.emit(HitDiceRolled(fighter.id, str(dice), referee.faces, hp))


def surprise_chance(fight: Battle, side: Side) -> i64:
    """H5, H41: the most alert warns all, and an ambush is as good as its clumsiest member.

    A side's own 0 or 6 stands.
    """
    chance = side.sheet.surprise
    if not fight.any_powers or chance == 0 or chance == 6:
        return chance
    alertness: i64 = 0
    ambush: i64 = 6 if fight.able > side.able else 0
    for fighter in fight.fighters:
        if fighter.is_able() and fighter.side == side.index:
            alertness = max(alertness, fighter.sheet.alertness)
        elif fighter.is_able():
            ambush = min(ambush, fighter.sheet.ambush)
    return max(0, min(chance + ambush - alertness, 6))


def roll_surprise(fight: Battle, referee: Referee, side: Side) -> None:
    """H5: a d6 at or under the side's number. At 6 there is no need to roll."""
    chance = surprise_chance(fight, side)
    roll = referee.roll_under(SURPRISE_ROLL, side.index, D6, chance) if chance < 6 else 0
    side.surprised = roll <= chance
    if referee.logging:
        referee.emit(SurpriseRolled(side.index, roll, chance, side.surprised))


def _contends(side: Side) -> bool:
    return side.able > 0 and not side.surprised


def open_initiative(fight: Battle) -> None:
    """All who can act are tied for the first place. Those with nobody able come after them."""
    last: i64 = len(fight.sides)
    seized = False
    for side in fight.sides:
        side.place = i64(0) if _contends(side) else last + side.index
        side.initiative = 0
        side.progress = TO_COME
        seized = seized or side.seizes
    if seized:
        _give_first_place(fight)


def _give_first_place(fight: Battle) -> None:
    """The game master's word. It lapses if that side cannot act."""
    can_act = any(side.seizes and _contends(side) for side in fight.sides)
    for side in fight.sides:
        side.place += i64(can_act and not side.seizes and _contends(side))
        side.seizes = False


def _shared_places(fight: Battle) -> i64:
    """The bits of the places in the order for which sides are still tied."""
    taken: i64 = 0
    shared: i64 = 0
    for side in fight.sides:
        if side.place < len(fight.sides):
            bit: i64 = 1 << side.place
            shared |= taken & bit
            taken |= bit
    return shared


def find_tied(fight: Battle) -> bool:
    """Gather in `fight.tied` the sides that share the first shared place, if there is one."""
    shared = _shared_places(fight)
    if shared == 0:
        return False
    place = lowest(shared)
    count: i64 = 0
    for side in fight.sides:
        if side.place == place:
            count = put(fight.tied, count, side.index)
    cut(fight.tied, count)
    return True


def _highest_dx(side: Side) -> i64:
    highest: i64 = 0
    for fighter in side.members:
        if fighter.is_able():
            highest = max(highest, fighter.sheet.dx)
    return highest


def roll_initiative(fight: Battle, referee: Referee) -> None:
    """H6: high goes first; on a tie, the highest DX. Those who still tie will roll again."""
    tied = fight.tied
    rolls = referee.roll_off(INITIATIVE_ROLL, tied, D6)
    any_tie = False
    for one in range(i64(len(tied))):
        side = fight.sides[i64(tied[one])]
        side.initiative = rolls[one]
        for other in range(one):
            rival = fight.sides[i64(tied[other])]
            lead = side.initiative - rival.initiative
            if lead == 0:
                any_tie = True
                lead = _highest_dx(side) - _highest_dx(rival)
            rival.place += i64(lead > 0)
            side.place += i64(lead < 0)
    if referee.logging:
        dexterity = [int(_highest_dx(fight.sides[side])) for side in tied if any_tie]
        order: list[int] = []
        if not _shared_places(fight):
            fill_in_order(fight, order)
            order = [index for index in order if fight.sides[index].able]
        referee.emit(InitiativeRolled(tuple(tied), tuple(rolls), tuple(dexterity), tuple(order)))


def fill_in_order(fight: Battle, order: list[int]) -> None:
    """The sides by their places, once none is shared. H5: the surprised take no turn."""
    count: i64 = 0
    placed: i64 = -1
    while True:
        following: i64 = NOBODY
        earliest: i64 = 2 * len(fight.sides)
        for side in fight.sides:
            if placed < side.place < earliest and not side.surprised:
                following, earliest = side.index, side.place
        if following == NOBODY:
            cut(order, count)
            return
        count = put(order, count, following)
        placed = earliest
