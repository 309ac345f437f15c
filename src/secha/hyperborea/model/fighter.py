"""One fighter's changing state."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import id_in, with_id
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.sheets import UNLIMITED, Sheet, SpellSheet, WeaponSheet

MOST_ATTACKERS: Final = 6  # H4


@final
@mypyc_attr(acyclic=True)
class Lasting:
    """All that a fighter carries but his fields: a bonus, a timer, a venom, a count of images.

    `terms` lists the kinds, and what `value` is to each. `rounds` counts the present one. `by` is
    the owner of the `effect` that left it. Copying, keys and saving need to know nothing more.
    """

    def __init__(
        self,
        kind: i64,
        value: i64,
        rounds: i64,
        source: str,
        effect: EffectSheet | None = None,
        by: i64 = NOBODY,
    ) -> None:
        self.kind: i64 = kind
        self.value: i64 = value
        self.rounds: i64 = rounds
        self.source = source
        self.effect = effect
        self.by: i64 = by

    def but(self, value: i64, rounds: i64) -> "Lasting":
        return Lasting(self.kind, value, rounds, self.source, self.effect, self.by)

    def fields(self) -> tuple[int, int, int, str, str, int]:
        recipe = "" if self.effect is None else self.effect.recipe
        return (self.kind, self.value, self.rounds, self.source, recipe, self.by)

    def is_innate(self) -> bool:
        return self.source.startswith(_INNATE)


_INNATE: Final = "always: "
_NO_LASTINGS: Final[list[Lasting]] = []
_NO_ACTION: Final = Action(PLAINLY, NOBODY)
_NOTHING_SPENT: Final[list[int]] = []
_NOTHING_DROPPED: Final[dict[int, int]] = {}


@final
class Fighter:
    """Copies share `spent`, `dropped` and `lastings`: replace them, never change them."""

    def __init__(self, who: i64, side: i64, sheet: Sheet, at: i64 = 0) -> None:
        self.id: i64 = who
        self.side: i64 = side
        self.sheet = sheet  # H38: a drain gives him another
        self.hp: i64 = 0
        self.full_hp: i64 = 0
        self.unrolled = False  # his HD are yet to be rolled, and his hp are their mean
        self.at: i64 = at
        self.rank: i64 = 1
        self.conditions: i64 = 0
        self.in_hand: i64 = 0  # NOTHING once disarmed
        self.spent = _NOTHING_SPENT  # ammunition by a weapon's index, uses by a spell's slot
        self.dropped = _NOTHING_DROPPED  # H23: where each lost weapon lies
        self.lastings = _NO_LASTINGS
        self.arrows_ready: i64 = 0
        self.resting: i64 = 0  # H14: rounds, with this one, before a slow weapon attacks again
        self.holding: i64 = NOBODY  # H16
        self.pinned_by: i64 = NOBODY
        self.struggling = False  # H16: his save of this turn is still to be rolled
        self.owes = False  # H18: his next action is already spent
        self.halved = False  # H27: he has been down to half his hp
        self.shaken = False  # H27: and has not yet checked morale for it
        self.checked = False  # H28: he has rolled in a check that others have yet to roll in
        self.followed = False  # H29: by a faster enemy, since he last ran
        self.harried = False  # H29: this flight has drawn its free attacks
        self.in_contact = False  # H9: he traded blows in this melee in an earlier round
        # Changes to his own AC, each as the bits of the enemy sides whose turn it must outlast.
        self.charging: i64 = 0
        self.dodging: i64 = 0
        self.reckless: i64 = 0
        self.careful: i64 = 0
        # The rest is forgotten at the end of each round.
        self.plan: Action | None = None
        self.plan_step: i64 = 0
        self.finishing_off = False  # his plan's target had fallen before he chose him
        self.acted = False
        self.delaying = False
        self.hurt = False  # H30
        self.set_against: i64 = NOBODY  # H20: the charger on whom his next attack is doubled
        self.last_target: i64 = NOBODY  # in melee
        self.assailed: i64 = 0  # H4: how many have attacked him in melee, up to six
        self._first_three: i64 = 0  # their ids, in rows
        self._last_three: i64 = 0
        self._usual = _NO_ACTION  # no part of his state

    def become(self, other: "Fighter") -> None:
        self.sheet = other.sheet
        self.hp = other.hp
        self.full_hp = other.full_hp
        self.unrolled = other.unrolled
        self.at = other.at
        self.rank = other.rank
        self.conditions = other.conditions
        self.in_hand = other.in_hand
        self.spent = other.spent
        self.dropped = other.dropped
        self.lastings = other.lastings
        self.arrows_ready = other.arrows_ready
        self.resting = other.resting
        self.holding = other.holding
        self.pinned_by = other.pinned_by
        self.struggling = other.struggling
        self.owes = other.owes
        self.halved = other.halved
        self.shaken = other.shaken
        self.checked = other.checked
        self.followed = other.followed
        self.harried = other.harried
        self.in_contact = other.in_contact
        self.charging = other.charging
        self.dodging = other.dodging
        self.reckless = other.reckless
        self.careful = other.careful
        self.plan = other.plan
        self.plan_step = other.plan_step
        self.finishing_off = other.finishing_off
        self.acted = other.acted
        self.delaying = other.delaying
        self.hurt = other.hurt
        self.set_against = other.set_against
        self.last_target = other.last_target
        self.assailed = other.assailed
        self._first_three, self._last_three = other._first_three, other._last_three

    def action(self, verb: Verb, target: i64, item: i64, style: Verb = PLAINLY) -> Action:
        """An action of his. The last one is kept, since he mostly does the same again."""
        usual = self._usual
        same_aim = usual.target == target and usual.item == item
        if not (same_aim and usual.verb is verb and usual.style is style):
            usual = self._usual = Action(verb, self.id, target, item, style)
        return usual

    def assailant(self, nth: i64) -> i64:
        """Who was the nth, from 0, to attack him in this round."""
        return id_in(self._first_three, nth) if nth < 3 else id_in(self._last_three, nth - 3)

    def add_assailant(self, who: i64) -> None:
        if self.assailed < 3:
            self._first_three = with_id(self._first_three, self.assailed, who)
        else:
            self._last_three = with_id(self._last_three, self.assailed - 3, who)
        self.assailed += 1

    def assailants(self) -> list[int]:
        return [self.assailant(nth) for nth in range(self.assailed)]

    def has(self, conditions: i64) -> bool:
        """Whether he has any of them."""
        return self.conditions & conditions != 0

    def is_able(self) -> bool:
        """H31."""
        return not self.has(t.UNABLE)

    def status(self) -> str:
        """H31: the first that applies."""
        if self.has(t.REMOVED):
            return "removed"
        for name, condition in t.CONDITIONS.items():
            if self.has(condition & (t.UNABLE | t.ROUTED)):
                return name
        return "able"

    def is_steady(self) -> bool:
        """Able and not routed: he blocks the way and holds a rank (H2)."""
        return not self.has(t.UNABLE | t.ROUTED)

    def can_act(self) -> bool:
        return not self.has(t.UNABLE | t.STUNNED | t.PINNED)

    def can_attack(self) -> bool:
        return not self.has(t.UNABLE | t.STUNNED | t.PINNED | t.ROUTED)

    def has_acted(self) -> bool:
        """H18: while he owes an action, he counts as having acted."""
        return self.acted or self.owes

    def stances(self) -> i64:
        """The bits of the sides whose turn any change to his AC must outlast."""
        return self.charging | self.dodging | self.reckless | self.careful

    def mv(self) -> i64:
        if self.has(t.FLYING | t.SLOWED | t.HASTED | t.ENTANGLED) or self.lastings:
            return self._altered_mv()
        return self.sheet.mv

    def _altered_mv(self) -> i64:
        """H38, H43."""
        feet = self.sheet.fly if self.has(t.FLYING) and self.sheet.fly else self.sheet.mv
        return 0 if self.has(t.ENTANGLED) else self.paced(max(0, feet + self.tally(t.MV_BONUS)))

    def paced(self, usual: i64) -> i64:
        """H38: twice if he is hasted, and half if slowed."""
        usual *= 2 if self.has(t.HASTED) else 1
        return usual // 2 if self.has(t.SLOWED) else usual

    def held_weapon(self) -> WeaponSheet:
        return self.sheet.fists if self.in_hand == NOTHING else self.sheet.weapons[self.in_hand]

    def drop_weapon(self) -> None:
        """H23: it falls where he stands."""
        self.dropped = self.dropped | {int(self.in_hand): int(self.at)}
        self.in_hand = NOTHING

    def has_ammunition(self, weapon: WeaponSheet) -> bool:
        return weapon.ammunition == UNLIMITED or self.ammunition_left(weapon) > 0

    def ammunition_left(self, weapon: WeaponSheet) -> i64:
        """Of a weapon whose ammunition is counted."""
        return max(0, weapon.ammunition - i64(self.spent[weapon.index]))

    def uses_left(self, spell: SpellSheet) -> i64:
        if spell.uses == UNLIMITED:
            return 1
        return max(0, spell.uses - i64(self.spent[spell.slot]))

    def spend(self, slot: i64) -> None:
        self.spent = self.spent.copy()
        self.spent[slot] = i64(self.spent[slot]) + 1

    def carries(self, weapon: WeaponSheet) -> bool:
        """Whether he has neither lost it nor thrown the last one."""
        if self.dropped is not _NOTHING_DROPPED and weapon.index in self.dropped:
            return False
        return not (weapon.melee and weapon.missile) or self.has_ammunition(weapon)

    def first_melee_weapon(self) -> WeaponSheet:
        """The first that he still carries; at worst, his fists."""
        for weapon in self.sheet.weapons:
            if weapon.melee and not weapon.charge_only and self.carries(weapon):
                return weapon
        return self.sheet.fists

    def rounds_left(self, condition: i64) -> i64:
        """Of a condition, the present round included; FOR_GOOD if it has no timer."""
        for lasting in self.lastings:
            if lasting.kind == t.TIMER and lasting.value == condition:
                return lasting.rounds
        return t.FOR_GOOD

    def is_stone(self) -> bool:
        """H38: for good, unless he is cured."""
        return self.has(t.PETRIFIED) and self.rounds_left(t.PETRIFIED) == t.FOR_GOOD

    def is_drained(self) -> bool:
        return self.sheet.drained != (0, 0, 0) or self.tally(t.DRAINED_HP) > 0

    def find(self, kind: i64, source: str) -> Lasting | None:
        for lasting in self.lastings:
            if lasting.kind == kind and lasting.source == source:
                return lasting
        return None

    def mark(self, lasting: Lasting) -> None:
        """Give him a lasting, in place of any of its kind from the same source."""
        self.unmark(lasting.kind, lasting.source)  # which leaves him a list of his own
        self.lastings.append(lasting)

    def unmark(self, kind: i64, source: str) -> None:
        self.lastings = [old for old in self.lastings if old.kind != kind or old.source != source]

    def tally(self, kind: i64) -> i64:
        """The sum of his lastings of one kind."""
        total: i64 = 0
        for lasting in self.lastings:
            if lasting.kind == kind:
                total += lasting.value
        return total

    def set_tally(self, kind: i64, value: i64, rounds: i64 = t.FOR_GOOD) -> None:
        """Of a kind of which he has one at most. One that he has keeps its time and its source."""
        old = [lasting for lasting in self.lastings if lasting.kind == kind]
        kept = [lasting for lasting in self.lastings if lasting.kind != kind]
        if value:
            kept.append(
                old[0].but(value, old[0].rounds) if old else Lasting(kind, value, rounds, "")
            )
        self.lastings = kept

    def is_under(self, effect: EffectSheet) -> bool:
        return any(lasting.source == effect.label for lasting in self.lastings)

    def grip(self) -> Lasting | None:
        """H35: the hold that he is in."""
        for lasting in self.lastings:
            if lasting.kind == t.GRIPPED:
                return lasting
        return None

    def take_innate(self) -> None:
        """What his powers give him always."""
        self.conditions |= self.sheet.innate_conditions
        self.renew_innate_bonuses()

    def renew_innate_bonuses(self) -> None:
        self.lastings = [old for old in self.lastings if not old.is_innate()]
        for kind, value, effect in self.sheet.innate_bonuses:
            self.mark(Lasting(kind, value, t.FOR_GOOD, _INNATE + effect.label, effect))
