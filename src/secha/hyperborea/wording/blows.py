"""The log's lines for attacks, damage, saves and magic."""

from secha.core.actions import NOBODY, NOTHING
from secha.core.dice import D6, D20
from secha.core.messages import Message, Sense, Text, joined
from secha.core.views import Line
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import events
from secha.hyperborea.wording.arithmetic import (
    added,
    at_most,
    bracketed,
    listed,
    number,
    rolled,
    several,
    spaced,
    success,
)
from secha.hyperborea.wording.prompts import gear_name
from secha.hyperborea.wording.words import BY_HAND, SAVE_WORDS, WORDS

_MANNERS: dict[str, tuple[Text, str]] = {
    "attack": ("", "H10"),
    "shoot": ("", "H12"),
    "throw": (Sense("h", "thrown"), "H12"),
    "charge": (WORDS["charge"].label, "H18"),
    "pin": (WORDS["pin"].label, "H16"),
    "shove": (WORDS["shove"].label, "H17"),
    "disarm": (WORDS["disarm"].label, "H23"),
    "first_strike": (Sense("h", "first strike"), "H9"),
    "charge_answer": (Sense("h", "meeting the charge"), "H18"),
    "free_attack": (Sense("h", "free attack"), "H29"),
    "touch": ("", "H30"),
    "power": ("", "H36"),
}

_DOUBLINGS: dict[str, tuple[Text, str]] = {
    "mounted_charge": (Sense("h", "mounted charge"), "H19"),
    "set_spear": (Sense("h", "set spear"), "H20"),
}

_WARDINGS: dict[str, Text] = {
    "half": Sense("h", "halved by a ward"),
    "double": Sense("h", "doubled by a weakness"),
}

_OCCASIONS: dict[str, tuple[Text, str]] = {
    "pin": ("", "H16"),
    "shove": ("", "H17"),
    "break_free": (Sense("h", "to break free"), "H16"),
    "concentration": (Sense("h", "to keep the spell"), "H30"),
    "again": (Sense("h", "to throw it off"), "H38"),
}


def attacked(event: events.Attacked, fight: HyperboreaFight) -> Line:
    manner, rule = _MANNERS[event.manner]
    source = {"touch": "spell", "power": "power"}.get(event.manner, "weapon")
    means = joined([gear_name(fight, event.who, source, event.weapon), manner])
    opening = joined([_pair(fight, event.who, event.target), means], ": ")
    verdict = Sense("h", "hit") if event.hit else Sense("h", "miss")
    die = joined([D20, event.roll], ": ")
    total = spaced(
        die,
        added((*event.terms, ("ac", event.ac))),
        bracketed(listed(event.ac_terms)) if event.ac_terms else "",
        "=",
        number(event.total),
    )
    natural = Sense("h", "natural {roll}", roll=event.roll) if event.natural else ""
    text: Text = joined([opening, total, natural, verdict])
    viewer, both = fight.lineup.viewer, (event.who, event.target)
    if not viewer.knows(*both):
        text = joined([opening, viewer.exact(event.who, die), verdict])
    elif event.dropped:
        text = spaced(text, Message("(not stacking: {dropped})", dropped=listed(event.dropped)))
    return Line(text, "plain" if event.hit else "quiet", rule, both, witnesses=both)


def damaged(event: events.Damaged, fight: HyperboreaFight) -> Line:
    name = fight.lineup.name(event.target)
    taken = (
        Message("{name} takes {amount} damage", name=name, amount=event.amount)
        if event.amount
        else Message("{name} takes no damage", name=name)
    )
    viewer, both = fight.lineup.viewer, _present(event.who, event.target)
    how = bracketed(_damage_sum(event)) if viewer.knows(*both) else ""
    soaked = Sense("h", "{hp} off temporary hp", hp=event.absorbed) if event.absorbed else ""
    text = joined(
        [
            spaced(taken, how),
            viewer.exact(event.target, soaked),
            hp_left(fight, event.target, event.hp),
        ]
    )
    rule = "H13" if event.source == "weapon" else "H30"
    if event.doubled:
        rule = _DOUBLINGS[event.doubled][1]
    return Line(text, "harm" if event.amount else "quiet", rule, (event.target,), witnesses=both)


def _damage_sum(event: events.Damaged) -> Text:
    """In the order of H13: the roll and its bonuses, the least of 1, doubling, and DR."""
    stab = Sense("h", "backstab") if event.backstab else ""
    bare = spaced(stab, rolled(event.dice, event.faces, event.roll), added(event.terms))
    raised = event.source == "weapon" and event.roll + sum(n for _, n in event.terms) < 1
    stages = [
        Sense("h", "at least 1") if raised else "",
        spaced("×2", _DOUBLINGS[event.doubled][0]) if event.doubled else "",
        Sense("h", "halved") if event.halved else "",
        _WARDINGS.get(event.warded, ""),
    ]
    armour = added((("dr", -event.dr),)) if event.dr else ""
    return joined([bare, *stages, armour], ", " if any(stages) else " ")


def hp_left(fight: HyperboreaFight, who: int, hp: int) -> Text:
    return fight.lineup.viewer.exact(who, Sense("h", "now {hp} hp", hp=number(hp)))


