"""H38: what lasts."""

import json

import pytest

from secha.core.actions import DECLARATION, Action
from secha.core.messages import say
from secha.core.names import Name
from secha.core.tally import Tally
from secha.hyperborea.files.binding import effect_of
from secha.hyperborea.files.effects import Effect
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.hyperborea.powers.agenda import impose
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    RULES,
    SAVE,
    acs,
    attack,
    battle,
    cast,
    charge,
    each,
    finish,
    gifted,
    given,
    mage,
    man,
    move,
    override,
    paused,
    play,
    reinforce,
    statuses,
    terms_of,
    weapon,
    why_not,
)

WOLF = {"name": "Wolf", "hp": 4, "ml": 2, "weapons": [weapon()]}


def under(spell, *faces, victim=None, friend=False):
    """The first round of a mage, a victim, and a bystander who keeps the fight going."""
    victim = victim or man()
    sides = ([mage(**spell), victim], man()) if friend else (mage(**spell), [victim, man()])
    return play(battle(*sides), (*B_FIRST, *faces), cast(0, 1))


def rounds_of(played, count, field="hp"):
    seen = []
    for _ in range(count):
        played = play(played, A_FIRST)
        seen.append(each(played, field)[1])
    return seen


def risks(fight):
    (tally := Tally(fight.lineup)).count(fight, 1.0)
    return [(one.dead, one.lost) for one in tally.fighters]


def test_the_petrified_are_beyond_harm_and_lost_even_in_victory():
    played = under({"condition": "petrified"})
    assert why_not(played, attack(0, 1)) == "target_gone"
    assert play(played, A_FIRST, cast(0, 1)).all(events.Unharmed)
    override(played, "damage", who=0, amount=20)
    assert (played.fight.result, risks(played.fight)[1]) == (1, (0, 1))


def test_stone_shakes_his_side_as_a_death_does():
    fight = battle(mage(condition="petrified"), [man(), man(ml=7), man()])
    assert play(fight, (*A_FIRST, 1, 1), cast(0, 1)).one(events.MoraleChecked).triggers == (
        "first_death",
    )


def test_stone_can_be_cured():
    stone = man(conditions="petrified")
    assert statuses(under({"cures": "petrified"}, victim=stone, friend=True))[1] == "able"


@pytest.mark.parametrize(
    ("conditions", "rate", "attacks", "mv"),
    [
        (["hasted"], "1/1", [2, 2], 80),
        (["slowed"], "1/1", [1, 0], 20),
        (["slowed"], "3/1", [1, 2], 20),
        (["slowed", "hasted"], "1/1", [1, 1], 40),
    ],
)
def test_haste_doubles_attacks_and_mv_and_slowness_halves_them(conditions, rate, attacks, mv):
    played = battle(man(weapon(rate=rate), conditions=conditions), man())
    assert played.fighters[0].mv() == mv
    for count in attacks:
        played = play(played, (*A_FIRST, *[MISS] * count), *[attack(0, 1)] * bool(count))
    assert attacks[1] or each(played, "resting")[0] == 0


def test_the_entangled_fight_but_cannot_move_or_escape():
    fight = given(battle(man(), man(), distance=30), 0, "entangled")
    assert {why_not(fight, one) for one in (charge(0, 1), move(0, 5), Action(t.FLEE, 0))} == {
        "entangled"
    }
    assert statuses(play(given(fight, 0, "routed"), A_FIRST * 2, rounds=2))[0] == "routed"
    assert why_not(given(battle(man(), man()), 0, "entangled"), attack(0, 1)) is None


def test_the_silenced_cast_no_spell():
    assert why_not(given(battle(mage(damage="1"), man()), 0, "silenced"), cast(0, 1)) == "silenced"


def test_the_charmed_are_out_of_action_until_the_charmers_side_wounds_them():
    assert play(battle(mage(condition="charmed"), man()), A_FIRST, cast(0, 1)).fight.result == 0
    played = play(
        battle(mage(condition="charmed"), [man(), man()], man(at=0)), (6, 2, 1), cast(0, 1)
    )
    played = play(played, (6, 2, 1, HIT, 1), attack(3, 1))
    assert statuses(played)[1] == "charmed"
    assert statuses(play(played, (6, 2, 1, HIT, 1), attack(0, 1)))[1] == "able"


