"""A fight of Hyperborea, as the drivers see it."""

from typing import final

from secha.core import fight as core
from secha.core.actions import NOBODY, Action, Ask, Objection
from secha.core.fight import Fight, Referee
from secha.core.native import i64
from secha.hyperborea.ground.flight import take_wing
from secha.hyperborea.ground.movement import go_to_start
from secha.hyperborea.ground.ranks import close_gaps, fall_in, set_rank, step_up
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import at_most_one
from secha.hyperborea.model.dues import IMPOSED
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.keys import key_of
from secha.hyperborea.model.state import AFFECTING, Battle, Side
from secha.hyperborea.powers import agenda
from secha.hyperborea.powers.doom import is_doomed
from secha.hyperborea.rules import deeds, legality, rounds
from secha.hyperborea.rules.candidates import candidates
from secha.hyperborea.rules.conditions import gain
from secha.hyperborea.rules.hit_points import fire
from secha.hyperborea.rules.morale import check_morale, is_check_due


@final
class HyperboreaFight(Battle):
    def step(self, referee: Referee) -> None:
        """One roll or choice, and then all that follows without another."""
        if self.between_rounds:
            rounds.open_round(self)
            self.settled = False
        if not self.settled and not self._settle(referee):
            return
        deed = self.current_deed()
        if self.agenda:
            agenda.play(self, referee)
        elif deed.is_under_way():
            deeds.play(self, referee, deed)
        else:
            forced = self._side_forced_to_check()
            if forced is None:
                rounds.play(self, referee)
            else:
                check_morale(self, referee, forced)
        self.settled = self._settle(referee)

    def _settle(self, referee: Referee) -> bool:
        """Move on until a step is needed. False if the round or the fight ends first."""
        self.ask = None
        while True:
            if at_most_one(self.able_sides) or self.playing_on:
                self._judge()
            if self.between_rounds or self.result != core.ONGOING:
                return False
            if self.agenda:
                waits = agenda.prepare(self, referee)
            elif self.deed.who != NOBODY or self.reaction.who != NOBODY:
                waits = deeds.prepare(self, referee, self.current_deed())
            else:
                forced = self.any_forced and self._side_forced_to_check() is not None
                waits = forced or rounds.prepare(self, referee)
            if waits:
                return True

    def _side_forced_to_check(self) -> Side | None:
        if self.any_forced:
            for side in self.sides:
                if side.pending & t.FORCED and is_check_due(self, side):
                    return side
            self.any_forced = False
        return None

    def _judge(self) -> None:
        """H31: it ends the moment at most one side has anyone able. A spell is one moment."""
        able = [side.index for side in self.sides if side.able]
        if len(able) > 1:
            self.judge(core.ONGOING)
        elif not self._is_in_mid_spell():
            self.judge(able[0] if able else core.DRAW)

    def _is_in_mid_spell(self) -> bool:
        if self.agenda and self.agenda[0].what == IMPOSED:
            return True
        return self.deed.is_under_way() and self.deed.stage == AFFECTING

    def review(self) -> None:
        self.recount()
        self._judge()

    def copy(self) -> "HyperboreaFight":
        sides = [side.sheet for side in self.sides]
        twin = HyperboreaFight(self.lineup, self.round_limit, self.rules, sides)
        for fighter in self.fighters:
            twin.enlist(Fighter(fighter.id, fighter.side, fighter.sheet))
        twin.become(self)
        return twin

    def restarted(self, start: Fight) -> "HyperboreaFight":
        assert isinstance(start, HyperboreaFight)
        self.become(start)
        return self

    def key(self) -> object:
        key = key_of(self)
        for fighter in self.fighters:  # it forgets what is at work in the fled, and in all at last
            if fighter.lastings and is_doomed(self, fighter):
                key = (key, fighter.id)
        return key

    def candidates(self, ask: Ask, who: i64, other: i64) -> list[Action]:
        return candidates(self, ask, who, other)

    def objection(self, ask: Ask, action: Action, other: i64) -> Objection | None:
        return legality.objection(self, ask, action, other)

    def fate(self, who: i64) -> i64:
        fighter = self.fighters[who]
        if fighter.is_able():
            return core.ACTIVE
        if fighter.has(t.REMOVED):
            return core.REMOVED
        if fighter.has(t.DEAD):
            return core.DEAD
        return core.FLED if fighter.has(t.ESCAPED) else core.HELPLESS

    def final_fate(self, who: i64) -> i64:
        fighter = self.fighters[who]
        return core.DEAD if fighter.lastings and is_doomed(self, fighter) else self.fate(who)

    def stays_helpless(self, who: i64) -> bool:
        return self.fighters[who].is_stone()

    def is_routed(self, who: i64) -> bool:
        """H28."""
        return self.fighters[who].has(t.ROUTED | t.SURRENDERED)

    def vigour(self, who: i64) -> float:
        fighter = self.fighters[who]
        return float(fighter.hp) if fighter.is_steady() and not fighter.unrolled else 0.0

    def agent(self) -> i64:
        return self.agenda[0].by if self.agenda else self.current_deed().who

    def health(self, who: i64) -> float:
        fighter = self.fighters[who]
        return float(fighter.hp) / float(fighter.full_hp)

    def deploy(self, fighters: list[Fighter]) -> None:
        for fighter in fighters:
            self.enlist(fighter)
            if not fighter.is_steady():
                fighter.rank = 1
        self.form_up()

    def take_his_place(self, fighter: Fighter, rank: i64) -> None:
        """Before `form_up`: with his side, wherever he stood in an earlier fight."""
        go_to_start(self, fighter)
        fighter.rank = rank if fighter.is_steady() else i64(1)

    def form_up(self) -> None:
        """Set the fighters out in their ranks. H27: a fortified side daunts its enemies."""
        self.recount()
        for fighter in self.fighters:
            take_wing(self, fighter)
        unheard = Referee()
        step_up(self, unheard)
        for side in self.sides:
            if self.rules.frontage:
                close_gaps(self, unheard, side)
            for enemy in self.sides:
                if enemy is not side and enemy.sheet.fortified:
                    fire(side, t.STRONG_POSITION)

    def reinforce(self, fighter: Fighter) -> None:
        """He acts in this round if his side has yet to declare. In a corridor he comes last."""
        self.enlist(fighter)
        self.take_note_of(fighter)
        take_wing(self, fighter)
        side = self.side_of(fighter)
        self.settled = False
        unheard = Referee()
        if not fighter.is_steady():
            set_rank(self, unheard, fighter, 1)
        elif self.rules.frontage:
            set_rank(self, unheard, fighter, 1 + (side.steady - 1) // self.rules.frontage)
            fall_in(self, unheard, fighter)
        step_up(self, unheard)

    def remove(self, who: i64) -> None:
        gain(self, Referee(), self.fighters[who], t.REMOVED)
        self.settled = False