def unharmed(event: events.Unharmed, fight: HyperboreaFight) -> Line:
    name = fight.lineup.name(event.target)
    means = (
        fight.lineup.viewer.gear(event.who, events.name_from(event.name))
        if event.name
        else gear_name(fight, event.who, event.source, event.item)
    )
    text = (
        Message("{name} shrugs off the effect: {means}", name=name, means=means)
        if event.source == "on_hit"
        else Message("{name} is not affected: {means}", name=name, means=means)
    )
    return Line(text, "quiet", "H30", (event.target,), witnesses=_present(event.who))


def save_rolled(event: events.SaveRolled, fight: HyperboreaFight) -> Line:
    occasion, rule = _OCCASIONS.get(event.against, ("", "H15"))
    opening = joined(
        [fight.lineup.name(event.who), joined([SAVE_WORDS[event.save], occasion])], ": "
    )
    total = spaced(added(event.terms), "=", number(event.total)) if event.terms else ""
    against = Sense("h", "against SV {need}", need=number(event.need))
    die = joined([D20, event.roll], ": ")
    viewer = fight.lineup.viewer
    # The terms hold the numbers of whoever forced the save, and do not say who that was.
    roll = spaced(die, total, against) if viewer.knows_all else viewer.exact(event.who, die)
    return Line(joined([opening, roll, success(event.saved)]), "plain", rule, (event.who,))


def strength_tested(event: events.StrengthTested, fight: HyperboreaFight) -> Line:
    opening = joined([fight.lineup.name(event.who), Sense("h", "strength test")], ": ")
    roll = at_most(D6, event.roll, event.need)
    if event.weapon == NOTHING:
        tried = joined([opening, Sense("h", "to break free")])
        text = joined([tried, fight.lineup.viewer.exact(event.who, roll), success(event.kept)])
        return Line(text, "plain", "H35", (event.who,))
    weapon = gear_name(fight, event.who, "weapon", event.weapon)
    verdict = (
        Message("{weapon} stays in hand", weapon=weapon)
        if event.kept
        else Message("{weapon} falls to the ground", weapon=weapon)
    )
    text = joined([opening, fight.lineup.viewer.exact(event.who, roll), verdict])
    return Line(text, "plain" if event.kept else "harm", "H23", (event.who,))


def spell_cast(event: events.SpellCast, fight: HyperboreaFight) -> Line:
    spell = gear_name(fight, event.who, "spell", event.spell)
    name, known = fight.lineup.name(event.who), fight.fighters[event.who].sheet.spells[event.spell]
    cast = (
        Message("{name} casts {spell}", name=name, spell=spell)
        if known.concentration
        else Message("{name} uses {device}", name=name, device=spell)
    )
    victims, named = several(fight.lineup, event.victims)
    whom = victims if event.victims else Sense("h", "nobody")
    if known.is_bare():
        return Line(spaced(cast, bracketed(BY_HAND)), "plain", "H42", (event.who,))
    whom = spaced(whom, bracketed(BY_HAND) if known.by_hand else "")
    dice = bracketed(spaced(event.dice_affected, "HD")) if event.dice_affected else ""
    text = joined([spaced(cast, fight.lineup.viewer.exact(event.who, dice)), whom], " → ")
    return Line(text, "plain", "H30", (event.who, *named), witnesses=named)


def spell_lost(event: events.SpellLost, fight: HyperboreaFight) -> Line:
    spell = gear_name(fight, event.who, "spell", event.spell)
    text = Message(
        "{name} loses the spell: {spell}", name=fight.lineup.name(event.who), spell=spell
    )
    return Line(text, "harm", "H30", (event.who,))


def potion_drunk(event: events.PotionDrunk, fight: HyperboreaFight) -> Line:
    drinker = fight.lineup.name(event.target)
    potion = gear_name(fight, event.who, "potion", event.potion)
    text: Text = Message("{name} drinks: {potion}", name=drinker, potion=potion)
    if event.who != event.target:
        text = spaced(text, Message("({giver} gives it)", giver=fight.lineup.name(event.who)))
    both = tuple(dict.fromkeys((event.who, event.target)))
    return Line(text, "help", "H30", both, witnesses=(event.target,))


def healed(event: events.Healed, fight: HyperboreaFight) -> Line:
    name = fight.lineup.name(event.who)
    how = rolled(event.dice, event.faces, event.roll) if event.dice else Sense("h", "regeneration")
    how = Sense("h", "feeding on the harm") if event.feeding else how
    regained = Message("{name} regains {amount} hp", name=name, amount=event.amount)
    viewer = fight.lineup.viewer
    # A healer's dice are his own secret, and the event does not say whose they were.
    told = spaced(regained, bracketed(how) if viewer.knows_all else "")
    text = joined([told, hp_left(fight, event.who, event.hp)])
    closing = Message("{name}: wounds close", name=name)
    return Line(viewer.exact(event.who, text, closing), "help", "H30", (event.who,))


def bled(event: events.Bled, fight: HyperboreaFight) -> Line:
    bleeds = Sense("h", "{name} bleeds", name=fight.lineup.name(event.who))
    return Line(joined([bleeds, hp_left(fight, event.who, event.hp)]), "harm", "H15", (event.who,))


def _pair(fight: HyperboreaFight, who: int, target: int) -> Text:
    return joined(map(fight.lineup.name, _present(who, target)), " → ")


def _present(*fighters: int) -> tuple[int, ...]:
    """The game master's effects come from nobody."""
    return tuple(who for who in fighters if who != NOBODY)
