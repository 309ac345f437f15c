"""The log's lines for powers at work."""

from secha.core.actions import NOBODY
from secha.core.dice import D6
from secha.core.expressions import read_dice
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.names import Name
from secha.core.views import Line, Tone
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import events
from secha.hyperborea.powers.effects import KINDS
from secha.hyperborea.powers.turning import D12
from secha.hyperborea.wording.arithmetic import (
    at_most,
    bracketed,
    lasting,
    listed,
    several,
    spaced,
    success,
)
from secha.hyperborea.wording.prompts import gear_name
from secha.hyperborea.wording.wards import named as kinds_named
from secha.hyperborea.wording.words import BY_HAND

_OCCASIONS: dict[str, tuple[Text, str]] = {
    "action": ("", "H36"),
    "by_hand": (BY_HAND, "H42"),
    "free": ("", "H41"),
    "gaze": (Sense("h-power", "gaze"), "H37"),
    "aura": (Sense("h-power", "aura"), "H37"),
    "struck": (Sense("h", "in answer to the blow"), "H34"),
    "rider": ("", "H34"),
    "hold": (Sense("h", "the hold tightens"), "H35"),
    "ongoing": (Sense("h", "it goes on"), "H38"),
    "delayed": (Sense("h", "it takes effect"), "H38"),
}


def power_used(event: events.PowerUsed, fight: HyperboreaFight) -> Line:
    """`Basilisk → Fighter: Stony gaze (gaze)`."""
    lineup, owner = fight.lineup, () if event.who == NOBODY else (event.who,)
    remark, rule = _OCCASIONS[event.occasion]
    power = lineup.viewer.gear(event.who, events.name_from(event.name))
    others = () if event.victims == owner else event.victims
    victims, named = several(lineup, others)
    if not event.victims and event.occasion != "by_hand":
        victims = Sense("h", "nobody")
    pair = joined([*map(lineup.name, owner), victims], " → ")
    text = spaced(joined([pair, power], ": "), bracketed(remark) if remark else "")
    return Line(text, "plain", rule, (*owner, *named), witnesses=named)


def affected(event: events.Affected, fight: HyperboreaFight) -> Line | None:
    """What shows on nobody's face is told only to those who know his numbers."""
    viewer, name = fight.lineup.viewer, fight.lineup.name(event.who)
    if event.what in ("delay", "wards", "temporary_hp") and not viewer.knows(event.who):
        return None
    if event.what == "delay":
        told: Text = Message("{name}: something is at work", name=name)
        if not event.gained:
            told = Message("{name}: what was at work is stopped", name=name)
        elif viewer.knows_all:
            told = Plural(
                "{name}: it will take effect in {n} round",
                "{name}: it will take effect in {n} rounds",
                event.rounds,
                name=name,
            )
        return Line(told, "plain", "H38", (event.who,))
    kind = KINDS[event.what]
    own = Sense("h", "“{name}”", name=Name(event.label)) if event.label else ""
    if not event.gained:
        return Line(spaced(name, kind.lost, own), "quiet", "H38", (event.who,))
    if event.what == "wards" and event.terms:
        change = kind.gained if event.terms[0][1] > 0 else Sense("h", "is made vulnerable")
        kinds = bracketed(kinds_named(word for word, _ in event.terms))
        return Line(
            spaced(name, change, kinds, lasting(event.rounds)), "plain", "H32", (event.who,)
        )
    figures = joined([event.amount or "", listed(event.terms)])
    shown = spaced(bracketed(figures) if event.amount or event.terms else "", lasting(event.rounds))
    tone: Tone = "harm" if event.what in ("drain", "ongoing") else "plain"
    text = spaced(name, kind.gained, own, viewer.exact(event.who, shown))
    return Line(text, tone, "H38", (event.who,))


def image_struck(event: events.ImageStruck, fight: HyperboreaFight) -> Line:
    text = Message(
        "{name}: an image takes the blow ({left} left)",
        name=fight.lineup.name(event.who),
        left=event.left,
    )
    return Line(text, "quiet", "H38", (event.who,))


def resisted(event: events.Resisted, fight: HyperboreaFight) -> Line | None:
    viewer = fight.lineup.viewer
    if not (event.resisted or viewer.knows(event.who)):
        return None
    opening = joined([fight.lineup.name(event.who), Sense("h", "resistance")], ": ")
    roll = viewer.exact(event.who, at_most(read_dice(event.dice), event.roll, event.need))
    return Line(joined([opening, roll, success(event.resisted)]), "plain", "H32", (event.who,))


def readiness_rolled(event: events.ReadinessRolled, fight: HyperboreaFight) -> Line | None:
    if not fight.lineup.viewer.knows(event.who):
        return None
    power = gear_name(fight, event.who, "power", event.power)
    verdict = Sense("h", "ready") if event.roll <= event.need else Sense("h", "not ready")
    opening = joined([fight.lineup.name(event.who), power], ": ")
    text = joined([opening, at_most(D6, event.roll, event.need), verdict])
    return Line(text, "quiet", "H36", (event.who,))


def undead_turned(event: events.UndeadTurned, fight: HyperboreaFight) -> Line:
    """What the d12 needed would tell their Type."""
    viewer = fight.lineup.viewer
    deed = Message("{name} turns undead", name=fight.lineup.name(event.who))
    needed = at_most(D12, event.roll, joined(event.needs, "/"))
    die = needed if viewer.knows_all else joined([D12, event.roll], ": ")
    count = joined([read_dice(event.dice), event.count], ": ") if event.count else ""
    rolls = joined([die if event.roll else "", count], "; ")
    how = viewer.exact(event.who, bracketed(rolls)) if event.roll or event.count else ""
    victims, named = several(fight.lineup, event.victims)
    text = joined([spaced(deed, how), victims if named else Sense("h", "nobody")], " → ")
    return Line(text, "plain", "H40", (event.who, *named), witnesses=named)
