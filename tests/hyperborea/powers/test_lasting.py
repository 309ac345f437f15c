"""H38: what lasts."""

import pytest

from secha.core.actions import DECLARATION, Action
from secha.core.asking import OpenStep, advance
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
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
    has,
    lay,
    mage,
    man,
    move,
    override,
    paused,
    play,
    risks,
    statuses,
    terms_of,
    weapon,
    why_not,
)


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


@pytest.mark.parametrize("tactic", RULES.tactics.values())
def test_a_tactic_lets_even_slowed_fists_rest(tactic):
    fight = battle(man(conditions="slowed") | {"weapons": []}, man())
    played = play(fight, (*A_FIRST, MISS), attack(0, 1))
    assert why_not(played, attack(0, 1)) == "resting"
    assert why_not(played, tactic.choose(played.fight, DECLARATION, 0, -1)) is None


def crowd(victim=None):
    """The victim is 1, and others keep the fight going whatever befalls him."""
    return battle(man(), [victim or man(), man()])


def test_temporary_hp_are_used_up():
    fight = lay(crowd(), 1, temporary_hp="5").fight
    for damage, hp in ((3, 20), (3, 19), (3, 16)):
        assert each(lay(fight, 1, damage=str(damage)), "hp")[1] == hp


def test_temporary_hp_stand_between_the_dying_and_their_bleeding():
    fight = lay(crowd(man(character=True, hp_left=-5)), 1, temporary_hp="1").fight
    played = play(fight, A_FIRST * 2, rounds=2)
    assert played.one(events.Bled).hp == each(played, "hp")[1] == -6


@pytest.mark.parametrize(("key", "kind"), [("temporary_hp", t.TEMPORARY_HP), ("images", t.IMAGES)])
def test_of_temporary_hp_and_images_he_keeps_the_greater_for_its_own_time(key, kind):
    fight = lay(crowd(), 1, name="Lesser", **{key: "2"}).fight
    lay(fight, 1, name="Greater", duration="1", **{key: "3"})
    assert not lay(fight, 1, name="Equal", **{key: "3"}).events
    assert fight.fighters[1].tally(kind) == 3
    played = play(fight, A_FIRST)
    assert played.one(events.Affected) == events.Affected(1, key, False)
    assert played.fight.fighters[1].tally(kind) == 0


def test_a_hit_takes_one_image():
    played = play(lay(crowd(), 1, images="3"), (*A_FIRST, HIT), attack(0, 1))
    assert played.one(events.ImageStruck).left == played.fight.fighters[1].tally(t.IMAGES) == 2


def test_the_log_tells_when_each_thing_comes_and_goes():
    keys = {"own_condition": "oiled", "ongoing": "1", "wards": ["cold"], "duration": "1"}
    laid = lay(crowd(), 1, **keys)
    assert laid.all(events.Affected) == [
        events.Affected(1, "wards", True, 0, 1, (("cold", 1),)),
        events.Affected(1, "own_condition", True, 0, 1, (), "oiled"),
        events.Affected(1, "ongoing", True, 0, 1),
    ]
    played = play(laid, A_FIRST)
    assert played.one(events.PowerUsed).occasion == "ongoing"
    assert played.all(events.Affected) == [
        events.Affected(1, "ongoing", False),
        events.Affected(1, "own_condition", False, label="oiled"),
        events.Affected(1, "wards", False),
    ]


def test_nothing_is_told_to_end_for_one_whom_it_has_killed():
    played = play(lay(crowd(), 1, ongoing="20", duration="1"), A_FIRST)
    assert (statuses(played)[1], played.all(events.Affected)) == ("dead", [])


def test_all_that_lasts_shares_one_roll_and_what_does_not_last_needs_none():
    keys = {"bonus": {"ac": 1}, "condition": "blind", "own_condition": "odd", "duration": "1d4"}
    assert lay(crowd(), 1, 3, drain={"st": 1}, **keys).fight.fighters[1].rounds_left(t.BLIND) == 3
    assert each(lay(crowd(man(hp_left=5)), 1, healing="2", duration="1d4"), "hp")[1] == 7
    assert statuses(lay(crowd(), 1, condition="dead", duration="1d4"))[1] == "dead"


