"""What an input must get right before it changes anything."""

from collections.abc import Iterable

from secha.core.errors import SechaError
from secha.core.fight import REMOVED, Fight
from secha.core.limits import LONGEST_NAME
from secha.core.messages import Message

_LONGEST_NOTE = 2_000


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise SechaError(Message("a name has 1 to {limit} letters", limit=LONGEST_NAME))
    return name


def checked_note(typed: str) -> str:
    text = " ".join(typed.split())
    if not 0 < len(text) <= _LONGEST_NOTE:
        raise SechaError(Message("a note has 1 to {limit} letters", limit=_LONGEST_NOTE))
    return text


def check_going(fight: Fight) -> None:
    if fight.is_over():
        raise SechaError(Message("the fight is over"))


def check_side(fight: Fight, side: object) -> None:
    if side not in range(len(fight.lineup.sides)):
        raise SechaError(Message("there is no such side"))


def check_fighters(fight: Fight, fighters: Iterable[int]) -> None:
    for who in fighters:
        if who not in range(len(fight.lineup.members)) or fight.fate(who) == REMOVED:
            raise SechaError(Message("there is no such fighter in the fight"))
