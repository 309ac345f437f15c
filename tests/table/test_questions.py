import pytest

from secha.core.errors import SechaError
from secha.core.messages import say
from secha.table.asked import AskedRoll, IllegalError, StaleError
from secha.table.seating import PERSON
from secha.table.table import Table
from tests.table.tables import (
    action,
    battle,
    encounter,
    melee,
    reply,
    said,
    seated,
    soldier,
    standing,
    state,
)


def test_a_new_fight_has_rolled_nothing_even_if_tactics_play_every_side():
    table = seated(encounter(["Wanderer"], ["Mighty beast"]), people=())
    assert (table.paused, table.questions, table.log()) == (True, [], [])


def test_an_ordinary_attack_is_one_input_and_the_next_round_waits():
    table = melee()
    reply(table, "attack")
    assert (table.position, table.fight.round, table.paused) == (1, 1, True)
    assert sum("Knife" in line for line in said(table.log())) == 2


def test_two_who_declare_at_once_both_count():
    table = melee(people=(0, 1))
    other = Table.open()
    ann, bob = table.questions[0], other.questions[1]
    table.answer({ann.ticket: action(ann, "defend")})
    other.answer({bob.ticket: action(bob, "defend")})
    assert sum("defends" in line for line in said(other.log())) == 2


def test_a_declaration_can_be_changed_until_the_last_is_in():
    table = melee(people=(0, 1))
    reply(table, "attack")
    (ann,) = table.declarations
    table.answer({ann.ticket: action(ann, "wait")})
    assert not any("Ann → Bob" in line or "Ann: Knife" in line for line in reply(table, "wait"))
    assert table.declarations == []


@pytest.mark.parametrize("meanwhile", ["nothing", "undo"])
def test_an_answer_is_stale_though_the_same_fighter_is_asked_again(meanwhile):
    table = melee()
    asked = table.questions[0]
    table.answer({asked.ticket: action(asked, "defend")})
    if meanwhile == "undo":
        table.undo()
    before = state(table)
    assert table.questions[0].question == asked.question
    with pytest.raises(StaleError):
        table.answer({asked.ticket: action(asked, "defend")})
    assert state(table) == before


def test_a_ticket_outlives_an_override_and_the_undoing_of_another_answer():
    table = melee(people=(0, 1))
    bob = table.questions[1]
    reply(table, "attack")
    table.roll("1d6")
    table.undo(2)
    assert table.asked(bob.ticket).who == 1


def test_a_doubled_auto_is_stale():
    table = melee()
    seen = table.revision
    table.auto(seen)
    with pytest.raises(StaleError):
        table.auto(seen)


def test_an_illegal_action_names_its_rule():
    table = seated(encounter(["Vagrant"], ["Vagrant"]))
    asked = table.questions[0]
    with pytest.raises(IllegalError, match="rule W9"):
        table.answer({asked.ticket: action(asked, "attack")})


def test_nobody_answers_for_another():
    table = melee(party=("Ann", "Cid"))
    ann, cid = table.questions
    with pytest.raises(IllegalError):
        table.answer({ann.ticket: cid.suggestion})


def test_one_order_goes_to_a_group():
    table = melee(party=("Ann", "Cid"), foes=("Bob", "Dan"))
    model = action(table.questions[0], "attack", target=3)
    lines = said(table.answer({asked.ticket: asked.like(model) for asked in table.questions}))
    assert [line.split(":")[0] for line in lines if "→ Dan" in line] == ["Ann → Dan", "Cid → Dan"]


def test_something_else_is_told_only_when_all_have_declared():
    table = melee(people=(0, 1))
    assert "Ann: climbs" not in said(table.something_else([table.questions[0].ticket], "climbs"))
    assert "Ann: climbs" in reply(table, "wait")


@pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])
@pytest.mark.parametrize(
    ("note", "told"), [("sings", "Ann: sings"), ("", "Ann does something else")]
)
def test_something_else_is_told_once(rules, note, told):
    table = melee() if rules == "wastelands" else battle([soldier("Ann")], [soldier("Bob")])
    if not table.questions:
        table.begin_round()
    lines = said(table.something_else([table.questions[0].ticket], note))
    assert [line for line in lines if line in ("Ann: sings", "Ann does something else")] == [told]


def test_something_else_taken_back_is_never_told():
    table = melee(people=(0, 1))
    table.something_else([table.questions[0].ticket], "climbs")
    table.answer({table.declarations[0].ticket: None})
    assert "Ann: climbs" not in reply(table, "wait")


def test_players_roll_their_own_dice_and_the_program_the_monsters():
    table = melee(real_dice=(0,))
    reply(table, "attack")
    (asked,) = table.questions
    assert (asked.who, say(asked.needs)) == (0, "light wound 2+, heavy wound 6+, mortal wound 9+")
    reply(table, 5)
    assert table.paused
    assert standing(table, 1)["wounds"] == [1, 0, 0]


@pytest.mark.parametrize("typed", [(6, 1), (7,)])
def test_a_six_asks_again_and_a_larger_number_is_the_total(typed):
    table = melee(real_dice=(0,))
    assert any("6+1=7" in line for line in reply(table, "attack", *typed))


@pytest.mark.parametrize("typed", [[12], [0], [3, 4], []])
def test_an_impossible_roll_is_refused(typed):
    table = melee(real_dice=(0,))
    reply(table, "attack")
    before = state(table)
    with pytest.raises(SechaError):
        table.answer({table.questions[0].ticket: typed})
    assert state(table) == before


def test_a_side_changes_hands_in_mid_round():
    table = melee(real_dice=(0,))
    reply(table, "attack")
    assert isinstance(table.questions[0], AskedRoll)
    table.set_dice(False, sides=[0])
    assert (table.paused, table.fight.round) == (True, 1)
    table.set_player("plain", sides=[0])
    table.set_player(PERSON, fighters=[1])
    assert [asked.who for asked in table.questions] == [1]


@pytest.mark.parametrize("take", [True, False])
def test_a_standing_answer_ends_the_asking_until_it_is_taken_back(take):
    table = melee(real_dice=(1,))
    reply(table, "defend", 1)
    assert table.questions[0].question.ask.name == "riposte"
    table.stand_by(table.questions[0].ticket, take)
    assert any("riposte" in line for line in reply(table, "defend", 1)) == take
    assert table.paused
    table.ask_again([0])
    reply(table, "defend", 1)
    assert table.questions[0].question.ask.name == "riposte"


def test_auto_keeps_what_was_declared_and_plays_only_this_round():
    table = melee(party=("Ann", "Cid"), real_dice=(0, 1))
    reply(table, "defend")
    assert any(line.startswith("Ann: defends") for line in said(table.auto()))
    assert (table.fight.round, table.paused) == (1, True)


def test_the_best_tactic_can_take_a_side():
    table = seated(encounter(["Rat"], ["Rat"], engaged=True))
    table.set_player("best", sides=[0])
    table.finish()
    assert table.fight.is_over()
