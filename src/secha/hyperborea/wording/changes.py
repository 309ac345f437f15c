"""The log's lines for conditions, bonuses and the game master's changes."""

from secha.core.dice import D6
from secha.core.messages import Message, Sense, Text, joined
from secha.core.views import Line, Tone
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import events
from secha.hyperborea.wording.arithmetic import (
    at_most,
    bonuses,
    bracketed,
    lasting,
    number,
    rolled,
    several,
    signed,
    spaced,
    success,
)
from secha.hyperborea.wording.blows import hp_left
from secha.hyperborea.wording.words import (
    COVER_WORDS,
    HEIGHT_WORDS,
    MODIFIER_WORDS,
    TEST_WORDS,
    TRIGGER_WORDS,
    WAY_WORDS,
)

# What he does on gaining each condition and on losing it, the tone of gaining it, and the rule.
_CONDITIONS: dict[str, tuple[Text, Text, Tone, str]] = {
    "dead": (Sense("h", "dies"), Sense("h", "returns to life"), "grave", "H15"),
    "unconscious": (Sense("h", "falls unconscious"), Sense("h", "comes to"), "grave", "H15"),
    "escaped": (Sense("h", "escapes"), Sense("h", "comes back"), "plain", "H29"),
    "surrendered": (Sense("h", "surrenders"), Sense("h", "takes up arms again"), "grave", "H28"),
    "asleep": (Sense("h", "falls asleep"), Sense("h", "wakes"), "grave", "H30"),
    "held": (Sense("h", "is held fast"), Sense("h", "can move again"), "grave", "H30"),
    "routed": (Sense("h", "is routed"), Sense("h", "rallies"), "grave", "H28"),
    "fleeing": (Sense("h", "turns to run"), Sense("h", "stops running"), "plain", "H29"),
    "stunned": (Sense("h", "is stunned"), Sense("h", "is no longer stunned"), "harm", "H29"),
    "prone": (Sense("h", "is prone"), Sense("h", "is up again"), "harm", "H29"),
    "pinned": (Sense("h", "is pinned"), Sense("h", "is free"), "harm", "H16"),
    "off_balance": (Sense("h", "is off balance"), Sense("h", "regains balance"), "harm", "H17"),
    "encumbered": (Sense("h", "is encumbered"), Sense("h", "sheds the load"), "harm", "H11"),
    "blind": (Sense("h", "goes blind"), Sense("h", "sees again"), "harm", "H11"),
    "invisible": (Sense("h", "vanishes"), Sense("h", "reappears"), "help", "H11"),
    "shield_wall": (
        Sense("h", "joins the shield wall"),
        Sense("h", "leaves the shield wall"),
        "help",
        "H26",
    ),
    "off_hand": (
        Sense("h", "takes a weapon in the off hand"),
        Sense("h", "frees the off hand"),
        "help",
        "H22",
    ),
    "bound": (Sense("h", "stops bleeding"), Sense("h", "loses the bandage"), "help", "H15"),
    "petrified": (Sense("h", "turns to stone"), Sense("h", "is flesh again"), "grave", "H38"),
    "charmed": (Sense("h", "is charmed"), Sense("h", "shakes off the charm"), "grave", "H38"),
    "slowed": (Sense("h", "is slowed"), Sense("h", "is no longer slowed"), "harm", "H38"),
    "hasted": (Sense("h", "is hasted"), Sense("h", "is no longer hasted"), "help", "H38"),
    "entangled": (Sense("h", "is entangled"), Sense("h", "is untangled"), "harm", "H38"),
    "silenced": (Sense("h", "is silenced"), Sense("h", "can speak again"), "harm", "H38"),
    "flying": (Sense("h", "can fly"), Sense("h", "can no longer fly"), "help", "H43"),
    "averted": (Sense("h", "looks away"), Sense("h", "looks again"), "plain", "H37"),
}

_STATES: dict[str, Text] = {
    "on": Sense("h", "applies"),
    "off": Sense("h", "does not apply"),
    "auto": Sense("h", "goes by the rules"),
}