def test_the_afraid_are_routed_for_the_duration():
    played = under({"condition": "afraid", "duration": 1})
    assert statuses(played)[1] == "routed"
    assert statuses(play(played, A_FIRST))[1] == "able"


@pytest.mark.parametrize("first", [A_FIRST, B_FIRST])
def test_harm_goes_on_for_as_many_of_his_turns_as_its_duration(first):
    played = play(battle(mage(ongoing="2", duration=3), man()), first, cast(0, 1))
    assert rounds_of(played, 4)[-2:] == [14, 14]


def test_a_second_dose_replaces_the_first():
    played = play(under({"ongoing": "2"}), A_FIRST, cast(0, 1))
    assert rounds_of(played, 2) == [16, 14]


def test_an_effect_may_come_after_a_delay():
    played = under({"damage": "5", "delay": "1d4", "save": "death"}, FAIL, 3)
    assert rounds_of(played, 4) == [20, 20, 15, 15]


def test_a_cure_stops_a_poison_that_has_yet_to_work():
    sting = man(weapon(on_hit={"kind": "poison", "condition": "dead", "delay": 2}))
    played = play(
        battle(sting, mage(cures="poison")), (*A_FIRST, HIT, 1, SAVE), attack(0, 1), cast(1, 1)
    )
    assert rounds_of(played, 2) == [19, 19]


def test_a_save_may_be_repeated_and_ends_all_of_the_effect():
    spell = {"condition": "held", "bonus": {"ac": -2}, "save": "death", "save_again": True}
    played = play(under(spell, FAIL), (*A_FIRST, FAIL))
    assert statuses(played)[1] == "held"
    played = play(played, (*A_FIRST, SAVE))
    assert (statuses(played)[1], each(played, "lastings")[1]) == ("able", [])


def test_a_drained_level_takes_fa_ca_hd_and_a_share_of_hp():
    victim = mage(damage="1d6 per CA") | {"hd": 4, "ca": 3, "hp_left": 12}
    fighter = under({"drain": {"levels": 1}}, victim=victim).fight.fighters[1]
    assert (fighter.sheet.fa, fighter.sheet.hd, fighter.hp, fighter.full_hp) == (3, 3, 7, 15)
    assert str(fighter.sheet.spells[0].effect.damage) == "2d6"


def test_at_no_hd_he_dies():
    assert statuses(under({"drain": {"levels": 2}}, victim=man(hd=2, character=True)))[1] == "dead"


def test_drained_st_and_dx_come_off_totals_too():
    victim = man(weapon(damage="1d8+3", to_hit=2, totals=True), st=18, dx=15, ac=5)
    sheet = under({"drain": {"st": 2, "dx": 1}}, victim=victim).fight.fighters[1].sheet
    assert (sheet.weapons[0].to_hit, str(sheet.weapons[0].routine[0]), sheet.ac) == (1, "1d8+1", 6)


def test_a_drain_can_be_restored():
    victim = man(hd=4, drained={"levels": 1, "hp": 5})
    fighter = under({"cures": "drain"}, victim=victim, friend=True).fight.fighters[1]
    assert (fighter.sheet.fa, fighter.hp, fighter.full_hp) == (4, 20, 20)


def test_temporary_hp_go_first_and_do_not_add_up():
    played = play(under({"temporary_hp": "1d8"}, 5, friend=True), (*A_FIRST, 3), cast(0, 1))
    played = play(played, (*A_FIRST, HIT, 7), attack(2, 1))
    assert (played.one(events.Damaged).absorbed, each(played, "hp")[1]) == (5, 18)


def test_death_takes_no_notice_of_temporary_hp():
    override(played := under({"temporary_hp": "5"}, friend=True), "set", who=1, condition="dead")
    assert statuses(played)[1] == "dead"


def test_images_take_hits_in_his_place():
    played = under({"images": "1"}, friend=True)
    for faces in ((MISS,), (HIT,), (HIT, 3)):
        played = play(played, (*A_FIRST, *faces), attack(2, 1))
    assert each(played, "hp")[1] == 17


