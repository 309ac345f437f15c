"""What never changes in a fight: weapons, remedies, fighters' sheets and the house rules."""

from typing import Final, final

from secha.core.conduct import RETREATS, TEMPERAMENTS
from secha.core.dice import D6, EXPLODING_D6
from secha.core.lineup import Json
from secha.core.names import Name
from secha.core.native import i64

# W3. A lower number reaches farther.
REACHES: Final = ("firearm", "sling", "thrown", "spear", "stick", "knife", "fist")
FIREARM: Final = 0
SLING: Final = 1
THROWN: Final = 2
SPEAR: Final = 3
NO_REACH: Final = 7
BEFORE_ANY_REACH: Final = -1
_POINT_BLANK: Final = {"all": THROWN, "firearms": FIREARM, "none": BEFORE_ANY_REACH}

WOUNDS: Final = ("miss", "light", "heavy", "mortal")
MISS: Final = 0
LIGHT: Final = 1
HEAVY: Final = 2
MORTAL: Final = 3

UNHURT: Final = "0:0:0"


def three_numbers(text: str) -> list[int]:
    """Of a checked `3:2:1` or `2/6/9`."""
    return [int(number) for number in text.replace("/", ":").split(":")]


@final
class HouseRules:
    def __init__(self, options: Json) -> None:
        self.spare_light: i64 = int(options["light_overflow"] == "exceed")
        self.spare_mortal: i64 = int(options["death"] == "exceed")
        self.fewest_mortals: i64 = 2 if options["death"] == "down_first" else 1
        self.bleeding: bool = options["bleeding"] != "off"
        self.heavy_bleeds: bool = options["bleeding"] == "heavy"
        self.point_blank: i64 = _POINT_BLANK[options["point_blank"]]
        """The shortest ranged reach that serves in melee."""
        self.chase_turns: i64 = options["chase_turns"]
        self.alternate: bool = options["turns"] == "alternating"
        self.defence_bonus: i64 = options["defence_bonus"]
        self.die = EXPLODING_D6 if options["exploding"] else D6
        self.heavy_stuns: bool = options["heavy_stuns"]
        self.heavy_fells: i64 = options["heavy_fells"]
        self.mortal_fells: i64 = options["mortal_fells"]


@final
class Conduct:
    """What a side's table tells `seasoned`."""

    def __init__(self, side: Json) -> None:
        self.temperament: i64 = TEMPERAMENTS[side.get("temperament")]
        self.retreat: i64 = RETREATS[side.get("retreat")]
        self.sparing: bool = side.get("sparing", False)
        self.memory: object = None
        """Of the plans made for the side, in this fight and its copies."""


@final
class Weapon:
    """W2, W3. Its id is its place among the fight's weapons, and an action's `item`."""

    def __init__(self, number: i64, entry: Json) -> None:
        self.id: i64 = number
        self.entry = entry
        self.name = Name.of(entry)
        light, heavy, mortal = three_numbers(entry["damage"])
        self.light: i64 = light
        self.heavy: i64 = heavy
        self.mortal: i64 = mortal
        self.reach: i64 = REACHES.index(entry["reach"])
        self.guard: i64 = entry.get("guard", 0)
        self.opening: i64 = entry.get("opening", 0)
        self.bone: bool = entry.get("bone", False)
        self.bleeds: bool = entry.get("bleeds", False)
        self.is_melee: bool = self.reach >= SPEAR
        self.needs_loading: bool = self.reach <= SLING
        self.can_be_thrown: bool = self.reach == THROWN or entry.get("throwable", False)
        self.serves_afar: bool = self.needs_loading or self.can_be_thrown
        self.ranged_reach: i64 = THROWN if self.can_be_thrown else self.reach
        """Its reach from afar, if it serves there."""

    def wound(self, roll: i64, protection: i64) -> i64:
        """W17: the worst wound whose threshold, with the protection, the roll reaches."""
        margin = roll - protection
        if margin >= self.heavy:
            return MORTAL if margin >= self.mortal else HEAVY
        return LIGHT if margin >= self.light else MISS


FISTS: Final = Weapon(
    0, {"name": "Fists", "name_ru": "Кулаки", "damage": "5/11/16", "reach": "fist"}
)


@final
class Remedy:
    """W15."""

    def __init__(self, entry: Json) -> None:
        self.name = Name.of(entry)
        self.light: i64 = entry.get("light", 0)
        self.heavy: i64 = entry.get("heavy", 0)
        self.stops_bleeding: bool = entry.get("stops_bleeding", False)


@final
class Sheet:
    """A fighter's numbers under the house rules. All the fighters of one entry share it."""

    def __init__(self, entry: Json, rules: HouseRules, first_weapon: i64) -> None:
        self.track = [max(n, 1) for n in three_numbers(entry["wounds"])]  # W1
        lights, heavies, mortals = self.track
        self.is_minion: bool = self.track == [1, 1, 1]  # W21
        self.lights: i64 = lights + rules.spare_light
        """W18: so many light wounds make a heavy one."""
        self.heavies: i64 = heavies
        self.mortals: i64 = max(mortals + rules.spare_mortal, rules.fewest_mortals)
        self.armour: i64 = entry.get("armour", 0) + entry.get("hide", 0)  # W2
        self.weapons = [
            Weapon(first_weapon + place, weapon)
            for place, weapon in enumerate(entry.get("weapons", []))
        ]
        self.remedies = [Remedy(remedy) for remedy in entry.get("remedies", [])]
        self.die_explodes = rules.die.explodes
        self.heavy_stuns = rules.heavy_stuns
        self.temperament: i64 = TEMPERAMENTS[entry.get("temperament")]
        arms = sum([one.light + one.heavy + one.mortal + one.reach for one in self.weapons])
        self.precedence: i64 = 100 * arms + lights + heavies + self.armour
        """In making plans. Any order would do that owes nothing to the file's."""
