from secha.core.actions import DECLINE, Action
from secha.core.fight import Referee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Attacked
from secha.hyperborea.model.state import OVER, TO_COME
from secha.hyperborea.rules.conditions import gain
from secha.hyperborea.tactics.might import weapons_to_weigh
from tests.hyperborea.muster import SEASONED, advised, man, mustered
from tests.scripted import play

OGRE = man("Ogre", {"name": "Fist", "damage": "2d8", "natural": True}, hp=60, fa=6, sv=17)


def targets(fight):
    return [told.partition(" → ")[2] for told in advised(fight)]


def test_all_attack_the_most_hurt_of_equal_enemies():
    fight = mustered([man(count=3)], [man("Foe", hp=[10, 4, 10])])
    assert targets(fight) == ["Foe 2"] * 3


def test_the_more_dangerous_enemy_comes_first():
    fight = mustered([man()], [man("Page", "Dagger"), man("Knight", "Two-handed sword")])
    assert targets(fight) == ["Knight"]


def test_a_leader_whose_fall_would_shake_his_side_comes_first():
    fight = mustered([man()], [man("Foe", ml=7), man("Chief", ml=7, leader=True)])
    assert targets(fight) == ["Chief"]


def test_the_routed_are_left_for_last():
    fight = mustered([man()], [man("Coward", hp=1), man("Foe")])
    gain(fight, Referee(), fight.fighters[1], t.ROUTED)
    assert targets(fight) == ["Foe"]


def test_when_the_target_falls_the_next_attacker_turns_to_the_best_one_left():
    fight = mustered([man(count=2)], [man("Foe", hp=[10, 1, 3])])
    played = play(fight, [6, 1, 20, 1, 1, 1, 1], otherwise=SEASONED)
    assert [blow.target for blow in played.all(Attacked) if blow.who < 2] == [3, 4]


def test_no_blow_is_wasted_on_one_whom_a_friend_has_just_paralysed():
    sting = {"name": "Sting", "damage": "1d4", "on_hit": {"condition": "held"}}
    fight = mustered([man(weapon=sting, count=2)], [man("Foe", count=2)])
    played = play(fight, [6, 1, 20, 1, 1, 1], otherwise=SEASONED)
    assert [blow.target for blow in played.all(Attacked) if blow.who < 2] == [2, 3]


def test_he_draws_the_weapon_that_does_most():
    fight = mustered([man(weapons=["Dagger", "Great axe"])], [man("Foe")])
    assert advised(fight) == ["attack: Great axe → Foe"]


def test_he_draws_a_magic_dagger_against_one_whom_plain_steel_cannot_hurt():
    rune = {"like": "Dagger", "name": "Rune dagger", "magic": True}
    fight = mustered([man(weapons=["Great axe", rune])], [man("Shade", immune="plain weapons")])
    assert advised(fight) == ["attack: Rune dagger → Shade"]


def test_he_is_reckless_when_he_can_hardly_hit():
    assert advised(mustered([man()], [man("Foe", ac=-1)])) == [
        "attack (reckless): Long sword → Foe"
    ]


def test_he_is_reckless_against_a_last_foe_whom_one_hit_would_fell():
    for hp, told in ((10, "attack:"), (1, "attack (reckless):")):
        assert advised(mustered([man(fa=3)], [man("Foe", hp=hp, fa=4)]))[0].startswith(told)


def test_he_is_readier_to_be_reckless_when_he_may_strike_twice_before_the_answer():
    for progress, told in ((TO_COME, "attack:"), (OVER, "attack (reckless):")):
        fight = mustered([man()], [man("Foe", fa=7, ac=6)])
        fight.sides[1].progress = progress
        assert advised(fight)[0].startswith(told)


def test_a_pikeman_whom_nobody_can_reach_is_reckless():
    fight = mustered([man(), man("Pikeman", "Pike", rank=2)], [man("Foe", hp=5)])
    assert advised(fight)[1] == "attack (reckless): Pike → Foe"


def test_he_is_careful_when_he_can_hardly_miss_or_be_hit():
    fight = mustered([man(fa=10, ac=0)], [man("Foe")])
    assert advised(fight) == ["attack (careful): Long sword → Foe"]


