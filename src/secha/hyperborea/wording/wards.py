"""Wards and bonuses in words, from their tables."""

from collections.abc import Iterable

from secha.core.messages import Sense, Text, joined
from secha.hyperborea.files.effects import Bonus, Ward
from secha.hyperborea.files.formulas import Scale, shown
from secha.hyperborea.files.vocabulary import label, words_in
from secha.hyperborea.model import terms as t
from secha.hyperborea.wording.arithmetic import bonuses, signed, spaced
from secha.hyperborea.wording.words import BONUS_WORDS, CONDITION_WORDS

_TAKES: dict[str, Text] = {
    "none": Sense("h-ward", "immune"),
    "half": Sense("h-ward", "half damage"),
    "double": Sense("h-ward", "double damage"),
    "healing": Sense("h-ward", "healed"),
}


def named(words: str | Iterable[str] | None) -> Text:
    """Kinds of harm or of creature, or conditions."""
    return joined(map(_named, words_in(words)))


def _named(word: str) -> Text:
    condition = CONDITION_WORDS.get(word.replace(" ", "_"))
    return condition.label if condition else label(word)


def describe_wards(wards: list[Ward]) -> Text:
    """The bare immunities come first, as one."""
    bare = [ward for ward in wards if ward.model_fields_set == {"against"}]
    immune = [Ward.model_construct(against=[word for ward in bare for word in ward.against])]
    rest = [ward for ward in wards if ward not in bare]
    return joined(map(describe_ward, immune * bool(bare) + rest), "; ")


def describe_ward(ward: Ward) -> Text:
    """`half damage (edged, piercing; not silver)`."""
    does = [
        _TAKES[ward.takes] if ward.takes else "",
        Sense("h-ward", "{amount} a die", amount=signed(ward.per_die)) if ward.per_die else "",
        bonuses((("saves", ward.saves),)) if ward.saves else "",
        Sense("h-ward", "resists {chance}%", chance=ward.chance) if ward.chance else "",
    ]
    unless = Sense("h-ward", "except {kinds}", kinds=named(ward.unless)) if ward.unless else ""
    what = joined([named(ward.against), unless], "; ")
    return joined([joined(does) if any(does) else _TAKES["none"], " (", what, ")"], "")


def describe_bonus(bonus: Bonus, scale: Scale | None) -> Text:
    told: list[Text] = []
    for name in t.BONUSES.values():
        value = getattr(bonus, name)
        if isinstance(value, str) and scale is None:
            better = spaced(BONUS_WORDS[name].label, Sense("h", "better by"))
            told.append(spaced(better, shown(value, None)))
        elif number := (scale or Scale()).number(value):
            told.append(bonuses(((name, number),)))
    if bonus.as_armour is not None:
        told.append(Sense("h", "as armour of AC {ac}", ac=bonus.as_armour))
    against = Sense("h", "(against: {kinds})", kinds=named(bonus.against)) if bonus.against else ""
    return spaced(joined(told), against)