def test_stolen_hp_heal_the_thief_by_no_more_than_there_was():
    fight = battle(mage(damage="9", steals_hp=True) | {"hp_left": 1}, man(hp=4))
    assert each(play(fight, A_FIRST, cast(0, 1)), "hp") == [5, 0]


def test_invisibility_may_end_with_his_first_attack():
    played = under(
        {"condition": "invisible", "until_attack": True}, victim=man(weapon(rate=2)), friend=True
    )
    played = play(played, (*A_FIRST, MISS, MISS), attack(1, 2))
    assert terms_of(played) == [{"attacker_unseen": 4}, {}]


def test_armour_of_sorcery_replaces_his_own_or_betters_it_by_one():
    for armour, ac in ((9, 3), (4, 1)):
        played = under(
            {"bonus": {"as_armour": 5}}, victim=man(armour=armour, shield=2), friend=True
        )
        assert acs(play(played, (*A_FIRST, MISS), attack(2, 1))) == [ac]


def test_a_dispel_ends_spells_and_leaves_what_is_his_own():
    curse = {"name": "Curse", "range": 60, "condition": "flying", "bonus": {"to_hit": -1}}
    caster = man(spells=[curse | {"affects": "enemies"}, {"name": "Undo", "dispels": True}])
    victim = gifted(when="always", bonus={"ac": 1}) | {"fly": 50}
    fight = battle(caster, victim)
    played = play(play(fight, A_FIRST, cast(0, 1)), A_FIRST, cast(0, 1, 1))
    for field in ("conditions", "lastings"):
        assert each(played, field)[1] == each(fight, field)[1]


def test_a_condition_of_ones_own_has_a_name_and_a_time_on_his_card():
    played = under({"own_condition": "covered in oil", "duration": 1})
    (condition,) = RULES.board(played.fight).cards[1].conditions
    assert say(condition.label) == "covered in oil"
    assert not RULES.board(play(played, A_FIRST).fight).cards[1].conditions


def summoned(*faces, **keys):
    fight = battle([mage(range=0, summons=WOLF, **keys), man(ml=7)], man(), distance=30)
    return play(fight, (*B_FIRST, *faces), cast(0, 0))


def test_the_summoned_come_beside_their_caller_act_and_go():
    played = summoned(2, summoned="1d3", duration=1)
    assert statuses(played)[3:] == ["able", "able", "removed"]
    played = play(played, (*A_FIRST, HIT, 1), charge(3, 2))
    assert (each(played, "hp")[2], statuses(played)[3:]) == (17, ["removed"] * 3)


def test_the_summoned_count_for_no_morale_trigger_and_no_risk():
    override(played := summoned(), "damage", who=3, amount=4)
    assert not play(played, A_FIRST).all(events.MoraleChecked)
    assert (statuses(played)[3], risks(played.fight)[3]) == ("dead", (0, 0))
    assert each(play(played, A_FIRST, cast(0, 0)), "hp")[3] == 4


def test_a_summoner_who_comes_late_can_summon():
    fight = reinforce(battle(man(), man()), 0, mage(range=0, summons=WOLF))
    assert statuses(play(fight, A_FIRST, cast(2, 2)))[3] == "able"


def test_the_game_master_lays_any_effect_on_anybody_and_it_is_saved_with_the_fight():
    fight = paused(battle(man(), [man(wards=["fire"]), man()]), ())
    oil = Effect(damage="1d6", kind="fire", ongoing="1", save="avoidance", on_save="halves")
    impose(fight, effect_of(oil, Name("Oil")), [0, 1, 2])
    fight = paused(RULES.load(json.loads(json.dumps(RULES.dump(fight)))), (SAVE, 5, FAIL))
    played = finish(RULES.load(json.loads(json.dumps(RULES.dump(fight)))), A_FIRST)
    assert each(played, "hp") == [18, 20, 14]


@pytest.mark.parametrize("tactic", RULES.tactics.values())
def test_a_tactic_lets_even_slowed_fists_rest(tactic):
    fight = battle(man(conditions="slowed") | {"weapons": []}, man())
    played = play(fight, (*A_FIRST, MISS), attack(0, 1))
    assert why_not(played, attack(0, 1)) == "resting"
    assert why_not(played, tactic.choose(played.fight, DECLARATION, 0, -1)) is None
