import pytest

from secha.core.errors import SechaError
from secha.core.lineup import Lineup

RATS = {"name": "Rat", "name_ru": "Крыса", "count": 3}


def lineup(*sides):
    named = [{"name": f"Side {n}", "fighters": fighters} for n, fighters in enumerate(sides)]
    return Lineup.of({"rules": "any", "sides": named})


def labels(of, language="en"):
    return [member.name.shown(language) for member in of.members]


def test_a_count_numbers_its_fighters_in_both_languages():
    made = lineup([{"name": "Hero"}], [RATS])
    assert labels(made) == ["Hero", "Rat 1", "Rat 2", "Rat 3"]
    assert labels(made, "ru") == ["Hero", "Крыса 1", "Крыса 2", "Крыса 3"]


def test_namesakes_on_different_sides_are_told_apart():
    assert labels(lineup([{"name": "Guard"}], [{"name": "guard"}])) == ["Guard 1", "guard 2"]


def test_a_number_skips_a_label_that_someone_already_has():
    assert labels(lineup([RATS], [{"name": "Rat 2"}])) == ["Rat 1", "Rat 3", "Rat 4", "Rat 2"]


def test_a_latecomer_never_takes_a_label_used_before():
    made = lineup([{"name": "Hero"}], [RATS]).joined_by([(1, RATS | {"count": 1})])
    assert labels(made.joined_by([(0, {"name": "Hero"})]))[4:] == ["Rat 4", "Hero 2"]


def test_the_labels_of_those_in_sight_do_not_give_the_hidden_away():
    lurking = RATS | {"count": 2, "hidden": True}
    assert labels(lineup([lurking], [RATS])) == ["Rat 4", "Rat 5", "Rat 1", "Rat 2", "Rat 3"]
    assert labels(lineup([lurking], [RATS | {"count": 1}])) == ["Rat 2", "Rat 3", "Rat"]
    assert labels(lineup([lurking | {"count": 1}], [RATS]))[0] == "Rat 4"


def test_a_lineup_survives_json():
    made = lineup([{"name": "Hero", "hidden": True}], [RATS])
    assert Lineup.from_json(made.to_json()) == made


def test_reinforcements_past_the_limit_are_refused():
    with pytest.raises(SechaError, match="at most 2000 fighters"):
        lineup([RATS], [RATS]).joined_by([(0, RATS | {"count": 1995})])
