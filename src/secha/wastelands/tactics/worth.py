"""A player's rough arithmetic: what an attack is worth, and how the sides compare."""

import math
from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import NOBODY
from secha.core.dice import EXPLODING_D6
from secha.core.native import i64
from secha.wastelands.model.kit import MATCHUPS_KEPT, Held, Kit
from secha.wastelands.model.sheets import Weapon
from secha.wastelands.model.state import STANDING, Field, Fighter
from secha.wastelands.rules.wounds import lights_to_fall

MOST_SOUGHT: Final = 16
"""How many enemies a fighter looks over, at most."""
_MOST_WEIGHED: Final = 6
"""So many stand for their whole side."""
_BEYOND_HOPE: Final = 60
_LOST_TURN: Final = 1
"""What a skipped turn is worth, in light wounds."""
_BLEEDS: Final = 1.6
_SECOND_WEAPON: Final = 0.1
_WILL_GUARD: Final = 0.5
"""How far it is counted on that one with a guard, and allies to strike for him, will defend."""
_DEFENDED: Final = 0.5
"""He has just done so, and to strike him again is what he hopes for."""
_FEW: Final = 3
_ALL_BUT_LOST: Final = 0.07
_FAR_STRONGER: Final = 1.5


@final
class _Chance:
    """Compiled, a list of these is read several times faster than a list of floats."""

    def __init__(self, need: i64) -> None:
        self.value = EXPLODING_D6.chance_at_least(need)


_AT_LEAST: Final = [_Chance(need) for need in range(_BEYOND_HOPE + 1)]


def _chance(need: i64, victim: Fighter) -> float:
    """Never quite 0, since harm is divided by."""
    if need > EXPLODING_D6.sides and not victim.sheet.die_explodes:
        need = _BEYOND_HOPE
    return _AT_LEAST[max(i64(0), min(need, i64(_BEYOND_HOPE)))].value


def harm(weapon: Weapon, victim: Fighter, guard: i64 = 0) -> float:
    """The share of what is left of the victim that one attack is expected to take. Never 0."""
    bonus = victim.protection() + guard
    light = _chance(weapon.light + bonus, victim)
    left = lights_to_fall(victim)
    if left == 1:
        return light
    heavy, mortal = _chance(weapon.heavy + bonus, victim), _chance(weapon.mortal + bonus, victim)
    share = 1.0 / float(left)
    lost_turn = i64(_LOST_TURN) if victim.sheet.heavy_stuns else i64(0)
    by_heavy = min(1.0, float(victim.sheet.lights + lost_turn) * share)
    return (light - heavy) * share + (heavy - mortal) * by_heavy + mortal


def _chance_to_fell(weapon: Weapon, victim: Fighter) -> float:
    """That one attack takes the victim off his feet."""
    left = lights_to_fall(victim)
    graver = weapon.heavy if left <= victim.sheet.lights else weapon.mortal
    return _chance((weapon.light if left == 1 else graver) + victim.protection(), victim)


@final
@mypyc_attr(acyclic=True)
class Blow:
    """One attack with one weapon."""

    def __init__(self, held: Held, victim: Fighter) -> None:
        self.held = held
        self.harm = harm(held.weapon, victim)
        self.felling = _chance_to_fell(held.weapon, victim)
        self.heavy = _chance(held.weapon.heavy + victim.protection(), victim)
        """The chance of a heavy wound or worse."""
        self.mortal = _chance(held.weapon.mortal + victim.protection(), victim)


@final
@mypyc_attr(acyclic=True)
class Matchup:
    """What a kit does to a victim, or to any other who is as tough and as well protected."""

    def __init__(self, kit: Kit, victim: Fighter) -> None:
        self._left: i64 = lights_to_fall(victim)
        self._lights: i64 = victim.sheet.lights
        self._protection: i64 = victim.protection()
        self._guard: i64 = victim.kit.guard

        self.blows = [Blow(held, victim) for held in kit.held]
        melee = guarded = felling = ranged = 0.0
        for blow in self.blows:
            weapon = blow.held.weapon
            if weapon.is_melee:
                melee = max(melee, blow.harm)
                guarded = max(guarded, harm(weapon, victim, victim.kit.guard))
                felling = max(felling, blow.felling)
            else:
                ranged = max(ranged, blow.harm * (0.5 if weapon.needs_loading else 1.0))
        self.melee = melee
        """The harm of its best melee weapon."""
        self.guarded = guarded
        """The same, if the victim defends."""
        self.felling = felling
        """Its best chance to fell him with one stroke in melee."""
        self.ranged = ranged
        """The harm of its best ranged weapon turn after turn, reloading included."""
        self.menace = max(melee, ranged)

    def fits(self, left: i64, lights: i64, protection: i64, guard: i64) -> bool:
        tough = self._left == left and self._lights == lights
        return tough and self._protection == protection and self._guard == guard


def size_up(kit: Kit, victim: Fighter) -> Matchup:
    """Few matchups come up in an encounter, so the kit keeps them, nearly all in places apart."""
    left, lights = lights_to_fall(victim), victim.sheet.lights
    protection, guard = victim.protection(), victim.kit.guard
    place = _place_of(left, lights, protection, guard)
    kept = kit.matchups[place]
    if isinstance(kept, Matchup) and kept.fits(left, lights, protection, guard):
        return kept
    matchup = kit.matchups[place] = Matchup(kit, victim)
    return matchup


