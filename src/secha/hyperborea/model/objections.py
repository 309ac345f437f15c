"""Every reason for which an action may be illegal."""

from typing import Final

from secha.core.actions import Objection

NOT_NOW: Final = Objection("H7", "not_now")
"""The action does not answer the choice that is open."""
NO_SUCH_ITEM: Final = Objection("H1", "no_such_item")
"""He has no such weapon, spell or potion."""
BAD_TARGET: Final = Objection("H7", "bad_target")
"""It needs another kind of target: an enemy, an ally, or someone named."""
TARGET_GONE: Final = Objection("H31", "target_gone")
"""The target is dead, has escaped or has surrendered."""
NO_TARGET: Final = Objection("H7", "no_target")
"""No target was named, and no enemy can be attacked or approached."""
ALREADY_DELAYED: Final = Objection("H8", "already_delayed")

OUT_OF_REACH: Final = Objection("H2", "out_of_reach")
"""The target is more than 5 ft away."""
WAY_BLOCKED: Final = Objection("H2", "way_blocked")
"""Another enemy stands in the way."""
TOO_FAR: Final = Objection("H7", "too_far")
"""His MV does not take him there."""
ALREADY_THERE: Final = Objection("H2", "already_there")
WEAPON_TOO_SHORT: Final = Objection("H3", "weapon_too_short")
"""It does not reach from his rank."""
TARGET_IN_REAR_RANK: Final = Objection("H3", "target_in_rear_rank")
NO_ROOM: Final = Objection("H4", "no_room")
"""Six have attacked the target this round."""

NOT_A_MELEE_WEAPON: Final = Objection("H1", "not_a_melee_weapon")
NOT_A_MISSILE: Final = Objection("H1", "not_a_missile")
WEAPON_LOST: Final = Objection("H23", "weapon_lost")
ALREADY_IN_HAND: Final = Objection("H9", "already_in_hand")
RESTING: Final = Objection("H14", "resting")
"""A weapon of rate 1/2 rests the round after an attack."""
NO_AMMUNITION: Final = Objection("H12", "no_ammunition")
OUT_OF_RANGE: Final = Objection("H12", "out_of_range")
SHOOTING_FROM_MELEE: Final = Objection("H12", "shooting_from_melee")

TOO_LARGE: Final = Objection("H16", "too_large")
"""The target is two sizes larger."""
IMMUNE_TO_PINS: Final = Objection("H30", "immune_to_pins")
ALREADY_PINNED: Final = Objection("H16", "already_pinned")
NOT_HOLDING: Final = Objection("H16", "not_holding")
RUN_TOO_SHORT: Final = Objection("H18", "run_too_short")
NOTHING_TO_DISARM: Final = Objection("H23", "nothing_to_disarm")
NOTHING_TO_PICK_UP: Final = Objection("H23", "nothing_to_pick_up")
"""The weapon is not lost, or lies more than 5 ft away."""
NO_ARROW_TO_READY: Final = Objection("H24", "no_arrow_to_ready")
TOO_FEW_SHIELDS: Final = Objection("H26", "too_few_shields")
ALREADY_IN_WALL: Final = Objection("H26", "already_in_wall")

IN_MELEE: Final = Objection("H29", "in_melee")
"""He must withdraw or flee to leave a melee."""
NOT_IN_MELEE: Final = Objection("H29", "not_in_melee")
NOWHERE_TO_RUN: Final = Objection("H28", "nowhere_to_run")
"""He is cornered, or has enemies on both sides."""
LYING_PRONE: Final = Objection("H29", "lying_prone")
NOT_PRONE: Final = Objection("H29", "not_prone")
NOT_BLEEDING: Final = Objection("H15", "not_bleeding")

USED_UP: Final = Objection("H30", "used_up")
"""No use of the spell or potion is left."""
OUT_OF_SPELL_RANGE: Final = Objection("H30", "out_of_spell_range")
ONLY_IN_A_CHARGE: Final = Objection("H34", "only_in_a_charge")
NOT_READY: Final = Objection("H36", "not_ready")
ONCE_A_FIGHT: Final = Objection("H36", "once_a_fight")
SILENCED: Final = Objection("H38", "silenced")
ENTANGLED: Final = Objection("H38", "entangled")
NO_UNDEAD: Final = Objection("H40", "no_undead")
NO_SLOT: Final = Objection("H42", "no_slot")
IN_THE_AIR: Final = Objection("H43", "in_the_air")
"""One of the two is a flier who has not come into the melee."""
