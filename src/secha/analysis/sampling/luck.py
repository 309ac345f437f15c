"""The luck of sampled fights: each roll's result less its expectation, summed by kind of roll.

Whatever is played, every such sum has a mean of 0, and no two are correlated. No rule knows of it.
"""

from collections.abc import Callable, Hashable
from typing import Any, Final, final

from secha.core.actions import Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Referee, Tactic
from secha.core.native import i64
from secha.core.sampling import Sampler, throw

_UNGUIDED: Final = 0.8
"""About what a guide's weights come to, over a fight."""
_LEAST_SUSPENSE: Final = 0.02
_MOST_TOTALS: Final = 200
"""The chances of dice with more would cost more than they save."""


@final
class _Sum:
    """Compiled, a float in a list would be made anew at each addition."""

    def __init__(self) -> None:
        self.value = 0.0


@final
class _Ended:
    """The fights that ended in one way, and each account's luck in them."""

    def __init__(self) -> None:
        self.fights: i64 = 0
        self.sums: list[_Sum] = []


@final
class Account:
    """One kind of roll, such as the damage that rats deal."""

    def __init__(self, name: str, lean: float) -> None:
        self.name = name
        self.lean = lean
        """How far its luck moves the running log-odds."""
        self.luck = 0.0
        """In the fight being played."""
        self.squares = 0.0
        self.variance = 0.0
        """What `squares` is expected to be, which also counts a rare result that never came."""
        self.further: Account | None = None
        """The first account is of amounts, the next of a test, and any more of its tiers."""


@final
class Luck:
    """The accounts of some fights, and their sums by how the fights ended.

    A roll matters less the more nearly a fight is decided, and is weighted so. `log_odds` at the
    start and each account's lean are the guide to that: a poor one costs precision, never truth.
    """

    def __init__(self, log_odds: float, leans: dict[str, float]) -> None:
        self._leans = leans
        self._at_the_start = log_odds
        self._log_odds = log_odds
        self._scale = (1.0 if leans else _UNGUIDED) / _suspense(log_odds)
        self._accounts: list[Account] = []
        self._ended: dict[Hashable, _Ended] = {}

    def open(self, name: str) -> Account:
        account = Account(name, self._leans.get(name, 0.0))
        self._accounts.append(account)
        return account

    def further(self, account: Account) -> Account:
        further = account.further
        if further is None:
            further = account.further = self.open(account.name + "+")
        return further

    def note(self, account: Account, luck: float, variance: float) -> None:
        weight = self._scale * _suspense(self._log_odds)
        account.luck += weight * luck
        account.variance += weight * weight * variance
        self._log_odds += account.lean * luck

    def note_spread(self, account: Account, luck: float) -> None:
        """Of a roll with no rare result."""
        self.note(account, luck, luck * luck)

    def note_test(self, account: Account, passed: bool, chance: float) -> None:
        self.note(account, (1.0 if passed else 0.0) - chance, chance * (1.0 - chance))

    def close_fight(self, ending: Hashable) -> None:
        ended = self._ended.get(ending)
        if ended is None:
            ended = self._ended[ending] = _Ended()
        ended.fights += 1
        sums = ended.sums
        while len(sums) < len(self._accounts):
            sums.append(_Sum())
        for place in range(i64(len(self._accounts))):
            account = self._accounts[place]
            sums[place].value += account.luck
            account.squares += account.luck * account.luck
            account.luck = 0.0
        self._log_odds = self._at_the_start

    def to_data(self) -> dict[str, Any]:
        """Plain numbers by name, which add up over batches."""
        names = [account.name for account in self._accounts]
        return {
            "fights": {ending: ended.fights for ending, ended in self._ended.items()},
            "luck": {
                ending: {names[place]: one.value for place, one in enumerate(ended.sums)}
                for ending, ended in self._ended.items()
            },
            "squares": {account.name: account.squares for account in self._accounts},
            "variances": {account.name: account.variance for account in self._accounts},
        }


def _suspense(log_odds: float) -> float:
    """Nearly 4p(1 − p), without the cost of an exponential."""
    root = 1.0 + log_odds * log_odds * 0.125
    return 1.0 / (root * root) + _LEAST_SUSPENSE


@final
class _Known:
    """A link in a roller's chain of purposes. Compiled, it is walked sooner than a dict is read."""

    def __init__(self, purpose: Purpose, account: Account, earlier: "_Known | None") -> None:
        self.purpose = purpose
        self.account = account
        self.earlier = earlier