def _place_of(left: i64, lights: i64, protection: i64, guard: i64) -> i64:
    """A hash: the primes scatter like victims over the places."""
    return (left + lights * 13 + protection * 37 + guard * 59) % MATCHUPS_KEPT


def danger_of(enemy: Fighter, victim: Fighter) -> float:
    blows = size_up(enemy.kit, victim)
    danger = blows.menace + _SECOND_WEAPON * min(blows.melee, blows.ranged)
    return danger * _BLEEDS if enemy.kit.first_melee.bleeds else danger


def past_his_guard(field: Field, blows: Matchup, target: Fighter) -> float:
    """W12: what is left of the worth of a blow, as he may defend."""
    left = _DEFENDED if target.guarded else 1.0
    if target.kit.guard > field.rules.defence_bonus and field.allies_standing(target) > 1:
        left *= 1.0 - _WILL_GUARD * (1.0 - blows.guarded / blows.melee)
    return left


def swept_along(field: Field, blow: Blow, minion: Fighter) -> float:
    """W21: how many more an attack on him fells, if his allies are like him and in reach."""
    side = field.allies_standing(minion)
    by_heavy, by_mortal = min(side, field.rules.heavy_fells), min(side, field.rules.mortal_fells)
    return (blow.heavy - blow.mortal) * float(by_heavy - 1) + blow.mortal * float(by_mortal - 1)


def is_hopeless(field: Field, fighter: Fighter) -> bool:
    """Whether the fight is all but lost for the last few of his side.

    Where three sides still stand, the other two may wear each other down: there is always hope.
    """
    ours, theirs = field.allies_standing(fighter), field.enemies_standing(fighter)
    if not 0 < ours <= _FEW or theirs == 0:
        return False
    enemy = _first_standing_enemy(field, fighter)
    if theirs != field.allies_standing(enemy):
        return False
    ally = _first_standing_enemy(field, enemy)
    lead = size_up(ally.kit, enemy).menace / size_up(enemy.kit, ally).menace
    if ours == 1 and theirs == 1:
        return _duel_chance(ally, enemy, lead) < _ALL_BUT_LOST
    # Each side is measured against the other's first man, so their own lead comes in twice.
    lead = _might(field, ally, enemy) / _might(field, enemy, ally) / lead
    return _race_chance(lead) < _ALL_BUT_LOST


def dominant_side(field: Field, fighter: Fighter) -> i64:
    """The enemy side that is far stronger than any other enemy side, or NOBODY."""
    enemy = field.next_threat(fighter) if len(field.sides) > 2 else None
    if enemy is None or field.allies_standing(enemy) == field.enemies_standing(fighter):
        return NOBODY
    strongest: i64 = NOBODY
    seen: i64 = NOBODY
    most = second = 0.0
    for _sought in range(i64(MOST_SOUGHT)):
        if enemy.side != seen and enemy.status == STANDING:
            seen, might = enemy.side, _might(field, enemy, fighter)
            if might > most:
                strongest = enemy.side
            second, most = max(second, min(most, might)), max(most, might)
        enemy = field.next_threat(fighter, enemy.id)
        if enemy is None:
            break
    return strongest if most > _FAR_STRONGER * second else i64(NOBODY)


def _first_standing_enemy(field: Field, fighter: Fighter) -> Fighter:
    enemy = field.next_threat(fighter)
    while enemy is not None and enemy.status != STANDING:
        enemy = field.next_threat(fighter, enemy.id)
    assert enemy is not None
    return enemy


def _race_chance(lead: float) -> float:
    """A rough chance to win for a side that can be expected to last so many times longer."""
    odds = lead * math.sqrt(lead)
    return odds / (1.0 + odds)


def _duel_chance(fighter: Fighter, enemy: Fighter, lead: float) -> float:
    """The next exchange as it may really go, and a race after it."""
    later = _race_chance(lead)
    if later > 0.4:
        return later
    fells = size_up(fighter.kit, enemy).felling
    survives = 1.0 if enemy.stunned else 1.0 - size_up(enemy.kit, fighter).felling
    strikes_first = fighter.kit.reach < enemy.kit.melee_reach
    return fells * (1.0 if strikes_first else survives) + (1.0 - fells) * survives * later


def _might(field: Field, first: Fighter, rival: Fighter) -> float:
    """The harm that the side of `first` would do to such rivals, while one wore it down."""
    count = field.allies_standing(first)
    dealt = turns = weighed = 0.0
    left = min(count, i64(_MOST_WEIGHED))
    member: Fighter | None = first
    while member is not None:
        if member.side == first.side and member.status == STANDING:
            dealt += size_up(member.kit, rival).menace
            turns += 1.0 / size_up(rival.kit, member).menace
            weighed += 1.0
        left -= 1
        member = field.next_threat(rival, member.id) if left > 0 else None
    # All strike while the first falls, one fewer while the second does, and so on.
    return dealt / weighed * turns / weighed * float(count * (count + 1)) / 2.0
