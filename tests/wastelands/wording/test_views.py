"""The board, the log's public form, and the chances of an attack."""

import pytest

from secha.core.messages import say
from secha.session.secrecy import Clearance
from secha.wastelands.model.events import Attacked
from secha.wastelands.rules import legality
from tests.wastelands.arena import (
    BEAST,
    MAN,
    RAT,
    RULES,
    SLINGER,
    SPEARMAN,
    act,
    arena,
    marked,
    melee,
    turn,
)


def test_a_card_shows_wounds_conditions_and_gear():
    fight = melee(f"{SLINGER}, Javelin 3/8/11 ×2, |2, Bloodwort", BEAST)
    played = turn(fight, "0 attack 1 Sling", "1 attack 0", dice=[1, 6, 4])
    card = RULES.board(played.fight).cards[0]
    assert [say(text) for text in (card.status, card.vitals, card.numbers)] == [
        "standing",
        "0:1:0 of 3:2:1",
        "armour |2",
    ]
    assert [(gauge.value, gauge.maximum) for gauge in card.gauges] == [(0, 3), (1, 2), (0, 1)]
    assert [say(condition.label) for condition in card.conditions] == ["skips a turn"]
    assert [say(text) for text in card.gear] == [
        "Sling 4/10/14 (empty)",
        "Knife 2/6/9",
        "Javelin 3/8/11 ×2",
        "Bloodwort",
    ]


def test_melees_are_groups_joined_by_engagement():
    played = turn(arena(f"3x {MAN}", f"3x {MAN}"), "0 approach 3", "1 approach 3", "2 approach 5")
    board = RULES.board(played.fight)
    assert board.melees == ((0, 1, 3), (2, 5))
    assert (board.cards[3].engaged, board.cards[4].engaged_count) == ((0, 1), 0)


def test_a_crowd_is_one_melee_and_a_card_names_only_its_first_enemies():
    board = RULES.board(melee(MAN, f"30x {RAT}"))
    assert board.melees == (tuple(range(31)),)
    assert (board.cards[0].engaged, board.cards[0].engaged_count) == (tuple(range(1, 9)), 30)


def test_what_lies_on_the_ground_is_remarked():
    played = turn(arena(SPEARMAN, MAN), "0 throw 1 Spear", dice=[1])
    assert [say(text) for text in RULES.board(played.fight).remarks] == ["On the ground: Spear"]


def test_a_line_shows_its_arithmetic_and_its_public_form_hides_it():
    played = turn(melee(MAN, [f"{BEAST}, |2", RAT]), "0 attack 1", dice=[6, 2])
    line = RULES.narrate(played.one(Attacked), played.fight)
    assert say(line.text) == "Man → Beast: Knife 2/6/9 against |2 = 4/8/11 d6: 6+2=8, heavy wound"
    seen = Clearance.of_guest(played.fight.lineup).fight(RULES, played.fight)
    assert say(RULES.narrate(played.one(Attacked), seen).text) == "Man → Beast: Knife, heavy wound"
    assert (line.rule, line.about) == ("W17", (0, 1))


def test_every_objection_is_explained_in_both_languages():
    objections = [one for one in vars(legality).values() if isinstance(one, legality.Objection)]
    assert all(say(RULES.explain(one), "en") != say(RULES.explain(one), "ru") for one in objections)
    assert len(objections) > 20


def test_an_attacks_chances_are_those_of_the_exploding_die():
    fight = melee(MAN, f"{MAN}, |2")
    chances = [one.chance for one in RULES.chances(act(fight, "0 attack 1"), fight)]
    assert chances == pytest.approx([1 / 2, 1 / 2 - 5 / 36, 5 / 36 - 2 / 36, 2 / 36])
    assert not RULES.chances(act(fight, "0 defend"), fight)


def test_a_report_gets_each_weapons_chances_against_its_enemies_armour():
    bare, armoured = RULES.figures(arena(MAN, f"{BEAST}, |2"))
    assert [(say(name), row[0]) for name, row in bare.rows] == [
        ("Paws 2/8/12", pytest.approx(5 / 6))
    ]
    assert [(say(name), row[0]) for name, row in armoured.rows] == [("Knife 2/6/9", 0.5)]


def test_health_falls_toward_the_next_mortal_wound():
    fight = arena(MAN, [marked(MAN, "hurt 1:1:0"), RAT])
    assert [fight.health(who) for who in range(3)] == pytest.approx([1, 1 / 3, 1])


def test_a_minions_card_does_not_seem_to_give_it_three_wounds():
    cards = RULES.board(melee(MAN, "Rat 1:0:0")).cards
    assert [say(card.vitals) for card in cards] == ["0:0:0 of 3:2:1", "1 wound left"]
