"""Rolls and their terms, written out: `d20: 14 + 3 FA + 2 rear + 6 AC = 25`."""

from secha.core.expressions import read_dice
from secha.core.lineup import Lineup
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.hyperborea.model.events import Terms
from secha.hyperborea.wording.words import BONUS_WORDS, CONDITION_WORDS, MODIFIER_WORDS, WORDS

_MOST_FACES = 12
_MOST_NAMES = 5

_TERMS: dict[str, Text] = {
    **{name: word.label for name, word in (WORDS | CONDITION_WORDS | MODIFIER_WORDS).items()},
    "fa": "FA",
    "st": "ST",
    "dx": "DX",
    "ac": "AC",
    "dr": "DR",
    "weapon": Sense("h", "weapon"),
    "range": Sense("h", "range"),
    "into_melee": Sense("h", "into melee"),
    "cover": Sense("h", "cover"),
    "magic": Sense("h", "magic"),
    "game_master": Sense("h", "game master"),
    "no_shield": Sense("h", "past the shield"),
    "bonus": Sense("h", "bonus"),
    "effect": Sense("h", "effect"),
    "ward": Sense("h", "ward"),
    "power": Sense("h", "power"),
    "backstab": Sense("h", "backstab"),
    "level": Sense("h", "level"),
    "full_hp": Sense("h", "full hp"),
    "lone_target": Sense("h", "lone target"),
}


def spaced(*parts: Text) -> Text:
    return joined(parts, " ")


def bracketed(text: Text) -> Text:
    return joined(["(", text, ")"], "")


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def pace(in_two_rounds: int) -> str:
    """A rate of attacks: `3/2`, `2/1`."""
    return f"{in_two_rounds}/2" if in_two_rounds % 2 else f"{in_two_rounds // 2}/1"


def added(terms: Terms) -> Text:
    """`+ 3 FA − 2 range`."""
    return spaced(*(spaced("−" if n < 0 else "+", abs(n), _TERMS[name]) for name, n in terms))


def listed(terms: Terms) -> Text:
    """`flank +1, higher +1`."""
    return joined(spaced(_TERMS[name], signed(value)) for name, value in terms)


def bonuses(terms: Terms) -> Text:
    """`to hit +1, AC −2`: a bonus to AC shows as what it does to the number."""
    changes = ((name, -value if name == "ac" else value) for name, value in terms)
    return joined(spaced(BONUS_WORDS[name].label, signed(value)) for name, value in changes)


def rolled(dice_text: str, faces: tuple[int, ...], total: int) -> Text:
    """`2d6+1: 3+5+1`; or the total, where the faces are unknown or too many to read."""
    dice = read_dice(dice_text)
    if dice.count == 0:
        return number(total)
    shown = number(total)
    if 0 < len(faces) <= _MOST_FACES:
        parts = [f if sides > 0 else -f for f, sides in zip(faces, dice.each_die(), strict=True)]
        shown = "".join(map(signed, filter(None, [*parts, dice.bonus]))).removeprefix("+")
    return joined([dice, shown], ": ")


def at_most(dice: Text, roll: int, need: Text) -> Text:
    return Message("{dice}: {roll} against {need} or less", dice=dice, roll=roll, need=need)


def success(passed: bool) -> Text:
    return Sense("h", "success") if passed else Sense("h", "failure")


def lasting(rounds: int) -> Text:
    return Plural("for {n} round", "for {n} rounds", rounds) if rounds else ""


def several(lineup: Lineup, fighters: tuple[int, ...]) -> tuple[Text, tuple[int, ...]]:
    """The names of those in sight, or for a crowd the first few and a count; and who was named."""
    fighters = tuple(filter(lineup.viewer.sees, fighters))
    named = fighters if len(fighters) <= _MOST_NAMES else fighters[: _MOST_NAMES - 2]
    rest = len(fighters) - len(named)
    more = Sense("h", "and {count} more", count=rest) if rest else ""
    return spaced(joined(map(lineup.name, named)), more), named
