from dataclasses import replace

from secha.analysis.advice.advising import advise
from secha.core.messages import say
from secha.web import jobs
from secha.web.asking.hint import appraisal, varied
from tests.web.driving import new_fight


def test_a_hint_is_not_filled_by_one_deed_against_each_of_a_horde():
    fight = new_fight("wastelands", ["Vagrant"], ["9x Rat"]).fight
    advice = advise(fight, 0, method="sample", fights=2, seed=1)
    shown = [advised.action.verb.name for advised in varied(advice)]
    assert sorted(shown) == sorted({advised.action.verb.name for advised in advice.actions})
    assert varied(advice)[0] is advice.actions[0]


def test_a_sampled_hint_claims_no_more_than_it_knows():
    advice = advise(new_fight("wastelands", ["Vagrant"], ["Rat"]).fight, 0, fights=2, seed=1)

    def appraised(*wins):
        actions = tuple(replace(advice.actions[0], win=win, fights=40) for win in wins)
        return [say(text, "en") for text in appraisal(replace(advice, actions=actions), actions[0])]

    assert appraised(0.406, 0.409)[0] == "≈ 41%"
    assert appraised(0.406, 0.409)[1].startswith("the usual choice")
    assert appraised(1.0, 0.9) == ["> 91%", "the best · between 91% and 100%"]


def test_a_groups_hint_weighs_the_order_for_all_of_it():
    table = new_fight("wastelands", ["4x Vagrant"], ["Rat"], engaged=True)

    def after_fleeing(led):
        advice = jobs.hint(table.rules.dump(table.fight), {}, ["seasoned"] * 2, 0, [], "win", led)
        return next(one.win for one in advice.actions if one.action.verb.name == "flee")

    assert after_fleeing([1, 2, 3]) < 0.5 < after_fleeing([])
