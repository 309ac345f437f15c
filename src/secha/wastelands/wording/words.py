"""The words of the prompt and the menus: actions, questions, and why an action is illegal."""

from secha.core.actions import NOBODY, Action
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.core.questions import Choice, Roll
from secha.core.viewer import SOMETHING
from secha.core.views import word
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.sheets import FISTS, Weapon
from secha.wastelands.rules.actions import (
    APPROACH,
    BANDAGE,
    BREAKAGE,
    MEDICINE,
    PICK_UP,
    TEST,
    is_attack,
)

WORDS = {
    "attack": word(
        Sense("wastelands", "attack"),
        "attack, атака, hit, strike, shoot, fire, атаковать, удар, бить, выстрел, стрелять",
    ),
    "throw": word(Sense("wastelands", "throw"), "throw, метнуть, метание, бросить"),
    "approach": word(
        Sense("wastelands", "approach"),
        "approach, сближение, pursue, chase, сблизиться, подойти, погоня, преследовать",
    ),
    "defend": word(Sense("wastelands", "defend"), "defend, оборона, defence, guard, обороняться"),
    "reload": word(Sense("wastelands", "reload"), "reload, перезарядка, перезарядить, зарядить"),
    "pick_up": word(
        Sense("wastelands", "pick up"), "pick up, подобрать, pickup, подбирание, поднять"
    ),
    "fall_back": word(
        Sense("wastelands", "fall back"),
        "fall back, отойти, retreat, отступление, отступить, отход",
    ),
    "flee": word(Sense("wastelands", "flee"), "flee, бежать, run, бегство, убежать"),
    "bandage": word(
        Sense("wastelands", "bandage"), "bandage, перевязка, перевязать, перевязка ран"
    ),
    "medicine": word(
        Sense("wastelands", "take medicine"),
        "medicine, лекарство, take medicine, drink, приём лекарств, снадобье, выпить",
    ),
    "aim": word(Sense("wastelands", "aim"), "aim, выцеливание, выцелить, целиться"),
    "wait": word(Sense("wastelands", "wait"), "wait, ждать, ожидание"),
}

WOUND_NAMES: dict[str, Text] = {
    "miss": Sense("wastelands", "miss"),
    "light": Message("light wound"),
    "heavy": Message("heavy wound"),
    "mortal": Message("mortal wound"),
}

WOUND_WORDS = {
    "light": word(WOUND_NAMES["light"], "light, лёгкая, лёгкую, лёгкие, лёгких"),
    "heavy": word(WOUND_NAMES["heavy"], "heavy, тяжёлая, тяжёлую, тяжёлые, тяжёлых"),
    "mortal": word(
        WOUND_NAMES["mortal"], "mortal, смертельная, смертельную, смертельные, смертельных"
    ),
}
HEALED_WORDS = {"all": word(Message("every wound"), "all, все"), **WOUND_WORDS}
CONDITIONS = {
    "bleeding": word(Sense("wastelands", "bleeding"), "bleeding, кровотечение"),
    "skip": word(Sense("wastelands", "skips a turn"), "skip, пропуск, stunned, пропуск хода"),
    "aimed": word(Sense("wastelands", "has aimed"), "aimed, прицел, выцеливание"),
    "pressed": word(Sense("wastelands", "cannot retreat"), "pressed, скован"),
}

REASONS: dict[str, Text] = {
    "gone": Message("that fighter is dead or has left the fight"),
    "no_enemy": Message("that fighter is an ally"),
    "no_opening": Message("this weapon has no opening attack to make now"),
    "not_outreached": Message("the weapon must reach farther than the target's do"),
    "not_now": Message("that cannot be done at this point of the turn"),
    "not_carried": Message("the weapon is not at hand"),
    "wrong_use": Message("the weapon is not used in that way"),
    "not_engaged": Message("a melee attack needs an approach first"),
    "screened": Message("the target is in melee with an ally"),
    "busy": Message("in melee one can shoot only at an engaged enemy"),
    "point_blank": Message("the house rule keeps this weapon out of melee"),
    "empty": Message("the weapon must be reloaded first"),
    "not_empty": Message("the weapon needs no reloading"),
    "not_there": Message("there is nothing like that on the ground"),
    "watched": Message("it lies by a standing enemy, who must be approached first"),
    "pressed": Message("no retreat after a wound in melee last turn"),
    "no_melee": Message("there is no melee to fall back from"),
    "in_melee": Message("no bandaging in melee"),
    "not_bleeding": Message("there is no bleeding to stop"),
    "no_remedy": Message("no such remedy is left"),
    "not_aimed": Message("one who is down must aim before a shot"),
    "no_firearm": Message("only a firearm is aimed"),
    "down": Message("one who is down cannot do that"),
}

OCCASIONS: dict[str, Text] = {
    "opening": Sense("wastelands", "opening attack"),
    "riposte": Sense("wastelands", "riposte"),
    "parting_melee": Sense("wastelands", "parting blow"),
    "parting_ranged": Sense("wastelands", "parting shot"),
}


def thresholds(weapon: Weapon, protection: int = 0) -> str:
    return "/".join(str(need + protection) for need in (weapon.light, weapon.heavy, weapon.mortal))


def protection_modifier(amount: int) -> Text:
    return Message("protection {amount}", amount=f"{amount:+d}")


def weapon_name(fight: Skirmish, weapon: int) -> Name:
    """A weapon changes hands, so it is known if anyone in sight has brought it or holds it."""
    viewer = fight.lineup.viewer
    seen = (one for one in fight.fighters if viewer.sees(one.id))
    own = (w for one in seen for w in (*one.sheet.weapons, *(h.weapon for h in one.kit.held)))
    known = not viewer.unseen or weapon == FISTS.id or any(one.id == weapon for one in own)
    return fight.weapons[weapon].name if known else SOMETHING


def item_name(action: Action, fight: Skirmish) -> Name | None:
    if action.item < 0:
        return None
    if action.verb is MEDICINE:
        return fight.fighters[action.actor].sheet.remedies[action.item].name
    return weapon_name(fight, action.item)


def describe(action: Action, fight: Skirmish) -> Text:
    if action.verb.name not in WORDS:
        return Sense("wastelands", "let it pass")
    label = WORDS[action.verb.name].label
    item = item_name(action, fight) or ""
    if action.target == NOBODY:
        return joined([label, item], ": ")
    target = fight.lineup.name(action.target)
    actor, other = fight.fighters[action.actor], fight.fighters[action.target]
    if is_attack(action):
        return joined([joined([label, item], ": "), target], " → ")
    if action.verb is PICK_UP:
        return Message("pick up: {item} (by: {target})", item=item, target=target)
    if action.verb is BANDAGE and actor is other:
        return Message("bandage oneself")
    if action.verb is APPROACH and actor.is_engaged_with(other):
        label = Sense("wastelands", "pursue")
    return joined([label, target], " → ")


def pose(question: Choice | Roll, fight: Skirmish) -> Text:
    if isinstance(question, Roll):
        if question.why == BREAKAGE.name:
            return Sense("wastelands", "breakage check")
        if question.why == TEST.name:
            return Sense("wastelands", "test")
        return Sense("wastelands", "damage")
    if question.is_declaration:
        return Sense("wastelands", "action")
    target = "" if question.other == NOBODY else fight.lineup.name(question.other)
    return joined([joined([OCCASIONS[question.ask.name], target], " → "), "?"], "")