@final
class _Roller:
    """A side, or all the fighters of one entry."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._latest: _Known | None = None
        self._by_name: dict[str, Account] = {}

    def account(self, why: Purpose, luck: Luck) -> Account:
        known = self._latest
        while known is not None:
            if known.purpose is why:
                return known.account
            known = known.earlier
        if why.name not in self._by_name:  # a rule set may make its purposes anew for each roll
            self._by_name[why.name] = luck.open(f"{self._name}: {why.name}")
            self._latest = _Known(why, self._by_name[why.name], self._latest)
        return self._by_name[why.name]


@final
class LuckSampler(Sampler):
    """Plays the same fights as a `Sampler`, and notes the luck of just what each rule asks."""

    def __init__(
        self,
        start: Fight,
        tactics: list[Tactic],
        seed: int,
        first_step: Callable[[Fight, Referee], None] | None,
        luck: Luck,
    ) -> None:
        super().__init__(start, tactics, seed, first_step)
        lineup = start.lineup
        kinds = {m.entry: _Roller(f"entry {m.entry}") for m in lineup.members}
        self._luck: Final = luck
        self._fighters: Final = [kinds[member.entry] for member in lineup.members]
        self._sides: Final = [_Roller(f"side {side}") for side in range(len(lineup.sides))]
        self._anybody: Final = _Roller("anybody")

    def _account(self, why: Purpose, who: i64) -> Account:
        rollers = self._sides if why.by_side else self._fighters
        roller = rollers[who] if 0 <= who < len(rollers) else self._anybody
        return roller.account(why, self._luck)

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        total = throw(self.generator, dice)
        self._luck.note_spread(self._account(why, who), float(total) - dice.mean())
        return total

    def roll_for(self, why: Purpose, who: i64, dice: Dice, need: i64) -> i64:
        if _is_wide(dice):
            return self.roll(why, who, dice)
        total = throw(self.generator, dice)
        account = self._luck.further(self._account(why, who))
        self._luck.note_test(account, total >= need, dice.chance_at_least(need))
        return total

    def roll_under(self, why: Purpose, who: i64, dice: Dice, limit: i64) -> i64:
        return self.roll_for(why, who, dice, limit + 1)

    def roll_up_to(self, why: Purpose, who: i64, dice: Dice, enough: i64) -> i64:
        if _is_wide(dice) or dice.explodes or enough > dice.highest():
            return self.roll(why, who, dice)
        total = throw(self.generator, dice)
        luck, amounts = self._luck, self._account(why, who)
        luck.note_test(luck.further(amounts), total >= enough, dice.chance_at_least(enough))
        if total < enough:
            luck.note_spread(amounts, float(total) - _mean_below(dice, enough))
        return total

    def roll_tiers(self, why: Purpose, who: i64, dice: Dice, low: i64, mid: i64, top: i64) -> i64:
        """Each tier is a test for those who have reached the one before."""
        if _is_wide(dice):
            return self.roll(why, who, dice)
        total = throw(self.generator, dice)
        luck = self._luck
        account = luck.further(self._account(why, who))
        of_low = dice.chance_at_least(low)
        luck.note_test(account, total >= low, of_low)
        if total >= low:
            account, of_mid = luck.further(account), dice.chance_at_least(max(low, mid))
            luck.note_test(account, total >= mid, of_mid / of_low)
            if total >= mid:
                of_top = dice.chance_at_least(max(max(low, mid), top))
                luck.note_test(luck.further(account), total >= top, of_top / of_mid)
        return total

    def roll_off(self, why: Purpose, rollers: list[int], dice: Dice) -> list[int]:
        """The luck is who beats whom, in pairs."""
        totals = super().roll_off(why, rollers, dice)
        for place in range(i64(1), i64(len(rollers)), 2):
            lead: i64 = totals[place - 1]
            lead -= totals[place]
            luck = 1.0 if lead > 0 else -1.0 if lead < 0 else 0.0
            self._luck.note_spread(self._account(why, rollers[place - 1]), luck)
        return totals


def _is_wide(dice: Dice) -> bool:
    return dice.highest() - dice.lowest() > _MOST_TOTALS


def _mean_below(dice: Dice, enough: i64) -> float:
    """Of the totals under `enough`."""
    if dice.count == 1 and dice.more is None:
        return float(dice.lowest() + enough - 1) / 2.0
    chances, chance, excess = dice.chances(), 0.0, 0.0
    for above in range(enough - dice.lowest()):
        chance += chances[above]
        excess += chances[above] * float(above)
    return float(dice.lowest()) + excess / chance
