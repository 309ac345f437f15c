"""Keeps books from the log alone, and holds each event and each turn's end against them."""

from secha.wastelands.model.sheets import THROWN, WOUNDS
from secha.wastelands.model.state import KILLED, STANDING
from tests.conformance import DEAD_ACT, NEGATIVE, SUMS, TWICE

LIGHT, HEAVY, MORTAL = range(3)


class Audit:
    def __init__(self, fight):
        self.fight = fight
        self.acted, self.parted = set(), set()
        self.reach, self.falling = None, set()
        self.sides = [fighter.side for fighter in fight.fighters]
        self.take_stock()

    def take_stock(self):
        """At the start, and after the game master has stepped in. Who has acted still has."""
        fighters = self.fight.fighters
        self.wounds = [[f.light, f.heavy, f.mortal] for f in fighters]
        # W6: where sides alternate, one who goes over moves with his new side too.
        self.acted -= {
            f.id
            for f, side in zip(fighters, self.sides, strict=False)
            if f.side != side and self.fight.rules.alternate
        }
        self.sides = [fighter.side for fighter in fighters]
        self.gone = {f.id for f in fighters if not f.is_present()}
        self.falling &= {f.id for f in fighters if f.status == KILLED}

    def _act(self, event):
        assert event.who not in self.gone, DEAD_ACT
        self._spend(self.acted, event.who)

    defend = approach = retreat = reload = pick_up = bandage = aim = wait = foiled = skip = _act

    def _spend(self, spent, who):
        assert who not in spent, TWICE
        spent.add(who)

    def _wound(self, who, wound):
        self.wounds[who][MORTAL if self.fight.fighters[who].sheet.is_minion else wound] += 1

    def attack(self, event):
        weapon = self.fight.weapons[event.weapon]
        if event.occasion == "declaration":  # W8: those felled within a reach still strike in it
            reach = THROWN if event.thrown else weapon.reach
            if reach != self.reach:
                self.reach, self.falling = reach, set()
            assert event.who not in self.gone or event.who in self.falling, DEAD_ACT
            self._spend(self.acted, event.who)
        else:
            assert event.who not in self.gone, DEAD_ACT
        if event.occasion.startswith("parting"):
            self._spend(self.parted, (event.who, self.fight.mover))
        margin = event.total - event.protection
        reached = (margin >= weapon.light) + (margin >= weapon.heavy) + (margin >= weapon.mortal)
        assert (event.total, event.wound) == (sum(event.faces), WOUNDS[reached]), SUMS
        if reached:
            self._wound(event.target, reached - 1)

    def breakage(self, event):
        assert event.broke == (event.roll <= event.armour), SUMS

    def bled(self, event):
        self._wound(event.who, LIGHT)

    def wounds_summed(self, event):
        into = HEAVY if event.into == "heavy" else MORTAL
        wounds = self.wounds[event.who]
        assert wounds[into - 1] == event.count, SUMS
        wounds[into - 1] = 0
        wounds[into] += 1

    def medicine(self, event):
        self._act(event)
        self.wounds[event.who][LIGHT] -= event.light
        self.wounds[event.who][HEAVY] -= event.heavy

    def death(self, event):
        self.gone.add(event.who)
        self.falling.add(event.who)

    def sweep(self, event):
        self._wound(event.who, MORTAL)
        self.death(event)

    def retreated(self, event):
        assert event.who not in self.gone, DEAD_ACT
        if event.outcome == "fled":
            self.gone.add(event.who)

    def close_round(self):
        self.acted, self.parted, self.reach = set(), set(), None
        standing = [0] * len(self.fight.sides)
        for fighter, wounds in zip(self.fight.fighters, self.wounds, strict=True):
            kit = fighter.kit
            assert min(*wounds, *kit.doses, *[held.pieces for held in kit.carried]) >= 0, NEGATIVE
            assert [fighter.light, fighter.heavy, fighter.mortal] == wounds, SUMS
            assert fighter.is_present() != (fighter.id in self.gone), SUMS
            standing[fighter.side] += fighter.status == STANDING
        assert [side.standing for side in self.fight.sides] == standing, SUMS
