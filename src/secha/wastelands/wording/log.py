"""Events as lines of the log, with their arithmetic in the originals' manner."""

from secha.core.dice import D6
from secha.core.events import Event
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.names import Name
from secha.core.views import Line, Tone
from secha.wastelands.fight import Skirmish
from secha.wastelands.model import events as ev
from secha.wastelands.wording.words import (
    CONDITIONS,
    HEALED_WORDS,
    OCCASIONS,
    WORDS,
    WOUND_NAMES,
    protection_modifier,
    thresholds,
)

_TONES: dict[str, Tone] = {"miss": "quiet", "light": "harm", "heavy": "harm", "mortal": "grave"}
_ATTACK_RULES = {"declaration": "W17", "opening": "W5", "riposte": "W12"}
_RETREATS: dict[str, Text] = {
    "fell_back": Sense("wastelands", "breaks away"),
    "held": Message("is pursued, and only breaks away"),
    "fled": Message("escapes from the fight"),
}
_FOILS: dict[str, tuple[Text, str]] = {
    "wounded": (Message("a wound spoils it"), "W11"),
    "down": (Message("too late, already down"), "W20"),
    "target_gone": (Message("the target is gone"), "W8"),
    "target_retreats": (Message("the target retreats"), "W13"),
    "impossible": (Message("no longer possible"), "W7"),
}
_RULINGS: dict[str, Text] = {
    "load": Message("weapons loaded"),
    "unload": Message("weapons emptied"),
    "engage": Message("now in melee"),
    "part": Message("engaged with nobody"),
    "escape": Message("escapes from the fight"),
}


def narrate(event: Event, fight: Skirmish) -> Line | None:
    match event:
        case ev.Attacked():
            return _attack(event, fight)
        case ev.BreakageChecked():
            return _breakage(event, fight)
        case ev.Struck() | ev.Tested() | ev.Marked():
            return _improvised(event, fight)
        case ev.Ruled("modifier", who) if not fight.lineup.viewer.knows(who):
            return None
        case ev.Ruled():
            about = tuple(who for who in (event.who, event.other) if who >= 0)
            names = joined(map(fight.lineup.name, about))
            text = Message("Game master — {who}: {ruling}", who=names, ruling=_ruling(event, fight))
            return Line(text, about=about)
    return _harm(event, fight) or _deed(event, fight)


def _improvised(event: ev.Struck | ev.Tested | ev.Marked, fight: Skirmish) -> Line:
    about, exact = (event.who,), fight.lineup.viewer.exact
    if isinstance(event, ev.Marked):
        timed = event.turns and fight.lineup.viewer.knows(event.who)
        turns = Plural("({n} turn)", "({n} turns)", event.turns) if timed else ""
        ended = Message("no longer: {condition}", condition=event.name)
        return _line(
            fight, about, joined([event.name, turns], " ") if event.gained else ended, "plain", ""
        )
    roll = joined([D6, _summed(event.faces, event.total)], ": ")
    if isinstance(event, ev.Tested):
        result = (
            Sense("wastelands", "success")
            if event.total >= event.need
            else Sense("wastelands", "failure")
        )
        test = joined([Sense("wastelands", "test"), f"{event.need}+", roll], " ")
        return _line(fight, about, joined([test, result]), "plain", "")
    name = Name(event.name[0], event.name[1] or None, event.name[2] or None)
    needs = "/".join(str(need + event.protection) for need in event.thresholds)
    blow = joined([name, exact(event.who, joined([needs, roll], " "))], " ")
    return _line(fight, about, joined([blow, WOUND_NAMES[event.wound]]), _TONES[event.wound], "W17")


def _summed(faces: tuple[int, ...], total: int) -> str:
    return "+".join(map(str, faces)) + f"={total}" if len(faces) > 1 else str(total)


def _ruling(event: ev.Ruled, fight: Skirmish) -> Text:
    """What an override did, without the names of the fighters."""
    times = f"×{event.amount}" if event.amount > 1 else ""
    match event.override:
        case "wound":
            return joined([WOUND_NAMES[event.option], times], " ")
        case "heal":
            wounds = joined([HEALED_WORDS[event.option].label, times], " ")
            return Message("healed: {wounds}", wounds=wounds)
        case "set":
            return CONDITIONS[event.option].label
        case "clear":
            return Message("no longer: {condition}", condition=CONDITIONS[event.option].label)
        case "modifier":
            return protection_modifier(event.amount)
        case "drop":
            return Message("drops a weapon ({weapon})", weapon=fight.weapons[event.amount].name)
        case "rearm":
            return Message("gets a weapon ({weapon})", weapon=fight.weapons[event.amount].name)
    return _RULINGS[event.override]


def _line(
    fight: Skirmish,
    about: tuple[int, ...],
    text: Text,
    tone: Tone,
    rule: str,
    witnesses: tuple[int, ...] = (),
) -> Line:
    """A line that begins with who acts, and on whom. A duel's target needs no naming."""
    named = about[:1] if len(fight.lineup.members) == 2 else about
    who = joined(map(fight.lineup.name, named), " → ")
    return Line(joined([who, text], ": "), tone, rule, about, witnesses=witnesses)


