import tracemalloc

import pytest

from secha.analysis.exact.budget import Budget
from secha.analysis.exact.sizing import has_more_states
from secha.analysis.exact.solving import THOROUGH
from secha.analysis.odds import odds
from secha.analysis.tactics import tactics_for
from secha.core.errors import SechaError
from secha.core.release import is_compiled
from secha.formats.encounters import check_encounter

RULES = pytest.mark.parametrize(
    ("rules", "who"), [("hyperborea", "Bandit"), ("wastelands", "Raider")]
)


def free_for_all(rules, who, sides):
    listed = [{"name": f"S{number}", "fighters": [who]} for number in range(sides)]
    return check_encounter({"rules": rules, "sides": listed}).start()


def test_hyperborea_refuses_more_than_sixty_sides():
    with pytest.raises(SechaError, match="60"):
        free_for_all("hyperborea", "Bandit", 61)


def test_wastelands_takes_more_sides_than_a_word_has_bits():
    found = odds(free_for_all("wastelands", "Rat", 70), method="sample", fights=2, seed=1)
    assert (found.fights, len(found.win)) == (2, 70)


@RULES
def test_a_fight_longer_than_the_look_is_still_seen_to_be_hopeless(rules, who):
    fight = free_for_all(rules, who, 60)
    assert has_more_states(fight, tactics_for(fight), 88_000, THOROUGH)


@RULES
@pytest.mark.skipif(not is_compiled(), reason="the sizes are those of compiled objects")
def test_the_budget_counts_what_sides_weigh(rules, who):
    fight, reports = free_for_all(rules, who, 60), []
    tracemalloc.start()
    copies = [fight.copy() for _ in range(10)]
    weight = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    budget = Budget(fight, 100, weight, reports.append)
    for _ in copies:
        budget.hold_a_state()
    budget.report()
    assert reports[0] >= 100  # per cent of their true weight
