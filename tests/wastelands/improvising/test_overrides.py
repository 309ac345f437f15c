"""The game master's changes, also with a question pending; and fighters coming and going."""

import random

import pytest

from secha.core.actions import DECLARATION
from secha.core.errors import SechaError
from secha.core.fight import ONGOING, REMOVED, TacticalReferee
from secha.core.messages import say
from secha.table.events import Teller
from secha.wastelands.model.events import Attacked, Bled, Skipped
from secha.wastelands.model.kit import GAINED
from tests.conformance import Inspector, Reached, made_up
from tests.wastelands.arena import (
    BEAST,
    MAN,
    PLAIN,
    RULES,
    SLINGER,
    THROWER,
    arena,
    attacks,
    down,
    engaged,
    entry,
    marked,
    melee,
    opening,
    status,
    turn,
    why_not,
    wounds,
)
from tools.soak import meddle

OVERRIDES = {override.name: override for override in RULES.overrides}


def rule(fight, name, who, **values):
    """Apply an override, and return its lines of the log."""
    override = OVERRIDES[name]
    defaults = {parameter.name: parameter.default for parameter in override.parameters}
    events = override.apply(fight, defaults | values | {"who": who})
    fight.review()
    return [say(RULES.narrate(event, fight).text) for event in events]


def ready(*sides, start=melee):
    return opening(start(*sides)).fight


def declared_plainly(*sides, start=melee):
    """A fight with the turn's first roll pending."""
    fight = ready(*sides, start=start)
    fight.step(TacticalReferee(fight, [PLAIN] * len(sides)))
    return fight


def finish(fight, *dice):
    return turn(fight, dice=dice, tactic=PLAIN, turns=0)


def test_a_wound_brings_all_that_follows_from_it():
    fight = ready(MAN, BEAST)
    assert rule(fight, "wound", 1, wound="heavy", count=3) == [
        "Game master — Beast: heavy wound ×3",
        "Beast: 3 heavy wounds become a mortal one",
        "Beast: falls and cannot rise",
        "Beast: starts to bleed",
    ]
    assert fight.result == 0


def test_healing_a_mortal_wound_raises_even_the_dead():
    fight = ready(MAN, marked(MAN, "hurt 2:0:1"))
    rule(fight, "heal", 1, wound="mortal")
    assert (status(fight, 1), wounds(fight, 1), fight.result) == ("standing", "2:0:0", ONGOING)
    rule(fight, "heal", 1)
    assert wounds(fight, 1) == "0:0:0"


def test_conditions_are_set_and_cleared():
    fight = ready(MAN, MAN)
    rule(fight, "set", 0, condition="bleeding")
    rule(fight, "set", 0, condition="skip")
    played = turn(fight)
    assert played.one(Bled).who == played.one(Skipped).who == 0
    rule(fight, "clear", 0, condition="bleeding")
    rule(fight, "clear", 0, condition="skip")
    assert [event.kind for event in turn(fight).events] == ["round", "wait", "wait"]
    rule(fight, "set", 0, condition="pressed")
    assert why_not(fight, "0 flee") == "W13 pressed"


def test_a_modifier_adds_to_protection_but_is_no_armour_for_breakage():
    fight = ready("Savage 3:2:1, Bone knife 2/6/9", MAN)
    rule(fight, "modifier", 1, amount=2)
    assert turn(fight, "0 attack 1", dice=[1]).one(Attacked).protection == 2


def test_weapons_are_emptied_loaded_dropped_and_given_back():
    fight = ready(SLINGER, BEAST)
    rule(fight, "unload", 0)
    assert why_not(fight, "0 attack 1 Sling") == "W11 empty"
    rule(fight, "load", 0)
    rule(fight, "drop", 0, weapon=2)
    assert [why_not(fight, f"0 attack 1 {name}") for name in ("Sling", "Knife")] == [
        None,
        "W11 not_carried",
    ]
    assert why_not(fight, "1 pick_up 0 Knife") is None
    rule(fight, "rearm", 0, weapon=2)
    assert why_not(fight, "0 attack 1 Knife") is None


def test_fighters_are_engaged_parted_and_let_go():
    fight = ready(MAN, MAN, start=arena)
    rule(fight, "engage", 0, enemy=1)
    assert engaged(fight, 0, 1)
    rule(fight, "part", 1)
    assert not engaged(fight, 0, 1)
    rule(fight, "escape", 1)
    assert (status(fight, 1), fight.result) == ("fled", 0)


