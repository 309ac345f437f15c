"""Reading an adventure: what its scenes come to, and one clear message for each fault."""

import pytest

from secha.core.errors import SechaError
from secha.core.limits import MOST_SCENES
from secha.core.registry import rule_sets
from secha.formats.encounters import check_encounter, load_encounter, parse_encounter
from secha.formats.rosters import Roster, save_roster
from secha.formats.writing import encounter_toml

HEAD = 'rules = "wastelands"\n[party]\nname = "Party"\nfighters = ["Wanderer"]\n'
CELLAR = '[[scenes]]\nname = "Cellar"\nfoes = { name = "Rats", fighters = ["4x Rat"] }\n'


@pytest.fixture
def read(tmp_path):
    def from_a_file(text):
        (tmp_path / "night.toml").write_text(text, "utf-8")
        return load_encounter(tmp_path / "night.toml")

    (tmp_path / "other.toml").write_text(HEAD + CELLAR)
    (tmp_path / "beast.toml").write_text(encounter_toml(load_encounter("rats").data), "utf-8")
    return from_a_file


@pytest.mark.parametrize(
    ("scenes", "message"),
    [
        (
            '[[scenes]]\nencounter = "lost.toml"',
            "line 6, scene 1, encounter: lost.toml: there is no",
        ),
        ('[[scenes]]\nencounter = "crypt"', "scene 1, encounter: crypt: .*Hyperborea"),
        ('[[scenes]]\nencounter = "night.toml"', "cannot be a scene of itself"),
        ('[[scenes]]\nencounter = "other"', "other: this is an adventure"),
        ('[[scenes]]\nname = "Void"', "scene “Void”: a scene needs its “foes”"),
        (CELLAR.replace('Rat"', 'Rta"'), "line 7, scene “Cellar”, side “Rats”, fighter “4x Rta”"),
        (CELLAR + "chance = 33", "line 8, scene “Cellar”, chance: must be at most 1"),
        (CELLAR + 'chance = "often"', "“often” is not a chance"),
        (CELLAR + 'chance = "-25%"', "“-25%” is not a chance"),
        (CELLAR + 'rest = "nihgt"', "did you mean “night”"),
        (CELLAR + "engagd = true", "line 8, .*did you mean “engaged”"),
        (CELLAR + "chanse = 0.5", "line 8, .*did you mean “chance”"),
        (CELLAR + 'party = { fighters = ["Hunter"] }', "not who is in it"),
        (CELLAR * (MOST_SCENES + 1), f"at most {MOST_SCENES} scenes"),
        ("turn_back = 0.5\n" + CELLAR, "line 5, party, turn_back: .* goes at the top of the file"),
        (CELLAR + "turn_back = 0.5", "line 8, .* goes at the top of the file"),
        ("engaged = true\n" + CELLAR, "line 5, party, engaged: .* goes on a scene"),
        (CELLAR.replace("] }", '], rest = "night" }'), "side “Rats”, rest: .* goes on a scene"),
        ("", "at least one"),
    ],
)
def test_a_fault_gets_one_message_with_its_place(read, scenes, message):
    with pytest.raises(SechaError, match=message):
        read(HEAD + scenes)


def test_a_fault_in_the_party_is_placed_there(read):
    with pytest.raises(SechaError, match=r"line 4, party, fighter “Wandrer”"):
        read(HEAD.replace("Wanderer", "Wandrer") + CELLAR)


def test_a_file_beside_it_comes_before_an_example_and_an_upload_reads_no_file(read):
    text = HEAD + '[[scenes]]\nencounter = "beast"\nchance = "25%"'
    assert read(text).scenes[0]["foes"] == load_encounter("rats").sides[1:]
    assert parse_encounter(text).scenes[0]["foes"] == load_encounter("beast").sides[1:]
    with pytest.raises(SechaError, match="from its own file"):
        parse_encounter(HEAD + '[[scenes]]\nencounter = "other.toml"')


def test_the_party_stands_where_the_first_side_stood_unless_it_says_otherwise():
    def surprise(own, **scene):
        scenes = [{"encounter": "crypt"} | scene]
        tables = {"rules": "hyperborea", "party": {"fighters": ["Thief"]} | own, "scenes": scenes}
        return check_encounter(tables).encounter(0).sides[0]["surprise"]

    assert [surprise({}), surprise({"surprise": 1})] == [0, 1]
    assert surprise({"surprise": 1}, party={"Surprise": 5}) == 5


def test_it_is_read_as_people_type_it(read):
    save_roster(Roster("Party", "wastelands", ({"name": "Wanderer"},)))
    loose = 'Rules = "Wastelands"\n[Party]\nRoster = "party"\n' + CELLAR.title().replace("4X", "4x")
    assert read(loose + 'Rest = "Ночь"').data == read(HEAD + CELLAR + 'rest = "night"').data


@pytest.mark.parametrize("name", [name for rules in rule_sets() for name in rules.adventures])
def test_a_bundled_adventure_is_written_and_read_back(name):
    adventure = load_encounter(name)
    assert not adventure.warnings
    assert all("name_ru" in table for table in (*adventure.scenes, *adventure.sides))
    assert parse_encounter(encounter_toml(adventure.data)).data == adventure.data


def test_a_fault_among_bare_foes_names_that_fighter_and_no_side():
    pit = '[[scenes]]\nname = "Pit"\nfoes = ["Rat", "Yeti"]'
    with pytest.raises(SechaError, match="scene “Pit”, fighter “Yeti”: "):
        parse_encounter('rules = "wastelands"\nparty = ["Rat"]\n' + pit)


def test_a_scene_with_no_name_takes_its_sides_or_else_its_first_foes():
    scenes = [{"foes": ["2 Rat", "Savage"]}, {"foes": {"name": "Pack", "fighters": ["Rat"]}}]
    adventure = check_encounter({"rules": "wastelands", "party": ["Hunter"], "scenes": scenes})
    assert [scene["name"] for scene in adventure.scenes] == ["Rat", "Pack"]
