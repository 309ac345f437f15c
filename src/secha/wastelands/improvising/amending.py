"""Carrying a fight's state over to a lineup in which sheets or sides have changed."""

from collections.abc import Callable, Iterable

from secha.core.actions import NOBODY, NOTHING, Action
from secha.core.fight import Referee
from secha.core.lineup import Json, without
from secha.core.protocol import Amendable
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.kit import Held, Kit
from secha.wastelands.model.sheets import FISTS, Weapon
from secha.wastelands.model.state import IDLE
from secha.wastelands.rules.actions import MEDICINE
from secha.wastelands.rules.attacks import reconsider


def _split(key: str, item: Json) -> tuple[Json | None, Json | None]:
    count = item.get("count", 1)
    one = _kind(item) if count > item.get("spent", 0) else None
    return one, item | {"count": count - 1} if count > 1 else None


def _kind(item: Json) -> Json:
    return without(item, "count", "spent")


def _gathered(pairs: Iterable[tuple[Weapon, Held]]) -> list[Held]:
    """His own weapon and one like it that he picked up are now two pieces of one."""
    by_weapon: dict[Weapon, Held] = {}
    for weapon, held in pairs:
        gathered = by_weapon.setdefault(weapon, Held(weapon, 0, held.ready))
        gathered.pieces += held.pieces
    return list(by_weapon.values())


def _carry_over(old: Skirmish, new: Skirmish) -> Callable[[Action], Action | None]:
    """Weapons are numbered through the whole lineup, so every id is sought anew."""
    fresh = [fighter.kit for fighter in new.fighters]

    def weapon_for(who: int, weapon: Weapon) -> Weapon | None:
        own, before = new.fighters[who].sheet.weapons, old.fighters[who].sheet.weapons
        same_place = own[before.index(weapon) :][:1] if weapon in before else []
        alike = (
            w for w in (*same_place, *own, *new.weapons) if _kind(w.entry) == _kind(weapon.entry)
        )
        return FISTS if weapon is FISTS else next(alike, None)

    def carried(action: Action) -> Action | None:
        who, item = action.actor, action.item
        for one in {who, action.target} - {NOBODY}:
            if old.fighters[one].side != new.fighters[one].side:
                return None
        if action.verb is MEDICINE:
            name = old.fighters[who].sheet.remedies[item].name
            remedies = enumerate(new.fighters[who].sheet.remedies)
            doses = new.fighters[who].kit.doses
            item = next((n for n, r in remedies if r.name == name and doses[n]), NOTHING)
        elif item != NOTHING:
            item = weapon.id if (weapon := weapon_for(who, old.weapons[item])) else NOTHING
        if item == NOTHING != action.item:
            return None
        return Action(action.verb, who, action.target, item, action.style, action.amount)

    new.take_state(old)
    kits: dict[str, Kit] = {}
    for before, fighter in zip(old.fighters, new.fighters, strict=True):
        pairs = ((weapon_for(before.id, held.weapon), held) for held in before.kit.carried)
        carrying = _gathered((weapon, held) for weapon, held in pairs if weapon)
        doses = before.kit.doses
        if old.lineup.members[before.id].entry != new.lineup.members[before.id].entry:
            empty = {held.weapon for held in carrying if not held.ready}
            own, doses = fresh[before.id].carried, fresh[before.id].doses
            carrying = [Held(h.weapon, h.pieces, h.weapon not in empty) for h in own]
            if fighter.is_present():
                new.sum_wounds(fighter, before.light, before.heavy, before.mortal)
        kit = Kit(carrying, doses, new.rules.defence_bonus, kits)
        fighter.kit = kits.setdefault(kit.key, kit)
    new.ground = {}
    for beside, pieces in old.ground.items():
        for weapon in filter(None, (weapon_for(beside, old.weapons[n]) for n in pieces)):
            new.lay_down(weapon, new.fighters[beside])
    _mend_the_turn(old, new, carried, weapon_for)
    return carried


def _mend_the_turn(
    old: Skirmish,
    new: Skirmish,
    carried: Callable[[Action], Action | None],
    weapon_for: Callable[[int, Weapon], Weapon | None],
) -> None:
    """Whatever was under way with a weapon or an enemy that is no more is called off."""
    if new.opening_weapon != NOTHING and new.actor < len(new.fighters):
        weapon = weapon_for(new.actor, old.weapons[new.opening_weapon])
        new.opening_weapon = weapon.id if weapon else NOTHING
        new.openings_left *= weapon is not None
    if new.riposter != NOBODY and _are_allies(new, new.riposter, new.riposte_target):
        new.riposter = new.riposte_target = NOBODY
    for fighter in new.fighters:
        fighter.foes[:] = [foe for foe in fighter.foes if not _are_allies(new, foe, fighter.id)]
        if fighter.plan is not IDLE and (plan := carried(fighter.plan)):
            fighter.plan = plan
        else:
            fighter.drop_plan()
    new.recount()
    for fighter in new.fighters:
        reconsider(new, fighter, Referee())


def _are_allies(fight: Skirmish, one: int, other: int) -> bool:
    return fight.fighters[one].side == fight.fighters[other].side


AMENDABLE = Amendable(("remedies", "weapons"), ("wounds", "armour", "hide"), _split, _carry_over)
