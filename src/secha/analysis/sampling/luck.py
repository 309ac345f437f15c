"""The luck of sampled fights: each roll's result less its expectation, summed by kind of roll.

Whatever is played, every such sum has a mean of 0, and no two are correlated. No rule knows of it.
"""

from collections.abc import Callable, Hashable
from typing import Any, Final, final

from secha.core.actions import Action, Ask, Purpose
from secha.core.dice import Dice
from secha.core.fight import ACTIVE, Fight, Referee, Tactic
from secha.core.native import i64
from secha.core.sampling import Sampler, throw

_UNGUIDED: Final = 0.8
"""About what a guide's weights come to, over a fight."""
_LEAST_SUSPENSE: Final = 0.02
_MOST_TOTALS: Final = 200
"""The chances of dice with more would cost more than they save."""
_MOST_ENTRIES: Final = 16
"""Among more, telling targets apart would make too many accounts to fit."""
_BADLY_HURT: Final = 0.5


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

    def note(self, account: Account, luck: float, variance: float, midway: float) -> None:
        """A roll is weighed at the luck that is `midway` between its best and its worst."""
        weight = self._scale * _suspense(self._log_odds + account.lean * midway)
        account.luck += weight * luck
        account.variance += weight * weight * variance
        self._log_odds += account.lean * luck

    def note_spread(self, account: Account, luck: float) -> None:
        """Of a roll with no rare result."""
        self.note(account, luck, luck * luck, 0.0)

    def note_test(self, account: Account, passed: bool, chance: float) -> None:
        self.note(account, (1.0 if passed else 0.0) - chance, chance * (1.0 - chance), 0.5 - chance)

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
            if account.luck != 0.0:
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
    """A side, or all the fighters of one entry; or those of them who have one kind of aim."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._aiming: list[_Roller] = []
        self._latest: _Known | None = None
        self._by_name: dict[str, Account] = {}

    def aiming(self, aim: i64) -> "_Roller":
        while len(self._aiming) <= aim:
            self._aiming.append(_Roller(f"{self._name}, aim {len(self._aiming)}"))
        return self._aiming[aim]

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
class _Seat:
    """One fighter or side, and the roller that his rolls now count for."""

    def __init__(self, kind: _Roller, number: i64) -> None:
        self.kind: Final = kind
        self.number: i64 = number
        """What tells him from other kinds, as a target; from 1."""
        self.roller = kind


@final
class LuckSampler(Sampler):
    """Plays the same fights as a `Sampler`, and notes the luck of just what each rule asks.

    What a roll is worth depends on its moment and on whom it is aimed at, so those part the
    accounts too. Both are known before the roll, which therefore still has a mean luck of 0.
    """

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
        few = len(lineup.entries) <= _MOST_ENTRIES
        self._luck: Final = luck
        self._fighters: Final = [
            _Seat(kinds[member.entry], 1 + member.entry if few else 1) for member in lineup.members
        ]
        self._sides: Final = [_Seat(_Roller(f"side {n}"), 0) for n in range(len(lineup.sides))]
        self._anybody: Final = _Roller("anybody")
        self._first_round: i64 = start.round + 1

    def play(self, number: i64) -> Fight:
        for seat in self._fighters:
            seat.roller = seat.kind
        for seat in self._sides:
            seat.roller = seat.kind
        return super().play(number)

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        action = super().choose(fight, ask, who, other)
        if action.target >= 0:
            self._take_aim(fight, action)
        return action

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        declared = super().declare(fight, teams)
        for action in declared:
            self._take_aim(fight, action)
        for seat in self._sides:  # their rolls before the first declaration are the opening's
            seat.roller = seat.kind.aiming(0)
        return declared

    def _take_aim(self, fight: Fight, action: Action) -> None:
        """Each kind of target makes three aims: in the first round, later, and when badly hurt."""
        aim: i64 = 0
        target = action.target
        if target >= 0:
            aim = 3 * self._fighters[target].number
        if fight.round > self._first_round:
            stands = target >= 0 and fight.fate(target) == ACTIVE
            aim += 2 if stands and fight.health(target) < _BADLY_HURT else 1
        seat = self._fighters[action.actor]
        seat.roller = seat.kind.aiming(aim)

    def _account(self, why: Purpose, who: i64) -> Account:
        seats = self._sides if why.by_side else self._fighters
        roller = seats[who].roller if 0 <= who < len(seats) else self._anybody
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
