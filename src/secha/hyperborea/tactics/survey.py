"""What a side takes in before it declares, and what its fighters have undertaken so far."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import Action
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics.might import claim_on_magic, lore_of, menace, might
from secha.hyperborea.tactics.prospects import effect_share
from secha.hyperborea.tactics.targets import GLANCE, glanced, next_listed
from secha.hyperborea.tactics.worth import can_wound

_MOST_PATIENTS: Final = 12
_MOST_SWEEPS: Final = 40
"""Weighing a spell of many victims looks at every fighter, so a turn allows only so many."""
_ALL_BUT_WON: Final = 60.0
_WELL_IN_HAND: Final = 3.0
"""From such a lead, in might times hp, a side spends nothing; and one that is sparing."""
_NO_IDS: Final[list[int]] = []
_NO_NAMES: Final[list[str]] = []
"""Shared, since most turns add nothing to them."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Choice:
    """An action, and its worth."""

    def __init__(self, action: Action, worth: float = 0.0) -> None:
        self.action = action
        self.worth = worth


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Foe:
    """An enemy, as a caster sees him."""

    def __init__(self, fighter: Fighter, band: Band) -> None:
        self.fighter = fighter
        self.band = band
        self.claim = claim_on_magic(fighter)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Survey:
    """It lasts for one declaration. What is costly is worked out when first asked for."""

    def __init__(self, fight: Battle, side: i64) -> None:
        self.fight = fight
        self.side = fight.sides[side]
        self.ours = 0.0
        self.theirs = 0.0
        for band in fight.line.bands:
            if band.side == side:
                self.ours += _band_might(fight, band)
            else:
                self.theirs += _band_might(fight, band)
        self.grappled = _NO_IDS  # enemies to be pinned, held, shoved or disarmed
        self.tended = _NO_IDS  # allies to be healed or bound
        self._doomed = _NO_IDS  # enemies whom a spell is likely to take out
        self.mass_spells = _NO_NAMES
        self.sweeps_left: i64 = _MOST_SWEEPS
        self.going_in = False
        self.in_melee: bool | None = None
        self.holds_ground: bool | None = None
        self.outmatched: bool | None = None
        self.their_fire = 0.0  # known once `holds_ground` is
        self.mark: Fighter | None = None  # whom the enemy is likeliest to attack
        self._patients: list[Fighter] | None = None
        self._chief_enemy: Fighter | None = None
        self._champion: Fighter | None = None
        self._may_spend: bool | None = None
        self._steel_useless: bool | None = None
        self._foes: list[Foe] | None = None

    def note(self, action: Action) -> None:
        verb = action.verb
        if verb is t.ATTACK or verb is t.SHOOT:
            return
        if legality.is_run_in(verb):
            self.going_in = True
        elif legality.is_manoeuvre(verb) or verb is t.HOLD:
            self.grappled = [*self.grappled, action.target]
        elif verb is t.BIND:
            self.tended = [*self.tended, action.target]
        elif legality.is_magic(verb):
            self._note_magic(action)

    def _note_magic(self, action: Action) -> None:
        caster, target = self.fight.fighters[action.actor], self.fight.fighters[action.target]
        spell = caster.sheet.used_by(action.verb)[action.item]
        if spell.targets > 1 and action.verb is t.CAST:
            self.mass_spells = [*self.mass_spells, spell.name.text]
        if target.side == caster.side:
            self.tended = [*self.tended, action.target]
        elif spell.targets == 1 and effect_share(self.fight, spell.effect, target, caster) > 0.9:
            self._doomed, self._foes = [*self._doomed, action.target], None

    def foes(self) -> list[Foe]:
        """Those worth a spell, band by band. Each of a caster's asks again."""
        foes = self._foes
        if foes is None:
            foes = self._foes = []
            for band in self.fight.line.bands:
                if band.side != self.side.index and not band.routed:
                    self._list(band, foes)
        return foes

    def _list(self, band: Band, foes: list[Foe]) -> None:
        if self._doomed:
            foes.extend(
                [Foe(one, band) for one in band.members[:GLANCE] if one.id not in self._doomed]
            )
            return
        member, place = next_listed(self.fight, band, 0, 0, False)
        while member is not None:
            foes.append(Foe(member, band))
            member, place = next_listed(self.fight, band, 0, place, False)

    def chief_enemy(self) -> Fighter:
        chief = self._chief_enemy
        if chief is None:
            chief = self._chief_enemy = self._foremost(False)
        return chief

    def champion(self) -> Fighter:
        champion = self._champion
        if champion is None:
            champion = self._champion = self._foremost(True)
        return champion

    def _foremost(self, ours: bool) -> Fighter:
        """By might if he is ours, else by menace. The last of a band is always looked at."""
        best, most = self.side.members[0], 0.0
        for band in self.fight.line.bands:
            if (band.side == self.side.index) == ours:
                count = i64(len(band.members))
                for index in range(min(count, GLANCE + 1)):
                    member = band.members[index if index < GLANCE else count - 1]
                    weight = might(member) if ours else menace(member)
                    if weight > most or (weight == most and member.id < best.id):
                        best, most = member, weight
        return best

    def exchange(self) -> float:
        """What a point of our menace is worth in the enemy's."""
        return self.theirs / max(self.ours, 0.1)

    def may_spend(self) -> bool:
        """Whether the fight is in enough doubt to use up what has few uses."""
        spends = self._may_spend
        if spends is None:
            enough = _WELL_IN_HAND if self.side.sheet.sparing else _ALL_BUT_WON
            ours, theirs = self.ours * self._hp(True), enough * self._hp(False)
            spends = ours < theirs * self.theirs or ours < theirs * menace(self.chief_enemy())
            spends = self._may_spend = spends or self._is_beyond_steel(self.chief_enemy())
        return spends

    def _is_beyond_steel(self, foe: Fighter) -> bool:
        if foe.has(t.ROUTED):
            return False
        return foe.has(t.ALOFT) or not can_wound(self.fight, self.champion(), foe)

    def is_steel_useless(self) -> bool:
        """H32: no weapon of the side's could wound any enemy. Each is judged by a few."""
        useless = self._steel_useless
        if useless is None:
            useless = self._steel_useless = self._wounds_nobody()
        return useless

    def _wounds_nobody(self) -> bool:
        for band in self.fight.line.bands:
            counts = band.side != self.side.index and not band.routed
            if counts and not lore_of(band.first()).is_beyond_steel:
                return False
        for foe in self.foes():
            for ally in self.side.members[:GLANCE]:
                if ally.is_able() and can_wound(self.fight, ally, foe.fighter):
                    return False
        return len(self.foes()) > 0

    def _hp(self, ours: bool) -> float:
        """Each band is judged by a few."""
        total = 0.0
        for band in self.fight.line.bands:
            if (band.side == self.side.index) == ours and not band.routed:
                count = i64(len(band.members))
                seen = min(count, GLANCE)
                hp: i64 = 0
                for index in range(seen):
                    hp += glanced(band, index).hp
                total += float(hp) if count == seen else float(hp * count) / float(seen)
        return total

    def our_share(self, ally: Fighter) -> float:
        """His part of the side's might."""
        own = might(ally)
        return own / max(own, self.ours)

    def their_share(self, enemy: Fighter) -> float:
        own = might(enemy)
        return own / max(own, self.theirs)

    def patients(self) -> list[Fighter]:
        """The first few allies who are badly hurt, helpless or poisoned."""
        patients = self._patients
        if patients is None:
            patients = self._patients = []
            for ally in self.side.members:
                ails = 2 * ally.hp <= ally.full_hp or not ally.can_attack() or _festers(ally)
                if ails and not ally.has(t.GONE | t.SURRENDERED) and len(patients) < _MOST_PATIENTS:
                    patients.append(ally)
        return patients


def _festers(ally: Fighter) -> bool:
    for lasting in ally.lastings:
        if lasting.kind == t.DELAYED or lasting.kind == t.ONGOING:
            return True
    return ally.has(t.BLIND | t.SLOWED)


def _band_might(fight: Battle, band: Band) -> float:
    """Judged by a few. In a narrow place, the rest can only queue."""
    if band.routed:
        return 0.0
    members, frontage = band.members, fight.rules.frontage
    count = i64(len(members))
    seen = min(count, GLANCE)
    total = each = 0.0
    for index in range(seen):
        member = glanced(band, index)
        if index == 0 or member.rank > 1 or member.sheet is not glanced(band, index - 1).sheet:
            each = might(member)
        total += each
    if frontage:
        count = max(seen, min(count, frontage))
    return total * float(count) / float(seen)
