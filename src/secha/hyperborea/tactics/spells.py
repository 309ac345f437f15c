"""Spells, potions and powers, each weighed from its data by what it does to all whom it touches."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import DECLINE, NOBODY, PLAINLY, Action
from secha.core.native import i64
from secha.hyperborea.ground.places import feet_between, run_to
from secha.hyperborea.ground.reach import in_melee, nearest_enemies
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, EVERYONE, NO_TYPE, SpellSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers import aiming, magic
from secha.hyperborea.powers.agenda import gazes_on
from secha.hyperborea.powers.turning import TURNING_RANGE, need_to_turn
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.morale import checks_morale
from secha.hyperborea.tactics.chances import FACE, failure_chance, hit_chance
from secha.hyperborea.tactics.might import STOLEN, Gift, claim_on_magic, lore_of, menace, might
from secha.hyperborea.tactics.prospects import effect_share, share_of_hp
from secha.hyperborea.tactics.retreat import can_harm
from secha.hyperborea.tactics.survey import Choice, Foe, Survey
from secha.hyperborea.tactics.targets import GLANCE, look_alike

_USUALLY_TURNED: Final = 7.0
_CROWD: Final = 12
"""Enemies enough for one more casting of the same spell in a turn."""
_TRIFLE: Final = 0.02
"""Nothing is spent for less than this part of his own menace."""
_BLOW_AT_BEST: Final = 2.0
"""Times his might."""
_UNSEEN: Final = 4.0 * FACE
"""H11."""


def best_magic(survey: Survey, caster: Fighter, otherwise: float) -> Choice | None:
    """If any is worth more than what he would otherwise do."""
    search = _Search(survey, caster, otherwise)
    for gift in lore_of(caster).gifts:
        if gift.is_left_to(caster):
            search.weigh(gift)
    return search.choice()


def has_better_magic(survey: Survey, caster: Fighter, otherwise: float) -> bool:
    search = _Search(survey, caster, otherwise)
    for gift in lore_of(caster).gifts:
        if search.gift is None and gift.is_left_to(caster):
            search.weigh(gift)
    return search.gift is not None


def best_casting(survey: Survey, caster: Fighter, gift: Gift) -> Choice | None:
    search = _Search(survey, caster, 0.0)
    search.weigh(gift)
    return search.choice()


def outdoes_any_blow(survey: Survey, caster: Fighter, casting: Choice) -> bool:
    """So plainly that his weapons need not be weighed."""
    damage = _BLOW_AT_BEST * might(caster)
    for foe in survey.foes():
        if share_of_hp(foe.fighter, damage) * foe.claim > casting.worth:
            return False
    return True


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Search:
    """A caster going over his gifts. What could not beat the best so far is not worked out."""

    def __init__(self, survey: Survey, caster: Fighter, to_beat: float) -> None:
        self.survey = survey
        self.caster = caster
        self.holds_his_mind = 1.0 - failure_chance(caster, "sorcery") if caster.hurt else 1.0
        self.goes_off = 1.0  # the chance of the gift in hand
        # The best so far.
        self.gift: Gift | None = None
        self.target: i64 = NOBODY
        self.amount: i64 = 0
        self.worth = to_beat

    def choice(self) -> Choice | None:
        gift = self.gift
        if gift is None:
            return None
        who, item = self.caster.id, gift.effect.item
        return Choice(Action(gift.verb, who, self.target, item, PLAINLY, self.amount), self.worth)

    def weigh(self, gift: Gift) -> None:
        survey, caster, spell = self.survey, self.caster, gift.spell
        if gift.for_many and survey.mass_spells and _is_cast_already(survey, caster, spell):
            return
        shaken = caster.hurt and magic.must_concentrate(survey.fight, caster, spell)
        self.goes_off = self.holds_his_mind if shaken else 1.0
        if gift.verb is t.USE and spell.turns_undead:
            self._offer(gift, caster, 0, _turning(survey, caster, spell))
        elif (gift.spurs or gift.hinders) and survey.is_steel_useless() and self._is_idle(gift):
            return
        elif gift.range == 0:
            self._aim(gift, caster)
        elif not gift.harms:
            self._on_a_friend(gift)
        elif gift.for_many:
            self._on_each_band(gift)
        else:
            self._on_an_enemy(gift)

    def _is_idle(self, gift: Gift) -> bool:
        """Where blows are vain, so is a spur to them. One who could fell does not just hinder."""
        return gift.spurs or can_harm(self.survey.fight, self.caster, self.survey.chief_enemy())

    def _on_an_enemy(self, gift: Gift) -> None:
        survey, caster, spell = self.survey, self.caster, gift.spell
        terror = _terror(survey) if spell.terrible else 0.0
        for foe in survey.foes():
            victim = foe.fighter
            in_range = feet_between(caster, victim) <= gift.range
            if in_range and self._would_beat(gift, victim, gift.utmost * foe.claim + terror):
                share = _share_of_foe(survey.fight, caster, spell, victim, spell.lone_modifier)
                if share > 0.0:
                    self._offer(gift, victim, 0, share * foe.claim + terror)

    def _on_each_band(self, gift: Gift) -> None:
        """At him who has most to fear from it, unless even with all like him it would not pay."""
        fight, caster, spell = self.survey.fight, self.caster, gift.spell
        victims = float(min(spell.targets, fight.able_enemies(caster)))
        lone = min(i64(0), spell.lone_modifier)
        chief: Foe | None = None
        most = 0.0
        for foe in self.survey.foes():
            if chief is not None and chief.band is not foe.band:
                self._aim(gift, chief.fighter)
                chief, most = None, 0.0
            victim, claim = foe.fighter, foe.claim * victims
            in_range = feet_between(caster, victim) <= gift.range
            if in_range and (spell.terrible or self._would_beat(gift, victim, gift.utmost * claim)):
                worth = _share_of_foe(fight, caster, spell, victim, lone) * claim
                if worth > most and (spell.terrible or self._would_beat(gift, victim, worth)):
                    chief, most = foe, worth
        if chief is not None:
            self._aim(gift, chief.fighter)

    def _on_a_friend(self, gift: Gift) -> None:
        """On those who need mending, else on himself or his champion. A dispel may go to a foe."""
        survey, caster = self.survey, self.caster
        if gift.mends:
            for patient in survey.patients():
                if gift.verb is not t.DRINK or patient is caster or not _has_his_own(patient, gift):
                    self._tend(gift, patient)
            if gift.dispels and survey.chief_enemy().lastings:
                self._aim(gift, survey.chief_enemy())
            if len(gift.effect.parts) == 1:
                return
        self._tend(gift, caster)
        if gift.verb is not t.DRINK and not gift.for_many:
            champion = survey.champion()
            if champion is not caster:
                self._tend(gift, champion)

    def _tend(self, gift: Gift, ally: Fighter) -> None:
        if not self.survey.tended or ally.id not in self.survey.tended:
            self._aim(gift, ally)

    def _aim(self, gift: Gift, target: Fighter) -> None:
        """An area goes as far beyond its target as it will, where that clears a friend."""
        survey, caster, spell = self.survey, self.caster, gift.spell
        amount: i64 = 0
        if gift.spreads and gift.harms and gift.range and spell.area and spell.affects == EVERYONE:
            amount = spell.area // 2 if _has_friend_near(survey, target, spell.area) else i64(0)
        if feet_between(caster, target) + amount > gift.range:
            return
        worth = 0.0
        if not gift.for_many:
            worth = _worth_on(survey, caster, spell, target, spell.lone_modifier)
        elif gift.harms or self._might_help_enough(gift, target):
            worth = _worth(survey, caster, spell, target, amount)
        if worth > 0.0:
            self._offer(gift, target, amount, worth + (_terror(survey) if spell.terrible else 0.0))

    def _might_help_enough(self, gift: Gift, target: Fighter) -> bool:
        """If it did as much for his whole side as for its first target."""
        survey = self.survey
        if target.side != self.caster.side:
            return effect_share(survey.fight, gift.effect, target, self.caster) > 0.0
        share = -effect_share(survey.fight, gift.effect, target, survey.chief_enemy())
        return share * (survey.theirs + menace(target) * survey.exchange()) > self.worth

    def _would_beat(self, gift: Gift, target: Fighter, worth: float) -> bool:
        """A tie goes by the file, and not by how the bands came to be listed."""
        worth *= self.goes_off
        if worth == self.worth:
            return gift is self.gift and target.id < self.target
        return worth > self.worth

    def _offer(self, gift: Gift, target: Fighter, amount: i64, worth: float) -> None:
        caster = self.caster
        if not self._would_beat(gift, target, worth):
            return
        worth *= self.goes_off
        if gift.is_limited and (worth <= _TRIFLE * might(caster) or self._is_saved(gift.spell)):
            return
        if aiming.spell_objection(caster, gift.spell, target, amount) is None:
            self.gift, self.target, self.amount, self.worth = gift, target.id, amount, worth

    def _is_saved(self, spell: SpellSheet) -> bool:
        """H40: he turns only once in a fight, so the last turning alone is worth keeping."""
        is_spare = spell.turns_undead and self.caster.uses_left(spell) > 1
        return not (is_spare or self.survey.may_spend())


def _has_his_own(patient: Fighter, potion: Gift) -> bool:
    """And is able to drink it."""
    for own in lore_of(patient).gifts:
        alike = own.verb is t.DRINK and own.spell.name.text == potion.spell.name.text
        if alike and own.is_left_to(patient):
            return patient.can_attack()
    return False


def _is_cast_already(survey: Survey, caster: Fighter, spell: SpellSheet) -> bool:
    castings = i64(survey.mass_spells.count(spell.name.text))
    if spell.affects == ALLIES:
        return castings > 0
    return castings * _CROWD >= survey.fight.able_enemies(caster)


def _turning(survey: Survey, cleric: Fighter, power: SpellSheet) -> float:
    """H40, judged by the first few of each band."""
    if cleric.lastings and aiming.use_objection(cleric, power) is not None:
        return 0.0
    worth = turned = 0.0
    for band in survey.fight.line.bands:
        foes = band.side != cleric.side and not band.routed
        if foes and feet_between(band.first(), cleric) <= TURNING_RANGE:
            each = 0.0
            for index in range(min(i64(len(band.members)), GLANCE)):
                foe = band.members[index]
                if foe.sheet.undead_type == NO_TYPE:
                    continue
                if index == 0 or foe.sheet is not band.members[index - 1].sheet:
                    each = menace(foe) * float(need_to_turn(cleric, foe)) / 12.0
                worth += each
                turned += float(each > 0.0)
    return worth * min(1.0, _USUALLY_TURNED / turned) if worth else 0.0


def _has_friend_near(survey: Survey, target: Fighter, area: i64) -> bool:
    for ally in survey.side.members:
        if 2 * feet_between(ally, target) <= area and not ally.has(t.GONE):
            return True
    return False


def _worth(
    survey: Survey, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64
) -> float:
    """Of one that touches many. Nothing, if it would harm a friend."""
    if survey.sweeps_left == 0 or (spell.ready_on and aiming.use_objection(caster, spell)):
        return 0.0
    survey.sweeps_left -= 1
    is_counted = spell.hit_dice is not None or spell.rolled_targets is not None
    if is_counted or spell.targets < len(survey.fight.fighters):
        victims = aiming.caught(survey.fight, caster, spell, target, amount)
    else:  # it takes them all, so their order does not matter
        victims = aiming.in_its_way(survey.fight, caster, spell, target, amount)
    if spell.hit_dice is not None:
        victims = aiming.overcome(victims, i64(spell.hit_dice.mean()))
    if spell.rolled_targets is not None:
        victims = victims[: max(1, int(spell.rolled_targets.mean()))]
    lone = spell.lone_modifier if len(victims) == 1 else i64(0)
    total = worth = 0.0
    last: Fighter | None = None
    for victim in victims:
        if last is None or not _fare_alike(victim, last):
            worth = _worth_on(survey, caster, spell, victim, lone)
        last = victim
        if worth < 0.0 and victim.side == caster.side:
            return 0.0
        total += worth
    return total


def _fare_alike(one: Fighter, other: Fighter) -> bool:
    alike = one.hp == other.hp and one.side == other.side and look_alike(one, other)
    return alike and _is_untouched(one) and _is_untouched(other)


def _is_untouched(fighter: Fighter) -> bool:
    return all(lasting.kind == t.SUMMONED for lasting in fighter.lastings)


def _worth_on(
    survey: Survey, caster: Fighter, spell: SpellSheet, victim: Fighter, lone: i64
) -> float:
    fight = survey.fight
    if victim.side == caster.side:
        foe = caster if spell.harms else survey.chief_enemy()
        share = effect_share(fight, spell.effect, victim, foe, lone)
        return -share * menace(victim) * survey.exchange() if share else 0.0
    if not victim.is_able():
        return 0.0
    return _share_of_foe(fight, caster, spell, victim, lone) * claim_on_magic(victim)


def _share_of_foe(
    fight: Battle, caster: Fighter, spell: SpellSheet, victim: Fighter, lone: i64
) -> float:
    share = effect_share(fight, spell.effect, victim, caster, lone)
    if share and spell.attack_roll and spell.affects == ENEMIES:
        share *= hit_chance(fight, caster, victim, spell.touch, spell.touch_verb())
    if spell.volley is not None:
        share = min(1.0, share * max(1.0, spell.volley.mean()))
    if spell.effect.steals_hp and caster.hp < caster.full_hp:
        share *= STOLEN
    return share


def _terror(survey: Survey) -> float:
    """H27: the first terrible sorcery may rout them all."""
    foe = survey.chief_enemy()
    if not checks_morale(foe) or survey.fight.side_of(foe).fired & t.TERRIBLE_SORCERY:
        return 0.0
    return lore_of(foe).routs * survey.theirs / 2.0


def free_power(survey: Survey, owner: Fighter) -> Action:
    """H41: the one that is worth most. What would wear off waits until blows are near."""
    best, best_worth = Action(DECLINE, owner.id), 0.0
    for power in aiming.free_powers(owner):
        early = (
            not power.harms and power.effect.duration is not None and not _is_near(survey, owner)
        )
        if early or power.by_hand or (power.uses > 0 and not survey.may_spend()):
            continue
        worth = _worth(survey, owner, power, owner, 0)
        if worth > best_worth:
            best, best_worth = Action(t.USE, owner.id, owner.id, power.effect.item), worth
    return best


def _is_near(survey: Survey, fighter: Fighter) -> bool:
    enemies = nearest_enemies(survey.fight, fighter, True)
    if enemies is None:
        return False
    foe = enemies.first()
    charge = max(legality.longest_run(fighter, t.CHARGE), legality.longest_run(foe, t.CHARGE))
    return run_to(fighter, foe) <= charge


def averts_his_eyes(survey: Survey, fighter: Fighter, gazer: Fighter) -> bool:
    """H37: if he then does more for all that he suffers. A gaze comes on top of the blows."""
    fight = survey.fight
    by_gazes = 0.0
    for owner, gaze in gazes_on(fight, fighter):
        by_gazes += effect_share(fight, gaze.effect, fighter, owner)
    weapon, verb = fighter.first_melee_weapon(), t.ATTACK
    if not in_melee(fight, fighter) and lore_of(fighter).missiles:
        weapon, verb = lore_of(fighter).missiles[0], t.SHOOT
    hits = hit_chance(fight, fighter, gazer, weapon, verb) if fighter.can_attack() else 0.0
    missed = min(1.0, _UNSEEN / hits) if hits else 0.0
    if fight.able_enemies(fighter) > 1:  # he may strike another
        missed /= 2.0
    by_blows = share_of_hp(fighter, survey.theirs / float(max(i64(1), survey.side.steady)))
    return by_gazes * (1.0 - missed) > by_blows * missed
