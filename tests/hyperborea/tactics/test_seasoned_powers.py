"""`seasoned` weighs a power by its data alone, so all of these but the catalogue's are made up."""

import pytest

from secha.core.actions import DECLINE, NOBODY
from secha.core.fight import Referee
from secha.core.sampling import Sampler
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Lasting
from secha.hyperborea.rules.conditions import gain
from tests.hyperborea.muster import PARTY, RULES, SEASONED, advised, man, mustered

TORCH = {"name": "Torch", "wc": 1, "damage": "1d6", "kind": "fire"}
BOLT = {"name": "Bolt", "range": 60, "damage": "3d6", "uses": 1}


def mage(*spells, **numbers):
    return man("Mage", "Dagger", spells=list(spells), **numbers)


def first(ours, theirs, distance=0, **settings):
    return advised(mustered(ours, theirs, distance, **settings))[0]


def test_he_takes_the_mace_to_a_skeleton_and_the_sword_to_a_man():
    armed = man(weapons=["Long sword", "Mace"])
    assert "Mace" in first([armed], ["Skeleton"])
    assert "Long sword" in first([armed], [man("Foe")])


def test_he_takes_fire_to_a_troll_and_steel_to_an_ogre():
    armed = man(weapons=["Long sword", TORCH], fa=5)
    assert "Torch" in first([armed], ["Troll"])
    assert "Long sword" in first([armed], ["Ogre"])


def test_he_casts_what_the_foe_is_not_proof_against():
    fire, frost = BOLT | {"name": "Fire", "kind": "fire"}, BOLT | {"name": "Frost", "kind": "cold"}
    assert "Frost" in first([mage(fire, frost)], ["Hell hound"], 50)
    assert "Fire" in first([mage(fire, frost)], ["Ice worm"], 50)


def test_a_thief_draws_his_dagger_for_a_backstab():
    thief = man(weapons=["Halberd", "Dagger"], backstab=True, level=9)
    assert "Dagger" in first([thief], [man("Foe", hp=40, conditions=["blind"])])
    assert "Halberd" in first([thief], [man("Foe", hp=40)])


def test_a_hero_mows_down_the_lowly():
    foes = [man("Captain", hd="3"), man("Levy", hd="1", fa=1)]
    assert first([man(heroic_fighting=True)], foes).endswith("Levy")
    assert first([man()], foes).endswith("Captain")


@pytest.mark.parametrize("when", [{"natural": 18}, {"when": "all_hit"}])
def test_a_rare_rider_counts_for_something(when):
    claws = {"name": "Claws", "damage": "1d4/1d4"}
    hooks = claws | {"name": "Hooks", "riders": [when | {"condition": "dead"}]}
    assert "Hooks" in first([man(weapons=[claws, hooks])], [man("Foe")])


def test_he_spares_himself_a_foe_who_burns_whoever_strikes_him():
    thorns = {"name": "Thorns", "when": "struck", "damage": "2d6"}
    assert first([man()], [man("Hedgehog", powers=[thorns]), man("Foe")]).endswith("Foe")


def test_he_averts_his_eyes_from_a_deadly_gaze_and_not_from_an_itch():
    for effect, verb in (({"condition": "petrified"}, t.AVERT), ({"bonus": {"mv": -5}}, DECLINE)):
        gaze = {"name": "Gaze", "when": "gaze", "save": "transformation"} | effect
        fight = mustered([man(fa=5)], [man("Foe", powers=[gaze])])
        assert SEASONED.choose(fight, t.AVERTING, 0, 1).verb is verb


def test_he_meets_a_gaze_if_he_could_never_hit_without_looking():
    fight = mustered([man(fa=0)], [man("Foe", ac=2, powers=["Petrifying gaze"])])
    assert SEASONED.choose(fight, t.AVERTING, 0, 1).verb is DECLINE


def test_a_cleric_turns_the_dead_whom_he_can():
    assert "Turn undead" in first([man(ta=3)], ["4 Skeleton"], 20)
    assert "Turn undead" not in first([man(ta=3)], ["Vampire"], 20)


def test_once_hurt_he_takes_the_wand_that_needs_no_concentration():
    wand = BOLT | {"name": "Wand", "damage": "2d6", "device": "wand"}
    fight = mustered([mage(BOLT, wand)], [man("Foe", hp=30)], 50)
    assert "Bolt" in advised(fight)[0]
    fight.fighters[0].hurt = True
    assert "Wand" in advised(fight)[0]


def test_he_falls_back_on_a_lower_slot():
    spells = [{"name": "Fireball"}, {"name": "Magic missile"}]
    assert "Fireball" in first([mage(*spells, ca=5, slots=[1, 0, 1])], ["4 Orc"], 100)
    tired = mage(*spells, ca=5, slots=[1, 0, 1], slots_spent=[0, 0, 1])
    assert "Magic missile" in first([tired], ["4 Orc"], 100)


