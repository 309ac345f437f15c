"""The game master's changes to the ground, and to who goes first."""

from collections.abc import Callable
from dataclasses import replace

from secha.core.events import Event
from secha.core.limits import MOST_FIGHTERS
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Sense
from secha.core.views import Override, Parameter, Values, Word
from secha.hyperborea.model.events import GroundChanged
from secha.hyperborea.model.state import Battle
from secha.hyperborea.wording.words import COVER_WORDS, HEIGHT_WORDS, WAY_WORDS

Amended = tuple[Lineup, list[Event]]

_SIDE = Parameter("side", "side", Sense("h-form", "side"))


def _frontage(fight: Battle, lineup: Lineup, values: Values) -> Amended:
    settings = lineup.settings | {"frontage": values["frontage"] or None}
    return replace(lineup, settings=settings), [GroundChanged("frontage", "", values["frontage"])]


def _of_a_side(name: str, keys: Callable[[str], Json]) -> Callable[..., Amended]:
    def amend(fight: Battle, lineup: Lineup, values: Values) -> Amended:
        sides, side = list(lineup.sides), values["side"]
        sides[side] = sides[side] | keys(values[name])
        return replace(lineup, sides=tuple(sides)), [GroundChanged(name, values[name], side)]

    return amend


def _initiative(fight: Battle, values: Values) -> list[Event]:
    for side in fight.sides:
        side.seizes = side.index == values["side"]
    return [GroundChanged("initiative", "", values["side"])]


OVERRIDES = (
    Override(
        "frontage",
        Word(Sense("h-form", "narrow place"), ("frontage", "фронт", "doorway", "проход")),
        Message("H3: from now on only so many fight abreast, as in a doorway; 0 is the open."),
        (Parameter("frontage", "number", Sense("h-form", "Frontage"), high=MOST_FIGHTERS),),
        amend=_frontage,
    ),
    Override(
        "cover",
        Word(Sense("h-form", "cover"), ("cover", "укрытие")),
        Message("Taken off missile attacks on the side."),
        (_SIDE, Parameter("cover", "option", Sense("h-form", "Cover"), COVER_WORDS, "2")),
        amend=_of_a_side("cover", lambda cover: {"cover": int(cover)}),
    ),
    Override(
        "height",
        Word(Sense("h-form", "height"), ("height", "высота")),
        Message("+1 to hit, and -1 for those below."),
        (_SIDE, Parameter("height", "option", Sense("h-form", "height"), HEIGHT_WORDS, "higher")),
        amend=_of_a_side("height", lambda height: {"higher": height == "higher"}),
    ),
    Override(
        "way",
        Word(Sense("h-form", "way out"), ("way", "way out", "путь", "отход")),
        Message("With a way open they can flee though hemmed in; with none, nobody can."),
        (_SIDE, Parameter("way", "option", Sense("h-form", "way out"), WAY_WORDS, "open")),
        amend=_of_a_side("way", lambda way: {"way_out": way == "open", "cornered": way == "shut"}),
    ),
    Override(
        "initiative",
        Word(Sense("h-form", "initiative"), ("initiative", "инициатива")),
        Message("The side wins the next initiative without a roll. For one just rolled, undo."),
        (_SIDE,),
        _initiative,
    ),
)
