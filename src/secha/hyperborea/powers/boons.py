"""H30, H38: the kinds of effect that help, or that may."""

import json
from typing import ClassVar, Final, final

from secha.core.lineup import Json, without
from secha.core.messages import Sense, Text, joined
from secha.core.names import Name
from secha.core.native import i64
from secha.hyperborea.files.effects import Outcome
from secha.hyperborea.files.formulas import Scale, dice_of, shown
from secha.hyperborea.files.hit_dice import read_hit_dice
from secha.hyperborea.files.vocabulary import label, words_in
from secha.hyperborea.files.warding import ward_of
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import Part
from secha.hyperborea.model.events import Affected, BonusChanged, Healed
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.sheets import Sheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.landing import Landing
from secha.hyperborea.powers.summoning import summon
from secha.hyperborea.powers.wards import share_kept_off, ward_against
from secha.hyperborea.rules import conditions, hit_points, sums
from secha.hyperborea.wording.wards import describe_bonus, describe_wards
from secha.hyperborea.wording.words import CONDITION_WORDS

_REVIVED: Final = 0.6
_POINT_WORTHS: Final = {
    t.TO_HIT_BONUS: 0.05,
    t.DAMAGE_BONUS: 0.08,
    t.AC_BONUS: 0.06,
    t.DR_BONUS: 0.1,
    t.MV_BONUS: 0.0002,
}
_FIRST_MAGIC_WEAPON: Final = 1.0
"""Against a foe whom his own could not harm."""


@final
class Healing(Part):
    key: ClassVar[str] = "healing"

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.dice = dice_of(table.healing, scale)

    def apply(self, landing: Landing) -> None:
        referee, target = landing.referee, landing.target
        wanting = target.full_hp - target.hp
        roll = referee.roll_up_to(t.HEALING_ROLL, landing.roller(), self.dice, wanting)
        if referee.logging:
            hp = hit_points.hp_healed(target, roll)
            referee.emit(Healed(target.id, str(self.dice), referee.faces, roll, hp - target.hp, hp))
        hit_points.heal(landing.fight, referee, target, roll)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        """Only to the badly hurt, and to the fallen the more the likelier they are to get up."""
        healing = self.dice.mean()
        if target.hp <= 0:
            return _REVIVED * min(1.0, healing / float(2 - 2 * target.hp))
        if 2 * target.hp > target.full_hp or not target.is_steady():
            return 0.0
        healed = max(0.0, min(healing, float(target.full_hp - target.hp)))
        return healed / (float(target.hp) + healed)

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "heals {dice}", dice=shown(table.healing, scale))


@final
class Cure(Part):
    """It ends conditions, what lasts of a kind of harm, or a drain."""

    key: ClassVar[str] = "cures"

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.kinds = frozenset([name for name in table.cures if name not in CONDITION_WORDS])
        self.bits: i64 = sum({t.condition_named(n) for n in table.cures if n in CONDITION_WORDS})

    def _ailments(self, target: Fighter) -> list[str]:
        return [
            lasting.effect.label
            for lasting in target.lastings
            if lasting.effect is not None
            and not lasting.is_innate()
            and not self.kinds.isdisjoint(lasting.effect.kinds)
        ]

    def _restores(self, target: Fighter) -> bool:
        return target.is_drained() and "drain" in self.kinds

    def apply(self, landing: Landing) -> None:
        fight, referee, target = landing.fight, landing.referee, landing.target
        for condition in t.CONDITIONS.values():
            conditions.lose(fight, referee, target, self.bits & condition)
        for source in self._ailments(target):
            conditions.end_effect(fight, referee, target, source)
        if self._restores(target):
            levels, st, dx = target.sheet.drained
            hp = target.tally(t.DRAINED_HP)
            hit_points.drain(fight, target, -levels, -st, -dx, -hp)
            if referee.logging:
                referee.emit(Affected(target.id, "drain", False, hp))

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if target.has(self.bits) and not target.can_attack():
            return _REVIVED
        if self._ailments(target) or self._restores(target):
            return 0.3
        return 0.1 if target.has(self.bits) else 0.0

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        names = [
            CONDITION_WORDS[name].label if name in CONDITION_WORDS else label(name)
            for name in table.cures
        ]
        return Sense("h", "cures ({ailments})", ailments=joined(names))


