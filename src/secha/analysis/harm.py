"""Who deals the harm and who takes it, from a few fights that are watched step by step.

It is no part of a fight's state, so even solved odds have it from a sample.
"""

from collections.abc import Callable
from typing import Final, final

from secha.core.actions import NOBODY, Purpose
from secha.core.dice import Dice
from secha.core.fight import FLED, REMOVED, Fight, Referee, Tactic
from secha.core.native import i64
from secha.core.sampling import Sampler, throw

_MOST_LOOKS: Final = 400_000
"""At a fighter, after a step."""
_FEWEST_FIGHTS: Final = 10


@final
class _Account:
    def __init__(self, who: i64, side: i64, master: i64) -> None:
        self.who: i64 = who
        self.side: i64 = side
        self.master: i64 = master
        """Himself, or his summoner."""
        self.vigour = 0.0
        self.dealt = 0.0
        self.taken = 0.0


@final
class _Watcher(Sampler):
    def __init__(self, start: Fight, tactics: list[Tactic], seed: int) -> None:
        super().__init__(start, tactics, seed)
        self.accounts: Final = [
            _Account(who, member.side, who if member.summoner is None else member.summoner)
            for who, member in enumerate(start.lineup.members)
        ]
        self.roller: i64 = NOBODY

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        if self.roller == NOBODY and not why.by_side:
            self.roller = who
        return throw(self.generator, dice)

    def settle(self, fight: Fight, agent: i64) -> None:
        """What each has lost since he was last looked at is the agent's doing, if an enemy's."""
        for account in self.accounts:
            before, account.vigour = account.vigour, fight.vigour(account.who)
            if account.vigour < before and agent != NOBODY and account.master == account.who:
                dealer = self.accounts[self.accounts[agent].master]
                if dealer.side != account.side and fight.fate(account.who) not in (FLED, REMOVED):
                    dealer.dealt += before - account.vigour
                    account.taken += before - account.vigour


def watch(
    start: Fight,
    tactics: list[Tactic],
    seed: int,
    first_step: Callable[[Fight, Referee], None] | None,
    fights: i64,
) -> list[tuple[float, float]]:
    """The harm that each fighter deals and takes in all. Empty if the fight is too large."""
    watcher, fight = _Watcher(start, tactics, seed), start.copy()
    steps_left: i64 = _MOST_LOOKS // len(watcher.accounts)
    for number in range(fights):
        watcher.generator.start_stream(number)
        fight = fight.restarted(start)
        if first_step is not None:
            first_step(fight, watcher)
        watcher.settle(fight, NOBODY)
        while not fight.is_over() and steps_left > 0:
            agent, watcher.roller = fight.agent(), NOBODY
            fight.step(watcher)
            watcher.settle(fight, watcher.roller if agent == NOBODY else agent)
            steps_left -= 1
        if steps_left == 0:
            if number < _FEWEST_FIGHTS:
                return []
            break
    return [(account.dealt, account.taken) for account in watcher.accounts]
