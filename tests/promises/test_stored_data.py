"""Whatever the release stored opens, whole."""

import pytest

import secha as library
from tests.promises.release import RELEASE, less_what_is_new, recorded
from tests.web.driving import Server

STORED = recorded("stored")

pytestmark = pytest.mark.usefixtures("upgraded")


@pytest.mark.parametrize("name", ["Водопой", "Crypt"])
def test_a_fight_opens_at_its_question_and_goes_back_and_on(name, secha):
    then, table = STORED["fights"][name], library.resume(name)
    assert less_what_is_new(secha("log", name, "--json").json, then["log"]) == then["log"]
    assert [asked.question.key for asked in table.questions] == then["asked"]
    hidden = [who for who, member in enumerate(table.fight.lineup.members) if member.hidden]
    assert hidden == then["hidden"]
    assert (table.position, table.drifted) == (then["inputs"], False)
    assert "owes the ferryman" in table.notes(0)

    table.undo(table.position)
    table.redo(then["inputs"] + 1)
    assert "thunder" in table.document("ru").written("text")
    table.finish()
    assert table.fight.is_over()


@pytest.mark.parametrize("name", STORED["rosters"])
def test_a_roster_is_as_it_was_left_and_takes_the_field(name, secha):
    then = STORED["rosters"][name]
    assert less_what_is_new(secha("rosters", "show", name, "--json").json, then) == then
    fought = secha("fight", name, "--vs", "Rat", "--rules", then["rules"], "--seed", 1, "--json")
    assert fought.json["fighters"][0]["name"] == "Ingrid"


@pytest.mark.parametrize("name", STORED["catalogue"])
def test_a_users_catalogue_is_read(name, secha):
    then = STORED["catalogue"][name]
    assert less_what_is_new(secha("catalogue", name, "--json").json, then) == then


@pytest.mark.parametrize("file", STORED["encounters"])
def test_an_encounter_opens_both_as_typed_and_as_written_out(file):
    """As typed it may name the catalogue's entries, whose figures can be corrected."""
    written_out = STORED["encounters"][file]
    assert less_what_is_new(library.load(written_out).data, written_out) == written_out
    sources = (RELEASE / "encounters" / file, written_out)
    typed, same = (library.fight(source, seed=1).to_json()["fighters"] for source in sources)
    assert [fighter["name"] for fighter in typed] == [fighter["name"] for fighter in same]


def test_the_page_has_its_routes_links_players_seats_and_draft(tmp_path):
    server = Server(tmp_path, "--lan")
    try:
        first_pages = {"master": "/", "players": "/play", "screen": "/screen"}
        assert server.links == {role: f"/join/{role[0] * 22}" for role in first_pages}
        for role, link in server.links.items():
            assert server.request(link).headers["location"] == first_pages[role]

        def page(path, cookie=f"secha_master={'m' * 22}"):
            answer = server.request(path, cookie=cookie)
            assert answer.status == 200
            return answer.text

        assert "Crypt" in page("/")
        assert "Barrow Eel" in page("/build")
        assert "Anna" in page("/fight/1")  # her seat
        assert "Barrow Eel" in page("/fight/3")
        phone = page("/play", f"secha_player={'p' * 22}; secha_device={'d' * 22}")
        screen = page("/screen", f"secha_screen={'s' * 22}")
        for guest in (phone, screen):
            assert ("Anna" in guest, "Ingrid" in guest, "Barrow Eel" in guest) == (
                True,
                True,
                False,
            )
        assert server.request("/report", cookie=server.cookie("master")).status == 303
    finally:
        server.stop()
    assert "Traceback" not in server.errors
