"""Reading dice as people write them: `2d6+1`, `1Д6 + 4`, `4+1к6`, `d6!`."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

from secha.core.dice import Dice
from secha.core.errors import SechaError, clipped, within
from secha.core.limits import LARGEST_NUMBER, MOST_DICE, MOST_SIDES
from secha.core.messages import Message

_SPELLINGS = str.maketrans(dict.fromkeys("−–—‒‑‐", "-") | dict.fromkeys("дк", "d"))
_TERM = re.compile(r"([+-]) ?(?:([0-9]*) ?d ?([0-9]+|%)(!?)|([0-9]+)) ?")
_DICE_BY_HABIT = ((4, 6, 8, 10, 12, 20), (3,), (2,))
_LONGEST = 500


def respelt(text: str) -> str:
    """With one way to write a die, a minus and a space."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SPELLINGS).split())


def not_dice(text: str) -> SechaError:
    return SechaError(Message("“{text}” is not dice; write them like 2d6+1", text=clipped(text)))


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Dice:
    """The dice of an expression; a plain number is one too."""
    rest = respelt(text)
    if len(rest) > _LONGEST:
        raise not_dice(text)
    rest = rest if rest.startswith(("+", "-")) else "+" + rest
    groups: list[tuple[int, int]] = []
    bonus = 0
    explodes = False
    while rest:
        term = _TERM.match(rest)
        if term is None:
            raise not_dice(text)
        sign, count, sides, bang, number = term.groups()
        if number:
            bonus += int(sign + number)
        else:
            groups.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
            explodes = explodes or bool(bang)
        rest = rest[term.end() :]
    with within(Message("“{name}”", name=clipped(text))):
        _check(groups, bonus, explodes)
    return dice_from(groups, bonus, explodes)


def dice_from(groups: list[tuple[int, int]], bonus: int, explodes: bool = False) -> Dice:
    """Each group is a count and the sides of its dice."""
    more = None
    for count, sides in reversed(groups[1:]):
        more = Dice(count, sides, 0, more)
    count, sides = groups[0] if groups else (0, 1)
    return Dice(count, sides, bonus, more, explodes)


def plain_dice(text: str) -> Dice:
    if (dice := read_dice(text)).explodes:
        raise SechaError(Message("these dice cannot explode"))
    return dice


def dice_between(low: int, high: int) -> Dice:
    """Older books give a range: `2-8` is 2d4, and `2-7` 1d6+1."""
    for usual, count in product(_DICE_BY_HABIT, range(min(low, 20), 0, -1)):
        sides, spare = divmod(high - low + count, count)
        if not spare and sides in usual:
            return read_dice(f"{count}d{sides}{low - count:+d}")
    if high <= low:
        raise SechaError(Message("no dice give “{text}”", text=clipped(f"{low}-{high}")))
    return read_dice(f"1d{high - low + 1}{low - 1:+d}")


def _check(groups: list[tuple[int, int]], bonus: int, explodes: bool) -> None:
    if any(count == 0 or sides == 0 for count, sides in groups):
        raise SechaError(Message("there must be at least one die, with at least one side"))
    if sum(abs(count) for count, _ in groups) > MOST_DICE:
        raise SechaError(Message("at most {limit} dice can be rolled at once", limit=MOST_DICE))
    if any(sides > MOST_SIDES for _, sides in groups):
        raise SechaError(Message("a die has at most {limit} sides", limit=MOST_SIDES))
    if abs(bonus) > LARGEST_NUMBER:
        raise SechaError(Message("must be at most {limit}", limit=LARGEST_NUMBER))
    if explodes and (len(groups) > 1 or groups[0][0] != 1 or groups[0][1] < 2):
        raise SechaError(Message("only a single die of two sides or more can explode"))