def condition_changed(event: events.ConditionChanged, fight: HyperboreaFight) -> Line:
    gained, lost, tone, rule = _CONDITIONS[event.condition]
    name = fight.lineup.name(event.who)
    if not event.gained:
        return Line(spaced(name, lost), "plain", rule, (event.who,))
    how_long = fight.lineup.viewer.exact(event.who, lasting(event.rounds))
    return Line(spaced(name, gained, how_long), tone, rule, (event.who,))


def bonus_changed(event: events.BonusChanged, fight: HyperboreaFight) -> Line | None:
    if not fight.lineup.viewer.knows(event.who):
        return None
    name, changes = fight.lineup.name(event.who), bonuses(event.bonuses)
    if not event.gained:
        text = Message("{name}: an effect ends ({changes})", name=name, changes=changes)
        return Line(text, "quiet", "H30", (event.who,))
    tone: Tone = "help" if sum(value for _, value in event.bonuses) > 0 else "harm"
    gained = spaced(joined([name, changes], ": "), lasting(event.rounds))
    return Line(gained, tone, "H30", (event.who,))


def hp_overridden(event: events.HpOverridden, fight: HyperboreaFight) -> Line:
    name = fight.lineup.name(event.who)
    change = Sense("h", "{name}: {change} hp", name=name, change=signed(event.change))
    tone: Tone = "harm" if event.change < 0 else "help"
    return Line(joined([change, hp_left(fight, event.who, event.hp)]), tone, "", (event.who,))


def modifier_overridden(event: events.ModifierOverridden, fight: HyperboreaFight) -> Line | None:
    if not fight.lineup.viewer.knows(event.who):
        return None
    ruling = Message(
        "{name}: the modifier “{modifier}” {state}",
        name=fight.lineup.name(event.who),
        modifier=MODIFIER_WORDS[event.modifier].label,
        state=_STATES[event.state],
    )
    once = Sense("h", "(next attack only)") if event.once else ""
    return Line(spaced(ruling, once), "plain", "H4", (event.who,))


def place_overridden(event: events.PlaceOverridden, fight: HyperboreaFight) -> Line:
    text = Message(
        "{name} now stands at {end} ft instead of {start}",
        name=fight.lineup.name(event.who),
        start=number(event.start),
        end=number(event.end),
    )
    return Line(text, "plain", "H2", (event.who,))


def trigger_raised(event: events.TriggerRaised, fight: HyperboreaFight) -> Line | None:
    if event.side in fight.lineup.viewer.unseen_sides:
        return None
    side, cause = fight.lineup.side_name(event.side), TRIGGER_WORDS[event.trigger].label
    return Line(
        Message("{side}: a morale check is due ({cause})", side=side, cause=cause), rule="H27"
    )


def improvised(event: events.Improvised, fight: HyperboreaFight) -> Line | None:
    victims, named = several(fight.lineup, event.victims)
    known = event.dice and fight.lineup.viewer.knows_all
    dice = bracketed(rolled(event.dice, event.faces, event.roll)) if known else ""
    text = joined([spaced(events.name_from(event.name), dice), victims], " → ")
    seen = tuple(filter(fight.lineup.viewer.sees, named))
    return Line(text, "plain", "H38", named, witnesses=seen) if seen else None


def tested(event: events.Tested, fight: HyperboreaFight) -> Line:
    what = TEST_WORDS[event.of].label if event.of else Sense("h", "test")
    roll = at_most(D6, event.roll, event.need)
    result = success(event.roll <= event.need)
    opening = joined([fight.lineup.name(event.who), what], ": ")
    text = joined([opening, fight.lineup.viewer.exact(event.who, roll), result])
    return Line(text, "plain", "H23", (event.who,))


def ground_changed(event: events.GroundChanged, fight: HyperboreaFight) -> Line | None:
    viewer = fight.lineup.viewer
    if event.override == "frontage":
        narrow = Message("A narrow place: {count} abreast", count=event.number)
        return Line(narrow if event.number else Message("The fight is in the open"), rule="H3")
    if event.number in viewer.unseen_sides:
        return None
    words = {"cover": COVER_WORDS, "height": HEIGHT_WORDS, "way": WAY_WORDS}.get(event.override)
    what = words[event.option].label if words else Sense("h", "has the next initiative")
    if event.override == "cover" and event.option != "0" and not viewer.knows_all:
        what = Sense("h", "cover")
    return Line(joined([fight.lineup.side_name(event.number), what], ": "))