@final
class Dispel(Part):
    """It ends what spells have left on him, good or ill, and sends the summoned away."""

    key: ClassVar[str] = "dispels"

    def apply(self, landing: Landing) -> None:
        fight, referee, target = landing.fight, landing.referee, landing.target
        for lasting in _spells_on(target):
            assert lasting.effect is not None
            conditions.end_effect(fight, referee, target, lasting.effect.label)
        if target.sheet.summoned_as:
            conditions.dismiss(fight, referee, target)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if target.sheet.summoned_as:
            return -1.0
        total = 0.0
        for lasting in _spells_on(target):
            if lasting.effect is not None and lasting.kind == t.UNDER:
                hinders = any(part.harms for part in lasting.effect.parts)
                total += (0.2 if target.can_attack() else _REVIVED) if hinders else -0.2
        return total

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "ends spells")


def _spells_on(target: Fighter) -> list[Lasting]:
    return [
        lasting
        for lasting in target.lastings
        if lasting.effect is not None and "sorcery" in lasting.effect.kinds
    ]


@final
class Bonus(Part):
    key: ClassVar[str] = "bonus"

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        bonus = table.bonus
        assert bonus is not None
        self.values = {kind: scale.number(getattr(bonus, name)) for kind, name in t.BONUSES.items()}
        self.as_armour = bonus.as_armour
        self.harms = self.as_armour is None and max(self.values.values()) <= 0
        self.lasts = True
        self.enchantment: i64 = self.values[t.ENCHANTMENT]
        self._against = frozenset(words_in(bonus.against))
        worths = {kind: _POINT_WORTHS.get(kind, 0.005) * n for kind, n in self.values.items()}
        self._in_attack = worths[t.TO_HIT_BONUS] + worths[t.DAMAGE_BONUS]
        self._otherwise = sum(worths.values()) - self._in_attack

    def values_for(self, armour_ac: int) -> dict[int, int]:
        """Those that are not 0, for one whose own armour is of this AC."""
        values = dict(self.values)
        if self.as_armour is not None:
            values[t.AC_BONUS] += max(1, armour_ac - self.as_armour)
        return {kind: value for kind, value in values.items() if value}

    def apply(self, landing: Landing) -> None:
        target, rounds = landing.target, landing.rounds()
        values = self.values_for(target.sheet.armour_ac)
        for kind in t.BONUSES:
            target.unmark(kind, landing.effect.label)
        for kind, value in values.items():
            landing.leave(kind, value, rounds)
        if landing.referee.logging and values:
            named = tuple([(t.BONUSES[kind], value) for kind, value in values.items()])
            landing.referee.emit(BonusChanged(target.id, named, True, landing.turns))

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if self._against and self._against.isdisjoint(foe.sheet.tags):
            return 0.0
        total = self._otherwise + self._in_attack * (0.5 if target.sheet.spells else 1.0)
        if self.as_armour is not None:
            better = max(1, target.sheet.armour_ac - self.as_armour)
            total += _POINT_WORTHS[t.AC_BONUS] * float(better)
        return total + _FIRST_MAGIC_WEAPON if self.opens_a_way(target, foe) else total

    def opens_a_way(self, target: Fighter, foe: Fighter) -> bool:
        """H32: whether his weapon would get past a ward that now keeps it off."""
        if self.enchantment <= 0 or not foe.sheet.wards:
            return False
        weapon = target.first_melee_weapon()
        if not sums.weapon_ward(target, foe, weapon, t.ATTACK).is_proof():
            return False
        return not ward_against(foe, sums.enchanted(weapon.kinds), self.enchantment).is_proof()

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        assert table.bonus is not None
        return describe_bonus(table.bonus, scale)


@final
class Wards(Part):
    """H32. `ward_against` finds them in the effect that he is under."""

    key: ClassVar[str] = "wards"
    gained: ClassVar[Text] = Sense("h", "is warded")
    lost: ClassVar[Text] = Sense("h", "resists harm as before")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.harms = all(
            ward.takes == "double" or ward.per_die > 0 or ward.saves < 0 for ward in table.wards
        )
        self._wards = [ward_of(ward) for ward in table.wards]
        self._worths: dict[Sheet, float] = {}
        self.lasts = True

    def apply(self, landing: Landing) -> None:
        """Its terms are the kinds of harm, each with whether he is the better or the worse off."""
        kinds = sorted({word for ward in landing.effect.wards for word in ward.against})
        terms = tuple([(word, -1 if self.harms else 1) for word in kinds])
        landing.tell(self.key, 0, landing.turns, terms)

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        if self.harms:
            return -0.02
        if foe.sheet not in self._worths:
            self._worths[foe.sheet] = 0.001 + share_kept_off(self._wards, foe.sheet)
        return self._worths[foe.sheet]

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return describe_wards(table.wards)