def _attack(event: ev.Attacked, fight: Skirmish) -> Line:
    weapon = fight.weapons[event.weapon]
    thrown = Sense("wastelands", "thrown") if event.thrown and weapon.is_melee else ""
    falling = Message("made while falling") if event.falling else ""
    manner = joined([OCCASIONS.get(event.occasion, ""), thrown, falling])
    note = joined(["(", manner, ")"], "") if any(manner.parts) else ""
    needs: Text = thresholds(weapon)
    if event.protection:
        needs = Message(
            "{thresholds} against |{protection} = {needs}",
            thresholds=needs,
            protection=event.protection,
            needs=thresholds(weapon, event.protection),
        )
    wound = joined([WOUND_NAMES[event.wound], note], " ")
    result = joined([_summed(event.faces, event.total), wound])
    viewer, both = fight.lineup.viewer, (event.who, event.target)
    name = viewer.gear(event.who, weapon.name)
    roll = joined([name, needs if viewer.knows(*both) else "", D6], " ")
    text = viewer.exact(event.who, joined([roll, result], ": "), joined([name, wound]))
    rule = "W8" if event.falling else _ATTACK_RULES.get(event.occasion, "W13")
    return _line(fight, both, text, _TONES[event.wound], rule, witnesses=both)


def _breakage(event: ev.BreakageChecked, fight: Skirmish) -> Line:
    weapon = fight.weapons[event.weapon].name
    result = Sense("wastelands", "it breaks") if event.broke else Sense("wastelands", "it holds")
    text = Message(
        "{weapon}, breakage check against |{armour} {die}: {roll}, {result}",
        weapon=weapon,
        armour=event.armour,
        die=D6,
        roll=event.roll,
        result=result,
    )
    tone: Tone = "harm" if event.broke else "quiet"
    told = text if fight.lineup.viewer.knows_all else joined([weapon, result])
    return _line(fight, (event.who,), told, tone, "W22")


def _harm(event: Event, fight: Skirmish) -> Line | None:
    """What befalls a fighter."""
    match event:
        case ev.Summed(who, _, into) if not fight.lineup.viewer.knows(who):
            return _line(fight, (who,), Message("the wounds add up"), _TONES[into], "W18")
        case ev.Summed(who, count, "heavy"):
            text = Plural(
                "{n} light wound becomes a heavy one", "{n} light wounds become a heavy one", count
            )
            return _line(fight, (who,), text, "harm", "W18")
        case ev.Summed(who, count):
            text = Plural(
                "{n} heavy wound becomes a mortal one",
                "{n} heavy wounds become a mortal one",
                count,
            )
            return _line(fight, (who,), text, "grave", "W18")
        case ev.Fell(who):
            return _line(fight, (who,), Message("falls and cannot rise"), "grave", "W20")
        case ev.Died(who):
            return _line(fight, (who,), Sense("wastelands", "dies"), "grave", "W18")
        case ev.Swept(who):
            return _line(fight, (who,), Message("dies of the same blow"), "grave", "W21")
        case ev.BeganBleeding(who):
            return _line(fight, (who,), Message("starts to bleed"), "harm", "W23")
        case ev.Bled(who):
            return _line(fight, (who,), Message("bleeding, light wound"), "harm", "W23")
        case ev.Skipped(who):
            return _line(fight, (who,), Sense("wastelands", "skips the turn"), "quiet", "W19")
        case ev.Foiled(who, verb, reason):
            cause, rule = _FOILS[reason]
            if verb == "bandage" or (verb, reason) == ("approach", "target_gone"):
                rule = "W14" if verb == "bandage" else "W9"
            return _line(fight, (who,), joined([WORDS[verb].label, cause], " — "), "quiet", rule)
    return None


def _deed(event: Event, fight: Skirmish) -> Line:
    """What a fighter does."""
    text: Text
    match event:
        case ev.Defended(who, guard):
            guarded_by = Message("defends, +{guard} to protection", guard=guard)
            text = fight.lineup.viewer.exact(who, guarded_by, Sense("wastelands", "defends"))
            return _line(fight, (who,), text, "plain", "W12")
        case ev.Approached(who, target):
            text = Sense("wastelands", "approaches")
            return _line(fight, (who, target), text, "plain", "W9", witnesses=(who,))
        case ev.BeganRetreat(who, flees, guarded):
            text = Message("turns to flee") if flees else Message("starts to fall back")
            spared = Message("a clean defence spares the parting blow") if guarded else ""
            return _line(fight, (who,), joined([text, spared], "; "), "plain", "W13")
        case ev.Retreated(who, outcome):
            return _line(fight, (who,), _RETREATS[outcome], "plain", "W13")
        case ev.Reloaded(who, weapon):
            text = Message("reloads ({weapon})", weapon=fight.weapons[weapon].name)
            return _line(fight, (who,), text, "plain", "W11")
        case ev.PickedUp(who, weapon):
            text = Message("picks up a weapon ({weapon})", weapon=fight.weapons[weapon].name)
            return _line(fight, (who,), text, "plain", "W11")
        case ev.Bandaged(who, target):
            about = (who,) if who == target else (who, target)
            text = Message("bandages, the bleeding stops")
            return _line(fight, about, text, "help", "W14", witnesses=about)
        case ev.TookMedicine():
            return _medicine(event, fight)
        case ev.Aimed(who):
            return _line(fight, (who,), Sense("wastelands", "takes aim"), "plain", "W16")
        case ev.Waited(who):
            return _line(fight, (who,), Sense("wastelands", "waits"), "quiet", "W16")
    raise TypeError(event)


def _medicine(event: ev.TookMedicine, fight: Skirmish) -> Line:
    remedy = fight.fighters[event.who].sheet.remedies[event.remedy]
    taken = Message("takes a remedy ({remedy})", remedy=remedy.name)
    cures = (
        event.light and Plural("{n} light wound heals", "{n} light wounds heal", event.light),
        event.heavy and Plural("{n} heavy wound heals", "{n} heavy wounds heal", event.heavy),
        event.stopped_bleeding and Message("the bleeding stops"),
    )
    effects: list[Text] = [cure for cure in cures if cure] or [Message("to no effect")]
    text = fight.lineup.viewer.exact(event.who, joined([taken, *effects]), taken)
    return _line(fight, (event.who,), text, "help", "W15")
