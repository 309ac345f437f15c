"""What the table driver asks of people, and how typed dice are read."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TypeAlias

from secha.core.actions import DECLARATION, NOBODY, Ask
from secha.core.dice import Dice
from secha.core.errors import SechaError, clipped, within
from secha.core.generator import Generator
from secha.core.lineup import Json
from secha.core.messages import Message, Plural


@dataclass(frozen=True)
class Choice:
    """A fighter's choice. The options are `fight.legal(ask, who, other)`."""

    ask: Ask
    who: int
    other: int = NOBODY

    @property
    def key(self) -> str:
        return f"choose {self.ask.name} {self.who} {self.other}"

    @staticmethod
    def has_key(key: str) -> bool:
        return key.startswith("choose ")

    @property
    def is_declaration(self) -> bool:
        return self.ask is DECLARATION


@dataclass(frozen=True)
class Throw:
    """Dice as they fell. `total` leaves out any bonus; `faces` is empty if nobody gave them."""

    total: int
    faces: tuple[int, ...] = ()
    unfinished: bool = False
    """An exploding die shows its top face, and is to be rolled again."""

    def to_json(self) -> Json:
        return asdict(self) | {"faces": list(self.faces)}

    @classmethod
    def from_json(cls, data: Json) -> "Throw":
        return cls(data["total"], tuple(data["faces"]), data["unfinished"])


@dataclass(frozen=True)
class Roll:
    """Dice to roll. They carry no bonus, and `needs` are totals of the dice alone."""

    why: str
    who: int
    """A fighter, or a side if `by_side`."""
    by_side: bool
    dice: Dice
    needs: tuple[int, ...] = ()
    """None, the total that succeeds, or three rising thresholds."""
    at_most: bool = False
    """Whether success is a total at or under the need."""
    repeat: int = 0
    """How many times this step has asked the same already."""
    so_far: tuple[int, ...] = ()
    """The top faces that an exploding die has shown."""

    @property
    def key(self) -> str:
        return f"roll {self.why} {self.who} {self.dice} {self.repeat}"

    def read(self, numbers: Sequence[int]) -> Throw:
        """What a person typed: each die's face, or one total. Refuses the impossible."""
        if self.dice.explodes:
            return self._read_exploding(numbers)
        dice = self.dice.each_die()
        if len(numbers) == len(dice):
            for face, sides in zip(numbers, dice, strict=True):
                check_face(face, abs(sides))
            signed = (f if sides > 0 else -f for f, sides in zip(numbers, dice, strict=True))
            return Throw(sum(signed), tuple(numbers))
        if len(numbers) != 1:
            raise SechaError(
                Plural(
                    "{dice} takes {n} number",
                    "{dice} takes {n} faces or one total",
                    len(dice),
                    dice=self.dice,
                )
            )
        low, high = self.dice.lowest(), self.dice.highest()
        if not low <= numbers[0] <= high:
            raise SechaError(
                Message(
                    "{dice} gives {low} to {high}, never {total}",
                    dice=self.dice,
                    low=low,
                    high=high,
                    total=numbers[0],
                )
            )
        return Throw(numbers[0])

    def _read_exploding(self, numbers: Sequence[int]) -> Throw:
        top = self.dice.sides
        faces = [*self.so_far, *numbers]
        if len(numbers) == 1 and numbers[0] > top:
            explosions, last = divmod(numbers[0], top)
            if last == 0 or not len(self.so_far) <= explosions < _MOST_EXPLOSIONS:
                raise SechaError(
                    Message(
                        "the total cannot be {total}: each {top} is rolled again and added",
                        total=numbers[0],
                        top=top,
                    )
                )
            faces = [top] * explosions + [last]
        for face in faces:
            check_face(face, top)
        if not numbers or any(face != top for face in faces[:-1]):
            raise SechaError(Message("only a {top} is rolled again", top=top))
        return Throw(sum(faces), tuple(faces), unfinished=faces[-1] == top)


Question: TypeAlias = Choice | Roll

_MOST_EXPLOSIONS = 100


def read_faces(typed: str) -> list[int]:
    """Dice as people type them: faces or a total, however they are separated."""
    words = re.findall(r"[^\s,;+]+", typed.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,12}", word):
            raise SechaError(Message("“{word}” is not a die's face", word=clipped(word)))
    return [int(word) for word in words]


def check_face(face: int, sides: int) -> None:
    if not 1 <= face <= sides:
        raise SechaError(Message("a d{sides} has no face {face}", sides=sides, face=face))


class Cup:
    """Where the program's dice come from: any given faces, in order, and then a generator."""

    def __init__(self, generator: Generator, faces: Sequence[int] = ()) -> None:
        self.generator = generator
        self.given = list(faces)
        self.drawn = 0

    def throw(self, dice: Dice, so_far: tuple[int, ...] = ()) -> Throw:
        """Roll the dice alone, drawing just as the sampling driver does."""
        faces, total = list(so_far), sum(so_far)
        for sides in dice.each_die():
            while True:
                faces.append(self._face(abs(sides)))
                total += faces[-1] if sides > 0 else -faces[-1]
                if not (dice.explodes and faces[-1] == sides):
                    break
        return Throw(total, tuple(faces))

    def _face(self, sides: int) -> int:
        self.drawn += 1
        if self.drawn > len(self.given):
            return self.generator.face(sides)
        face = self.given[self.drawn - 1]
        with within(Message("die {number}", number=self.drawn)):
            check_face(face, sides)
        return face
