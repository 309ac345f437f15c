import pytest

from secha.core.fight import UNDECIDED, Referee
from secha.hyperborea.ground.movement import go_toward
from tests.hyperborea.muster import PLAIN, SEASONED, advised, man, mustered, outcomes

ARCHER = man("Archer", weapons=["Long sword", "Long bow"])


def test_he_shoots_before_closing():
    assert advised(mustered([ARCHER], [man("Foe")], 60)) == ["shoot: Long bow → Foe"]


def test_swordsmen_let_the_enemy_come_while_their_archers_shoot():
    assert advised(mustered([man(), ARCHER], [man("Foe", mv=20)], 60))[0] == "dodge"


def test_a_swordsman_strikes_first_rather_than_wait_for_a_charge_that_is_coming_anyway():
    told = advised(mustered([man(), man("Archer", "Long bow")], [man("Foe")], 60))
    assert told == ["charge: Long sword → Foe", "shoot: Long bow → Foe"]


def test_an_archer_follows_a_friend_into_a_melee_but_not_onto_a_longer_weapon():
    ours = [man(), man("Archer", weapons=["Short sword", "Short bow"])]
    for weapon, verb in (("Mace", "charge"), ("Great axe", "shoot")):
        assert advised(mustered(ours, [man("Foe", weapon, hp=30)], 40))[1].startswith(verb)


def test_an_archer_stays_out_of_a_melee_in_which_his_friend_cannot_be_harmed():
    archer, foe = man("Archer", weapons=["Short sword", "Short bow"]), man("Foe", "Mace", hp=30)
    for friend, verb in (("Wolf", "charge"), ("Werewolf", "shoot")):
        assert advised(mustered([friend, archer], [foe], 40))[1].startswith(verb)


def test_one_with_venomed_darts_keeps_shooting_while_a_friend_fights():
    told = advised(mustered([man(), "Head-hunter"], [man("Foe", "Mace", hp=10)], 30))
    assert told[1] == "shoot: Blowpipe → Foe"


def test_in_a_corridor_he_does_not_queue_within_a_breath():
    for foe, action in (("Wolf", "close in → Wolf"), ("Hell hound", "wait")):
        fight = mustered([man(count=2)], [foe], 50, frontage=1)
        go_toward(fight, Referee(), fight.fighters[0], fight.fighters[2], 45, "move")
        assert advised(fight)[1] == action


def test_a_side_that_is_outshot_charges():
    assert advised(mustered([man()], [ARCHER], 60)) == ["charge: Long sword → Archer"]


def test_he_readies_arrows_while_the_enemy_is_out_of_range():
    assert advised(mustered([ARCHER], [man("Foe")], 500)) == ["ready an arrow"]


def test_he_steps_into_range_and_shoots_when_the_enemy_will_not_come():
    told = advised(mustered([ARCHER], [man("Foe", mv=0)], 230))
    assert told == ["move and shoot 40 ft forward: Long bow → Foe"]


def test_he_throws_a_spare_axe_but_never_his_last_weapon():
    axe = {"name": "Hand axe", "ammunition": 1}
    armed = man(weapons=["Short sword", axe])
    assert advised(mustered([armed], [man("Foe")], 15)) == ["throw: Hand axe → Foe"]
    assert advised(mustered([man(weapon=axe)], [man("Foe")], 15))[0].startswith("move and attack")


def test_a_spearman_draws_his_spear_and_waits_for_the_charge():
    assert advised(mustered([man(weapon="Long spear")], [man("Foe")], 60)) == ["wait"]
    sheathed = man(weapons=["Short sword", "Long spear"])
    assert advised(mustered([sheathed], [man("Foe")], 60)) == ["draw: Long spear"]


def test_he_sets_no_spear_for_one_whom_any_hit_fells_but_charges_first():
    told = advised(mustered([man(weapon="Long spear")], [man("Foe", hp=2)], 60))
    assert told == ["charge: Long spear → Foe"]


def test_the_first_man_walks_up_to_a_spear_and_the_next_may_charge():
    told = advised(mustered([man(count=2)], [man("Foe", "Long spear")], 40))
    assert told == ["move and attack: Long sword → Foe", "charge: Long sword → Foe"]


def test_three_shields_form_a_wall_under_arrows_and_two_do_not():
    assert advised(mustered([man(shield=2, count=3)], [ARCHER], 200)) == ["shield wall"] * 3
    assert advised(mustered([man(shield=2, count=2)], [ARCHER], 200)) == ["close in → Archer"] * 2


def test_no_wall_is_begun_in_the_face_of_a_charge():
    shields = [man(shield=2, count=3), man("Archer", "Long bow")]
    assert advised(mustered(shields, [man("Foe")], 120))[:3] == ["shield wall"] * 3
    assert advised(mustered(shields, [man("Foe")], 60))[:3] == ["charge: Long sword → Foe"] * 3


def test_he_delays_when_the_enemy_may_walk_into_his_charge():
    assert advised(mustered([man()], [man("Foe")], 120)) == ["delay"]


def test_a_rear_rank_does_not_run_ahead_of_the_first():
    fight = mustered([man(mv=20), man("Page", rank=2)], [man("Foe")], 300)
    assert advised(fight) == ["close in → Foe", "wait"]


@pytest.mark.parametrize("enemy", [SEASONED, PLAIN])
@pytest.mark.parametrize(
    "both",
    [
        man(weapon="Pike"),
        man(weapon="Long bow"),
        man(weapons=["Long sword", "Sling"], dr=4),
        man(shield=2, count=3),
        man(count=4, hp=40),
    ],
)
def test_two_like_sides_never_wait_for_each_other(both, enemy):
    assert UNDECIDED not in outcomes(mustered([both], [both], 400), [SEASONED, enemy], 4)


def test_he_does_not_wait_with_a_longer_weapon_for_one_who_can_walk_up_to_it():
    ours = [man(weapon="Long spear"), man("Archer", "Long bow")]
    assert advised(mustered(ours, [man("Foe")], 30))[0] == "charge: Long spear → Foe"


def test_archers_under_fire_keep_to_their_bows_rather_than_charge_with_daggers():
    told = advised(mustered([{"like": "Archer", "count": 3}], ["Sorcerer"], 30))
    assert told == ["shoot: Long bow → Sorcerer"] * 3


def test_in_a_narrow_place_the_rear_rank_leaves_the_front_to_those_who_charge():
    fight = mustered([man(), man("Page", "Dagger")], [man("Foe", "Long bow")], 30, frontage=1)
    assert advised(fight) == ["charge: Long sword → Foe", "wait"]


def test_riders_form_no_wall():
    riders = man(shield=2, count=3, mounted=True)
    assert advised(mustered([riders], [ARCHER], 200)) == ["close in → Archer"] * 3


def test_one_whom_the_enemy_cannot_harm_does_not_wait_behind_his_archers():
    ours = [man(immune=["plain weapons"]), ARCHER]
    assert advised(mustered(ours, [man("Foe", mv=20)], 60))[0] == "charge: Long sword → Foe"


def test_he_does_not_run_at_one_whom_only_a_friend_can_harm():
    ours = [man(), man("Hunter", {"name": "Long sword", "silver": True})]
    told = advised(mustered(ours, ["Werewolf"], 60))
    assert told == ["dodge", "charge: Long sword → Werewolf"]


def test_one_whose_range_is_too_short_to_keep_away_stands_and_shoots():
    assert advised(mustered(["Head-hunter"], ["Viper"], 30)) == ["shoot: Blowpipe → Viper"]
