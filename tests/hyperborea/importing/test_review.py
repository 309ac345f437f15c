"""Each phrase beside what it became."""

import pytest

import secha as library
from secha.analysis.assumptions import assumed

EEL = (
    "Eel: AC 6 | HD 2 | MV 12 | #A 1/1 (bite) | D 1d6 | Special: immune to cold; "
    "slips any hold; infravision"
)


@pytest.fixture
def eel(tmp_path):
    (tmp_path / "eel.txt").write_text(EEL)
    return tmp_path / "eel.txt"


def test_what_was_not_understood_comes_first_and_lore_last(secha, eel):
    (review,) = secha("import", eel, "--json").json["review"]
    verdicts = {found["source"]: found["verdict"] for found in review}
    assert [review[0]["source"], review[-1]["source"]] == ["slips any hold", "infravision"]
    assert [verdicts[source] for source in ("slips any hold", "MV 12", "immune to cold")] == [
        "not_understood",
        "assumed",
        "read",
    ]


@pytest.mark.parametrize(("language", "ward"), [("en", "immune (cold)"), ("ru", "(холод)")])
def test_the_terminal_draws_it(secha, eel, language, ward):
    ran = secha("import", eel, "--review", "--dialect", "adnd", "--lang", language)
    lines = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert "OSRIC" in lines[0]
    assert lines[lines.index("Eel") + 1].startswith("! slips any hold →")
    assert "? MV 12 → MV 40" in lines
    assert any(line.startswith("immune to cold →") and ward in line for line in lines)
    assert ran.err == ""


def test_the_odds_name_notes_and_not_lore():
    fight = library.load(EEL, vs="Bandit").start()
    assert [what for _, what in assumed(fight, ["seasoned"] * 2).not_modelled] == ["slips any hold"]
