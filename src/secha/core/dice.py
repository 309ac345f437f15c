"""Dice as values, and the chances of their totals."""

from typing import Final, final

from secha.core.native import i64


@final
class Dice:
    """`count` dice of `sides`, a `bonus`, and any `more` dice of another kind.

    A negative count is subtracted. No dice at all is a plain number. An exploding die is
    single: on its top face it is rolled again and added, without limit.
    """

    def __init__(
        self,
        count: i64,
        sides: i64,
        bonus: i64 = 0,
        more: "Dice | None" = None,
        explodes: bool = False,
    ) -> None:
        self.count: Final[i64] = count
        self.sides: Final[i64] = sides
        self.bonus: Final[i64] = bonus
        self.more: Final = more
        self.explodes: Final = explodes
        self._lowest: i64 = bonus + min(count, count * sides)
        self._highest: i64 = bonus + max(count, count * sides)
        if more is not None:
            self._lowest += more._lowest
            self._highest += more._highest
        self._chances: list[float] = []

    def plus(self, bonus: i64) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus, self.more, self.explodes)

    def bare(self) -> "Dice":
        """The dice alone, as a person picks them up."""
        return self.plus(-self.bonus)

    def each_die(self) -> list[int]:
        """The sides of every die in the order rolled, negative where it is subtracted."""
        own = [int(self.sides if self.count > 0 else -self.sides)] * abs(int(self.count))
        return own if self.more is None else own + self.more.each_die()

    def size(self) -> i64:
        """How many dice are added, less those subtracted."""
        return self.count if self.more is None else self.count + self.more.size()

    def times(self, factor: i64) -> "Dice":
        """So many times the dice, and the bonus once."""
        more = None if self.more is None else self.more.times(factor)
        return Dice(self.count * factor, self.sides, self.bonus, more)

    def lowest(self) -> i64:
        return self._lowest

    def highest(self) -> i64:
        """The highest total, explosions aside."""
        return self._highest

    def mean(self) -> float:
        if self.explodes:
            sides = float(self.sides)
            return sides * (sides + 1) / (2 * (sides - 1)) + float(self.bonus)
        return float(self.lowest() + self.highest()) / 2.0

    def chances(self) -> list[float]:
        """The chance of each total from `lowest()` up. Costs dice times totals, once."""
        if not self._chances:
            chances = [1.0]
            for sides in self.each_die():
                chances = _add_die(chances, abs(sides))
            self._chances = chances
        return self._chances

    def chance_at_least(self, need: i64) -> float:
        """The chance of a total of `need` or more; in closed form for a single die."""
        short: i64 = need - self.lowest()
        if short <= 0:
            return 1.0
        if self.count != 1 or self.more is not None or self.explodes:
            return self._chance_beyond(short)
        return float(max(0, self.sides - short)) / float(self.sides)

    def _chance_beyond(self, short: i64) -> float:
        """Of a total that is at least so much above the lowest."""
        if self.explodes:
            if short < self.sides:
                return float(self.sides - short) / float(self.sides)
            sides, explosions = float(self.sides), float(short // self.sides)
            return float(sides**-explosions) * (sides - float(short % self.sides)) / sides
        if short > self._highest - self._lowest:
            return 0.0
        chances = self.chances()
        chance = 0.0
        for index in range(short, i64(len(chances))):
            chance += chances[index]
        return chance

    def __str__(self) -> str:
        """The usual notation: `2d6+1`, and `1d6!` for an exploding die."""
        if self.count == 0:
            return str(self.bonus)
        text = f"{self.count}d{self.sides}" + ("!" if self.explodes else "")
        if self.more is not None:
            text += ("+" if self.more.count > 0 else "") + str(self.more)
        return text + (f"{self.bonus:+d}" if self.bonus else "")

    def __repr__(self) -> str:
        return f"Dice({self})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def _add_die(chances: list[float], sides: int) -> list[float]:
    """Spread each total over one more die, with a sliding sum."""
    size = len(chances) + sides - 1
    rising: list[float] = []
    window = 0.0
    # Totals are symmetric. Mirroring the rising half keeps the far tail free of rounding noise.
    for total in range((size + 1) // 2):
        if total < len(chances):
            window += chances[total]
        if total >= sides:
            window -= chances[total - sides]
        rising.append(window / sides)
    return rising + rising[: size // 2][::-1]


D6: Final = Dice(1, 6)
D20: Final = Dice(1, 20)
EXPLODING_D6: Final = Dice(1, 6, explodes=True)
