"""Dice that grow with their owner: `1d6 per CA`, `1d8 + 1 per 2 levels`."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from secha.core.dice import Dice
from secha.core.errors import SechaError, clipped
from secha.core.expressions import dice_from, plain_dice
from secha.core.messages import Message, Plural, Sense, Text, joined

_LONGEST = 200
_GROWING = re.compile(
    r"(?P<sign>^|[+−-]) ?(?:(?:\((?P<group>[^()]+)\)|(?P<single>[0-9dдк]+)) (?:per|за) "
    r"(?:(?P<step>[1-9][0-9]{0,2}) )?)?(?:(?P<ca>ca|са)|levels?|уров(?:ень|ня|ней)) ?(?=[+−-]|$)"
)


class Term(NamedTuple):
    dice: Dice
    by: str = ""
    """`CA` or `level`; empty if it does not grow."""
    step: int = 1
    sign: int = 1

    def __str__(self) -> str:
        if not self.by:
            return str(self.dice)
        dice = f"({self.dice})" if re.search("[+-]", str(self.dice)) else self.dice
        unit = f"{self.step} {self.by}{'s' * (self.by == 'level')}" if self.step > 1 else self.by
        return f"{'- ' * (self.sign < 0)}{dice} per {unit}"


class Scale(NamedTuple):
    """What a formula grows with."""

    ca: int = 1
    level: int = 1

    def dice(self, formula: str | int | None) -> Dice | None:
        """As one roll. A step that is begun counts whole."""
        if formula is None:
            return None
        grown = {"": 1, "CA": self.ca, "level": self.level}
        groups, bonus = [], 0
        for term in read_formula(str(formula)):
            times = term.sign * -(-grown[term.by] // term.step)
            dice: Dice | None = term.dice
            while dice is not None:
                bonus += dice.bonus * times
                if dice.count and times:
                    groups.append((dice.count * times, dice.sides))
                dice = dice.more
        return dice_from(groups, bonus)

    def number(self, formula: str | int | None) -> int:
        dice = self.dice(formula)
        return 0 if dice is None else dice.bonus


@lru_cache(maxsize=1024)
def read_formula(text: str) -> tuple[Term, ...]:
    plain = " ".join(text.lower().split())
    found = list(_GROWING.finditer(plain)) if len(plain) <= _LONGEST else []
    rest = _GROWING.sub("", plain).strip() if found else text
    if re.search(r"\b(?:per|за|ca|levels?)\b", rest.lower()):
        cause = Message("“{text}” is not dice such as 2d6 or 1d8 + 1 per CA", text=clipped(text))
        raise SechaError(cause)
    terms = [Term(plain_dice(rest))] if rest or not found else []
    for one in found:
        dice = plain_dice(one["group"] or one["single"] or "1")
        sign = 1 if one["sign"] in ("", "+") else -1
        terms.append(Term(dice, "CA" if one["ca"] else "level", int(one["step"] or 1), sign))
    return tuple(terms)


def dice_of(formula: str | int | None, scale: Scale) -> Dice:
    return scale.dice(formula) or Dice(0, 1)


def shown(formula: str | int | None, scale: Scale | None) -> Text:
    """Worked out for its owner or, without one, as it is written."""
    if scale is not None:
        return dice_of(formula, scale)
    terms = read_formula(str(formula))
    signs = ("−" if term.sign < 0 else "+" * bool(nth) for nth, term in enumerate(terms))
    return joined(
        [part for pair in zip(signs, map(_shown, terms), strict=True) for part in pair], " "
    )


def _shown(term: Term) -> Text:
    if not term.by:
        return term.dice
    dice = joined(["(", term.dice, ")"], "") if re.search("[+-]", str(term.dice)) else term.dice
    if term.by == "CA":
        return Sense("h", "{dice} per {unit}", dice=dice, unit=f"{term.step} CA".removeprefix("1 "))
    if term.step == 1:
        return Sense("h", "{dice} per level", dice=dice)
    return Plural("{dice} per {n} level", "{dice} per {n} levels", term.step, dice=dice)


def formula_text(given: object) -> str:
    return " + ".join(map(str, read_formula(str(given)))).replace("+ - ", "- ")


def _growing_number(given: object) -> object:
    if not isinstance(given, str):
        return given
    if any(term.dice.count for term in read_formula(given)):
        raise SechaError(Message("give a number, such as 2 or “1 per level”, and no dice"))
    return formula_text(given)


Formula = Annotated[str, BeforeValidator(formula_text)]
without_dice = BeforeValidator(_growing_number)
