"""The small mutable state of a fight: each fighter's, who is engaged with whom, and the turn's."""

from typing import Final, final

from secha.core.actions import NOBODY, NOTHING, Action, verb
from secha.core.fight import Fight
from secha.core.lineup import Lineup
from secha.core.native import i64
from secha.wastelands.model.kit import Kit
from secha.wastelands.model.sheets import (
    BEFORE_ANY_REACH,
    FISTS,
    NO_REACH,
    Conduct,
    HouseRules,
    Sheet,
    Weapon,
)

# W4.
STATUSES: Final = ("standing", "down", "dead", "fled", "removed")
STANDING: Final = 0
DOWN: Final = 1
KILLED: Final = 2
ESCAPED: Final = 3
TAKEN_OUT: Final = 4

# W23: a bleeding that began this turn costs nothing yet.
DRY: Final = 0
FRESH: Final = 1
FLOWING: Final = 2

# W7: the parts of a turn that ask for dice or choices.
STAGES: Final = ("declarations", "attacks", "parting_blow", "parting_shot", "openings")
DECLARATIONS: Final = 0
ATTACKS: Final = 1
PARTING_BLOW: Final = 2
PARTING_SHOT: Final = 3
OPENINGS: Final = 4

IDLE: Final = Action(verb("idle"), NOBODY)
"""The plan of one who has nothing left to do this turn."""


@final
class Fighter:
    def __init__(self, number: i64, side: i64, sheet: Sheet, kit: Kit) -> None:
        self.id: i64 = number
        self.side: i64 = side
        self.sheet = sheet
        self.kit = kit
        self.status: i64 = STANDING
        self.light: i64 = 0
        self.heavy: i64 = 0
        self.mortal: i64 = 0
        self.bleeding: i64 = DRY
        self.modifier: i64 = 0
        """The game master's, to his protection."""
        self.in_crowd = False
        """Engaged with every enemy who is in the crowd too: how `engaged = true` is stored."""
        self.foes: list[int] = []
        """The other enemies that he is engaged with, in file order."""
        # The two ends of `foes`, which answer most questions without a search.
        self._first_foe: i64 = NOBODY
        self._last_foe: i64 = NOBODY

        # What one turn leaves to the next.
        self.may_open = True
        self.stunned = False
        """W19: he skips the next turn."""
        self.pressed = False
        """W13: wounded in melee since he last declared."""
        self.guarded = False
        """W13: he defended last turn and took no wound."""
        self.aimed = False
        self.chased: i64 = 0
        """W13: his flights in a row that pursuit has held."""

        # This turn.
        self.plan = IDLE
        self.strikes_at: i64 = NO_REACH
        """The reach of his declared attack, until it is made or lost."""
        self.wounded = False
        self.may_part = False
        """W13: he may still make a parting attack."""

        # No part of the state.
        self.last_attack = IDLE
        """Kept to be ordered again, which is quicker than making another like it."""
        self.claimed = 0.0
        """A tactic's note of what is planned for him, while it plans."""

    def take_state(self, other: "Fighter") -> None:
        self.kit = other.kit
        self.status = other.status
        self.light = other.light
        self.heavy = other.heavy
        self.mortal = other.mortal
        self.bleeding = other.bleeding
        self.modifier = other.modifier
        self.in_crowd = other.in_crowd
        if self.foes:
            self.foes.clear()
        if other.foes:
            self.foes.extend(other.foes)
        self.may_open = other.may_open
        self.stunned = other.stunned
        self.pressed = other.pressed
        self.guarded = other.guarded
        self.aimed = other.aimed
        self.chased = other.chased
        self.plan = other.plan
        self.strikes_at = other.strikes_at
        self.wounded = other.wounded
        self.may_part = other.may_part

    def is_present(self) -> bool:
        return self.status <= DOWN

    def is_threat(self) -> bool:
        """W24: standing, or down with a firearm."""
        return self.status == STANDING or (self.status == DOWN and self.kit.has_firearm)

    def protection(self) -> i64:
        """W17, before any defence."""
        return self.sheet.armour + self.modifier

    def lights_taken(self) -> i64:
        """W18: the light wounds that would sum to all of his."""
        return (self.mortal * self.sheet.heavies + self.heavy) * self.sheet.lights + self.light

    def drop_plan(self) -> None:
        self.plan, self.strikes_at = IDLE, NO_REACH

    def is_engaged_with(self, other: "Fighter") -> bool:
        if self.in_crowd and other.in_crowd:
            return self.side != other.side
        return self.next_foe(other.id - 1) == other.id

    def next_foe(self, after: i64) -> i64:
        """The first of `foes` after this fighter, or NOBODY."""
        if after < self._first_foe:
            return self._first_foe
        if after >= self._last_foe:
            return NOBODY
        return self.foes[self._foes_up_to(after)]

    def add_foe(self, enemy: i64) -> None:
        self.foes.insert(self._foes_up_to(enemy), enemy)
        self.note_foes()

    def drop_foe(self, enemy: i64) -> None:
        self.foes.pop(self._foes_up_to(enemy) - 1)
        self.note_foes()

    def note_foes(self) -> None:
        """Must follow any change of `foes`."""
        if self.foes:
            self._first_foe, self._last_foe = self.foes[0], self.foes[-1]
        else:
            self._first_foe = self._last_foe = NOBODY

    def _foes_up_to(self, enemy: i64) -> i64:
        """Compiled, this is quicker than `bisect`."""
        low: i64 = 0
        high: i64 = len(self.foes)
        while low < high:
            middle = (low + high) // 2
            foe: i64 = self.foes[middle]
            if foe <= enemy:
                low = middle + 1
            else:
                high = middle
        return low


