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
from secha.hyperborea.tactics.targets import GLANCE
from secha.hyperborea.tactics.worth import might

_MOST_PATIENTS: Final = 12
_MOST_SWEEPS: Final = 40
"""Weighing a spell of many victims looks at every fighter, so a turn allows only so many."""
_NO_IDS: Final[list[int]] = []
_NO_NAMES: Final[list[str]] = []
"""Shared, since most turns add nothing to them."""


@final
@mypyc_attr(acyclic=True)
class Choice:
    """An action, and its worth."""

    def __init__(self, action: Action, worth: float = 0.0) -> None:
        self.action = action
        self.worth = worth


@final
@mypyc_attr(acyclic=True)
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
        self.mass_spells = _NO_NAMES
        self.sweeps_left: i64 = _MOST_SWEEPS
        self.going_in = False
        self.holds_ground: bool | None = None
        self.mark: Fighter | None = None  # whom the enemy is likeliest to attack
        self._patients: list[Fighter] | None = None

    def note(self, action: Action) -> None:
        verb = action.verb
        if verb is t.ATTACK or verb is t.SHOOT:
            return
        if legality.is_run_in(verb):
            self.going_in = True
        elif legality.is_manoeuvre(verb) or verb is t.HOLD:
            self.grappled = [*self.grappled, action.target]
        elif verb is t.CAST or verb is t.DRINK or verb is t.BIND:
            if self.fight.fighters[action.target].side == self.side.index:
                self.tended = [*self.tended, action.target]
            if verb is t.CAST:
                spell = self.fight.fighters[action.actor].sheet.spells[action.item]
                if spell.targets > 1:
                    self.mass_spells = [*self.mass_spells, spell.name.text]

    def our_share(self, ally: Fighter) -> float:
        """His part of the side's might."""
        own = might(ally)
        return own / max(own, self.ours)

    def their_share(self, enemy: Fighter) -> float:
        own = might(enemy)
        return own / max(own, self.theirs)

    def patients(self) -> list[Fighter]:
        """The first few allies who are badly hurt or helpless, and not yet being tended."""
        patients = self._patients
        if patients is None:
            patients = self._patients = []
            for ally in self.side.members:
                ails = 2 * ally.hp <= ally.full_hp or not ally.can_attack()
                if ails and not ally.has(t.GONE | t.SURRENDERED) and len(patients) < _MOST_PATIENTS:
                    patients.append(ally)
        return [ally for ally in patients if ally.id not in self.tended]


def _band_might(fight: Battle, band: Band) -> float:
    """Judged by its first few. In a narrow place, the rest can only queue."""
    if band.routed:
        return 0.0
    members, frontage = band.members, fight.rules.frontage
    count = i64(len(members))
    seen = min(count, GLANCE)
    total = each = 0.0
    for index in range(seen):
        member = members[index]
        if index == 0 or member.rank > 1 or member.sheet is not members[index - 1].sheet:
            each = might(member)
        total += each
    if frontage:
        count = max(seen, min(count, frontage))
    return total * float(count) / float(seen)
