"""What a game master is told while he waits. The clock is scripted."""

import re
from types import SimpleNamespace

import pytest

from secha.analysis.odds import odds
from secha.analysis.progress import Progress
from secha.cli import progress as showing
from secha.core.names import Name
from secha.reporting.findings import report
from tests.analysis.design.encounters import scuffle

WINS = ((Name("Party"), 0.67), (Name("Bandits"), 0.33))


@pytest.fixture
def told(monkeypatch, capsys):
    """What stderr gets for reports that come at the given seconds."""

    def run(*reports, compiled=True, forecast=True):
        clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
        monkeypatch.setattr(showing, "time", clock)
        monkeypatch.setattr(showing, "is_compiled", lambda: compiled)
        with showing.progress_shown(forecast=forecast) as progress:
            for second, step in reports:
                clock.now = second
                progress(step)
        return capsys.readouterr().err

    return run


def test_a_quick_run_shows_nothing(told):
    assert told((0.2, Progress(False, 1, 1000)), compiled=False) == ""


def test_a_short_wait_shows_the_time_left_and_the_odds_so_far(told):
    line = "Fights played: 500 (50%), about 2 sec left. Party 67%, Bandits 33%\n"
    assert told((0.4, Progress(False, 100, 1000)), (2, Progress(False, 500, 1000, WINS))) == line


def test_of_many_sides_only_the_likeliest_are_shown(told):
    wins = tuple((Name(name), n / 15) for n, name in enumerate("ABCDEF"))
    assert told((2, Progress(False, 5, 10, wins))).endswith(". D 20%, E 27%, F 33%\n")


def test_a_long_wait_is_explained_once_with_the_ways_out(told):
    steps = [(0.5 + 6 * n, Progress(False, 10 * n, 1000, WINS)) for n in (0, 1, 2)]
    first, why, way_out, _ = told(*steps, compiled=False).splitlines()
    assert "about 10 min left" in first
    assert "compiled engine" in why
    assert "Ctrl-C" in way_out
    assert "--fights" in way_out
    assert "compiled engine" not in told(*steps)


def test_ctrl_c_is_not_offered_where_it_would_give_nothing(told):
    said = told((6, Progress(True, 1, 100)), (12, Progress(False, 1, 100)), compiled=False)
    assert "--method sample" in said
    assert "--fights" in said
    assert "Ctrl-C" not in said


def test_time_spent_on_solving_or_by_an_earlier_run_is_not_in_the_forecast(told):
    solved = [(9, Progress(True, 99, 100)), (10, Progress(False, 0, 2))]
    assert "about 6 sec left" in told(*solved, (16, Progress(False, 1, 2)))
    assert "about 2 sec left" in told((0.5, Progress(False, 8, 10)), (2.5, Progress(False, 9, 10)))


def test_a_live_line_fits_the_terminal_and_is_wiped(told, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "30"}.items():
        monkeypatch.setenv(name, value)
    drawn = told((2, Progress(False, 500, 1000, WINS)))
    lines = re.sub(r"\x1b\[[?\d;]*\w", "", drawn).splitlines()
    assert any("Fights played" in line for line in lines)
    assert max(map(len, lines)) <= 30
    assert drawn.endswith("\x1b[1A\x1b[2K")  # up a line, and erase it


def test_sampling_tells_the_odds_so_far():
    steps, asked = [], {"method": "sample", "seed": 1, "workers": 1}
    odds(scuffle().start(), fights=3000, progress=steps.append, **asked)
    so_far = odds(scuffle().start(), fights=steps[-1].done, **asked)
    told = {side.text: chance for side, chance in steps[-1].wins}
    assert told == pytest.approx(so_far.win, abs=0.02)  # its luck is not yet taken out


def test_a_job_of_several_parts_never_goes_back():
    steps = []
    report(scuffle(), method="sample", fights=3000, workers=1, progress=steps.append)
    shares = [step.share for step in steps]
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1
