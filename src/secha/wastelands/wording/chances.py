"""The chances of one attack, for menus and reports."""

from secha.core.actions import Action
from secha.core.dice import Dice
from secha.core.messages import Message, Text, joined
from secha.core.views import Chance, Figures
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.sheets import Weapon
from secha.wastelands.rules.actions import is_attack, reach_of
from secha.wastelands.rules.attacks import protection
from secha.wastelands.wording.words import WOUND_NAMES, thresholds

_LABELS = (Message("any wound"), WOUND_NAMES["light"], WOUND_NAMES["heavy"], WOUND_NAMES["mortal"])
_MOST_TABLES = 12


def _wound_chances(die: Dice, weapon: Weapon, bonus: int) -> tuple[float, ...]:
    """Of any wound, and of exactly a light, a heavy and a mortal one."""
    needs = (weapon.light, weapon.heavy, weapon.mortal)
    light, heavy, mortal = (die.chance_at_least(need + bonus) for need in needs)
    return (light, light - heavy, heavy - mortal, mortal)


def chances(action: Action, fight: Skirmish) -> list[Chance]:
    if not is_attack(action):
        return []
    weapon = fight.weapons[action.item]
    bonus = protection(fight.fighters[action.target], reach_of(action, weapon))
    wounds = _wound_chances(fight.rules.die, weapon, bonus)
    return [Chance(*pair) for pair in zip(_LABELS, wounds, strict=True)]


def figures(fight: Skirmish) -> list[Figures]:
    """For each armour value in the fight, the chances of every weapon that it has to face."""
    arms: dict[Text, tuple[Weapon, set[int]]] = {}
    wearers: dict[int, set[int]] = {}
    for fighter in fight.fighters:
        wearers.setdefault(fighter.sheet.armour, set()).add(fighter.side)
        for held in fighter.kit.held:
            label = joined([held.weapon.name, thresholds(held.weapon)], " ")
            arms.setdefault(label, (held.weapon, set()))[1].add(fighter.side)
    return [
        Figures(
            Message("Wound chances against armour |{armour}", armour=armour),
            _LABELS,
            tuple(
                (label, _wound_chances(fight.rules.die, weapon, armour))
                for label, (weapon, bearers) in arms.items()
                if len(bearers | wearers[armour]) > 1
            ),
        )
        for armour in sorted(wearers)[:_MOST_TABLES]
    ]