def test_he_leaves_to_the_game_master_what_is_his_to_apply():
    assert "Bolt" not in first([mage(BOLT | {"by_hand": True})], [man("Foe")], 50)


def test_he_enchants_the_champions_sword_against_a_wraith():
    party = [mage("Dweomered weapon"), man("Hero", "Great axe", fa=6)]
    assert first(party, ["Wraith"]) == "cast: Dweomered weapon → Hero"


def test_he_wards_himself_against_what_the_enemy_has():
    assert "Mirror gaze" in first([mage("Mirror gaze")], ["Basilisk"])
    assert "Mirror gaze" not in first([mage("Mirror gaze")], ["Ogre"])


def test_he_summons_no_more_while_the_summoned_are_there():
    fight = mustered([mage({"name": "Danse macabre", "uses": 2})], [man("Foe", hp=30)], 50)
    assert "Danse macabre" in advised(fight)[0]
    fight.fighters[2].conditions = 0
    fight.recount()
    assert "Danse macabre" not in advised(fight)[0]


def test_he_cures_a_venom_before_it_works():
    fight = mustered([mage("Neutralize poison"), man("Hero", fa=6)], ["Giant scorpion"])
    venom = fight.fighters[2].sheet.weapons[0].riders[0].effect
    fight.fighters[1].mark(Lasting(t.DELAYED, 2, t.FOR_GOOD, venom.label, venom, 2))
    assert advised(fight)[0] == "cast: Neutralize poison → Hero"


def test_he_rages_only_when_blows_are_near():
    for distance, verb in ((30, t.USE), (400, DECLINE)):
        fight = mustered(["Berserker"], [man("Foe")], distance)
        assert SEASONED.choose(fight, t.FREE_POWER, 0, NOBODY).verb is verb


def test_two_casters_do_not_both_kill_one_man():
    told = advised(mustered([mage(BOLT | {"damage": "20"}, count=2)], [man("Foe", count=2)], 50))
    assert told == ["cast: Bolt → Foe 1", "cast: Bolt → Foe 2"]


def test_a_sparing_side_keeps_its_spells_until_it_is_hard_pressed():
    def casts(foes, **side):
        fight = mustered(foes, [mage(BOLT), man(count=3)], 50, side)
        return "Bolt" in advised(fight, 1)[0]

    assert casts([man("Foe")])
    assert not casts([man("Foe")], sparing=True)
    assert casts([man("Foe", count=4)], sparing=True)


@pytest.mark.parametrize(("spent", "turns"), [(0, True), (2, True), (3, False)])
def test_a_sparing_side_keeps_only_its_last_turning(spent, turns):
    ours = [man("Priest", ta=4, turnings_spent=spent), man(count=8)]
    fight = mustered([{"like": "Skeleton", "count": 3}], ours, 20, {"sparing": True})
    assert ("Turn undead" in advised(fight, 1)[0]) == turns


def test_what_he_remembers_of_one_fight_does_not_change_the_next():
    def ends(start, numbers):
        sampler = Sampler(start, [SEASONED] * 2, 1)
        return {number: RULES.save_state(sampler.play(number)) for number in numbers}

    def start():
        return mustered(PARTY, ["Dark priest", "Ghoul", "Assassin", "Berserker"], 30)

    assert ends(start(), range(4)) == ends(start(), reversed(range(4)))


def test_he_spends_nothing_on_the_routed():
    fight = mustered([mage(BOLT)], ["Wraith"], 50)
    gain(fight, Referee(), fight.fighters[1], t.ROUTED)
    assert advised(fight) == ["wait"]


def test_a_rider_that_barely_weakens_does_not_make_its_owner_the_chief_danger():
    def toucher(**rider):
        return man("Shade", {"name": "Touch", "damage": "1d4", "natural": True, "on_hit": rider})

    assert first([man()], [toucher(drain={"st": 1}), man("Foe")]).endswith("Foe")
    assert first([man()], [man("Foe"), toucher(condition="held")]).endswith("Shade")


def test_a_spell_goes_to_the_foe_whom_weapons_cannot_harm():
    foes = [man("Foe", hp=8), man("Ghost", hp=14, immune=["plain weapons"])]
    assert first([mage(BOLT), man()], foes, 50).endswith("Ghost")


def test_one_whom_steel_cannot_harm_goes_for_the_caster_who_can():
    foes = [man("Guard", "Two-handed sword", hp=6), mage(BOLT)]
    assert first([man()], foes).endswith("Guard")
    assert first([man(immune=["plain weapons"])], foes).endswith("Mage")


def test_a_summoner_is_felled_before_he_can_call_anyone():
    foes = [man("Foe"), mage("Animate dead", ca=5)]
    assert first([man()], foes).endswith("Mage")