@final
class TemporaryHp(Part):
    """H38: they do not add up. `hurt` takes them first."""

    key: ClassVar[str] = "temporary_hp"
    gained: ClassVar[Text] = Sense("h", "gains temporary hp")
    lost: ClassVar[Text] = Sense("h", "has no more temporary hp")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.dice = dice_of(table.temporary_hp, scale)
        self.lasts = True

    def apply(self, landing: Landing) -> None:
        _keep_the_more(landing, t.TEMPORARY_HP, self.key, landing.roll(self.dice))

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        more = max(0.0, self.dice.mean() - float(target.tally(t.TEMPORARY_HP)))
        return more / (float(max(1, target.hp)) + more)

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "temporary hp: {number}", number=shown(table.temporary_hp, scale))


@final
class Images(Part):
    """H38: each takes one hit in his place."""

    key: ClassVar[str] = "images"
    gained: ClassVar[Text] = Sense("h", "is ringed by images")
    lost: ClassVar[Text] = Sense("h", "has no more images")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        self.dice = dice_of(table.images, scale)
        self.lasts = True

    def apply(self, landing: Landing) -> None:
        _keep_the_more(landing, t.IMAGES, self.key, landing.roll(self.dice))

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        return min(0.8, 0.15 * max(0.0, self.dice.mean() - float(target.tally(t.IMAGES))))

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        return Sense("h", "images: {number}", number=shown(table.images, scale))


def _keep_the_more(landing: Landing, kind: i64, what: str, amount: i64) -> None:
    target = landing.target
    if amount > target.tally(kind):
        target.set_tally(kind, 0)
        landing.leave(kind, amount, landing.rounds())
        landing.tell(what, amount, landing.turns)


@final
class Summons(Part):
    """H38: they come where the target stands, on its owner's side."""

    key: ClassVar[str] = "summons"
    gained: ClassVar[Text] = Sense("h", "answers the summons")
    lost: ClassVar[Text] = Sense("h", "is gone")

    def __init__(self, table: Outcome, scale: Scale) -> None:
        super().__init__(table, scale)
        assert isinstance(table.summons, dict)
        self.dice = dice_of(table.summoned or table.summons.get("count", 1), scale)
        self.summoned_as = one_summoned(table.summons)
        one = json.loads(self.summoned_as)
        self.hd = read_hit_dice(one["hd"]).whole if "hd" in one else one["hp"] * 2 // 9
        self.lasts = True

    def apply(self, landing: Landing) -> None:
        summon(landing, self.summoned_as, landing.roll(self.dice))

    def worth(self, fight: Battle, target: Fighter, foe: Fighter) -> float:
        """A second summoning only makes up the number."""
        coming = self.dice.mean()
        members = fight.side_of(target).members
        for place in range(i64(len(members)) - 1, -1, -1):  # they are the last of their side
            member = members[place]
            if not member.sheet.summoned:
                break
            if not member.has(t.GONE) and member.sheet.summoned_as == self.summoned_as:
                coming -= 1.0
        hit_dice = max(0.0, coming) * max(0.5, float(self.hd))
        return min(3.0, hit_dice / float(max(1, target.sheet.hd)))

    @staticmethod
    def describe(table: Outcome, scale: Scale | None) -> Text:
        entry = table.summons if isinstance(table.summons, dict) else {}
        number = shown(table.summoned or entry.get("count", 1), scale)
        return Sense("h", "summons: {name} × {number}", name=Name.of(entry), number=number)


def one_summoned(entry: Json) -> str:
    """The table of one of them, as JSON."""
    one = without(entry, "count")
    if isinstance(one.get("hp"), list):
        one["hp"] = one["hp"][0]
    return json.dumps(one, sort_keys=True)


BOONS: Final[list[type[Part]]] = [Dispel, Cure, Healing, Bonus, Wards, TemporaryHp, Images, Summons]
