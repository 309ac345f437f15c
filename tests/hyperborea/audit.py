"""Keeps books from the log alone, and holds each event and each round's end against them."""

import re
from functools import cache

from secha.hyperborea.model import terms as t
from tests.conformance import DEAD_ACT, NEGATIVE, SUMS, TWICE

ONE_ACTION = re.compile(r"(move )?(attack )?|(attack )+|(first_strike )+|other ")
NOT_ACTING = ("wait", "delay", "draw_weapon", "set_spear")


def added(terms):
    return sum([value for _, value in terms])


@cache
def total_of(dice, faces):
    return sum(faces) + int((re.findall(r"(?:^|[+-])\d+$", dice) or [0])[0])


class Audit:
    def __init__(self, fight):
        self.fight = fight
        self.deeds, self.owing, self.hasted = {}, set(), set()
        self.take_stock()

    def take_stock(self):
        """At the start, and after the game master has stepped in. Who has acted still has."""
        self.hp = [fighter.hp for fighter in self.fight.fighters]
        self.hasted |= {fighter.id for fighter in self.fight.fighters if fighter.has(t.HASTED)}
        self.unable = [fighter.conditions & t.UNABLE for fighter in self.fight.fighters]

    def _lowest_hp(self, who):
        return -10 if self.fight.fighters[who].sheet.character else 0

    def _act(self, who, deed=""):
        assert not self.unable[who], DEAD_ACT
        if deed:
            self.deeds[who] = f"{self.deeds.get(who, '')}{deed} "
            assert ONE_ACTION.fullmatch(self.deeds[who]), TWICE

    def _other(self, event):
        self._act(event.who, "other")

    cast = drink = spell_lost = arrow_readied = turning = _other

    def power(self, event):
        if event.occasion in ("action", "by_hand"):
            self._other(event)
        elif event.occasion in ("free", "gaze", "aura", "hold"):
            self._act(event.who)

    def effect(self, event):
        who, fighter = event.who, self.fight.fighters[event.who]
        if event.what == "summons" and event.gained:
            self.hp[who], self.unable[who] = fighter.full_hp, 0
            self.deeds.pop(who, None)
            self.owing.discard(who)
        elif event.what == "summons":
            self.unable[who] |= t.REMOVED
        elif event.what == "drain" and self.hp[who] > 0:
            change = dict(event.terms).get("full_hp", 0) if event.gained else event.amount
            self.hp[who] = max(1, self.hp[who] + change)

    def resistance(self, event):
        assert event.resisted == (event.roll <= event.need), SUMS

    def act(self, event):
        self._act(event.who, "" if event.what in NOT_ACTING else "other")

    def move(self, event):
        if event.how != "shoved":
            self._act(event.who, "move")

    def attack(self, event):
        who = event.who
        assert event.roll + added(event.terms) + event.ac == event.total, SUMS
        assert event.ac == self.fight.fighters[event.target].sheet.ac + added(event.ac_terms), SUMS
        if self.fight.rules.naturals and event.roll in (1, 20):
            assert event.hit == (event.roll == 20), SUMS
        else:
            assert event.hit == (event.total >= 20), SUMS
        if event.manner in ("free_attack", "touch", "power"):
            self._act(who)
        elif event.manner == "charge_answer":
            self._answer(who)
        else:
            self._act(who, "first_strike" if event.manner == "first_strike" else "attack")
            weapon = self.fight.fighters[who].sheet.weapons[event.weapon]
            shot = event.manner in ("shoot", "throw")  # H24: readied arrows add a step
            rate = weapon.missile_rate + 1 if shot else weapon.melee_rate
            attacker = self.fight.fighters[who]
            rate *= (1 + bool(attacker.sheet.heroic_hd)) * (1 + (who in self.hasted))
            made = self.deeds[who].removeprefix("move ").count(" ")
            assert made <= (rate + 1) // 2, TWICE

    def _answer(self, who):
        """H18: it costs his action, or else the next one."""
        assert who not in self.owing, TWICE
        if who in self.deeds:
            self.owing.add(who)
        self._act(who, "" if who in self.owing else "other")

    def damage(self, event):
        assert not event.faces or event.roll == total_of(event.dice, event.faces), SUMS
        rolled = max(1, event.roll + added(event.terms)) * (2 if event.doubled else 1)
        rolled //= 2 if event.halved else 1
        rolled = {"half": rolled // 2, "double": rolled * 2}.get(event.warded, rolled)
        assert event.amount == max(0, rolled - event.dr), SUMS
        assert 0 <= event.absorbed <= event.amount, NEGATIVE
        self._change_hp(event.target, event.absorbed - event.amount, event.hp)

    def _change_hp(self, who, change, to):
        assert to == max(self.hp[who] + change, self._lowest_hp(who)), SUMS
        self.hp[who] = to

    def heal(self, event):
        assert event.amount >= 0, NEGATIVE
        self._change_hp(event.who, event.amount, event.hp)

    def bleed(self, event):
        self._change_hp(event.who, -1, event.hp)

    def hit_dice(self, event):
        assert event.hp == max(1, total_of(event.dice, event.faces)), SUMS
        self.hp[event.who] = event.hp

    def save(self, event):
        assert event.total == event.roll + added(event.terms), SUMS
        assert event.saved == (event.total >= event.need), SUMS

    def morale(self, event):
        assert event.roll == sum(event.faces), SUMS
        assert all(event.roll <= limit for _, limit in event.held), SUMS
        assert all(event.roll > limit for _, limit in event.failed), SUMS

    def condition(self, event):
        bit, had = t.CONDITIONS[event.condition] & t.UNABLE, self.unable[event.who]
        self.unable[event.who] = had | bit if event.gained else had & ~bit
        if event.condition == "hasted":
            self.hasted.add(event.who)
        if event.condition == "dead":
            self.hp[event.who] = self._lowest_hp(event.who)

    def close_round(self):
        self.deeds, self.owing = dict.fromkeys(self.owing, "other "), set()
        able = [0] * len(self.fight.sides)
        for fighter, hp, unable in zip(self.fight.fighters, self.hp, self.unable, strict=True):
            assert fighter.arrows_ready >= 0 <= fighter.resting, NEGATIVE
            if any(fighter.spent):
                self._check_stock(fighter.sheet, fighter.spent)
            assert fighter.hp == hp <= fighter.full_hp, SUMS
            assert fighter.conditions & t.UNABLE == unable, SUMS
            is_down = bool(unable & (t.DEAD | t.UNCONSCIOUS))
            assert is_down == (hp <= 0) or unable == t.REMOVED, SUMS
            able[fighter.side] += not unable
        assert [side.able for side in self.fight.sides] == able, SUMS

    def _check_stock(self, sheet, spent):
        for weapon in sheet.weapons:
            assert spent[weapon.index] <= max(0, weapon.ammunition), NEGATIVE
        for spell in sheet.spells + sheet.potions + sheet.powers:
            assert spent[spell.slot] <= max(0, spell.uses), NEGATIVE
