"""What a fighter carries. A kit is a value: using something gives him another kit."""

from typing import Final, final

from secha.core.lineup import Json
from secha.core.native import i64
from secha.wastelands.model.sheets import FIREARM, FISTS, NO_REACH, Weapon

# What may happen to an item.
EMPTIED: Final = 0
LOADED: Final = 1
LOST: Final = 2
GAINED: Final = 3
_DOSED: Final = 4
_CHANGES: Final = 5

MATCHUPS_KEPT: Final = 128


@final
class Held:
    """The pieces of one weapon. Only slings and firearms are ever not ready."""

    def __init__(self, weapon: Weapon, pieces: i64, ready: bool) -> None:
        self.weapon = weapon
        self.pieces: i64 = pieces
        self.ready = ready


@final
class Kit:
    """Kits remember what they turn into, so that fights played over again make no new ones."""

    def __init__(
        self, carried: list[Held], doses: list[int], least_guard: i64, known: "dict[str, Kit]"
    ) -> None:
        self.carried = carried
        """In the order listed. A weapon that is used up keeps its place, with no pieces."""
        self.doses = doses
        """What is left of each remedy on his sheet."""
        self.key = repr(_as_json(carried, doses))
        self._least_guard: i64 = least_guard
        self._known = known
        self._next: dict[int, Kit] = {}
        self.matchups: list[object] = [None] * MATCHUPS_KEPT
        """What `seasoned` has worked out about this kit against one victim or another."""

        held = [one for one in carried if one.pieces > 0]
        if not any(one.weapon.is_melee for one in held):
            held.append(Held(FISTS, 1, True))
        self.held = held
        """What he can fight with: fists too, if he has no melee weapon left (W2)."""
        weapons = [one.weapon for one in held]
        melee = [weapon for weapon in weapons if weapon.is_melee]
        self.first_melee = melee[0]
        self.reach: i64 = min([weapon.reach for weapon in weapons])
        self.melee_reach: i64 = min([weapon.reach for weapon in melee])
        self.guard: i64 = max(least_guard, max([weapon.guard for weapon in weapons]))  # W12
        self.has_firearm: bool = self.reach == FIREARM
        self.has_ranged: bool = len(melee) < len(weapons)
        self.missiles = [one.weapon for one in held if one.ready and one.weapon.serves_afar]
        """What he has ready to shoot or throw."""
        self.opens_in_melee: bool = any(weapon.opening > 0 for weapon in melee)

    def find(self, weapon: i64) -> Held | None:
        for held in self.held:
            if held.weapon.id == weapon:
                return held
        return None

    def opening_reach(self, after: i64) -> i64:
        """The longest reach, shorter than `after`, of a weapon with opening attacks."""
        reach: i64 = NO_REACH
        for held in self.held:
            if held.weapon.opening > 0 and held.weapon.reach > after:
                reach = min(reach, held.weapon.reach)
        return reach

    def after(self, change: i64, weapon: Weapon) -> "Kit":
        """This kit with the weapon EMPTIED or LOADED, or a piece of it LOST or GAINED."""
        step = weapon.id * _CHANGES + change
        kit = self._next.get(step)
        if kit is None:
            carried = self.carried.copy()
            if all(held.weapon is not weapon for held in carried):
                carried.append(Held(weapon, 0, not weapon.needs_loading))
            changed = [_changed(h, change) if h.weapon is weapon else h for h in carried]
            kit = self._next[step] = self.with_items(changed, self.doses)
        return kit

    def after_dose(self, remedy: i64) -> "Kit":
        step = remedy * _CHANGES + _DOSED
        kit = self._next.get(step)
        if kit is None:
            doses = self.doses.copy()
            doses[remedy] -= 1
            kit = self._next[step] = self.with_items(self.carried, doses)
        return kit

    def with_items(self, carried: list[Held], doses: list[int]) -> "Kit":
        kit = Kit(carried, doses, self._least_guard, self._known)
        return self._known.setdefault(kit.key, kit)

    def to_json(self) -> Json:
        return _as_json(self.carried, self.doses)


def _as_json(carried: list[Held], doses: list[int]) -> Json:
    weapons = [[held.weapon.id, held.pieces, held.ready] for held in carried]
    return {"weapons": weapons, "doses": list(doses)}


def _changed(held: Held, change: i64) -> Held:
    if change == LOST:
        return Held(held.weapon, held.pieces - 1, held.ready)
    if change == GAINED:
        return Held(held.weapon, held.pieces + 1, held.ready)
    return Held(held.weapon, held.pieces, change == LOADED)


def starting_kit(entry: Json, weapons: list[Weapon], least_guard: i64) -> Kit:
    """W4: everyone starts loaded."""
    carried = [Held(weapon, _left(weapon.entry), True) for weapon in weapons]
    return Kit(carried, [_left(remedy) for remedy in entry.get("remedies", [])], least_guard, {})


def _left(item: Json) -> int:
    return int(item.get("count", 1) - item.get("spent", 0))
