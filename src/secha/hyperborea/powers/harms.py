"""H35, H38: the kinds of effect that hinder. Plain damage is in `effects.py`."""

from typing import ClassVar, Final, final

from secha.core.actions import NOBODY
from secha.core.messages import Sense, Text, joined
from secha.core.native import i64
from secha.hyperborea.files.effects import Outcome
from secha.hyperborea.files.formulas import Scale, dice_of, shown
from secha.hyperborea.files.vocabulary import ours
from secha.hyperborea.ground.reach import in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import Part
from secha.hyperborea.model.events import Affected
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.landing import Landing
from secha.hyperborea.rules import conditions, hit_points
from secha.hyperborea.rules.morale import rout, surrender_if_trapped
from secha.hyperborea.wording.arithmetic import listed
from secha.hyperborea.wording.words import CONDITION_WORDS

_TURNS_TO_COME: Final = 4.0
_WORTHS: Final = {
    t.INVISIBLE: 0.4,
    t.HASTED: 0.6,
    t.FLYING: 0.02,
    t.SLOWED: -0.4,
    t.BLIND: -0.5,
    t.PRONE: -0.15,
    t.OFF_BALANCE: -0.1,
    t.ENCUMBERED: -0.05,
}


@final
class Condition(Part):
    """H30, H38. To be afraid is to be routed for the duration."""

    key: ClassVar[str] = "condition"

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        name = table.condition or ""
        self.bit: i64 = t.condition_named(name)
        self.harms = self.bit & t.BOONS == 0
        takes_him_out = self.bit & (t.UNABLE | t.ROUTED | t.STUNNED) != 0
        self._worth = -1.0 if takes_him_out else _WORTHS.get(self.bit, -0.2)
        timed = table.duration is not None or table.save_again
        self.lasts = self.bit != t.DEAD and (timed or self.bit & (t.PRONE | t.PETRIFIED) == 0)
        self.words = frozenset([ours(name), "mind"] if self.bit == t.CHARMED else [ours(name)])

    def apply(self, landing: Landing) -> None:
        fight, referee, target = landing.fight, landing.referee, landing.target
        has_it_anyway = target.has(self.bit) and target.rounds_left(self.bit) == t.FOR_GOOD
        if self.lasts and (not has_it_anyway or conditions.given(target) & self.bit):
            landing.gave |= self.bit
        if self.bit == t.DEAD:
            hit_points.kill(fight, referee, target)
        elif self.bit == t.PETRIFIED:
            hit_points.petrify(fight, referee, target, landing.rounds())
        elif self.bit == t.ROUTED:
            rout(fight, referee, target, landing.rounds())
        else:
            conditions.gain(fight, referee, target, self.bit, landing.rounds())

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if target.has(self.bit):
            return 0.0
        if self.bit == t.SILENCED:
            return -0.6 if target.sheet.spells else 0.0
        if self.bit == t.ENTANGLED:  # it keeps him only from a melee that he has yet to join
            return -0.01 if target.held_weapon().missile or in_melee(fight, target) else -0.4
        return self._worth

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        if table.condition == "dead":
            return Sense("h-harm", "death")
        return CONDITION_WORDS[table.condition or ""].label


@final
class OwnCondition(Part):
    """H38: only a name. What it does is in the effect's other parts."""

    key: ClassVar[str] = "own_condition"
    gained: ClassVar[Text] = Sense("h", "gains a condition")
    lost: ClassVar[Text] = Sense("h", "loses a condition")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.name = table.own_condition or ""
        self.lasts = True
        self.words = frozenset([ours(self.name)])

    def apply(self, landing: Landing) -> None:
        rounds = landing.rounds()
        landing.target.mark(Lasting(t.OWN_CONDITION, 0, rounds, self.name, landing.effect))
        if landing.referee.logging:
            event = Affected(landing.target.id, self.key, True, 0, landing.turns, (), self.name)
            landing.referee.emit(event)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        return 0.0

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "“{name}”", name=table.own_condition or "")