@pytest.mark.parametrize(
    ("name", "who", "values"),
    [
        ("wound", 1, {}),
        ("heal", 0, {"wound": "heavy"}),
        ("heal", 0, {"count": 1}),
        ("heal", 0, {"count": 2}),
        ("load", 0, {}),
        ("drop", 0, {"weapon": 2}),
        ("engage", 2, {"enemy": 2}),
    ],
)
def test_what_makes_no_sense_is_refused_and_changes_nothing(name, who, values):
    fight = ready(MAN, [down(MAN), MAN])
    before = RULES.dump(fight)
    with pytest.raises(SechaError):
        rule(fight, name, who, **values)
    assert RULES.dump(fight) == before


@pytest.mark.parametrize(
    ("name", "values"), [("wound", {"wound": "mortal"}), ("drop", {}), ("escape", {}), ("part", {})]
)
def test_a_pending_attack_that_has_become_impossible_is_passed_over(name, values):
    fight = declared_plainly([MAN, MAN], [MAN, MAN])
    rule(fight, name, 0, **values)
    dice = [1, 1, 1] if name == "drop" else [1]
    assert 0 not in [who for who, _ in attacks(finish(fight, *dice))]


def test_an_override_in_mid_turn_does_not_cut_short_the_blow_of_one_who_falls():
    fight = declared_plainly(MAN, MAN)
    referee = Inspector(RULES, 0, Reached())
    referee.fight, referee.cup.given = fight, [6, 3]
    fight.step(referee)
    rule(fight, "modifier", 0, amount=0)
    assert attacks(finish(fight, 1)) == [(1, 0)]


def test_removing_the_fighter_whose_attack_it_is_costs_nobody_else_a_turn():
    fight = declared_plainly([MAN, MAN], MAN)
    fight.remove(0)
    fight.review()
    assert (attacks(finish(fight, 1)), fight.fate(0)) == ([(1, 2)], REMOVED)


def test_reinforcements_come_apart_act_from_the_next_turn_and_repeat_no_bleeding():
    fight = declared_plainly(marked(MAN, "bleeding"), MAN)
    earlier = fight.copy()
    before = RULES.dump(earlier)
    RULES.reinforce(fight, fight.lineup.joined_by([(1, entry(SLINGER))]))
    fight.review()
    played = finish(fight, 1, 1)
    assert (attacks(played), len(played.all(Bled))) == ([(0, 1), (1, 0)], 1)
    assert why_not(played, "2 attack 0") == "W9 not_engaged"
    assert (RULES.dump(earlier), len(earlier.weapons)) == (before, 3)


def test_a_weapon_picked_up_is_that_of_the_newcomer_and_not_of_one_whose_coming_was_undone():
    before = ready(MAN, MAN, start=arena)
    for weapon in ("Spear 3/7/10", "Club 4/8/12"):
        fight, name = before.copy(), weapon.split()[0]
        RULES.reinforce(fight, fight.lineup.joined_by([(0, entry(f"Friend 3:2:1, {weapon}"))]))
        rule(fight, "drop", 2, weapon=1)
        kit = turn(fight, f"0 pick_up 2 {name}").fight.fighters[0].kit
        assert [held.weapon.name.text for held in kit.held] == ["Knife", name]


def test_a_throw_after_an_amendment_spends_one_of_two_like_javelins_and_not_both():
    fight = turn(arena(THROWER, THROWER), "1 throw 0 Javelin", dice=[1]).fight
    (theirs,) = fight.ground[0]
    fight.fighters[0].kit = fight.fighters[0].kit.after(GAINED, fight.weapons[theirs])
    amended, _ = RULES.amended(fight, fight.lineup)
    thrower = turn(amended, "0 throw 1 Javelin", dice=[1]).fight.fighters[0]
    assert sum(held.pieces for held in thrower.kit.carried if held.weapon.can_be_thrown) == 2


def test_any_override_between_any_two_steps_leaves_a_fight_that_plays_on_and_reopens():
    for seed in range(80):
        rng, (_, fight) = random.Random(seed), made_up("wastelands", seed)
        inspector = Inspector(RULES, seed, Reached())
        while not fight.is_over():
            inspector.fight, inspector.asked = fight, 0
            fight.step(inspector)
            fight, told = meddle(RULES, fight, rng)
            inspector.events += told
            fight = RULES.load(RULES.dump(fight))
            RULES.board(fight)
            assert all(held.pieces >= 0 for one in fight.fighters for held in one.kit.carried)
            assert fight.legal(DECLARATION, 0) or not fight.fighters[0].is_present()
        lines = Teller(RULES, fight).lines([event.to_json() for event in inspector.events])
        assert all(say(line.text, "ru") for line in lines)


def test_a_side_that_is_struck_down_before_the_first_turn_is_beaten_at_once():
    fight = arena(SLINGER, MAN)
    wound = next(one for one in RULES.overrides if one.name == "wound")
    wound.apply(fight, {"who": 0, "wound": "mortal", "count": 1})
    fight.review()
    assert (fight.round, fight.result) == (0, 1)
