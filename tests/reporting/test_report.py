import json
import pickle
import re
from html import unescape

import pytest
from plotly.graph_objects import Figure

from secha.core.errors import SechaError
from secha.core.messages import say
from secha.reporting.findings import report
from tests.analysis.design.encounters import BEAST, facing, reference, scuffle
from tests.analysis.fights import knifeman
from tests.support import EXPECTED

QUICK = {"method": "sample", "fights": 50, "seed": 1, "workers": 1}


def body(html):
    return html[html.index("<main>") : html.index("</main>")]


def figures(html):
    return [json.loads(unescape(one)) for one in re.findall(r'data-figure="(.*?)"', body(html))]


def test_the_page_tells_the_odds_the_cost_the_wounds_and_the_assumptions():
    page = body(report(reference("w-beast"), ()).html())
    win = EXPECTED["w-beast.toml"]["win"]["Wanderers"]
    for part in ("Wanderers: an even fight", f"{win:.1%}", "What victory costs", "against armour"):
        assert part in page
    assert "Tactics assumed: Wanderers — plain" in page
    assert (
        page.index("What victory costs") < page.index("Who fights") < page.index("Tactics assumed")
    )


def test_by_default_the_curve_runs_over_the_enemys_numbers():
    found = report(scuffle(), workers=1)
    wins, _ = figures(found.html())[-1]["data"]
    assert wins["x"] == [1, 2, 3, 4, 5, 6]
    assert wins["y"][1] == found.odds.win["Us"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_two_values_give_a_heat_map_with_a_row_for_each_of_the_first():
    found = report(scuffle(), ["Rat.count=1,4", "Hero.armour=0..2"], **QUICK)
    (trace,) = figures(found.html())[-1]["data"]
    assert trace["z"] == [[found.sweep.cells[n, a].win for a in (0, 1, 2)] for n in (1, 4)]


def test_a_third_value_is_refused():
    with pytest.raises(SechaError, match="one value or two"):
        report(scuffle(), ["Rat.count=1", "Hero.armour=1", "engaged"])


@pytest.mark.parametrize("vary", ["Rat.count=2,1", "death", ["engaged", "Hero.armour=0..13"]])
def test_plotly_accepts_every_figure(vary):
    for figure in figures(report(scuffle(), vary, **QUICK).html()):
        assert Figure(figure["data"], figure["layout"]).data


def test_the_russian_page_has_no_english_but_keys_and_tactics():
    knife = {"name": "Нож", "damage": "2/6/9", "reach": "knife"}
    sides = [knifeman(name, weapons=[knife], notes=["колдует"]) for name in ("Герой", "Крыса")]
    found = report(facing(*sides, names=("Мы", "Они"), engaged=True), **QUICK)
    words = unescape(re.sub("<[^>]*>", " ", body(found.html("ru"))))
    assert set(re.findall("[A-Za-z]{2,}", words)) <= {"Secha", "plain"}
    assert words.count("колдует") == 2 + 2  # who fights, and what was not modelled
    assert "Encounter report" in found.html()


@pytest.mark.parametrize(
    ("ours", "theirs", "headline"),
    [(60, 0, "an easy fight"), (0, 60, "all but hopeless"), (60, 60, "a stalemate")],
)
def test_a_one_sided_or_endless_fight_gets_a_page_too(ours, theirs, headline):
    found = report(facing(knifeman("A", armour=ours), knifeman("B", armour=theirs)), ())
    assert say(found.verdict[0]) == f"Us: {headline}"
    assert headline in found.html()


def test_a_horde_shares_one_row():
    page = body(report(scuffle(count=300), (), **QUICK).html())
    assert "Rat ×300, each" in page
    assert "Rat 7" not in page


def test_the_command_writes_over_an_earlier_report_and_nothing_else(secha, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asked = ("report", BEAST, "--vary", "engaged", "--method", "sample", "--fights", 20)
    assert secha(*asked, "--json").json["file"] == "w-beast-report.html"
    assert secha(*asked, "--lang", "ru").code == 0
    assert '<html lang="ru">' in (tmp_path / "w-beast-report.html").read_text("utf-8")
    (tmp_path / "notes.html").write_text("mine")
    assert secha(*asked, "-o", "notes.html").code == 2
    assert (tmp_path / "notes.html").read_text() == "mine"


def test_the_page_tells_why():
    page = body(report(facing(["Wanderer", "Vagrant"], ["Rat"]), (), **QUICK).html())
    for part in ("How the wins come", "slaughter", "Deals"):
        assert part in page
