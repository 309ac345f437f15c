from secha.analysis.advice.advising import advise
from secha.web.fight.hint import varied
from tests.web.driving import new_fight


def test_a_hint_is_not_filled_by_one_deed_against_each_of_a_horde():
    fight = new_fight("wastelands", ["Vagrant"], ["9x Rat"]).fight
    advice = advise(fight, 0, method="sample", fights=2, seed=1)
    shown = [advised.action.verb.name for advised in varied(advice)]
    assert sorted(shown) == sorted({advised.action.verb.name for advised in advice.actions})
    assert varied(advice)[0] is advice.actions[0]
