"""The log's lines for the course of a round: its rolls, turns, moves and quiet actions."""

from secha.core.actions import NOBODY, NOTHING, Objection
from secha.core.dice import D6
from secha.core.messages import Message, Sense, Text, joined
from secha.core.views import Line, Tone
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import events, objections
from secha.hyperborea.wording.arithmetic import (
    at_most,
    bracketed,
    number,
    rolled,
    several,
    spaced,
    success,
)
from secha.hyperborea.wording.prompts import REASONS, gear_name
from secha.hyperborea.wording.words import CONDITION_WORDS, TRIGGER_WORDS

_DEEDS: dict[str, tuple[Text, Tone, str]] = {
    "wait": (Sense("h", "waits"), "quiet", "H7"),
    "delay": (Sense("h", "delays"), "quiet", "H8"),
    "dodge": (Sense("h", "dodges"), "plain", "H21"),
    "hold": (Sense("h", "keeps the pin"), "plain", "H16"),
    "shield_wall": (Sense("h", "joins the shield wall"), "plain", "H26"),
    "stand_up": (Sense("h", "stands up"), "plain", "H29"),
    "pick_up": (Sense("h", "picks up a weapon"), "plain", "H23"),
    "draw_weapon": (Sense("h", "draws a weapon"), "quiet", "H9"),
    "bind": (Sense("h", "binds wounds"), "help", "H15"),
    "set_spear": (Sense("h", "sets a spear against the charge"), "plain", "H20"),
    "something_else": (Sense("h", "does something else"), "plain", ""),
}

_GAITS: dict[str, tuple[Text, str]] = {
    "move": (Sense("h", "moves"), "H2"),
    "charge": (Sense("h", "charges"), "H18"),
    "mounted_charge": (Sense("h", "charges on horseback"), "H19"),
    "withdraw": (Sense("h", "withdraws"), "H29"),
    "flee": (Sense("h", "flees"), "H29"),
    "shoved": (Sense("h", "is shoved back"), "H17"),
}

_HINDRANCES: dict[str, tuple[Text, str]] = {
    "owed": (Message("he spent it meeting the charge"), "H18"),
    "stunned": (CONDITION_WORDS["stunned"].label, "H29"),
    "pinned": (CONDITION_WORDS["pinned"].label, "H16"),
}
_RULES = {one.reason: one.rule for one in vars(objections).values() if isinstance(one, Objection)}


def hit_dice_rolled(event: events.HitDiceRolled, fight: HyperboreaFight) -> Line | None:
    if not fight.lineup.viewer.knows(event.who):
        return None
    hp = Sense("h", "{name}: {hp} hp", name=fight.lineup.name(event.who), hp=event.hp)
    text = spaced(hp, bracketed(rolled(event.dice, event.faces, event.hp)))
    return Line(text, "quiet", "H1", (event.who,))


def surprise_rolled(event: events.SurpriseRolled, fight: HyperboreaFight) -> Line | None:
    viewer = fight.lineup.viewer
    if event.side in viewer.unseen_sides:
        return None
    side = fight.lineup.side_name(event.side)
    verdict = (
        Message("{side}: surprised, no turn in round 1", side=side)
        if event.surprised
        else Message("{side}: not surprised", side=side)
    )
    roll = at_most(D6, event.roll, event.chance)
    text = spaced(verdict, bracketed(roll) if event.roll and viewer.knows_all else "")
    return Line(text, "harm" if event.surprised else "quiet", "H5")


def initiative_rolled(event: events.InitiativeRolled, fight: HyperboreaFight) -> Line:
    """The sides are listed in the order in which they will act."""
    places = [event.sides.index(side) for side in event.order if side in event.sides]
    with_dexterity = event.dexterity and fight.lineup.viewer.knows_all
    rolls = (
        spaced(
            fight.lineup.side_name(event.sides[n]),
            event.rolls[n],
            f"(DX {event.dexterity[n]})" if with_dexterity else "",
        )
        for n in places or range(len(event.sides))
    )
    again = "" if event.order else Sense("h", "a tie, rolled again")
    text = joined([Sense("h", "Initiative: {rolls}", rolls=joined(rolls)), again], "; ")
    return Line(text, "quiet", "H6")


