"""A game master and two players, each in a browser of his own, play a fight to its end."""

import pytest
from playwright.sync_api import expect

from secha.table.asked import AskedRoll
from tests.web.driving import (
    LAPTOP,
    PHONE,
    arrived,
    connected,
    downloaded,
    from_the_menu,
    give,
    join,
    new_fight,
    one_input,
    open_page,
    resume,
)

HIDDEN, NOTE = "Zarquon", "fears-the-xylophone"
ANNA, BORIS, FOE = 0, 1, 2


def wastelands():
    party = ["Ash 9:9:9, Knife 1/2/3", "Birch 9:9:9, Knife 1/2/3"]
    foe = {"like": "Ogre 7:2:2, Club 5/30/40", "notes": [NOTE]}
    lurker = {"like": f"{HIDDEN} 3:2:1, Club 5/30/40", "hidden": True}
    return new_fight("wastelands", party, [foe, lurker], engaged=True)


def hyperborea():
    hero = {"hp": 90, "ac": 2, "fa": 12, "weapons": ["Long sword"]}
    party = [hero | {"name": "Ash"}, hero | {"name": "Birch"}]
    foe = {"name": "Ogre", "hp": 23, "ac": 9, "weapons": ["War club"], "notes": [NOTE]}
    lurker = foe | {"name": HIDDEN, "hp": 1, "hidden": True}
    return new_fight("hyperborea", party, [foe, lurker], distance=5)


class Game:
    def __init__(self, table, master, players):
        self.table, self.master, self.players = table, master, players
        self.pages = [master, *players.values()]
        self.typed = 0

    def step(self):
        """Each answers in his own browser. Only the game master can aim at the hidden."""
        asked = next(iter(self.table.questions), None)
        with one_input(self.table, *self.pages):
            if asked is None:
                self.master.locator('[data-key="Enter"]').click()
            elif isinstance(asked, AskedRoll):
                roll = asked.question
                face = roll.dice.highest() - bool(roll.so_far)
                self.players[asked.who].get_by_role("button", name=str(face), exact=True).click()
                self.typed += 1
            elif any(action.target == FOE for action in asked.legal):
                self.players[asked.who].locator(".action", has_text="Ogre").first.click()
            else:
                self.master.locator(".suggested").click()

    def until(self, condition):
        for _ in range(80):
            if condition():
                return
            self.step()
        raise AssertionError("the fight does not get on")

    def screens(self):
        return [page.locator(".now").inner_text() for page in self.players.values()]


@pytest.mark.parametrize(
    ("fight", "language", "size", "victory"),
    [(wastelands, "ru", PHONE, "Победа: Party"), (hyperborea, "en", LAPTOP, "Victory: Party")],
    ids=["wastelands-ru-phone", "hyperborea-en-laptop"],
)
def test_a_fight_is_played_through_an_undo_a_reload_and_a_restart(
    browser, server, fight, language, size, victory
):
    table = fight()
    master = open_page(browser, server, "master", language, size, recorded=True)
    resume(master, table)
    names = [f"Anna {language}", f"Boris {language}"]
    anna, boris = (join(browser, server, name, language, size, recorded=True) for name in names)
    give(master, **dict(zip(names, ["Ash", "Birch"], strict=True)))
    game = Game(table, master, {ANNA: anna, BORIS: boris})
    for player in (anna, boris):
        player.locator(".now [aria-pressed=false]").click()  # real dice
        expect(player.locator(".now [aria-pressed=true]")).to_be_visible()

    game.until(lambda: game.typed == 1)
    screens, log = game.screens(), table.events()
    game.step()
    with one_input(table, *game.pages):
        master.locator('[data-key="Ctrl+KeyZ"]').click()
    assert (game.screens(), table.events()) == (screens, log)

    anna.reload()
    connected(anna)
    assert game.screens() == screens

    assert not table.paused
    for page in game.pages:
        page.evaluate("window.beforeTheRestart = true")
    server.stop(kill=True)
    server.start()
    for page in game.pages:
        page.wait_for_function("!window.beforeTheRestart && window.did_handshake")
    arrived(table, *game.pages)
    assert game.screens() == screens

    game.until(lambda: table.fight.is_over())
    assert game.typed >= 3
    for page in game.pages:
        expect(page.locator(".turn")).to_contain_text(victory)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        own = (server.address, server.address.replace("http", "ws"), "data:")
        assert all(address.startswith(own) for address in page.asked)

    assert all(secret in "".join(master.received) for secret in (HIDDEN, NOTE))
    for player in (anna, boris):
        sent = "".join(player.received)
        assert sent.count("<!doctype html>") >= 2
        assert "Ogre" in sent
        assert HIDDEN not in sent
        assert NOTE not in sent


def test_the_exported_log_has_what_was_played_while_its_dialog_was_open(browser, server):
    table = new_fight("wastelands", ["Mighty beast"], ["Rat"], engaged=True)
    exporting, playing = open_page(browser, server), open_page(browser, server)
    resume(exporting, table)
    resume(playing, table)
    from_the_menu(exporting, "More", "Export the log")
    with one_input(table, playing):
        from_the_menu(playing, "More", "Play the fight out")
    assert b"Victory: Party" in downloaded(exporting, "Download")
