from collections import Counter

import pytest

from secha.core.errors import SechaError
from secha.core.fight import DRAW, UNDECIDED
from secha.formats.encounters import check_fighter
from secha.table.table import Table
from tests.table.tables import KNIFEMAN, encounter, melee, names, reply, said, seated, standing


def arrival(table, text):
    return [check_fighter(table.rules, f"{text} {KNIFEMAN}")]


def blows(table):
    lines = (line for line in said(table.log()) if "Knife" in line)
    return Counter(line.split(":")[0].split(" →")[0] for line in lines)


def all_attack_and_miss(table):
    while not table.paused and table.questions:
        reply(table, 1 if "roll" in table.questions[0].question.key else None)


@pytest.mark.parametrize(("gone", "struck"), [(1, "Ann Bob Dan"), (3, "Ann Cid Bob")])
def test_removing_the_fighter_whose_turn_it_is_or_the_last_costs_nobody_a_turn(gone, struck):
    table = melee(("Ann", "Cid"), ("Bob", "Dan"), people=(0, 1), real_dice=(0, 1))
    targets = {0: 2, 1: 2, 2: 0, 3: 0}
    table.answer(
        {a.ticket: next(o for o in a.legal if o.target == targets[a.who]) for a in table.questions}
    )
    reply(table, 1)
    assert table.questions[0].who == 1
    table.remove([gone])
    all_attack_and_miss(table)
    assert blows(table) == Counter(struck.split())


def test_one_added_in_mid_round_repeats_nobody_s_blow_or_bleeding():
    table = melee(real_dice=(0, 1))
    table.set_player("plain", sides=[1])
    table.override("set", {"who": 1, "condition": "bleeding"})
    reply(table, "attack", 1)
    table.reinforce(1, arrival(table, "Dan"))
    all_attack_and_miss(table)
    assert blows(table) == Counter(["Ann", "Bob"])
    assert standing(table, 1)["wounds"] == [1, 0, 0]


def test_one_added_while_others_declare_is_asked_too():
    table = melee(("Ann", "Cid"))
    reply(table, "defend")
    table.reinforce(0, arrival(table, "Eve"))
    assert [str(asked.name.text) for asked in table.questions] == ["Cid", "Eve"]
    assert [asked.who for asked in table.declarations] == [0]


def test_no_two_rats_ever_share_a_label():
    table = melee()
    table.reinforce(1, arrival(table, "3x Rat"))
    table.remove([3])
    table.reinforce(1, arrival(table, "Rat"))
    assert names(table) == ["Ann", "Bob", "Rat 1", "Rat 3", "Rat 4"]
    with pytest.raises(SechaError, match="another fighter"):
        table.rename(1, "rat 3")


def test_the_side_goes_on_when_its_first_dies_and_the_dead_get_no_turn():
    table = melee(("Ann", "Cid"))
    table.override("wound", {"who": 0, "wound": "mortal"})
    assert [asked.who for asked in table.questions] == [1]
    table.auto()
    assert "Ann" not in blows(table)


def test_an_order_that_an_override_makes_illegal_is_asked_again_and_the_log_says_so():
    table = melee(("Ann", "Cid"), ("Bob", "Dan"))
    reply(table, "attack")
    assert any("no longer fits" in line for line in said(table.remove([2])))
    assert [asked.who for asked in table.questions] == [0, 1]


def test_a_typed_six_survives_an_override():
    table = melee(real_dice=(0,))
    reply(table, "attack", 6)
    table.override("wound", {"who": 1})
    assert any("6+1=7" in line for line in reply(table, 1))


def test_a_restart_in_mid_round_keeps_the_question_and_the_hiding():
    table = melee(real_dice=(0,))
    table.hide([1])
    reply(table, "attack", 6)
    again = Table.open()
    assert again.questions[0].ticket == table.questions[0].ticket
    assert again.questions[0].question.so_far == (6,)
    assert again.fight.lineup.members[1].hidden


@pytest.mark.parametrize(("given", "result"), [(None, UNDECIDED), (DRAW, DRAW), (1, 1)])
def test_a_fight_that_the_game_master_ends_stays_ended_until_he_plays_on(given, result):
    table = melee(real_dice=(0,))
    reply(table, "attack", 6)
    table.end(given)
    table.override("wound", {"who": 0})
    assert (table.fight.outcome(), table.questions) == (result, [])
    table.play_on()
    assert table.questions[0].question.so_far == (6,)


def test_playing_on_after_a_victory_lasts_until_it_is_ended():
    table = melee()
    reply(table, "defend")
    assert said(table.remove([1]))[-1] == "Victory: Party"
    table.play_on()
    table.auto()
    assert (table.fight.is_over(), table.fight.round) == (False, 2)
    assert said(table.finish()) == ["Victory: Party"]


def test_playing_on_goes_past_the_round_limit():
    table = seated(encounter(["Vagrant"], ["Vagrant"], options={"round_limit": 1}))
    table.auto()
    assert table.fight.outcome() == UNDECIDED
    table.play_on()
    table.auto()
    assert table.fight.round == 2


def test_reinforcements_reopen_a_fight_that_was_won():
    table = melee()
    reply(table, "defend")
    table.override("wound", {"who": 1, "wound": "mortal"})
    assert table.fight.is_over()
    table.reinforce(1, arrival(table, "Dan"))
    assert [asked.who for asked in table.questions] == [0]


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"who": 9},
        {"who": -1},
        {"who": 0, "wound": "x"},
        {"who": 0, "count": 10**30},
    ],
)
def test_bad_values_of_an_override_are_refused(values):
    with pytest.raises(SechaError):
        melee().override("wound", values)
