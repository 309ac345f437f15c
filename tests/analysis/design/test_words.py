"""Every result counts time in its rule set's own word."""

import pytest

from tests.support import REFERENCE

JOBS = [
    ("odds", "--fights", 50, "--method", "sample"),
    ("fight", "--seed", 1),
    ("sweep", "--vary", "round_limit=5", "--fights", 50, "--method", "sample"),
    ("compare", "--vary", "round_limit=5", "--fights", 50, "--method", "sample"),
    ("balance", "--vary", "round_limit=5,6", "--fights", 50, "--method", "sample"),
]


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job[0])
@pytest.mark.parametrize(
    ("name", "word", "other"), [("w-mirror", "Ход", "Раунд"), ("h-duel", "Раунд", "Ходов")]
)
def test_wastelands_has_turns_and_hyperborea_rounds(secha, job, name, word, other):
    out = secha(job[0], REFERENCE / f"{name}.toml", *job[1:], "--lang", "ru").out
    assert word in out
    assert other not in out


def test_a_summary_gives_the_winner_a_status(secha):
    assert "standing" in secha("fight", REFERENCE / "h-duel.toml", "--seed", 1).out
