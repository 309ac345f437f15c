"""What `plain` and `seasoned` have in common."""

from secha.core.actions import DECLARATION, DECLINE, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.core.native import i64
from secha.wastelands.model.sheets import Weapon
from secha.wastelands.model.state import Field, Fighter
from secha.wastelands.rules.actions import OPENING, attack_with
from secha.wastelands.rules.legality import objection


class SkirmishTactic(Tactic):
    """Sends each kind of choice to a method of its own. A subclass supplies `declare` too."""

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Field)
        if ask is DECLARATION:
            plans: list[Action] = []
            self.declare(fight, [who], plans)
            return plans[0]
        if ask is OPENING:
            attack = self.open(fight, fight.fighters[who])
        else:
            attack = self.answer(fight, ask, fight.fighters[who], fight.fighters[other])
        return attack or Action(DECLINE, who)

    def open(self, field: Field, opener: Fighter) -> Action | None:
        """An opening attack, or None to pass."""
        raise NotImplementedError

    def answer(self, field: Field, ask: Ask, fighter: Fighter, target: Fighter) -> Action | None:
        """A riposte or a parting attack, or None to pass."""
        raise NotImplementedError


def answer_with(
    weapon: Weapon, field: Field, ask: Ask, fighter: Fighter, target: Fighter
) -> Action | None:
    """A riposte or a parting attack with this weapon, which is thrown only if it cannot strike."""
    attack = attack_with(weapon, weapon.reach, fighter, target)
    if objection(field, ask, attack, target.id) is None:
        return attack
    attack = attack_with(weapon, weapon.ranged_reach, fighter, target)
    return attack if objection(field, ask, attack, target.id) is None else None