def test_with_no_duration_to_speak_of_only_what_is_done_at_once_is_done():
    laid = lay(crowd(man(hp_left=5)), 1, healing="2", condition="blind", duration="0")
    assert (each(laid, "hp")[1], has(laid, 1, "blind")) == (7, False)


@pytest.mark.parametrize("condition", ["prone", "petrified"])
def test_a_fall_and_stone_outlast_their_spell_unless_it_has_a_time(condition):
    assert not each(lay(crowd(), 1, kind="sorcery", condition=condition), "lastings")[1]
    assert not has(play(lay(crowd(), 1, condition=condition, duration="1"), A_FIRST), 1, condition)
    fight = lay(crowd(), 1, FAIL, condition=condition, save="death", save_again=True).fight
    assert not has(play(fight, (*A_FIRST, SAVE)), 1, condition)


def test_a_condition_stays_while_any_effect_still_gives_it():
    fight = lay(crowd(), 1, name="Dust", kind="poison", condition="blind").fight
    lay(fight, 1, name="Glare", kind="fire", condition="blind")
    assert has(lay(fight, 1, cures=["poison"]), 1, "blind")
    assert not has(lay(fight, 1, cures=["fire"]), 1, "blind")


def test_an_effect_that_outlasts_a_timer_takes_the_condition_with_it():
    override(fight := crowd(), "set", who=1, condition="blind", rounds=2)
    lay(fight, 1, kind="poison", condition="blind")
    assert not has(lay(fight, 1, cures=["poison"]), 1, "blind")


def test_a_cure_or_a_dispel_ends_only_what_it_is_for():
    fight = lay(crowd(man(hd=4)), 1, kind="poison", condition="blind", drain={"levels": 1}).fight
    override(fight, "bonus", who=1, amount=1)
    lay(lay(fight, 1, dispels=True), 1, cures=["fire"])
    assert (has(fight, 1, "blind"), fight.fighters[1].sheet.hd) == (True, 3)
    lay(fight, 1, cures=["poison"])
    assert (has(fight, 1, "blind"), fight.fighters[1].tally(t.TO_HIT_BONUS)) == (False, 1)


def test_he_saves_no_more_against_a_condition_that_is_gone_unless_the_effect_does_more():
    keys = {"condition": "blind", "save": "death", "save_again": True}
    fight = lay(lay(crowd(), 1, FAIL, **keys), 1, cures=["blind"]).fight
    assert not play(fight, A_FIRST).all(events.SaveRolled)
    fight = lay(lay(crowd(), 1, FAIL, bonus={"ac": -1}, **keys), 1, cures=["blind"]).fight
    played = play(given(fight, 1, "blind"), (*A_FIRST, SAVE))
    assert (has(played, 1, "blind"), each(played, "lastings")[1]) == (True, [])


def test_losing_one_condition_frees_him_of_no_other_effect():
    fight = lay(crowd(), 1, FAIL, condition="blind", save="death", save_again=True).fight
    override(given(fight, 1, "prone"), "clear", who=1, condition="prone")
    assert not has(play(fight, (*A_FIRST, SAVE)), 1, "blind")


def test_a_bonus_against_its_owners_kind_helps_the_first_save_and_each_later_one():
    victim = gifted(when="always", bonus={"saves": 3, "against": "evil"})
    keys = {"condition": "blind", "save": "death", "save_again": True}
    for by, terms in ((0, (("power", 3),)), (-1, ())):
        fight = battle(man(tags="evil"), [victim, man(tags="evil")])
        assert lay(fight, 1, FAIL, by=by, **keys).one(events.SaveRolled).terms == terms
        assert play(fight, (*A_FIRST, FAIL)).one(events.SaveRolled).terms == terms


def test_a_second_dose_leaves_none_of_the_firsts_bonuses():
    fight = lay(lay(crowd(), 1, bonus={"ac": 1}), 1, bonus={"to_hit": 1}).fight
    assert [one.kind for one in fight.fighters[1].lastings] == [t.TO_HIT_BONUS]


