"""Spells, potions and powers, each weighed from its data by what it does to all whom it touches."""

from typing import Final

from secha.core.actions import DECLINE, PLAINLY, Action
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import feet_between, run_to
from secha.hyperborea.ground.reach import in_melee, nearest_enemies
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, EVERYONE, NO_TYPE, SpellSheet
from secha.hyperborea.powers import aiming, magic
from secha.hyperborea.powers.agenda import gazes_on
from secha.hyperborea.powers.turning import TURNING_RANGE, need_to_turn
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.morale import checks_morale
from secha.hyperborea.tactics.chances import FACE, failure_chance, hit_chance
from secha.hyperborea.tactics.might import Gift, lore_of, menace, might
from secha.hyperborea.tactics.prospects import effect_share, share_of_hp
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import GLANCE, look_alike

_USUALLY_TURNED: Final = 7.0
_CROWD: Final = 12
"""Enemies enough for one more casting of the same spell in a turn."""
_TRIFLE: Final = 0.02
"""Nothing is spent for less than this part of his own menace."""
_UNSEEN: Final = 4.0 * FACE
"""H11."""


def best_magic(survey: Survey, caster: Fighter, otherwise: float) -> Choice | None:
    """If any is worth more than what he would otherwise do."""
    best: Choice | None = None
    for gift in lore_of(caster).gifts:
        if gift.is_left_to(caster):
            casting = best_casting(survey, caster, gift, otherwise)
            if casting is not None and (not gift.is_limited or _pays(survey, caster, casting)):
                best, otherwise = casting, casting.worth
    return best


def has_better_magic(survey: Survey, caster: Fighter, otherwise: float) -> bool:
    for gift in lore_of(caster).gifts:
        if gift.is_left_to(caster) and best_casting(survey, caster, gift, otherwise):
            return not gift.is_limited or survey.may_spend()
    return False


def _pays(survey: Survey, caster: Fighter, casting: Choice) -> bool:
    return casting.worth > _TRIFLE * might(caster) and survey.may_spend()


def best_casting(survey: Survey, caster: Fighter, gift: Gift, to_beat: float) -> Choice | None:
    spell = gift.spell
    if gift.for_many and survey.mass_spells and _is_cast_already(survey, caster, spell):
        return None
    if gift.verb is t.USE and spell.turns_undead:
        best = _turning(survey, caster, spell)
    elif gift.range == 0:
        best = _casting(survey, caster, gift, caster, to_beat)
    elif gift.harms:
        best = _on_an_enemy(survey, caster, gift, to_beat)
    else:
        best = _on_a_friend(survey, caster, gift, to_beat)
    if best is not None and caster.hurt and magic.must_concentrate(survey.fight, caster, spell):
        best.worth *= 1.0 - failure_chance(caster, "sorcery")
    return best if best is not None and best.worth > to_beat else None


def _is_cast_already(survey: Survey, caster: Fighter, spell: SpellSheet) -> bool:
    castings = i64(survey.mass_spells.count(spell.name.text))
    if spell.affects == ALLIES:
        return castings > 0
    return castings * _CROWD >= survey.fight.able_enemies(caster)


def _turning(survey: Survey, cleric: Fighter, power: SpellSheet) -> Choice | None:
    """H40, judged by the first few of each band."""
    if cleric.lastings and aiming.use_objection(cleric, power) is not None:
        return None
    worth = turned = 0.0
    for band in survey.fight.line.bands:
        if _is_within(band, cleric, TURNING_RANGE):
            each = 0.0
            for index in range(min(i64(len(band.members)), GLANCE)):
                foe = band.members[index]
                if foe.sheet.undead_type == NO_TYPE:
                    continue
                if index == 0 or foe.sheet is not band.members[index - 1].sheet:
                    each = menace(foe) * float(need_to_turn(cleric, foe)) / 12.0
                worth += each
                turned += float(each > 0.0)
    if worth == 0.0:
        return None
    action = Action(t.USE, cleric.id, cleric.id, power.effect.item)
    return Choice(action, worth * min(1.0, _USUALLY_TURNED / turned))


def _is_within(band: Band, caster: Fighter, feet: i64) -> bool:
    """Whether it is of unrouted enemies, so near."""
    foes = band.side != caster.side and not band.routed
    return foes and feet_between(band.first(), caster) <= feet


def _better(one: Choice | None, other: Choice | None) -> Choice | None:
    """A tie goes by the file, and not by how the bands came to be listed."""
    if one is None or other is None:
        return one or other
    if one.worth == other.worth:
        return other if other.action.target < one.action.target else one
    return other if other.worth > one.worth else one


