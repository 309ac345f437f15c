"""The vocabulary of the rules: verbs, choices, rolls, conditions, modifiers and triggers.

In an `Action`, `item` is an index into the actor's `sheet.weapons`, `sheet.spells`,
`sheet.potions` or `sheet.powers`, as its verb says. A move's `amount` is in feet along the line
from where he stands, negative toward the lower places.
"""

from typing import Final

from secha.core.actions import Ask, Purpose, verb

# Verbs of the melee step. `item` is a weapon.

ATTACK: Final = verb("attack")
"""All his melee attacks. With no target, each goes to the first enemy who may be attacked."""
PIN: Final = verb("pin")
"""H16. Like a shove or a disarm, it replaces the first attack; any others are ordinary blows."""
SHOVE: Final = verb("shove")
DISARM: Final = verb("disarm")
HOLD: Final = verb("hold")
"""H16: keep `target` pinned. No item."""
DODGE: Final = verb("dodge")
SHIELD_WALL: Final = verb("shield_wall")

# Verbs of the missile step. `item` is a weapon.

SHOOT: Final = verb("shoot")
"""Shoot, or throw a melee weapon. With no target, at the first able enemy in range."""
READY_ARROW: Final = verb("ready_arrow")
"""H24: stick one arrow in the ground. No item."""

# Verbs of the magic step.

CAST: Final = verb("cast")
"""`item` is a spell. For an area, `amount` is how many feet beyond `target` its centre lies.
For a spell of several targets, an `amount` of 1 casts it on `target` alone."""
DRINK: Final = verb("drink")
"""`item` is a potion; `target` is he, or an ally within 5 ft to whom he gives it."""
USE: Final = verb("use")
"""H36, H40: `item` is a power, aimed as a spell is. It also answers FREE_POWER."""
BIND: Final = verb("bind")
"""H15: stop `target` bleeding."""

# Verbs of the movement step.

CLOSE: Final = verb("close")
"""Go up to twice MV toward `target`, enemy or ally. With no target, the nearest unrouted enemy."""
MOVE: Final = verb("move")
"""Go `amount` feet, up to twice MV."""
WITHDRAW: Final = verb("withdraw")
"""H29: leave a melee by `amount` feet, up to half MV."""
FLEE: Final = verb("flee")
STAND_UP: Final = verb("stand_up")
PICK_UP: Final = verb("pick_up")
"""H23: `item` is a weapon that he lost."""

# Verbs of the move-and-attack step. `item` is a weapon.

MOVE_AND_ATTACK: Final = verb("move_and_attack")
"""Up to MV and one melee attack. With no target, on the nearest unrouted enemy."""
CHARGE: Final = verb("charge")
"""H18, and H19 if he is mounted. With no target, on the nearest unrouted enemy."""
MOVE_AND_SHOOT: Final = verb("move_and_shoot")
"""Go `amount` feet, up to MV, and shoot once at `target`."""

# Verbs that are not acting (H9).

WAIT: Final = verb("wait")
DRAW_WEAPON: Final = verb("draw_weapon")
"""Wait with the weapon `item` in hand. An attack draws its own weapon."""
DELAY: Final = verb("delay")

SET_SPEAR: Final = verb("set_spear")
"""H20, the answer to SPEAR_SETTING: `target` is the charger, `item` the weapon in hand."""
AVERT: Final = verb("avert")
"""H37, the answer to AVERTING."""

# Styles of ATTACK, MOVE_AND_ATTACK and CHARGE (H25).

RECKLESS: Final = verb("reckless")
CAREFUL: Final = verb("careful")

# Choices besides the declaration. DECLINE answers any of them.

NEW_TARGET: Final = Ask("new_target")
"""H7: the target, `other`, has fallen or is out of reach. Answered with the action under way."""
FIRST_STRIKE: Final = Ask("first_strike", interrupt=True)
"""H9: `other` is about to attack. Answered with ATTACK on him."""
CHARGE_ANSWER: Final = Ask("charge_answer", interrupt=True)
"""H18: one ATTACK on the charger, `other`; if he has acted, at the price of his next action."""
SPEAR_SETTING: Final = Ask("spear_setting", interrupt=True)
"""H20: `other` is charging him."""
FREE_ATTACK: Final = Ask("free_attack", interrupt=True)
"""H29: one ATTACK on `other`, who is running away."""
AVERTING: Final = Ask("averting", interrupt=True)
"""H37: he is about to meet the gaze of `other`."""
FREE_POWER: Final = Ask("free_power", interrupt=True)
"""H41: as his turn starts, he may USE a power that takes no action."""

