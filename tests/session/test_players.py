"""Seats, from one fight to the next."""

import pytest

from secha.core.errors import SechaError
from secha.formats.encounters import check_encounter
from secha.session.chair import Chair
from secha.session.players import MOST_PLAYERS, Company, Player
from secha.session.session import Session
from secha.table.asked import AskedRoll, StaleError
from secha.table.table import Table
from tests.session.sitting import Typist
from tests.table.tables import KNIFEMAN, action


@pytest.fixture
def company():
    return Company({"anna": Player("Anna"), "boris": Player("Boris")})


def fight(company, **sides):
    """The next fight, with everyone seated in it."""
    listed = [{"name": n, "fighters": [f"{x} {KNIFEMAN}" for x in xs]} for n, xs in sides.items()]
    given = check_encounter({"rules": "wastelands", "engaged": True, "sides": listed})
    session = Session(Table.create(given, seed=1))
    company.seat(session)
    return session


@pytest.fixture
def first(company):
    session = fight(company, Party=["Ash", "Birch"], Foes=["Ogre"])
    company.give(session, "anna", [0])
    company.give(session, "boris", [1])
    return session


@pytest.mark.parametrize(
    ("sides", "seats"),
    [
        ({"Party": ["Birch", "Ash"], "Foes": ["Ogre"]}, {1: "anna", 0: "boris"}),
        ({"Foes": ["Ogre"], "Party": ["Ash", "Birch"]}, {1: "anna", 2: "boris"}),
        ({"Wolves": ["Ogre"], "Heroes": ["Ash", "Birch"]}, {1: "anna", 2: "boris"}),
        ({"Party": ["Ogre"], "Foes": ["Ash", "Birch"]}, {1: "anna", 2: "boris"}),
        ({"Foes": ["Ash"], "Party": ["Ash", "Birch"]}, {1: "anna", 2: "boris"}),
        ({"Party": ["Birch"], "Foes": ["Ash"]}, {0: "boris"}),
        ({"Party": ["Elm"], "Foes": ["Ash"]}, {}),
    ],
)
def test_a_player_gets_his_character_wherever_he_stands_and_never_a_namesake(
    company, first, sides, seats
):
    assert fight(company, **sides).seats == seats


@pytest.mark.parametrize("name", ["Ash", "Conan"])
def test_a_renamed_character_is_known_by_either_name(company, first, name):
    first.table.rename(0, "Conan")
    company.remember(first)
    assert fight(company, Party=["Birch", name], Foes=["Ogre"]).seats == {0: "boris", 1: "anna"}


def test_one_who_was_numbered_for_a_namesake_is_known_without_it(company, first):
    company.remember(fight(company, Party=["Ash"], Foes=["Ash"]))
    assert company.players["anna"].fighters == ["Ash 1"]
    assert fight(company, Party=["Ash"], Foes=["Ogre"]).seats == {0: "anna"}


def test_sitting_out_a_fight_loses_no_character(company, first):
    second = fight(company, Party=["Birch", "Mule"], Foes=["Ogre"])
    company.give(second, "anna", [1])
    company.remember(second)
    assert fight(company, Party=["Ash", "Birch"], Foes=["Ogre"]).seats == {0: "anna", 1: "boris"}


def test_a_character_who_was_taken_away_does_not_come_back(company, first):
    company.give(first, "boris", [0])
    assert fight(company, Party=["Ash", "Birch"], Foes=["Ogre"]).seats == {0: "boris"}


def test_a_tactic_for_the_side_leaves_the_players_their_own(company):
    session = fight(company, Party=["Ash", "Hireling"], Foes=["Ogre"])
    terminal = Typist(Session(Table.open()))
    assert terminal.chair.sight.figures[0].player is None
    company.give(session, "anna", [0])
    terminal.types("player party plain")
    session.table.refresh()
    assert [asked.who for asked in session.table.questions] == [0]
    assert session.seats == {0: "anna"}


def test_a_fighter_handed_to_a_tactic_is_shown_as_nobodys_until_he_is_handed_back(first):
    first.set_player("plain", fighters=[0])
    assert Chair(first).sight.figures[0].player is None
    first.table.undo()
    assert Chair(first).sight.figures[0].player == "anna"


def test_nothing_is_written_into_a_fight_that_the_table_has_left(first):
    anna = Chair(first, player="anna")
    ticket, first.open_to_guests = anna.questions[0].ticket, False
    for attempt in (
        lambda: anna.something_else([ticket], "climbs"),
        lambda: anna.order(ticket, None),
        lambda: anna.ask_again([0]),
        lambda: anna.roll_real_dice(True),
    ):
        with pytest.raises(StaleError, match="another fight"):
            attempt()
    assert first.table.position == 0


def strike(session):
    table = session.table
    table.answer({asked.ticket: action(asked, "attack") for asked in table.questions})
    return [asked.who for asked in table.questions if isinstance(asked, AskedRoll)]


def test_real_dice_are_remembered_and_leave_redo_alone(company, first):
    first.table.note("soon undone")
    first.table.undo()
    anna = Chair(first, player="anna")
    anna.roll_real_dice(True)
    assert (anna.rolls_real_dice, first.table.can_redo) == (True, True)
    company.remember(first)
    assert strike(first) == strike(fight(company, Party=["Ash"], Foes=["Ogre"])) == [0]


def test_dice_typed_for_a_roll_that_was_already_asked_are_not_lost(first):
    anna = Chair(first, player="anna")
    anna.roll_real_dice(True)
    strike(first)
    anna.roll_real_dice(False)
    anna.order(anna.questions[0].ticket, [1])
    blows = [event for event in first.table.events() if event["type"] == "attack"]
    assert [blow["faces"] for blow in blows if blow["who"] == 0] == [[1]]


def test_the_game_master_can_take_a_players_dice_back(first):
    Chair(first, player="anna").roll_real_dice(True)
    first.table.set_dice(False, sides=[0])
    assert strike(first) == []


@pytest.mark.parametrize(("granted", "key"), [(True, "anna"), (False, None)])
def test_a_new_phone_gets_a_players_seat_only_by_the_game_masters_word(company, granted, key):
    company.admit("new phone", " anna ")
    assert (company.key_of("new phone"), company.claims) == (None, {"new phone": "anna"})
    company.settle_claim("new phone", granted)
    assert (company.key_of("new phone"), company.claims) == (key, {})


def test_players_have_names_and_a_limit():
    company = Company()
    for number in range(MOST_PLAYERS):
        company.admit(str(number), f"Player {number}")
    for name, cause in [(" ", "empty"), ("Late", "at most")]:
        with pytest.raises(SechaError, match=cause):
            company.admit("late", name)
