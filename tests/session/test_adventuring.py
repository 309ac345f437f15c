"""Running an adventure by typed commands: the rest, the next scene, and a restart."""

import io
import json
from pathlib import Path

import pytest

from secha.analysis.adventure.reckoning import adventure_odds
from secha.core.errors import SechaError
from secha.core.languages import use_language
from secha.formats.encounters import check_encounter
from secha.session.chair import Chair
from secha.session.session import Session
from secha.session.typed.dialogue import Dialogue
from secha.session.typed.interpreter import carry_out
from secha.session.typed.replies import Onward
from secha.table.journey import Journey
from secha.table.saved import export_fight, import_fight, list_fights
from secha.table.table import Table
from tests.session.sitting import words_in

FIXTURE = Path(__file__).parent / "fixtures" / "adventure-1.json"
TOMB = {
    "rules": "hyperborea",
    "name": "Tomb",
    "party": ["Thief", {"like": "Fighter", "hp": 30, "potions": ["Healing potion"]}, "Cleric"],
    "scenes": [
        {"name": "Door", "foes": ["Orc"]},
        {"name": "Rats", "foes": ["Giant rat"], "chance": 0},
        {"name": "Hall", "foes": ["Ogre", "2x Orc"]},
    ],
}


def typed(table, *lines, player=None):
    """Each line by a process that has just started."""
    said = []
    for line in lines:
        chair = Chair(Session(Table(table.path)), master=not player, player=player)
        carry_out(Dialogue(chair, said.append), line)
    table.refresh()
    return said


def onward(table, line="scene"):
    return next(reply.table for reply in typed(table, line) if isinstance(reply, Onward))


def hp(table):
    return [table.rules.standing(table.fight, who)["hp"] for who in table.fighters(0)]


@pytest.fixture
def door():
    """The first scene is won; the thief is dead, and the fighter has 6 hp of 30."""
    table = Table.create(check_encounter(TOMB), 1)
    Session(table).give("anna", [1], real_dice=True)
    typed(table, "/damage thief 99", "/damage fighter 24", "end party")
    return table


def test_the_game_master_picks_the_cures_and_a_player_keeps_his_character(door):
    listed = words_in(typed(door, "tend"))
    assert "Fighter: Healing potion" in listed
    assert "Cleric: Cure light wounds" in listed
    with pytest.raises(SechaError, match="cannot come to 99"):
        typed(door, "tend 2 = 99")
    typed(door, "tend 1", "tend undo", "tend 2 = 7")
    hall = onward(door)
    assert hall.title.text == "Tomb: Hall"
    assert hp(hall) == [13, 17]
    assert hall.fight.lineup.entry(1)["spells"][0]["spent"] == 1
    assert "spent" not in hall.fight.lineup.entry(0)["potions"][0]
    assert Session(hall).seats == {0: "anna"}
    assert hall.dice_wishes() == {0: True}


def test_going_on_twice_gives_one_fight_unless_the_scene_ended_otherwise(door):
    hall = onward(door)
    assert onward(door, "next scene").number == hall.number
    assert len(list_fights()) == 2
    with pytest.raises(SechaError, match="has gone on"):
        typed(door, "rest")
    typed(door, "undo 2", "end party")
    assert hp(onward(door)) == [30, 17]


def test_a_scene_that_is_made_anew_replaces_one_in_which_nothing_was_played(door):
    def numbers():
        return sorted(fight.number for fight in list_fights())

    onward(onward(door), "undo")
    played = onward(door)
    assert numbers() == [door.number, played.number]
    typed(played, "roll d6", "undo", "undo")
    again = onward(door)
    assert numbers() == [door.number, played.number, again.number]  # it can still be redone


def test_it_is_typed_in_russian_and_a_scene_can_be_named(door):
    use_language("ru")
    assert "Проходит ночь" in words_in(typed(door, "врачевать ночь", "сцена 2"))
    rats = onward(door, "сцена rats")
    assert (rats.title.text, hp(rats)[0] < 15) == ("Tomb: Rats", True)
    typed(rats, "конец party", "отдых")
    assert hp(onward(rats, "сцена"))[0] > 15


@pytest.mark.parametrize("line", ["tend short", "tend night", "tend none", "tend 1", "rest"])
def test_the_odds_set_out_with_the_party_that_goes_on(door, line):
    typed(door, line)
    forecast = door.rules.load(Journey.of(door).outset().fight)
    assert Journey.of(door).outset().rest == "none"
    assert [fighter.hp for fighter in forecast.fighters] == hp(onward(door))


def test_cures_that_going_on_would_not_spend_are_pointed_out(door):
    lines = ("tend", "tend none", "tend night", "rest")
    told = ["Going on spends none" in words_in(typed(door, line)) for line in lines]
    assert told == [True, False, True, False]


def test_the_odds_follow_from_how_things_stand(door):
    def arriving():
        journey = Journey.of(door)
        found = adventure_odds(journey.adventure, outset=journey.outset(), fights=6, seed=1)
        assert [scene.name.text for scene in found.scenes] == ["Rats", "Hall"]
        return found.scenes[-1].arriving

    bound = arriving()
    typed(door, "rest")
    assert arriving() > bound == pytest.approx((6 / 30 + 1) / 2)
    typed(door, "rest undo")
    typed(door, "undo")
    journey = Journey.of(door)
    found = adventure_odds(journey.adventure, outset=journey.outset(), fights=3, seed=1)
    assert len(found.scenes) == 3
    assert [hero.name.text for hero in found.fighters] == ["Fighter", "Cleric"]  # not the dead