# Why dice are rolled.

HIT_DICE_ROLL: Final = Purpose("hit_dice")
SURPRISE_ROLL: Final = Purpose("surprise", by_side=True)
INITIATIVE_ROLL: Final = Purpose("initiative", by_side=True)
MORALE_ROLL: Final = Purpose("morale", by_side=True)
OWN_MORALE_ROLL: Final = Purpose("morale")
"""H28: of a kind or a band, by its first fighter."""
ATTACK_ROLL: Final = Purpose("attack")
DAMAGE_ROLL: Final = Purpose("damage")
SAVE_ROLL: Final = Purpose("save")
TEST_ROLL: Final = Purpose("test")
STRENGTH_ROLL: Final = Purpose("strength")
SHOVE_ROLL: Final = Purpose("shove")
HEALING_ROLL: Final = Purpose("healing")
DURATION_ROLL: Final = Purpose("duration")
DICE_AFFECTED_ROLL: Final = Purpose("dice_affected")
"""How many HD of creatures a spell overcomes."""
NUMBER_ROLL: Final = Purpose("number")
"""Of targets, shots, images, or whatever else a power counts."""
DELAY_ROLL: Final = Purpose("delay")
RESISTANCE_ROLL: Final = Purpose("resistance")
READINESS_ROLL: Final = Purpose("readiness")
TURNING_ROLL: Final = Purpose("turning")
MOST_SHOTS: Final = 100
"""Of one volley."""

# The steps of a side's turn (H7).

MORALE_STEP: Final = 0
MELEE_STEP: Final = 1
MISSILE_STEP: Final = 2
MAGIC_STEP: Final = 3
MOVEMENT_STEP: Final = 4
MOVE_AND_ATTACK_STEP: Final = 5

# Conditions, as bits of `fighter.conditions`. They are stored, so a bit keeps its meaning.

REMOVED: Final = 1 << 0
DEAD: Final = 1 << 1
UNCONSCIOUS: Final = 1 << 2
ESCAPED: Final = 1 << 3
SURRENDERED: Final = 1 << 4
ASLEEP: Final = 1 << 5
HELD: Final = 1 << 6
ROUTED: Final = 1 << 7
FLEEING: Final = 1 << 8
STUNNED: Final = 1 << 9
PRONE: Final = 1 << 10
PINNED: Final = 1 << 11
OFF_BALANCE: Final = 1 << 12
ENCUMBERED: Final = 1 << 13
BLIND: Final = 1 << 14
INVISIBLE: Final = 1 << 15
IN_WALL: Final = 1 << 16
"""He has chosen the shield wall; `ground.in_shield_wall` says whether it stands."""
OFF_HAND: Final = 1 << 17
BOUND: Final = 1 << 18
PETRIFIED: Final = 1 << 19
CHARMED: Final = 1 << 20
SLOWED: Final = 1 << 21
HASTED: Final = 1 << 22
ENTANGLED: Final = 1 << 23
SILENCED: Final = 1 << 24
FLYING: Final = 1 << 25
AVERTED: Final = 1 << 26
ALOFT: Final = 1 << 27
"""H43: a flier who is in no melee. It follows from the rest, so it has no name."""

GONE: Final = REMOVED | DEAD | ESCAPED
UNABLE: Final = GONE | UNCONSCIOUS | SURRENDERED | ASLEEP | HELD | PETRIFIED | CHARMED
BOONS: Final = INVISIBLE | HASTED | FLYING

CONDITIONS: Final = {
    "dead": DEAD,
    "petrified": PETRIFIED,
    "unconscious": UNCONSCIOUS,
    "escaped": ESCAPED,
    "surrendered": SURRENDERED,
    "asleep": ASLEEP,
    "held": HELD,
    "charmed": CHARMED,
    "routed": ROUTED,
    "fleeing": FLEEING,
    "stunned": STUNNED,
    "prone": PRONE,
    "pinned": PINNED,
    "off_balance": OFF_BALANCE,
    "encumbered": ENCUMBERED,
    "blind": BLIND,
    "invisible": INVISIBLE,
    "shield_wall": IN_WALL,
    "off_hand": OFF_HAND,
    "bound": BOUND,
    "slowed": SLOWED,
    "hasted": HASTED,
    "entangled": ENTANGLED,
    "silenced": SILENCED,
    "flying": FLYING,
    "averted": AVERTED,
}
"""By the names that files and events use. The first nine are H31's statuses, in its order."""