def turn_began(event: events.TurnBegan, fight: HyperboreaFight) -> Line:
    side = fight.lineup.side_name(event.side)
    if event.delayed:
        return Line(Message("Delayed actions: {side}", side=side), "quiet", "H8")
    return Line(Sense("h", "Turn: {side}", side=side), "quiet", "H7")


def acted(event: events.Acted, fight: HyperboreaFight) -> Line:
    deed, tone, rule = _DEEDS[event.what]
    weapon = "" if event.weapon == NOTHING else gear_name(fight, event.who, "weapon", event.weapon)
    text = joined([spaced(fight.lineup.name(event.who), deed), weapon], ": ")
    if event.target == NOBODY:
        return Line(text, tone, rule, (event.who,))
    aimed = joined([text, fight.lineup.name(event.target)], " → ")
    felt = (event.target,) if event.what in ("hold", "bind") else ()
    return Line(aimed, tone, rule, (event.who, event.target), witnesses=(event.who, *felt))


def action_lost(event: events.ActionLost, fight: HyperboreaFight) -> Line:
    why, rule = _HINDRANCES.get(event.why) or (REASONS[event.why], _RULES.get(event.why, "H7"))
    text = Message("{name} loses the action: {why}", name=fight.lineup.name(event.who), why=why)
    return Line(text, "quiet", rule, (event.who,))


def arrow_readied(event: events.ArrowReadied, fight: HyperboreaFight) -> Line:
    deed = Message("{name} sticks an arrow in the ground", name=fight.lineup.name(event.who))
    ready = fight.lineup.viewer.exact(event.who, Sense("h", "({count} ready)", count=event.arrows))
    return Line(spaced(deed, ready), "plain", "H24", (event.who,))


def moved(event: events.Moved, fight: HyperboreaFight) -> Line:
    gait, rule = _GAITS[event.how]
    feet = Sense("h", "{feet} ft", feet=abs(event.end - event.start))
    way = f"({number(event.start)} → {number(event.end)})"
    return Line(spaced(fight.lineup.name(event.who), gait, feet, way), "plain", rule, (event.who,))


def rank_changed(event: events.RankChanged, fight: HyperboreaFight) -> Line:
    text = Message(
        "{name} steps up to rank {rank}", name=fight.lineup.name(event.who), rank=event.rank
    )
    return Line(text, "quiet", "H3", (event.who,))


def morale_checked(event: events.MoraleChecked, fight: HyperboreaFight) -> Line | None:
    """Those who fail each get a line of their own, so a crowd goes by its ML and not by name."""
    viewer = fight.lineup.viewer
    held, failed = ([p for p in pairs if viewer.sees(p[0])] for pairs in (event.held, event.failed))
    if not (held or failed):
        return None
    causes = joined(TRIGGER_WORDS[trigger].label for trigger in event.triggers)
    opening = Message(
        "{side}: morale ({causes})", side=fight.lineup.side_name(event.side), causes=causes
    )
    tone: Tone = "harm" if failed else "plain"
    if not viewer.knows(*(who for who, _ in held + failed)):
        return Line(joined([opening, success(not failed)]), tone, "H28")
    verdicts: list[Text] = []
    named: list[int] = []
    for pairs, verdict in ((held, Sense("h", "holds")), (failed, Sense("h", "fails"))):
        for ml in sorted({ml for _, ml in pairs}, reverse=True):
            names, ids = several(fight.lineup, tuple(who for who, own in pairs if own == ml))
            verdicts.append(spaced("ML", number(ml), verdict, bracketed(names)))
            named += ids
    roll = spaced(rolled("2d6", event.faces, event.roll), f"= {event.roll}" if event.faces else "")
    return Line(joined([joined([opening, roll]), *verdicts], "; "), tone, "H28", tuple(named))
