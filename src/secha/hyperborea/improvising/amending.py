"""Carrying a fight's state over to a lineup in which sheets, sides or the ground have changed."""

from collections.abc import Callable, Sequence
from functools import partial

from secha.core.actions import NOBODY, NOTHING, Action
from secha.core.fight import Referee
from secha.core.lineup import Json, without
from secha.core.protocol import Amendable
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.ground.ranks import close_gaps, set_rank, step_up
from secha.hyperborea.model import state
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import Sheet, SpellSheet, WeaponSheet
from secha.hyperborea.rules import conditions, legality


def _split(key: str, item: Json) -> tuple[Json | None, Json | None]:
    """Potions go by the dose, and all else whole."""
    if key != "potions":
        return item, None
    doses = item.get("uses", 1) - item.get("spent", 0)
    one = without(item, "uses", "spent")
    return one if doses > 0 else None, item | {"uses": item["uses"] - 1} if doses > 1 else None


def _carry_over(old: HyperboreaFight, new: HyperboreaFight) -> Callable[[Action], Action | None]:
    """A spell of summoning that he was given brings new members, who stay as they are."""
    fresh = new.copy()
    new.become(old)
    changed = [m.entry != new.lineup.members[n].entry for n, m in enumerate(old.lineup.members)]
    for before in old.fighters:
        if changed[before.id]:
            _refit(before, fresh.fighters[before.id], new.fighters[before.id])
    carried = partial(_carried, old, new)
    for fighter in new.fighters:
        fighter.plan = fighter.plan and carried(fighter.plan)
    for deed in (new.deed, new.reaction):
        if deed.is_under_way():
            action = carried(Action(deed.verb, deed.who, deed.target, deed.item))
            if action is None or (action.target != deed.target and deed.stage != state.STRIKING):
                deed.finish()
            else:
                deed.target, deed.item = action.target, action.item
    new.agenda = [
        d for d in new.agenda if d.item == NOTHING or not changed[d.who if d.by == NOBODY else d.by]
    ]
    new.recount()
    for before in old.fighters:
        if before.side != new.fighters[before.id].side:
            _go_over(new, new.fighters[before.id])
    _form_up(old, new)
    return carried


def _refit(before: Fighter, fresh: Fighter, fighter: Fighter) -> None:
    """He keeps his wounds, but a smaller maximum fells nobody."""
    fighter.sheet = fresh.sheet
    weapon = partial(_place_of, before.sheet.weapons, fighter.sheet.weapons)
    fighter.spent = fresh.spent
    fighter.in_hand = NOTHING if before.in_hand == NOTHING else weapon(before.in_hand)
    fighter.dropped = {weapon(n): at for n, at in before.dropped.items() if weapon(n) != NOTHING}
    slots = _slots(before.sheet, fighter.sheet)
    timers = [one for one in fighter.lastings if one.kind in (t.PAUSED, t.READY)]
    fighter.lastings = [one for one in fighter.lastings if one not in timers]
    for timer in timers:
        if timer.source in slots:
            fighter.mark(moved := timer.but(timer.value, timer.rounds))
            moved.source = slots[timer.source]
    fighter.renew_innate_bonuses()
    fighter.unrolled = before.unrolled and fresh.unrolled
    fighter.full_hp = fresh.full_hp
    if before.hp > 0:
        fighter.hp = max(1, before.hp + fresh.full_hp - before.full_hp)


def _slots(old: Sheet, new: Sheet) -> dict[str, str]:
    places = ((one, _place_of(old.powers, new.powers, n)) for n, one in enumerate(old.powers))
    return {str(one.slot): str(new.powers[n].slot) for one, n in places if n != NOTHING}


def _place_of(
    old: Sequence[WeaponSheet | SpellSheet], new: Sequence[WeaponSheet | SpellSheet], place: int
) -> int:
    """Where an item stands in the new list. Namesakes keep their order."""
    name = old[place].name
    earlier = sum(one.name == name for one in old[:place])
    namesakes = [n for n, one in enumerate(new) if one.name == name]
    return namesakes[min(earlier, len(namesakes) - 1)] if namesakes else NOTHING


def _carried(old: HyperboreaFight, new: HyperboreaFight, action: Action) -> Action | None:
    """None if his item is gone, or if he or its target has changed sides; a blow finds another."""
    before, actor, verb = old.fighters[action.actor], new.fighters[action.actor], action.verb
    target, item = action.target, action.item
    if before.side != actor.side:
        return None
    if target != NOBODY and old.fighters[target].side != new.fighters[target].side:
        if verb not in (t.ATTACK, t.SHOOT):
            return None
        target = NOBODY
    if item != NOTHING:
        if legality.is_magic(verb) or verb is t.DRINK:
            item = _place_of(before.sheet.used_by(verb), actor.sheet.used_by(verb), item)
        else:
            item = _place_of(before.sheet.weapons, actor.sheet.weapons, item)
        if item == NOTHING:
            return None
    return Action(verb, action.actor, target, item, action.style, action.amount)


def _go_over(fight: HyperboreaFight, fighter: Fighter) -> None:
    """Whatever kept him from fighting for his new friends is at an end."""
    unheard = Referee()
    conditions.let_go(fight, unheard, fighter)
    for condition in (t.PINNED, t.CHARMED, t.SURRENDERED, t.ROUTED, t.FLEEING, t.IN_WALL):
        conditions.lose(fight, unheard, fighter, condition)
    set_rank(fight, unheard, fighter, 1)
    fighter.delaying = fighter.shaken = False
    fighter.charging = fighter.dodging = fighter.reckless = fighter.careful = 0
    for other in fight.fighters:
        if fighter.id in (other.id, other.set_against, other.last_target):
            other.set_against = other.last_target = NOBODY
    if fight.stage == state.ACTING:
        fight.cursor = 0  # its side's members have shifted, and those who are done have no plan


def _form_up(old: HyperboreaFight, new: HyperboreaFight) -> None:
    """H3."""
    unheard = Referee()
    if new.rules.frontage:
        for side in new.sides:
            close_gaps(new, unheard, side)
    elif old.rules.frontage:
        for fighter in new.fighters:
            set_rank(new, unheard, fighter, 1)
    step_up(new, unheard)


AMENDABLE = Amendable(
    gear=("potions", "weapons", "spells", "powers"),
    numbers=("hp", "ac", "dr", "fa", "mv", "sv", "ml", "ca", "st", "dx", "armour", "shield"),
    split=_split,
    carry_over=_carry_over,
)