@final
class Side:
    """Counts and bookmarks that spare a search of all fighters. `Field.recount` renews them."""

    def __init__(self) -> None:
        self.standing: i64 = 0
        self.standing_in_crowd: i64 = 0
        self.enemies_end: i64 = 0
        """All from here on are its own."""
        # No enemy before these can be a threat, or make a parting blow or shot this turn.
        self.first_threat: i64 = 0
        self.first_striker: i64 = 0
        self.first_shooter: i64 = 0
        # Room for those who declare, filled anew each turn.
        self.team: list[int] = []
        self.team_size: i64 = 0

    def reset(self, fighters: i64) -> None:
        self.enemies_end = fighters
        self.standing = self.standing_in_crowd = 0
        self.first_threat = self.first_striker = self.first_shooter = 0


class Field(Fight):
    """A fight's state and the questions that every rule asks of it. `Skirmish` adds the rules."""

    def __init__(self, lineup: Lineup, round_limit: i64, rules: HouseRules) -> None:
        super().__init__(lineup, round_limit)
        self.rules = rules
        self.weapons: list[Weapon] = [FISTS]
        self.conducts: list[Conduct] = []
        self.fighters: list[Fighter] = []
        self.sides: list[Side] = []
        self.standing: i64 = 0
        self.standing_in_crowd: i64 = 0
        self.teams: list[list[int]] = []
        """Room for the sides' teams, filled anew each turn."""
        self.ground: dict[int, tuple[int, ...]] = {}
        """The pieces that lie beside each fighter, as their weapons' ids in rising order."""

        self.mover: i64 = NOBODY
        """W6: the side whose move it is, where they alternate and the first turn is due."""
        self.marks: list[tuple[int, str, int]] = []
        """The game master's own conditions: whose, its name, and its last turn or 0. No rule reads
        them. Copies share the list."""

        self.stage: i64 = OPENINGS
        self.reach: i64 = BEFORE_ANY_REACH
        """The reach whose attacks, or opening attacks, are being made."""
        self.next_reach: i64 = NO_REACH
        """A bookmark: no attack is declared between `reach` and this."""
        self.actor: i64 = 0
        """Whose attack, retreat or opening it is. Those before him have had theirs."""
        self.asked: i64 = 0
        """Enemies before this one have passed up the parting attack."""
        self.retreats = False
        """Whether anyone has declared one this turn."""
        self.opening_weapon: i64 = NOTHING
        self.openings_left: i64 = 0
        self.riposter: i64 = NOBODY
        self.riposte_target: i64 = NOBODY

    def take_state(self, other: "Field") -> None:
        """Become like another fight of the same lineup."""
        other.copy_progress_to(self)
        for fighter in self.fighters:
            fighter.take_state(other.fighters[fighter.id])
        if self.ground or other.ground:
            self.ground = other.ground.copy()
        self.mover = other.mover
        self.marks = other.marks
        self.stage = other.stage
        self.reach = other.reach
        self.actor = other.actor
        self.asked = other.asked
        self.retreats = other.retreats
        self.opening_weapon = other.opening_weapon
        self.openings_left = other.openings_left
        self.riposter = other.riposter
        self.riposte_target = other.riposte_target
        self.recount()

    def recount(self) -> None:
        """Renew all counts and bookmarks, after a copy, a load or an override."""
        self.standing = self.standing_in_crowd = 0
        self.next_reach = self.reach + 1
        for side in self.sides:
            side.reset(len(self.fighters))
        last = self.fighters[-1].side
        for fighter in self.fighters:
            fighter.note_foes()
            self._count(fighter, 1)
            if fighter.side != last:
                self.sides[last].enemies_end = fighter.id + 1

    def _count(self, fighter: Fighter, step: i64) -> None:
        if fighter.status == STANDING:
            side = self.sides[fighter.side]
            side.standing += step
            self.standing += step
            if fighter.in_crowd:
                side.standing_in_crowd += step
                self.standing_in_crowd += step

    def set_status(self, fighter: Fighter, status: i64) -> None:
        self._count(fighter, -1)
        fighter.status = status
        self._count(fighter, 1)

    def is_to_move(self, fighter: Fighter) -> bool:
        """W6: everyone is, unless the sides alternate."""
        return self.mover == NOBODY or self.mover == fighter.side

    # Engagement (W4).

    def engage(self, one: Fighter, other: Fighter) -> None:
        if not one.is_engaged_with(other):
            one.add_foe(other.id)
            other.add_foe(one.id)

    def disengage(self, fighter: Fighter) -> None:
        """End all his engagements."""
        if fighter.foes:
            for foe in fighter.foes:
                self.fighters[foe].drop_foe(fighter.id)
            fighter.foes.clear()
            fighter.note_foes()
        if fighter.in_crowd:
            self._count(fighter, -1)
            fighter.in_crowd = False
            self._count(fighter, 1)

    def in_melee(self, fighter: Fighter) -> bool:
        """Engaged with a standing enemy."""
        if fighter.in_crowd and self.standing_in_crowd > self.sides[fighter.side].standing_in_crowd:
            return True
        foe = fighter.next_foe(NOBODY)
        while foe != NOBODY and self.fighters[foe].status != STANDING:
            foe = fighter.next_foe(foe)
        return foe != NOBODY

    def is_screened(self, target: Fighter, shooter: Fighter) -> bool:
        """W10: the target is in melee with a standing ally of the shooter."""
        if target.in_crowd:
            himself: i64 = 1 if shooter.in_crowd and shooter.status == STANDING else 0
            if self.sides[shooter.side].standing_in_crowd > himself:
                return True
        for foe in target.foes:
            ally = self.fighters[foe]
            if ally.side == shooter.side and ally.status == STANDING and ally is not shooter:
                return True
        return False

    def allies_standing(self, fighter: Fighter) -> i64:
        """Himself included."""
        return self.sides[fighter.side].standing

    def enemies_standing(self, fighter: Fighter) -> i64:
        return self.standing - self.allies_standing(fighter)

    # Walking over a fighter's enemies, in file order.

    def next_threat(self, fighter: Fighter, after: i64 = NOBODY) -> Fighter | None:
        """The first enemy after this one who is a threat."""
        side = self.sides[fighter.side]
        place = max(after + 1, side.first_threat)
        while place < side.enemies_end:
            enemy = self.fighters[place]
            if enemy.side != fighter.side and enemy.is_threat():
                return enemy
            if place == side.first_threat:
                side.first_threat += 1
            place += 1
        return None

    def next_engaged(self, fighter: Fighter, after: i64 = NOBODY) -> Fighter | None:
        """Like `next_threat`, among those that he is engaged with."""
        if fighter.in_crowd:
            return self._next_engaged_in_crowd(fighter, after)
        foe = fighter.next_foe(after)
        while foe != NOBODY:
            enemy = self.fighters[foe]
            if enemy.is_threat():
                return enemy
            foe = fighter.next_foe(foe)
        return None

    def next_around(self, fighter: Fighter, engaged: bool, after: i64) -> Fighter | None:
        """Either of those, with the first in the file coming after the last."""
        if engaged:
            return self.next_engaged(fighter, after) or self.next_engaged(fighter)
        return self.next_threat(fighter, after) or self.next_threat(fighter)

    def _next_engaged_in_crowd(self, fighter: Fighter, after: i64) -> Fighter | None:
        enemy = self.next_threat(fighter, after)
        while enemy is not None and not fighter.is_engaged_with(enemy):
            enemy = self.next_threat(fighter, enemy.id)
        return enemy

    # The ground (W10, W11).

    def lay_down(self, weapon: Weapon, beside: Fighter) -> None:
        self.ground[beside.id] = tuple(sorted([*self.ground.get(beside.id, ()), weapon.id]))

    def take_up(self, weapon: Weapon, beside: Fighter) -> None:
        pieces = list(self.ground.pop(beside.id))
        pieces.remove(weapon.id)
        if pieces:
            self.ground[beside.id] = tuple(pieces)

    def lies(self, weapon: i64, beside: i64) -> bool:
        return weapon in self.ground.get(beside, ())

    def lying(self) -> list[tuple[int, int]]:
        """Each fighter beside whom something lies, with each weapon there once."""
        return sorted({(who, weapon) for who, pieces in self.ground.items() for weapon in pieces})
