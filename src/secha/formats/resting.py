"""A party's entries, rested by the rules that rest it in a sampled adventure."""

from collections.abc import Sequence

from secha.core.actions import Action, Purpose
from secha.core.camp import NIGHT, NO_REST, RESTS
from secha.core.dice import Dice
from secha.core.errors import SechaError
from secha.core.fight import DEAD, REMOVED, Fight, Referee
from secha.core.generator import Generator
from secha.core.lineup import Json, Lineup, without
from secha.core.messages import Message, Text, joined
from secha.core.names import NAME_KEYS
from secha.core.protocol import RuleSet
from secha.core.sampling import throw

_MOST_CURES = 200


def on_parade(rules: RuleSet, entries: Sequence[Json], options: Json | None = None) -> Fight:
    """Checked fighters with no enemy, so that a board can show how they would start a fight."""
    sides = [{"name": "1", "fighters": entries}, {"name": "2", "fighters": []}]
    settings = {"rules": rules.name} | ({"options": options} if options else {})
    fight: Fight = rules.start(Lineup.of(settings | {"sides": sides}))
    return fight


def members_of(fight: Fight, side: int) -> list[int]:
    """The dead too; but not the summoned, nor the removed."""
    members = enumerate(fight.lineup.members)
    own = (who for who, member in members if member.side == side and member.summoner is None)
    return [who for who in own if fight.fate(who) != REMOVED]


def living_of(fight: Fight, side: int) -> list[int]:
    return [who for who in members_of(fight, side) if fight.final_fate(who) != DEAD]


def survivor_of(rules: RuleSet, fight: Fight, who: int) -> Json:
    """His entry as he is now, under the name that he had in the fight."""
    kept = without(rules.survivor(fight, who), *NAME_KEYS, "count", "hidden")
    return fight.lineup.name(who).to_json() | kept


class _Dice(Referee):
    """The first roll may have been made with real dice."""

    def __init__(self, generator: Generator, rolled: int | None) -> None:
        super().__init__()
        self._generator, self.rolled = generator, rolled

    def roll(self, why: Purpose, who: int, dice: Dice) -> int:
        total, self.rolled = self.rolled, None
        if total is None:
            return throw(self._generator, dice)
        if not dice.lowest() <= total <= dice.highest():
            raise SechaError(Message("{dice} cannot come to {total}", dice=dice, total=total))
        return total


class Resting:
    """`told` gathers a line for each thing that does any good."""

    def __init__(
        self, rules: RuleSet, entries: Sequence[Json], seed: int = 0, options: Json | None = None
    ) -> None:
        self.rules = rules
        self.fight = on_parade(rules, entries, options)
        self.party = living_of(self.fight, 0)
        self.told: list[Text] = []
        self._camp, self._generator = rules.camp(), Generator(seed)
        self._given, self._lineup = list(entries), self.fight.lineup
        self._before = self._survivors()

    @property
    def entries(self) -> list[Json]:
        """Those that nothing has changed are as they were given, so a group stays one."""
        now, entries = self._survivors(), []
        for number, given in enumerate(self._given):
            own = [who for who in self.party if self._lineup.members[who].entry == number]
            is_changed = any(now[who] != self._before[who] for who in own)
            entries += [now[who] for who in own] if is_changed else [given]
        return entries

    def vitals(self) -> dict[int, Text]:
        cards = self.rules.board(self.fight).cards
        return {card.who: card.vitals for card in cards if card.who in self.party}

    def cures(self) -> list[Action]:
        return self._camp.cures(self.fight, self.party)

    def means(self, cure: Action) -> Text:
        """Whose spell or remedy it is, and which."""
        item = self.rules.item_name(cure, self.fight) or ""
        return joined([self._lineup.name(cure.actor), item], ": ")

    def cure(self, cure: Action, rolled: int | None = None) -> None:
        before, means, dice = self.vitals(), self.means(cure), _Dice(self._generator, rolled)
        self._camp.cure(self.fight, self.party, cure, dice)
        if dice.rolled is not None:
            raise SechaError(Message("no dice are rolled for it"), means)
        self.told.append(
            joined([means, self._changes(before) or self._lineup.name(cure.target)], " — ")
        )

    def bind(self) -> None:
        before = self.vitals()
        self._camp.bind(self.fight, self.party)
        self.told.append(joined([Message("Wounds are bound"), self._changes(before)], " — "))

    def sleep(self) -> None:
        before = self.vitals()
        self.fight = self._camp.sleep(self.fight, self.party)
        self.told.append(joined([Message("The night passes"), self._changes(before)], " — "))

    def tend(self, at_dusk: bool = False) -> None:
        """Spend what a sensible party would."""
        for _ in range(_MOST_CURES):
            if (cure := self._camp.next_cure(self.fight, self.party, at_dusk)) is None:
                return
            self.cure(cure)

    def rest(self, kind: str, done: int = NO_REST, spending: bool = True) -> None:
        """What is left of a rest, once all of a lesser one is `done`."""
        wanted = RESTS.index(kind)
        if done == NO_REST < wanted:
            self.bind()
        if done < NIGHT == wanted:
            if spending:
                self.tend(at_dusk=True)
            self.sleep()
        if spending and wanted != NO_REST:
            self.tend()

    def heal(self, who: int, amount: int) -> None:
        if not self._camp.heal(self.fight, who, amount):
            raise SechaError(Message("these rules can only heal a fighter whole"))

    def _survivors(self) -> dict[int, Json]:
        return {who: survivor_of(self.rules, self.fight, who) for who in self.party}

    def _changes(self, before: dict[int, Text]) -> Text:
        changed = [
            joined([self._lineup.name(who), joined([before[who], now], " → ")], " ")
            for who, now in self.vitals().items()
            if now != before[who]
        ]
        return joined(changed, "; ") if changed else ""