@final
class Ongoing(Part):
    """H38: harm as each of his turns starts, for so many turns. A hold deals its own (H35)."""

    key: ClassVar[str] = "ongoing"
    gained: ClassVar[Text] = Sense("h", "will take harm each round")
    lost: ClassVar[Text] = Sense("h", "takes no more harm each round")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.dice = dice_of(table.ongoing, scale)
        self.by_hold = table.holds
        self.harms = self.lasts = True

    def apply(self, landing: Landing) -> None:
        if not self.by_hold:
            landing.leave(t.ONGOING, landing.turns, t.FOR_GOOD, landing.by)
            landing.tell(self.key, 0, landing.turns)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        return -min(1.0, _TURNS_TO_COME * self.dice.mean() / float(max(1, target.hp)))

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "damage {dice} each round", dice=shown(table.ongoing, scale))


@final
class Hold(Part):
    """H35: it holds as a pin does, one victim at a time, and takes none of the holder's actions."""

    key: ClassVar[str] = "holds"

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.harms = self.lasts = True
        self.words = frozenset(["pinned"])

    def apply(self, landing: Landing) -> None:
        fight, target = landing.fight, landing.target
        if landing.by in (NOBODY, target.id) or not target.is_able() or target.has(t.PINNED):
            return
        holder = fight.fighters[landing.by]
        free = holder.holding == NOBODY and holder.can_attack()
        if free and target.sheet.size < holder.sheet.size + 2:
            conditions.gain(fight, landing.referee, target, t.PINNED, landing.rounds())
            target.pinned_by, holder.holding = holder.id, target.id
            landing.leave(t.GRIPPED, 0, t.FOR_GOOD, holder.id)
            if target.has(t.ROUTED):
                surrender_if_trapped(fight, landing.referee, target)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        return 0.0 if target.has(t.PINNED) else -0.5

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "holds the victim")


@final
class Drain(Part):
    """H38: a level takes a share of his hp. With no HD, ST or DX left he dies."""

    key: ClassVar[str] = "drain"
    gained: ClassVar[Text] = Sense("h", "is drained")
    lost: ClassVar[Text] = Sense("h", "regains what was drained")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        drain = table.drain
        assert drain is not None
        self.levels: i64 = drain.levels
        self.st: i64 = drain.st
        self.dx: i64 = drain.dx
        self.hp: i64 = drain.hp
        self.harms = True
        self.words = frozenset(["drain"])

    def kills(self, target: Fighter) -> bool:
        sheet = target.sheet
        spent = self.levels >= max(1, sheet.hd) or self.hp >= target.full_hp
        return spent or self.st >= sheet.st or self.dx >= sheet.dx

    def apply(self, landing: Landing) -> None:
        target = landing.target
        share = target.full_hp * self.levels // max(1, target.sheet.hd)
        hp = 0 if self.kills(target) else min(self.hp + share, target.full_hp - 1)
        landing.tell(self.key, terms=_losses(self.levels, self.st, self.dx, hp))
        if self.kills(target):
            hit_points.kill(landing.fight, landing.referee, target)
        else:
            hit_points.drain(landing.fight, target, self.levels, self.st, self.dx, hp)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if self.kills(target):
            return -1.0
        share = float(self.levels) / float(max(1, target.sheet.hd))
        share += float(self.hp) / float(target.full_hp)
        return -min(1.0, share + 0.03 * float(self.st + self.dx))

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        drain = table.drain
        assert drain is not None
        losses = listed(_losses(drain.levels, drain.st, drain.dx, drain.hp))
        return joined([Sense("h-harm", "drain"), losses], ": ")


def _losses(levels: int, st: int, dx: int, hp: int) -> tuple[tuple[str, int], ...]:
    named = (("level", levels), ("st", st), ("dx", dx), ("full_hp", hp))
    return tuple([(name, -value) for name, value in named if value])


HARMS: Final[list[type[Part]]] = [Drain, Condition, OwnCondition, Hold, Ongoing]
