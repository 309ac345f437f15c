"""Saves, tests and effects that the game master calls for. Each fighter rolls his own dice."""

import json
from collections.abc import Sequence
from dataclasses import replace

from secha.core.actions import NOBODY
from secha.core.dice import D6
from secha.core.errors import SechaError
from secha.core.fight import Referee
from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Message, Sense
from secha.core.names import Name
from secha.core.views import Override, Parameter, TextParameter, Trial, Values, Word
from secha.hyperborea.files.binding import effect_of
from secha.hyperborea.files.formulas import Scale
from secha.hyperborea.files.numbers import chance_of_a_test
from secha.hyperborea.files.powers import Power
from secha.hyperborea.improvising.overrides import WHO
from secha.hyperborea.improvising.reading import read_effect
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.dues import NOT_ROLLED
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.effects import affect, saves
from secha.hyperborea.wording.words import SAVES_TYPED, TEST_WORDS


def _save(fight: Battle, referee: Referee, values: Values, _: Sequence[int]) -> Trial:
    """H15."""

    def trial(who: int) -> None:
        saves(referee, fight.fighters[who], values["save"], "game_master", called=values["bonus"])

    return trial


def _test(fight: Battle, referee: Referee, values: Values, _: Sequence[int]) -> Trial:
    """H23: a d6 at or under what his strength allows. Dexterity goes by the same table."""

    def trial(who: int) -> None:
        sheet = fight.fighters[who].sheet
        own = sheet.strength_test if values["test"] == "strength" else chance_of_a_test(sheet.dx)
        need = (values["chance"] or own) + values["bonus"]
        roll = referee.roll_under(t.TEST_ROLL, who, D6, need)
        referee.emit(events.Tested(who, "" if values["chance"] else values["test"], roll, need))

    return trial


def _effect(fight: Battle, referee: Referee, values: Values, victims: Sequence[int]) -> Trial:
    """H32-H38. One roll of damage serves all, but each shot of a volley has its own."""
    power = Power.model_validate(values["effect"])
    if power.summons or power.holds or not power.does_something():
        raise SechaError(Message("this needs an owner, or does nothing by itself"), power.name)
    scale, name = Scale(power.ca or 1, power.ca or 1), Name.of(values["effect"])
    effect = effect_of(power, name, scale=scale, label=json.dumps(values["effect"], sort_keys=True))
    volley, dice = scale.dice(power.volley), effect.damage
    shots = 1 if volley is None else referee.roll(t.NUMBER_ROLL, NOBODY, volley)
    shared = dice is not None and volley is None
    rolled = max(0, referee.roll(t.DAMAGE_ROLL, NOBODY, dice)) if dice and shared else NOT_ROLLED
    thrown = (str(dice), referee.faces, rolled) if shared else ("", (), 0)
    referee.emit(events.Improvised(events.stored(name), tuple(victims), *thrown))

    def trial(who: int) -> None:
        victim = fight.fighters[who]
        for _ in range(max(1, min(shots, t.MOST_SHOTS))):
            if not victim.has(t.GONE):
                affect(fight, referee, NOBODY, victim, effect, rolled)

    return trial


def _temporary(fight: Battle, referee: Referee, values: Values, victims: Sequence[int]) -> Trial:
    named = {"name": "Temporary hp", "name_ru": "Временные хп"}
    table = named | {"temporary_hp": str(values["amount"])}
    timed = {"duration": str(values["rounds"])} if values["rounds"] else {}
    return _effect(fight, referee, {"effect": table | timed}, victims)


_BONUS = Parameter("bonus", "number", Sense("h-form", "bonus"), default=0, low=-100, high=100)
_EFFECT = TextParameter(
    "effect",
    "text",
    Sense("h-form", "effect"),
    read=read_effect,
    section="powers",
    offered=("powers", "spells", "potions"),
    fields=(
        *("damage", "kind", "save", "on_save", "condition"),
        *("own_condition", "duration", "ongoing", "healing"),
    ),
    examples=(
        Message("Burning oil: 1d6 fire, 1d6 each round for 2"),
        Message("Falling stones: 2d6, save avoidance half"),
    ),
)

OVERRIDES = (
    Override(
        "effect",
        Word(Sense("h-form", "effect"), ("effect", "эффект")),
        Message("Any harm, condition or spell of the catalogue. Wards and saves apply."),
        (WHO, _EFFECT),
        improvise=_effect,
    ),
    Override(
        "save",
        Word(Sense("h-form", "call for a save"), ("save", "спасбросок", "спас")),
        Message("Each rolls a saving throw, and the log tells who fails."),
        (
            WHO,
            Parameter("save", "option", Sense("h-form", "which save"), SAVES_TYPED, "avoidance"),
            _BONUS,
        ),
        improvise=_save,
    ),
    Override(
        "test",
        Word(Sense("h-form", "call for a test"), ("test", "проверка", "тест")),
        Message("Each rolls a d6 against his strength or dexterity, or a chance that you name."),
        (
            WHO,
            Parameter("test", "option", Sense("h-form", "of what"), TEST_WORDS, "strength"),
            Parameter("chance", "number", Message("chance in 6 (0: his own)"), default=0, high=6),
            replace(_BONUS, low=-5, high=5),
        ),
        improvise=_test,
    ),
    Override(
        "temporary",
        Word(Sense("h-form", "temporary hp"), ("temporary", "временные")),
        Message("They go first, and do not add up."),
        (
            WHO,
            Parameter("amount", "number", Sense("h-form", "hp"), low=1, high=LARGEST_NUMBER),
            Parameter("rounds", "number", Sense("h-form", "rounds (0: no set time)"), default=0),
        ),
        improvise=_temporary,
    ),
)
