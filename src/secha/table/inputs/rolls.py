"""Any roll that a game master may call for: `4d6kh3`, `2d6x10`, `3d6/2`, `2-8`.

The rules' own dice are plain sums (`core.expressions`), whose chances are worked out exactly.
"""

import ast
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from secha.core.errors import SechaError
from secha.core.expressions import dice_between, not_dice, read_dice, respelt
from secha.core.limits import LARGEST_NUMBER, MOST_DICE
from secha.core.messages import Message
from secha.core.questions import Cup

_LONGEST = 200
_DICE = re.compile(
    r"(?P<dice>[0-9]* ?d ?(?:[0-9]+|%)!?)(?: ?(?P<keep>kl|kh?|лучш|худш) ?(?P<kept>[0-9]*))?"
)
_RANGE = re.compile(r"(?<![^(+ ])([0-9]{1,6}) ?- ?([0-9]{1,6})(?![0-9]| ?d)")
_DIE = r"\d*[dдк](?:\d+|%)!?(?:(?:k[hl]?|лучш|худш)\d*)?"
DICE_IN_A_LINE = re.compile(
    rf"(?<!\S)([-−+]?(?:\d+\+)?\(?{_DIE}(?: ?[-−–+x×х*/] ?(?:{_DIE}|\d+)|\))*)(?!\S)", re.I
)
RANGE_IN_A_LINE = re.compile(r"\d+-\d+")
_OPERATIONS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}


class Result(NamedTuple):
    total: int
    dice: str
    """As it was understood."""
    faces: tuple[int, ...]
    dropped: tuple[int, ...]
    """The places among the faces of those that were not kept."""


def roll_any(typed: str, cup: Cup) -> Result:
    """A division is rounded down."""
    unreadable = not_dice(typed)
    text, spans = _RANGE.subn(_as_dice, respelt(typed))
    if re.fullmatch(r"[0-9d%!+\- ]*", text):
        dice = read_dice(text if spans else typed)
        throw = cup.throw(dice)
        return Result(throw.total + dice.bonus, str(dice), throw.faces, ())
    faces: list[int] = []
    dropped: list[int] = []

    def thrown(term: re.Match[str]) -> str:
        own = cup.throw(read_dice(term["dice"])).faces
        kept = int(term["kept"] or 1) if term["keep"] else len(own)
        if not 1 <= kept <= len(own) or len(faces) + len(own) > MOST_DICE:
            raise unreadable
        lowest = term["keep"] in ("kl", "худш")
        best_first = sorted(range(len(own)), key=own.__getitem__, reverse=not lowest)
        dropped.extend(len(faces) + place for place in best_first[kept:])
        faces.extend(own)
        return f"({sum(own[place] for place in best_first[:kept])})"

    if len(text) > _LONGEST:
        raise unreadable
    text = re.sub("[x×х*]", "*", text).replace("÷", "/")
    arithmetic = _DICE.sub(thrown, text)
    if not re.fullmatch(r"[0-9+\-*/() ]+", arithmetic):
        raise unreadable
    try:
        total = _value(ast.parse(arithmetic, mode="eval").body)
    except (SyntaxError, LookupError, ZeroDivisionError, ValueError):
        raise unreadable from None
    if abs(total) > LARGEST_NUMBER**2:
        raise SechaError(Message("must be at most {limit}", limit=LARGEST_NUMBER**2))
    return Result(total, text.replace("*", "×").replace(" ", ""), tuple(faces), tuple(dropped))


def _as_dice(span: re.Match[str]) -> str:
    """`2-7x10` multiplies the whole of 1d6+1. `10-3` and `1d6+1-2` are differences."""
    if int(span[1]) >= int(span[2]) or "d" in span.string[: span.start()]:
        return span[0]
    dice = dice_between(int(span[1]), int(span[2]))
    return (
        f"({dice})"
        if dice.bonus and re.match(" ?[x×х*/÷]", span.string[span.end() :])
        else str(dice)
    )


def _value(node: ast.expr) -> int:
    match node:
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.UnaryOp(sign, inner):
            return {ast.UAdd: 1, ast.USub: -1}[type(sign)] * _value(inner)
        case ast.BinOp(left, operation, right):
            return _OPERATIONS[type(operation)](_value(left), _value(right))
    raise LookupError