def test_a_second_dose_does_not_put_off_a_delayed_effect():
    laid = lay(crowd(), 1, 1, damage="5", delay="1d4")
    assert laid.events == (events.Affected(1, "delay", True, 0, 1),)
    assert rounds_of(lay(laid, 1, damage="5", delay="1d4"), 2) == [15, 15]


@pytest.mark.parametrize("keys", [{"ongoing": "5"}, {"damage": "5", "delay": "1"}])
def test_harm_that_is_on_its_way_is_kept_off_by_a_later_ward(keys):
    fight = lay(lay(crowd(), 1, kind="fire", **keys), 1, name="Ward", wards=["fire"]).fight
    assert rounds_of(fight, 1) == [20]


@pytest.mark.parametrize("keys", [{"ongoing": "5", "duration": "1"}, {"damage": "5", "delay": "1"}])
def test_harm_that_is_on_its_way_waits_while_he_is_stone(keys):
    played = play(given(lay(crowd(), 1, **keys).fight, 1, "petrified"), A_FIRST)
    assert each(played, "hp")[1] == 20
    override(played, "clear", who=1, condition="petrified")
    assert rounds_of(played, 2) == [15, 15]


def test_stone_feels_only_its_own_cure_and_neither_bleeds_nor_regenerates():
    fight = given(crowd(man(character=True, hp_left=-5, regenerates=1)), 1, "petrified")
    assert lay(fight, 1, healing="9", cures=["blind"]).all(events.Unharmed)
    assert rounds_of(fight, 1) == [-5]
    assert each(lay(fight, 1, healing="9", cures=["petrified"]), "hp")[1] == 4


@pytest.mark.parametrize(
    ("drain", "status"),
    [
        *(({key: 10}, "dead") for key in ("st", "dx")),
        *(({key: 9}, "able") for key in ("st", "dx")),
        ({"hp": 20}, "dead"),
        ({"hp": 19}, "able"),
    ],
)
def test_with_no_st_dx_or_full_hp_left_he_dies(drain, status):
    assert statuses(lay(crowd(), 1, drain=drain))[1] == status


def test_one_of_a_single_hd_dies_of_one_level():
    laid = lay(crowd(man(hd=1)), 1, drain={"levels": 1})
    assert (laid.events[0].terms, statuses(laid)[1]) == ((("level", -1),), "dead")


def test_a_drain_fells_nobody_by_his_hp_and_raises_nobody():
    laid = lay(crowd(man(hd=2, hp_left=1)), 1, drain={"levels": 1, "hp": 15})
    assert laid.one(events.Affected).terms == (("level", -1), ("full_hp", -19))
    assert (each(laid, "hp")[1], each(laid, "full_hp")[1]) == (1, 1)
    assert each(lay(crowd(man(character=True, hp_left=0)), 1, drain={"hp": 5}), "hp")[1] == 0


def test_drains_add_up_and_lessen_his_side_and_what_grows_with_his_level():
    victim = gifted(when="always", bonus={"ac": "1 per level"}) | {"hd": 4}
    drain = {"levels": 1, "st": 2, "dx": 3}
    played = play(battle(mage(drain=drain), victim), A_FIRST * 2, cast(0, 1), cast(0, 1), rounds=2)
    drained = played.fight.fighters[1]
    assert (drained.sheet.drained, drained.tally(t.AC_BONUS)) == ((2, 4, 6), 2)
    assert played.fight.sides[1].full_hp == 10


@pytest.mark.parametrize("drain", [{"hp": 1}, {"st": 1}, {"dx": 1}])
def test_the_least_drain_is_restored_and_then_there_is_nothing_to_tell(drain):
    fight = lay(crowd(), 1, drain=drain).fight
    told = events.Affected(1, "drain", False, drain.get("hp", 0))
    assert lay(fight, 1, cures=["drain"]).events == (told,)
    assert not lay(fight, 1, cures=["drain"]).events