def condition_named(name: str) -> int:
    """H38: to be afraid is to be routed for a time."""
    return ROUTED if name == "afraid" else CONDITIONS[name]


# The situational modifiers of H11, as bits.

HIGHER: Final = 1 << 0
LOWER: Final = 1 << 1
REAR: Final = 1 << 2
FLANK: Final = 1 << 3
TARGET_ENCUMBERED: Final = 1 << 4
TARGET_OFF_BALANCE: Final = 1 << 5
TARGET_FLEEING: Final = 1 << 6
TARGET_PRONE: Final = 1 << 7
TARGET_STUNNED: Final = 1 << 8
ATTACKER_UNSEEN: Final = 1 << 9
TARGET_UNSEEN: Final = 1 << 10

MODIFIERS: Final = {
    "higher": (HIGHER, 1),
    "lower": (LOWER, -1),
    "rear": (REAR, 2),
    "flank": (FLANK, 1),
    "encumbered": (TARGET_ENCUMBERED, 1),
    "off_balance": (TARGET_OFF_BALANCE, 2),
    "fleeing": (TARGET_FLEEING, 2),
    "prone": (TARGET_PRONE, 4),
    "stunned": (TARGET_STUNNED, 4),
    "attacker_unseen": (ATTACKER_UNSEEN, 4),
    "target_unseen": (TARGET_UNSEEN, -4),
}
"""Each one's bit and value, by the name that events use. `prone` covers the pinned too."""

# The morale triggers of H27, as bits.

LEADER_KILLED: Final = 1 << 0
FIRST_DEATH: Final = 1 << 1
HALF_DEAD: Final = 1 << 2
TERRIBLE_SORCERY: Final = 1 << 3
STRONG_POSITION: Final = 1 << 4
HALF_HP: Final = 1 << 5
FORCED: Final = 1 << 6
"""The game master calls for a check at once."""

TRIGGERS: Final = {
    "leader_killed": LEADER_KILLED,
    "first_death": FIRST_DEATH,
    "half_dead": HALF_DEAD,
    "terrible_sorcery": TERRIBLE_SORCERY,
    "strong_position": STRONG_POSITION,
    "half_hp": HALF_HP,
    "forced": FORCED,
}

SAVES: Final = ("death", "transformation", "device", "avoidance", "sorcery")

# What a Lasting is. The numbers are stored.
TO_HIT_BONUS: Final = 0
DAMAGE_BONUS: Final = 1
AC_BONUS: Final = 2
SAVE_BONUS: Final = 3
MORALE_BONUS: Final = 4
TIMER: Final = 5
MODIFIER_ON: Final = 6
MODIFIER_OFF: Final = 7
DR_BONUS: Final = 8
MV_BONUS: Final = 9
ENCHANTMENT: Final = 10
UNDER: Final = 11
"""He is under an effect. Its value is the conditions that will go with it."""
OWN_CONDITION: Final = 12
"""H38: its source is its name."""
ONGOING: Final = 13
"""H38: like DELAYED, it counts his turns in its value, and not rounds."""
DELAYED: Final = 14
GRIPPED: Final = 15
"""H35: his pin is a hold."""
TEMPORARY_HP: Final = 16
IMAGES: Final = 17
DRAINED_HP: Final = 18
SUMMONED: Final = 19
"""H38: he goes when it ends."""
PAUSED: Final = 20
"""H36: like READY, it has the slot of a power of his for its source."""
READY: Final = 21
FACED: Final = 22
"""H37: he has met an aura that is met only once."""
HITS: Final = 23
"""H34: the attacks of his routine that have hit one victim."""
ROUNDS_WOUNDED: Final = 24
"""H39: counted until he starts to regenerate."""
SCARS: Final = 25
"""H39: the hp that he does not regenerate."""

BONUSES: Final = {
    TO_HIT_BONUS: "to_hit",
    DAMAGE_BONUS: "damage",
    AC_BONUS: "ac",
    SAVE_BONUS: "saves",
    MORALE_BONUS: "morale",
    DR_BONUS: "dr",
    MV_BONUS: "mv",
    ENCHANTMENT: "enchantment",
}
"""What a power or the game master may better, by the names of files. A bonus to `ac` lowers it."""

# How long a Lasting lasts, if not a number of rounds.
FOR_GOOD: Final = 0
ONE_ATTACK: Final = -1

GAME_MASTER: Final = ""
"""The source of what he grants."""
