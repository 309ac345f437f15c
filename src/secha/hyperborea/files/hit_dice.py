"""Hit dice, as stat blocks and files write them."""

import re
from typing import NamedTuple

from secha.core.dice import Dice
from secha.core.errors import SechaError, clipped
from secha.core.expressions import read_dice
from secha.core.messages import Message


class HitDice(NamedTuple):
    whole: int
    dice: Dice


def read_hit_dice(text: str) -> HitDice:
    """H1: `2+1` is 2d8+1, `1/2` a d4 and `1/4` a d2; other dice are written out, as `3d10`."""
    plain = "".join(text.split()).replace("½", "1/2").replace("¼", "1/4")
    counted = re.fullmatch(r"(1/2|0\.5|1/4|0\.25|[0-9]+)([^0-9dдк./]\d+)?", plain, re.I)
    if counted is None:
        dice = read_dice(plain) if re.search("[dдк]", plain, re.I) else None
        if dice is None or dice.explodes or dice.count < 1:
            raise not_hit_dice(text)
        return HitDice(0 if dice.count == 1 and dice.sides <= 4 else dice.count, dice)
    number, bonus = counted[1], counted[2] or ""
    if number.isdigit():
        dice = read_dice(f"{number}d8{bonus}")
        return HitDice(dice.count, dice)
    return HitDice(0, read_dice(("1d4" if number in ("1/2", "0.5") else "1d2") + bonus))


def not_hit_dice(text: str) -> SechaError:
    return SechaError(Message("“{text}” is not HD such as 2+1 or 1/2", text=clipped(text)))