def test_he_is_not_careful_against_one_who_has_a_spell_to_cast():
    fight = mustered([man(fa=10, ac=0)], [man("Foe", ca=1, spells=["Magic missile"])])
    assert advised(fight) == ["attack: Long sword → Foe"]


def test_one_whom_the_enemy_will_pick_and_who_can_do_nothing_to_him_dodges():
    rune = {"like": "Long sword", "magic": True}
    shade = man("Shade", {"name": "Touch", "damage": "1d4", "natural": True}, hp=3, immune="plain")
    assert advised(mustered([man(), man("Hero", rune)], [shade]))[0] == "dodge"


def test_one_of_many_pins_a_mighty_foe_while_the_rest_strike():
    verbs = [told.split()[0].strip(":") for told in advised(mustered([man(count=4)], [OGRE]))]
    assert verbs == ["pin", "attack", "attack", "attack"]


def test_nobody_pins_a_foe_whom_no_friend_could_then_hurt():
    fight = mustered([OGRE | {"immune": "plain weapons"}], [man(count=4)], 0, {"retreat": "never"})
    assert advised(fight, 1) == ["dodge"] * 4


def test_a_pinner_holds_on_while_friends_strike_and_lets_go_when_alone():
    for count, expected in ((4, "keep pinned → Ogre"), (1, "attack")):
        fight = mustered([man(count=count)], [OGRE])
        gain(fight, Referee(), fight.fighters[count], t.PINNED)
        fight.fighters[0].holding, fight.fighters[count].pinned_by = count, 0
        assert advised(fight)[0].startswith(expected)


def test_a_weak_armed_champion_who_cannot_be_pinned_is_disarmed():
    champion = man("Champion", "Two-handed sword", hp=80, sv=2, st=6)
    assert advised(mustered([man(count=6, fa=6)], [champion]))[0].startswith("disarm")


def test_the_last_to_act_shoves_a_beast_of_many_attacks():
    claws = {"name": "Claws", "damage": "1d6/1d6/1d6/1d6", "natural": True}
    told = advised(mustered([man(count=5, fa=6)], [man("Beast", claws, hp=80, sv=2)]))
    assert [one.startswith("shove") for one in told] == [False] * 4 + [True]


def test_he_picks_up_his_only_good_weapon_but_not_one_as_good_as_his_spare():
    for spare, expected in (([], "pick up: Long sword"), (["Mace"], "attack: Mace → Foe")):
        fight = mustered([man(weapons=["Long sword", *spare])], [man("Foe")])
        fight.fighters[0].dropped, fight.fighters[0].in_hand = {0: 0}, -1
        assert advised(fight) == [expected]


def test_the_prone_get_up():
    assert advised(mustered([man(conditions=["prone"])], [man("Foe")])) == ["stand up"]


def test_he_takes_a_first_strike_unless_he_has_a_far_better_spell():
    foes = [man("Foe", "Dagger", hd="1", count=4)]
    fight = mustered([man(weapon="Quarterstaff")], foes)
    assert SEASONED.choose(fight, t.FIRST_STRIKE, 0, 1) == Action(t.ATTACK, 0, 1, 0)
    fight = mustered([man(weapon="Quarterstaff", spells=["Sleep"])], foes)
    assert SEASONED.choose(fight, t.FIRST_STRIKE, 0, 1).verb is DECLINE


def test_he_does_not_trade_three_attacks_for_one_against_a_charge():
    for rate, verb in (("1/1", t.ATTACK), ("3/1", DECLINE)):
        fight = mustered([man(weapon={"name": "Halberd", "rate": rate})], [man("Foe", hp=40)])
        assert SEASONED.choose(fight, t.CHARGE_ANSWER, 0, 1).verb is verb


def test_he_weighs_a_second_weapon_only_if_it_is_better_in_some_way():
    for weapons, weighed in (
        (["Long sword", "Short sword"], ["Long sword"]),
        (["Short sword", "Long sword"], ["Short sword", "Long sword"]),
        (["Long sword", "Mace"], ["Long sword", "Mace"]),
    ):
        fighter = mustered([man(weapons=weapons)], [man("Foe")]).fighters[0]
        assert [one.name.text for one in weapons_to_weigh(fighter, t.ATTACK)] == weighed