def _on_an_enemy(survey: Survey, caster: Fighter, gift: Gift, to_beat: float) -> Choice | None:
    best: Choice | None = None
    for band in survey.fight.line.bands:
        if not _is_within(band, caster, gift.range):
            continue
        if gift.for_many:
            chief = _chief_victim(survey, caster, gift, survey.foes_in(band), to_beat)
            if chief is not None:
                best = _better(best, _casting(survey, caster, gift, chief, to_beat))
            continue
        for foe in band.members[:GLANCE] if survey.doomed else survey.foes_in(band):
            if not survey.doomed or foe.id not in survey.doomed:
                best = _better(best, _casting(survey, caster, gift, foe, to_beat))
    return best


def _chief_victim(
    survey: Survey, caster: Fighter, gift: Gift, foes: list[Fighter], to_beat: float
) -> Fighter | None:
    """He who has most to fear from it; nobody, if even with all like him it would not pay."""
    spell, chief, most = gift.spell, foes[0], 0.0
    for foe in foes:
        worth = _worth_on(survey, caster, spell, foe, min(i64(0), spell.lone_modifier))
        if worth > most:
            chief, most = foe, worth
    victims = min(spell.targets, survey.fight.able_enemies(caster))
    return chief if most * float(victims) > to_beat or spell.terrible else None


def _on_a_friend(survey: Survey, caster: Fighter, gift: Gift, to_beat: float) -> Choice | None:
    """On those who need mending, else on himself or his champion. A dispel may go to the enemy."""
    best: Choice | None = None
    if gift.mends:
        for patient in survey.patients():
            if patient.id not in survey.tended:
                best = _better(best, _casting(survey, caster, gift, patient, to_beat))
        if gift.spell.affects == EVERYONE:
            best = _better(best, _casting(survey, caster, gift, survey.chief_enemy(), to_beat))
        if len(gift.effect.parts) == 1:
            return best
    if caster.id not in survey.tended:
        best = _better(best, _casting(survey, caster, gift, caster, to_beat))
    if gift.verb is not t.DRINK and not gift.for_many:
        champion = survey.champion()
        if champion is not caster and champion.id not in survey.tended:
            best = _better(best, _casting(survey, caster, gift, champion, to_beat))
    return best


def _casting(
    survey: Survey, caster: Fighter, gift: Gift, target: Fighter, to_beat: float
) -> Choice | None:
    """An area goes as far beyond its target as it will, where that clears a friend."""
    spell = gift.spell
    amount: i64 = 0
    if gift.spreads and gift.harms and gift.range and spell.area and spell.affects == EVERYONE:
        amount = spell.area // 2 if _has_friend_near(survey, target, spell.area) else i64(0)
    if feet_between(caster, target) + amount > gift.range:
        return None
    if not gift.for_many:
        worth = _worth_on(survey, caster, spell, target, spell.lone_modifier)
    elif gift.harms or _might_help_enough(survey, caster, gift, target, to_beat):
        worth = _worth(survey, caster, spell, target, amount)
    else:
        return None
    if worth <= 0.0:
        return None
    if spell.terrible:
        worth += _terror(survey)
    if worth <= to_beat or aiming.spell_objection(caster, spell, target, amount) is not None:
        return None
    return Choice(Action(gift.verb, caster.id, target.id, gift.effect.item, PLAINLY, amount), worth)


def _might_help_enough(
    survey: Survey, caster: Fighter, gift: Gift, target: Fighter, to_beat: float
) -> bool:
    """If it did as much for his whole side as for its first target."""
    if target.side != caster.side:
        return effect_share(survey.fight, gift.effect, target, caster) > 0.0
    share = -effect_share(survey.fight, gift.effect, target, survey.chief_enemy())
    return share * (survey.theirs + menace(target) * survey.exchange()) > to_beat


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
    victims = aiming.in_its_way(survey.fight, caster, spell, target, amount)
    is_counted = spell.hit_dice is not None or spell.rolled_targets is not None
    if is_counted or len(victims) > spell.targets:
        victims = aiming.caught(survey.fight, caster, spell, target, amount)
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
    bare = not one.lastings and not other.lastings
    return bare and one.hp == other.hp and one.side == other.side and look_alike(one, other)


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
    share = effect_share(fight, spell.effect, victim, caster, lone)
    if share and spell.attack_roll and spell.affects == ENEMIES:
        share *= hit_chance(fight, caster, victim, spell.touch, spell.touch_verb())
    if spell.volley is not None:
        share = min(1.0, share * max(1.0, spell.volley.mean()))
    if spell.effect.steals_hp and caster.hp < caster.full_hp:
        share *= 1.5
    return share * menace(victim)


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
