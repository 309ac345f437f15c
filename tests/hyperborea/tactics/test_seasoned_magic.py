from secha.core.actions import DECLINE
from secha.core.fight import Referee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import SpellCast
from secha.hyperborea.rules.conditions import gain
from tests.hyperborea.muster import SEASONED, advised, man, mustered
from tests.scripted import play

FOES = [man("Foe", hd="1", count=4)]


def caster(*spells, **numbers):
    return man("Caster", "Dagger", ca=5, spells=list(spells), **numbers)


def hero(hp_left, **numbers):
    return man("Hero", hp=20, hp_left=hp_left, character=True, **numbers)


def test_he_picks_the_spell_that_does_most():
    fight = mustered([caster("Magic missile", "Fireball")], FOES, 100)
    assert advised(fight) == ["cast: Fireball → Foe 1"]


def test_he_puts_the_centre_of_a_fireball_beyond_the_enemy_to_spare_a_friend():
    fight = mustered([caster("Fireball"), man(at=95)], FOES, 100)
    assert advised(fight)[0] == "cast: Fireball → Foe 1 (centred 20 ft beyond)"


def test_he_keeps_a_fireball_that_would_catch_even_a_fallen_friend():
    fight = mustered([caster("Fireball"), hero(-1, at=100)], FOES, 100)
    assert "Fireball" not in advised(fight)[0]


def test_he_wastes_no_sleep_on_the_undead():
    fight = mustered([caster("Sleep", "Magic missile")], ["4 Skeleton"], 100)
    assert advised(fight) == ["cast: Magic missile → Skeleton 1"]


def test_two_casters_do_not_put_the_same_few_to_sleep():
    told = advised(mustered([caster("Sleep", count=2)], FOES, 100))
    assert ["Sleep" in one for one in told] == [True, False]


def test_he_blesses_his_side_once():
    ours = [caster({"name": "Bless", "uses": 2}), man(weapon="Long bow", count=5)]
    played = play(
        mustered(ours, [man("Foe", hp=40)], 900), [6, 1, 6, 1], rounds=2, otherwise=SEASONED
    )
    assert len(played.one(SpellCast).victims) == 6


def test_he_heals_the_badly_hurt_and_not_the_scratched():
    healer = caster("Cure moderate wounds")
    assert advised(mustered([healer, hero(4)], FOES))[0] == "cast: Cure moderate wounds → Hero"
    assert advised(mustered([healer, hero(16)], FOES))[0].startswith("attack")


def test_he_raises_a_fallen_friend_and_only_one_healer_does():
    told = advised(mustered([caster("Cure light wounds", count=2), hero(0)], FOES))
    assert [one == "cast: Cure light wounds → Hero" for one in told] == [True, False]


def test_he_drinks_a_potion_when_he_needs_it():
    potions = ["Healing potion"]
    assert advised(mustered([hero(3, potions=potions)], FOES)) == ["drink: Healing potion"]
    assert advised(mustered([hero(18, potions=potions)], FOES))[0].startswith("attack")


def test_he_rouses_a_paralysed_friend():
    fight = mustered([caster(potions=["Smelling salts"]), hero(20, conditions=["held"])], FOES)
    assert advised(fight) == ["give a drink: Smelling salts → Hero"]


def test_he_spends_no_spell_on_an_enemy_already_routed():
    fight = mustered([caster("Magic missile")], [man("Foe")], 100)
    gain(fight, Referee(), fight.fighters[1], t.ROUTED)
    assert advised(fight) == ["wait"]


def test_one_fighter_leaves_off_to_bind_a_friend_at_deaths_door():
    told = advised(mustered([man(count=2), hero(-8)], FOES))
    assert [one == "bind wounds → Hero" for one in told] == [True, False]


def test_a_friend_who_has_some_rounds_left_must_wait():
    assert "bind wounds → Hero" not in advised(mustered([man(count=2), hero(-4)], FOES))


def test_one_who_is_free_runs_to_the_dying():
    assert advised(mustered([man(count=2), hero(-7, at=-30)], FOES, 60))[0] == "close in → Hero"


def test_a_caster_keeps_his_action_for_a_spell_unless_he_is_one_of_a_host():
    for friends, verb in ((1, DECLINE), (30, t.ATTACK)):
        fight = mustered(["Sorcerer", man(count=friends)], [man("Foe", "Dagger", count=20)], 5)
        assert SEASONED.choose(fight, t.FIRST_STRIKE, 0, friends + 1).verb is verb