def test_only_a_wound_ends_a_charm_and_only_an_enemys_ends_the_game_masters():
    fight = lay(crowd(man(dr=5)), 1, condition="charmed").fight
    lay(lay(fight, 1, damage="1"), 1, damage="1", by=2)
    played = play(fight, (*A_FIRST, HIT, 1), attack(0, 1))
    assert has(played, 1, "charmed")
    assert not has(lay(played, 1, damage="1", by=0), 1, "charmed")


def test_the_game_masters_harm_is_not_the_charmers():
    fight = lay(battle([man(), man()], man()), 0, condition="charmed", by=2).fight
    assert has(lay(fight, 0, damage="1"), 0, "charmed")


@pytest.mark.parametrize("condition", ["dead", "petrified"])
def test_stolen_hp_do_nothing_for_a_thief_who_is_gone(condition):
    fight = given(battle([man(hp_left=5), man()], man()), 0, condition)
    assert not lay(fight, 2, by=0, damage="3", steals_hp=True).all(events.Healed)


def test_stolen_hp_are_told_and_the_game_master_steals_for_nobody():
    fight = battle(man(), man(hp_left=19))
    healed = lay(fight, 0, by=1, damage="3", steals_hp=True).one(events.Healed)
    assert (healed.amount, healed.hp, healed.feeding) == (1, 20, True)
    assert not lay(fight, 0, damage="3", steals_hp=True).all(events.Healed)


@pytest.mark.parametrize(
    ("spell", "faces", "terms", "unseen"),
    [
        ({"damage": "1"}, (), [], False),
        ({"damage": "1", "attack_roll": True, "range": 5}, (1,), [{"attacker_unseen": 4}], False),
        ({"healing": "1", "affects": "everyone"}, (), [], True),
    ],
)
def test_a_harmful_spell_gives_him_away_once_it_is_aimed(spell, faces, terms, unseen):
    fight = lay(battle(mage(**spell), man()), 0, condition="invisible", until_attack=True).fight
    played = play(fight, (*A_FIRST, *faces), cast(0, 1))
    assert (terms_of(played), has(played, 0, "invisible")) == (terms, unseen)


def test_what_was_due_to_him_lapses_with_his_death_or_its_cure():
    keys = {"condition": "blind", "save": "death", "save_again": True, "kind": "poison"}
    fight = lay(lay(crowd(), 1, FAIL, **keys), 1, name="Flames", ongoing="1d20").fight
    assert statuses(play(fight, (*A_FIRST, 20)))[1] == "dead"
    cured = lay(paused(fight, A_FIRST), 1, cures=["poison"])
    assert not finish(cured, (1,)).all(events.SaveRolled)


def test_nothing_is_told_to_end_for_one_whom_its_end_takes_away():
    fight = battle(mage(range=0, summons=man(), duration=1), man())
    played = lay(play(fight, B_FIRST, cast(0, 0)), 2, images="1", duration="1")
    assert [event.what for event in play(played, A_FIRST).all(events.Affected)] == ["summons"]


def test_a_cure_leaves_what_is_his_by_nature():
    fight = crowd(gifted(when="always", kind="fire", bonus={"ac": 1}))
    assert lay(fight, 1, cures=["fire"]).fight.fighters[1].tally(t.AC_BONUS) == 1


def test_a_fall_stays_when_the_rest_of_its_effect_ends():
    fight = lay(crowd(), 1, kind="sorcery", condition="prone", bonus={"ac": -1}).fight
    assert has(lay(fight, 1, dispels=True), 1, "prone")


def test_a_drain_leaves_one_of_a_single_hp_standing_and_fixes_hp_that_were_to_be_rolled():
    assert each(lay(crowd(man(hp_left=1)), 1, drain={"hp": 5}), "hp")[1] == 1
    fight = lay(crowd({"name": "Man", "hd": 2}), 1, drain={"levels": 1}).fight
    assert each(play(fight, A_FIRST), "full_hp")[1] == 5


def test_the_victim_rolls_the_dice_of_the_game_masters_effect():
    class Seats:
        def rolls_by_hand(self, roll):
            return True

    fight = lay(crowd(), 1, ongoing="1d6").fight
    halt = advance(paused(fight, A_FIRST), OpenStep(), Seats(), Cup(Generator(0)))
    assert [roll.who for roll in halt.questions] == [1]
