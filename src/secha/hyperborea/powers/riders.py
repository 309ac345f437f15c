"""H34: what a hit carries, and what answers it."""

from secha.core.dice import D20
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.places import is_beside
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import includes
from secha.hyperborea.model.effects import RiderSheet
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.sheets import SpellSheet, WeaponSheet
from secha.hyperborea.model.state import Battle, Deed
from secha.hyperborea.powers.effects import affect, announce, is_immune


def roll_with_riders(referee: Referee, attacker: Fighter, weapon: WeaponSheet, need: i64) -> i64:
    """A roll to hit, asked for so that the natural rolls of its riders are told apart."""
    naturals = sorted({int(one.natural) for one in weapon.riders if one.natural > max(need, 1)})
    if not naturals:
        return referee.roll_for(t.ATTACK_ROLL, attacker.id, D20, need)
    if len(naturals) > 2:
        return referee.roll(t.ATTACK_ROLL, attacker.id, D20)
    return referee.roll_tiers(t.ATTACK_ROLL, attacker.id, D20, need, naturals[0], naturals[-1])


def begin_routine(attacker: Fighter, weapon: WeaponSheet, nth: i64) -> None:
    """Only the hits of one routine count together."""
    if nth % weapon.cycle == 0 and attacker.lastings:
        attacker.lastings = [kept for kept in attacker.lastings if kept.kind != t.HITS]


def ride(
    fight: Battle, referee: Referee, deed: Deed, target: Fighter, weapon: WeaponSheet, roll: i64
) -> None:
    attacker, place = fight.fighters[deed.who], deed.made % weapon.cycle
    hits: i64 = 1 << place
    if any(rider.when == "all_hit" for rider in weapon.riders):
        earlier = attacker.find(t.HITS, str(target.id))
        hits |= 0 if earlier is None else earlier.value
        attacker.mark(Lasting(t.HITS, hits, 1, str(target.id)))
    for rider in weapon.riders:
        meant = includes(rider.attacks, place) and roll >= rider.natural
        if meant and _is_earned(rider, deed, hits) and not target.has(t.GONE):
            if rider.named:
                announce(referee, attacker.id, rider.effect, "rider", target)
            affect(fight, referee, attacker.id, target, rider.effect)


def _is_earned(rider: RiderSheet, deed: Deed, hits: i64) -> bool:
    if rider.when == "all_hit":
        return rider.attacks & ~hits == 0
    return rider.when == "hit" or deed.verb is t.CHARGE


def strike_back(fight: Battle, referee: Referee, struck: Fighter, attacker: Fighter) -> None:
    """His powers that answer a hit in melee, even one that has felled him."""
    for power in struck.sheet.powers:
        answers = power.when == "struck" and is_beside(struck, attacker)
        if answers and is_open_to(struck, power, attacker):
            radiate(fight, referee, struck, power, attacker)


def is_open_to(owner: Fighter, power: SpellSheet, victim: Fighter) -> bool:
    """Of a power that fires by itself. The log is spared those whom it cannot touch."""
    if victim.has(t.GONE) or is_immune(power.effect, victim):
        return False
    return not power.once or victim.find(t.FACED, _meeting(owner, power)) is None


def radiate(
    fight: Battle, referee: Referee, owner: Fighter, power: SpellSheet, victim: Fighter
) -> None:
    if power.once:  # H37
        victim.mark(Lasting(t.FACED, 0, t.FOR_GOOD, _meeting(owner, power)))
    announce(referee, owner.id, power.effect, power.when, victim)
    affect(fight, referee, owner.id, victim, power.effect)


def _meeting(owner: Fighter, power: SpellSheet) -> str:
    return f"{owner.id} {power.effect.item}"
