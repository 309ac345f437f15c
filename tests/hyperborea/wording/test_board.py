import pytest

from secha.core.actions import Action
from secha.core.fight import Referee
from secha.core.messages import say
from secha.hyperborea.model import terms as t
from secha.hyperborea.rules.conditions import gain
from tests.hyperborea.muster import RULES, man, mustered
from tests.scripted import play


def test_a_card_shows_hp_numbers_ammunition_and_spells_left():
    bow = {"name": "Long bow", "ammunition": 3}
    archer = man(weapons=[bow, "Dagger"], hp_left=7, ml=8, spells=[{"name": "Sleep", "uses": 2}])
    fight = play(mustered([archer], [man("Foe")], 60, {"surprise": 6}), [1]).fight
    card = RULES.board(fight).cards[0]
    assert (say(card.vitals), say(card.numbers)) == ("7/10 hp", "AC 7, FA 2, MV 40, SV 16, ML 8")
    assert [*map(say, card.gear)] == ["Long bow d6 3/2 (2 left)", "Dagger d4 WC 1", "Sleep ×2"]


def test_spells_that_are_wholly_the_game_masters_trail_off_a_card():
    idle = [{"name": name, "level": 1, "by_hand": True} for name in ("Augury", "Mending")]
    magician = man(slots=[2], spells=[*idle, "Sleep"])
    card = RULES.board(mustered([magician], [man("Foe")])).cards[0]
    assert say(card.gear[-1]) == "Sleep / … ×2"
    assert say(card.abilities[-1].does) == "Augury, Mending"


def test_hit_dice_not_yet_rolled_are_shown_as_dice():
    assert say(RULES.board(mustered(["Wolf"], [man()])).cards[0].vitals) == "2d8 hp"


def test_the_board_shows_places_melees_and_ranks():
    board = RULES.board(mustered([man(count=2), man("Scout", at=-50)], [man("Foe")], 5, frontage=1))
    assert [(card.place, card.rank) for card in board.cards] == [(0, 1), (0, 2), (-50, 3), (5, 1)]
    assert board.melees == ((0, 1, 3),)
    assert [card.engaged for card in board.cards] == [(3,), (3,), (), (0, 1)]
    assert [*map(say, board.remarks)] == ["A narrow place: 1 abreast"]


def test_a_card_names_only_a_few_of_a_horde():
    card = RULES.board(mustered([man()], [man("Foe", count=50)])).cards[0]
    assert (len(card.engaged), card.engaged_count) == (8, 50)


def test_conditions_show_the_time_left():
    fight = mustered([man(count=2, conditions=["prone"])], [man("Foe")])
    gain(fight, Referee(), fight.fighters[0], t.HELD, 3)
    card = RULES.board(fight).cards[0]
    assert say(card.status) == "held"
    assert [(say(c.label), c.rounds_left) for c in card.conditions] == [
        ("held", 3),
        ("prone", None),
    ]


def test_the_board_says_whose_turn_and_which_step():
    class FoesFirst(Referee):
        def roll(self, why, who, dice):
            return 1 + 5 * who

    fight = mustered([man()], [man("Foe")])
    while fight.round == 0:
        fight.step(FoesFirst())
    board = RULES.board(fight)
    assert (board.acting_side, say(board.step)) == (1, "declarations")
    assert say(board.remarks[0]) == "Initiative: Them 6, Us 1"


def test_the_board_follows_the_turn_to_the_side_that_lost_initiative():
    class AllWait(Referee):
        def roll(self, why, who, dice):
            return 1 + who

        def declare(self, fight, teams):
            acting.append(RULES.board(fight).acting_side)
            return [Action(t.WAIT, who) for team in teams for who in team]

    acting = []
    fight = mustered([man()], [man("Foe")])
    while len(acting) < 2:
        fight.step(AllWait())
    assert acting == [1, 0]


def test_the_removed_have_no_card():
    fight = mustered([man(count=2)], [man("Foe")])
    fight.remove(0)
    assert [card.who for card in RULES.board(fight).cards] == [1, 2]


def chances(fight, *action):
    return {say(one.label): one.chance for one in RULES.chances(Action(*action), fight)}


def test_an_attack_gives_its_chance_to_hit_and_to_fell():
    fight = mustered([man()], [man("Foe", hp=7, dr=1)])  # 11 hits, and 8 or more on a d10 fells
    assert chances(fight, t.ATTACK, 0, 1, 0) == pytest.approx({"hit": 0.5, "fells": 0.15})
    assert chances(fight, t.ATTACK, 0, 1, 0, t.RECKLESS)["hit"] == pytest.approx(0.55)


def test_a_manoeuvre_gives_its_chance_to_work():
    fight = mustered([man()], [man("Foe", sv=15)])
    assert chances(fight, t.PIN, 0, 1, 0) == pytest.approx({"hit": 0.5, "pinned": 0.35})
    assert chances(fight, t.DISARM, 0, 1, 0) == pytest.approx({"hit": 0.4, "disarmed": 0.4 * 4 / 6})


def test_a_shot_after_a_move_is_judged_at_its_new_range():
    fight = mustered([man(weapon="Short bow")], [man("Foe")], 80)
    assert chances(fight, t.SHOOT, 0, 1, 0) == pytest.approx({"hit": 0.4})
    moved = RULES.chances(Action(t.MOVE_AND_SHOOT, 0, 1, 0, amount=40), fight)
    assert moved[0].chance == pytest.approx(0.5)


def test_a_spell_gives_its_chance_past_the_save():
    caster = man(spells=["Fireball", "Hold person"], ca=1)
    fight = mustered([caster], [man("Foe", hp=3, sv=11)], 100)
    expected = {"full effect": 0.5, "fells": 0.5 * 4 / 6 + 0.5 / 6}
    assert chances(fight, t.CAST, 0, 1, 0) == pytest.approx(expected)
    assert chances(fight, t.CAST, 0, 1, 1) == pytest.approx({"full effect": 0.6})


def test_a_dodge_has_no_chances():
    assert chances(mustered([man()], [man("Foe")]), t.DODGE, 0) == {}