@pytest.mark.parametrize("line", ["rest", "tend", "scene", "adventure"])
def test_it_is_the_game_masters_and_needs_an_adventure(door, line):
    with pytest.raises(SechaError, match="only the game master"):
        typed(door, line, player="anna")
    with pytest.raises(SechaError, match="no scene of an adventure"):
        typed(Table.create(check_encounter(TOMB).encounter(0)), line)


def test_nobody_rests_in_mid_fight_or_after_the_last_scene(door):
    hall = onward(door)
    with pytest.raises(SechaError, match="not over"):
        typed(hall, "roll d6", "rest")
    with pytest.raises(SechaError, match="last scene"):
        typed(hall, "end party", "scene")
    with pytest.raises(SechaError, match="the fight is over"):
        typed(hall, "adventure")


def test_undo_takes_back_the_last_thing_done_be_it_a_cure_an_input_or_going_on(door):
    def steps():
        return len(Journey.of(door).interlude.steps)

    typed(door, "tend 2 = 7", "tend 1", "roll d6", "undo")
    assert (steps(), door.position) == (2, 3)
    typed(door, "undo")
    assert (steps(), door.position) == (1, 3)
    hall = onward(door, "next")
    with pytest.raises(SechaError, match="“undo” takes it back"):
        typed(hall, "rest")
    assert onward(hall, "undo").number == Table.open().number == door.number
    assert hp(onward(door)) == [13, 17]


def test_the_board_recalls_a_rest_and_an_override_that_voids_it_says_so(door):
    assert "13/30 hp" in words_in(typed(door, "tend 2 = 7", "board")[-1])
    assert "set aside" not in words_in(typed(door, "say Dusk falls"))
    assert "set aside" in words_in(typed(door, "give cleric dagger"))
    typed(door, "undo")
    assert hp(onward(door)) == [13, 17]


def test_a_cure_makes_what_was_seen_before_it_stale(door):
    """So a bot that was killed just after one can tell that it is made."""
    before = door.revision
    typed(door, "tend 1")
    assert door.revision > before


def test_a_party_that_cannot_fight_goes_on_only_to_a_scene_that_is_named(door):
    typed(door, "/damage fighter 7", "/damage cleric 18")
    with pytest.raises(SechaError, match="nobody in the party can fight: rest"):
        typed(door, "scene")
    assert len(list_fights()) == 1
    assert hp(onward(door, "scene hall")) == [-1, -1]


def test_nobody_rests_or_goes_on_while_a_trap_waits_for_real_dice(door):
    typed(door, "effect fighter 4 save half")
    for line in ("rest", "tend", "scene"):
        with pytest.raises(SechaError, match="a roll is wanted"):
            typed(door, line)
    typed(door, "1")
    assert hp(onward(door))[0] == 2


def test_an_exported_scene_keeps_its_adventure_and_its_rest(door, tmp_path):
    typed(door, "tend 2 = 7")
    hall = onward(door)
    (file := tmp_path / "door.secha").write_bytes(export_fight(door.path))
    copy = Table(import_fight(file))
    assert Session(copy).seats == {}
    other = onward(copy)
    assert (hp(other), other.number != hall.number) == ([13, 17], True)


def test_a_secret_note_goes_on_under_a_lock(door):
    door.note("cursed", 1)
    door.note("limps", 1, secret=False)
    assert onward(door).notes(0) == ["🔒 cursed", "limps"]


def test_the_first_stored_form_opens_and_a_newer_one_is_refused(door):
    stored = json.loads(FIXTURE.read_text("utf-8"))
    survivors = list(door.survivors(0, "").fighters)
    door.set_setting("adventure", stored["adventure"])
    door.set_setting("adventure.camp", stored["adventure.camp"] | {"survivors": survivors})
    assert hp(onward(door)) == [13, 17]
    door.set_setting("adventure", stored["adventure"] | {"version": 2})
    with pytest.raises(SechaError, match="newer Secha"):
        typed(door, "scene")


def test_the_prompt_follows_the_party(secha, monkeypatch):
    lines = "end wanderers\nrest\nscene 3\nquit\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    ran = secha("play", "salt-road", "--seed", "1")
    assert "Scene 3 of 4: The dry well" in ran.out
    assert "secha resume 2" in ran.out


def test_a_party_that_sets_out_unconscious_loses_at_once_and_may_then_be_brought_round():
    party = [{"like": "Fighter", "hp_left": -2}, {"like": "Cleric", "hp_left": 0}]
    adventure = check_encounter(TOMB | {"party": party})
    assert adventure_odds(adventure, fights=3, seed=1).completed == 0
    door = Table.create(adventure, 1)
    assert "Victory: Foes" in words_in(typed(door, "next"))
    assert hp(onward(door)) == [-2, 1]


def test_one_whose_venom_outlasts_the_fight_does_not_go_on_unless_he_is_cured():
    venom = {"name": "Venom", "kind": "poison", "condition": "dead", "delay": 60}
    fumes = venom | {"when": "aura", "range": 99, "only": ["frail"]}
    party = {"surprise": 0, "fighters": [{"like": "Thief", "tags": ["frail"]}, "Fighter", "Cleric"]}
    scenes = [{"foes": [{"like": "Orc", "powers": [fumes]}]}, {"foes": ["Orc"]}]
    table = Table.create(check_encounter(TOMB | {"party": party, "scenes": scenes}), 1)
    table.begin_round()
    typed(table, "end party")
    assert "Thief dies after the fight" in words_in(typed(table, "tend"))
    assert len(Journey.of(table).interlude.survivors) == 2
    typed(table, "effect thief neutralize poison")
    assert "dies" not in words_in(typed(table, "tend"))
    assert len(hp(onward(table))) == 3
