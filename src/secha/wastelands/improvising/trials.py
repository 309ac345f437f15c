"""Tests and blows that the game master calls for. The original has neither."""

import re
from collections.abc import Sequence

from secha.core.actions import NOBODY
from secha.core.catalogue import Catalogue, spellings
from secha.core.dice import EXPLODING_D6
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.fight import Referee
from secha.core.lineup import Json
from secha.core.messages import Message, Sense
from secha.core.views import Override, Parameter, TextParameter, Trial, Values, word
from secha.wastelands.fight import Skirmish
from secha.wastelands.improvising.overrides import WHO
from secha.wastelands.model.events import Struck, Tested
from secha.wastelands.model.sheets import MISS, WOUNDS, Weapon
from secha.wastelands.rules.actions import DAMAGE, TEST
from secha.wastelands.rules.attacks import reconsider
from secha.wastelands.rules.wounds import deal_wound

_THRESHOLDS = re.compile(r"(.*?)[: ]*(\d+ ?/ ?\d+ ?/ ?\d+)(,? (?:bleed|кровот)\w*)?", re.I)


def _test(fight: Skirmish, referee: Referee, values: Values, _: Sequence[int]) -> Trial:
    def trial(who: int) -> None:
        need = max(1, values["need"] - values["bonus"])
        total = referee.roll_for(TEST, who, EXPLODING_D6, need)
        referee.emit(Tested(who, referee.faces, total, need))

    return trial


def _effect(fight: Skirmish, referee: Referee, values: Values, _: Sequence[int]) -> Trial:
    """W17: a blow at each, by nobody's weapon. Protection counts, and no defence does."""
    weapon = Weapon(NOBODY, values["effect"])
    name = (weapon.name.text, weapon.name.en or "", weapon.name.ru or "")

    def trial(who: int) -> None:
        victim = fight.fighters[who]
        total, protection = referee.roll(DAMAGE, NOBODY, EXPLODING_D6), victim.protection()
        wound, needs = weapon.wound(total, protection), (weapon.light, weapon.heavy, weapon.mortal)
        referee.emit(Struck(who, name, needs, protection, referee.faces, total, WOUNDS[wound]))
        if wound != MISS:
            deal_wound(fight, victim, wound, weapon.bleeds, referee)
            reconsider(fight, victim, referee)

    return trial


def _read(given: str | Json, catalogue: Catalogue) -> Json | str:
    """A weapon's name, or thresholds, since it needs no name and no reach."""
    nameless = {"name": "Blow", "name_ru": "Удар", "reach": "fist"}
    if isinstance(given, dict):
        return given if "name" in given else nameless | given
    if catalogue.find("weapons", given):
        return given
    found = _THRESHOLDS.fullmatch(given)
    if not found:
        cause = Message(
            "“{text}” is no weapon; give thresholds, like Fire 3/6/10", text=clipped(given)
        )
        weapons = catalogue.sections.get("weapons", ())
        raise SechaError(with_suggestion(cause, given, [n for w in weapons for n in spellings(w)]))
    named = {"name": found[1], "reach": "fist"} if found[1] else nameless
    return named | {"damage": found[2].replace(" ", "")} | ({"bleeds": True} if found[3] else {})


_BLOW = TextParameter(
    "effect",
    "text",
    Sense("wastelands", "Blow"),
    read=_read,
    section="weapons",
    offered=("weapons",),
    fields=("damage", "bleeds"),
    examples=(Message("Fire 3/6/10"), Message("Rockfall 2/5/8")),
)

OVERRIDES = (
    Override(
        "effect",
        word(Sense("wastelands", "effect"), "effect, эффект"),
        Message("A blast, a fall or a trap: a blow with these thresholds at each of them."),
        (WHO, _BLOW),
        improvise=_effect,
    ),
    Override(
        "test",
        word(Sense("wastelands", "call for a test"), "test, проверка, save, спасбросок"),
        Message(
            "Each rolls a d6, in which a 6 explodes, and the log tells who reaches the number."
        ),
        (
            WHO,
            Parameter("need", "number", Sense("wastelands", "Needs"), default=4, low=1, high=99),
            Parameter("bonus", "number", Message("Bonus to the roll"), default=0, low=-99, high=99),
        ),
        improvise=_test,
    ),
)
