"""What a game master is told while he waits. The clock is scripted."""

import sys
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
        clock = SimpleNamespace(monotonic=lambda: 0)
        monkeypatch.setattr(showing, "time", clock)
        monkeypatch.setattr(showing, "is_compiled", lambda: compiled)
        with showing.progress_shown(forecast=forecast) as progress:
            for second, step in reports:
                clock.monotonic = lambda second=second: second
                progress(step)
        return capsys.readouterr().err

    return run


def test_a_quick_run_shows_nothing(told):
    assert told((0.2, Progress(False, 1, 1000)), compiled=False) == ""


def test_a_short_wait_shows_the_time_left_and_the_odds_so_far(told):
    line = "Fights played: 500 (50%), about 2 s left. Party 67%, Bandits 33%\n"
    assert told((2, Progress(False, 500, 1000, WINS))) == line


def test_a_long_wait_is_explained_once_with_the_ways_out(told):
    steps = [(6 * n, Progress(False, 10 * n, 1000, WINS)) for n in (1, 2)]
    first, why, way_out, _ = told(*steps, compiled=False).splitlines()
    assert "about 10 min left" in first
    assert "compiled engine" in why
    assert "Ctrl-C" in way_out
    assert "--fights" in way_out
    assert "compiled engine" not in told(*steps)


def test_ctrl_c_is_not_offered_where_it_would_give_nothing(told):
    said = told((6, Progress(True, 1, 100)), (12, Progress(False, 1, 100)))
    assert "--method sample" in said
    assert "--fights" in said
    assert "Ctrl-C" not in said


def test_time_spent_on_solving_or_by_an_earlier_run_is_not_in_the_forecast(told):
    assert "about 6 s left" in told((9, Progress(True, 99, 100)), (15, Progress(False, 1, 2)))
    assert "about 2 s left" in told((0, Progress(False, 8, 10)), (2, Progress(False, 9, 10)))


def test_a_live_line_fits_the_terminal_and_is_wiped(told, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    _, line, blank, _ = told((2, Progress(False, 500, 1000, WINS))).split("\r")
    assert line.startswith("Fights played")
    assert len(line) < len(blank) < 30
    assert blank.isspace()


def test_sampling_tells_the_odds_so_far():
    steps, asked = [], {"method": "sample", "seed": 1, "workers": 1}
    odds(scuffle().start(), fights=3000, progress=steps.append, **asked)
    so_far = odds(scuffle().start(), fights=steps[-1].done, **asked)
    assert {side.text: chance for side, chance in steps[-1].wins} == so_far.win


def test_a_job_of_several_parts_never_goes_back():
    steps = []
    report(scuffle(), method="sample", fights=3000, workers=1, progress=steps.append)
    shares = [step.share for step in steps]
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1
