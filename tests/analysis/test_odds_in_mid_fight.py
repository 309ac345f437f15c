import pytest

from secha.analysis.advice.advising import advise
from secha.analysis.odds import odds
from secha.core.questions import Choice
from tests.analysis.design.encounters import facing
from tests.analysis.fights import (
    answered,
    asked,
    assert_near,
    d20_duel,
    knifeman,
    melee,
    swordsman,
)

pytestmark = pytest.mark.engine

ONE_ROUND = {"round_limit": 1}


def action(halt, who, verb):
    question = next(question for question in halt.questions if question.who == who)
    legal = halt.view.legal(question.ask, who, question.other)
    return next(action for action in legal if action.verb.name == verb)


def assert_odds(halt, side, chance):
    assert odds(halt.fight, step=halt.step).win[side] == pytest.approx(chance)
    sampled = odds(halt.fight, step=halt.step, method="sample", fights=400, seed=1)
    assert_near(sampled.win[side], chance, 400)


def test_a_hit_counts_while_its_damage_is_still_to_be_rolled():
    halt = asked(d20_duel(swordsman("A", 50), swordsman("B", 3), options=ONE_ROUND))
    while not isinstance(halt.questions[0], Choice):
        halt = answered(halt, [6], [1])
    halt = answered(halt, action(halt, 0, "attack"))
    assert_odds(halt, "Us", 1 / 2 * 4 / 6)
    assert_odds(answered(halt, [20]), "Us", 4 / 6)


def test_a_six_counts_while_it_is_still_to_be_rolled_again():
    halt = asked(melee(knifeman("A", "3:3:3"), knifeman("B", armour=7), options=ONE_ROUND))
    halt = answered(halt, action(halt, 0, "attack"), action(halt, 1, "wait"))
    assert_odds(halt, "Us", 1 / 6 * 4 / 6)
    assert_odds(answered(halt, [6]), "Us", 4 / 6)


def test_a_hidden_declaration_does_not_count():
    open_halt = asked(melee(knifeman("A"), knifeman("B")))
    halt = answered(open_halt, action(open_halt, 0, "wait"))
    assert halt.declared
    assert odds(halt.fight, step=halt.step) == odds(open_halt.fight)
    told = advise(halt.fight, "Them", step=halt.step, declared=halt.declared.values())
    assert told == advise(open_halt.fight, "Them")


def test_an_interrupt_is_advised_on():
    halt = asked(melee(knifeman("A"), knifeman("B")))
    halt = answered(halt, action(halt, 0, "defend"), action(halt, 1, "attack"))
    halt = answered(halt, [1])
    assert halt.questions[0].ask.interrupt
    advice = advise(halt.fight, "Us", step=halt.step)
    assert advice.certain
    assert advice.actions[-1].action.verb.name == "decline"
    assert advice.win > 5 / 6 > advice.actions[-1].win


def test_a_finished_fight_has_its_result_for_odds():
    fight = melee(knifeman("A"), [knifeman("B")])
    fight.remove(1)
    fight.review()
    for method in ("exact", "sample"):
        found = odds(fight, method=method)
        assert (found.win, found.rounds, len(found.fighters)) == ({"Us": 1, "Them": 0}, 0, 1)


@pytest.mark.parametrize(
    ("method", "tactic"), [("exact", "plain"), ("sample", "plain"), ("exact", "perfect")]
)
def test_one_who_is_dead_already_is_no_further_loss_and_has_no_row(method, tactic):
    party = ["Hero 3:2:1, Knife", "Late 1:1:1 (hurt 0:0:1)"]
    fight = facing(party, "Rat 1:1:1, Knife", engaged=True).start()
    found = odds(fight, method=method, tactics={"Us": tactic}, fights=300, seed=1, workers=1)
    hero, late, _ = found.fighters
    assert late.dead == pytest.approx(1)
    assert 0 < hero.lost < 1
    assert (found.sides[0].loses_anyone, found.sides[0].wiped_out) == pytest.approx([hero.lost] * 2)
    assert [row.name.text for row in found.fate_rows(0)] == ["Hero"]


def test_a_tactic_may_be_named_in_russian():
    fight = facing("Hero 1:1:1, Knife", "Rat 1:1:1, Knife", engaged=True).start()
    found = odds(fight, tactics={"Us": "Опытная", "Them": "простая"}, method="sample", fights=1)
    assert [side.tactic for side in found.sides] == ["seasoned", "plain"]
