"""A Wastelands fight as the core sees it."""

from typing import Final, final

from secha.core.actions import Action, Ask, Objection
from secha.core.fight import ACTIVE, DEAD, FLED, HELPLESS, ONGOING, REMOVED, Fight, Referee
from secha.core.lineup import Json, Lineup
from secha.core.native import i64
from secha.wastelands.model.keys import key_of
from secha.wastelands.model.kit import Kit, starting_kit
from secha.wastelands.model.sheets import UNHURT, Conduct, Sheet, three_numbers
from secha.wastelands.model.state import (
    DECLARATIONS,
    FLOWING,
    STANDING,
    TAKEN_OUT,
    Field,
    Fighter,
    Side,
)
from secha.wastelands.rules.actions import candidates
from secha.wastelands.rules.legality import objection
from secha.wastelands.rules.turn import play_step, result_as_it_stands
from secha.wastelands.rules.wounds import bring_wounds, lights_to_fall, status_by_wounds

_FATES: Final = [ACTIVE, HELPLESS, DEAD, FLED, REMOVED]
"""In the order of `STATUSES`."""


@final
class Skirmish(Field):
    def enlist(self, lineup: Lineup, engaged: bool) -> None:
        """Bring in the lineup's new members. Copies keep the definitions that they had."""
        self.lineup = lineup
        self.weapons = self.weapons.copy()
        self.conducts = [Conduct(side) for side in lineup.sides]
        self.sides = [Side() for _ in lineup.sides]
        least_guard = self.rules.defence_bonus
        for fighter in self.fighters:  # in a copy, the new weapons' ids may mean others
            fighter.kit = Kit(fighter.kit.carried, fighter.kit.doses, least_guard, {})
        made: dict[int, tuple[Sheet, Kit]] = {}
        for member in lineup.members[len(self.fighters) :]:
            entry = lineup.entries[member.entry]
            if member.entry not in made:
                sheet = Sheet(entry, self.rules, len(self.weapons))
                self.weapons += sheet.weapons
                made[member.entry] = (sheet, starting_kit(entry, sheet.weapons, least_guard))
            sheet, kit = made[member.entry]
            fighter = Fighter(len(self.fighters), member.side, sheet, kit)
            fighter.in_crowd = engaged
            self._bring_old_wounds(fighter, entry)
            self.fighters.append(fighter)
        self.recount()

    def _bring_old_wounds(self, fighter: Fighter, entry: Json) -> None:
        light, heavy, mortal = three_numbers(entry.get("hurt", UNHURT))
        self.sum_wounds(fighter, light, heavy, mortal)
        if entry.get("bleeding", False) and self.rules.bleeding:
            fighter.bleeding = FLOWING

    def sum_wounds(self, fighter: Fighter, light: int, heavy: int, mortal: int) -> None:
        """Anew, since they may have been taken on another track or under other house rules."""
        bring_wounds(fighter, light, heavy, mortal)
        fighter.status = status_by_wounds(fighter)

    def step(self, referee: Referee) -> None:
        play_step(self, referee)

    def copy(self) -> "Skirmish":
        twin = Skirmish(self.lineup, self.round_limit, self.rules)
        twin.weapons, twin.conducts = self.weapons, self.conducts
        twin.sides = [Side() for _ in self.sides]
        twin.fighters = [Fighter(f.id, f.side, f.sheet, f.kit) for f in self.fighters]
        twin.take_state(self)
        return twin

    def restarted(self, start: Fight) -> Fight:
        assert isinstance(start, Skirmish)
        self.take_state(start)
        return self

    def key(self) -> object:
        return key_of(self)

    def candidates(self, ask: Ask, who: i64, other: i64) -> list[Action]:
        return candidates(self, ask, self.fighters[who], other)

    def objection(self, ask: Ask, action: Action, other: i64) -> Objection | None:
        return objection(self, ask, action, other)

    def fate(self, who: i64) -> i64:
        return _FATES[self.fighters[who].status]

    def health(self, who: i64) -> float:
        fighter = self.fighters[who]
        sheet = fighter.sheet
        if sheet.is_minion:
            return 1.0
        return float(lights_to_fall(fighter)) / float(sheet.lights * sheet.heavies)

    def vigour(self, who: i64) -> float:
        fighter = self.fighters[who]
        return float(lights_to_fall(fighter)) if fighter.status == STANDING else 0.0

    def remove(self, who: i64) -> None:
        fighter = self.fighters[who]
        self.set_status(fighter, TAKEN_OUT)
        self.disengage(fighter)
        fighter.drop_plan()

    def review(self) -> None:
        """W24 judges a turn at its end: a side that falls in it may still strike back (W8)."""
        self.recount()
        result = result_as_it_stands(self)
        if self.stage == DECLARATIONS or self.round == 0 or result == ONGOING:
            self.judge(result)
