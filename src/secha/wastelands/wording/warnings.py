"""What the odds of a fight hang on, where that is one thing."""

from collections.abc import Iterator

from secha.core.messages import Message, Percent, Text, joined
from secha.core.names import Name
from secha.wastelands.fight import Skirmish

_HARDLY = 0.05


def hangs_on(fight: Skirmish) -> Iterator[Text]:
    """Foes whose protection (W17) is beyond a side's best weapon, or all but."""
    threats = [fighter for fighter in fight.fighters if fighter.is_threat()]
    for side in dict.fromkeys(fighter.side for fighter in threats):
        least = min(held.weapon.light for f in threats if f.side == side for held in f.kit.held)
        by_protection: dict[int, dict[Name, None]] = {}
        for foe in threats:
            if foe.side != side:
                kind = Name.of(fight.lineup.entry(foe.id))
                by_protection.setdefault(foe.protection(), {})[kind] = None
        name = fight.lineup.side_name(side)
        for protection, kinds in by_protection.items():
            chance = fight.rules.die.chance_at_least(least + protection)
            if chance == 0:
                yield Message("{side} cannot harm {foes}.", side=name, foes=joined(kinds))
            elif chance < _HARDLY:
                yield Message(
                    "{side} can hardly harm {foes}: the best attack wounds {chance} of the time.",
                    side=name,
                    foes=joined(kinds),
                    chance=Percent(chance, 0),
                )
