"""An adventure in a real browser: built, reordered, and run through two scenes."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from secha.formats.encounters import parse_encounter
from secha.session.drafts import AdventureDraft
from secha.table.table import Table
from tests.web.driving import choose, connected, downloaded, give, join, open_page, press

FIXTURE = Path(__file__).parent / "fixtures" / "adventure-1.json"


def its_table(page, other=None):
    expect(page).to_have_url(re.compile(rf"/fight/(?!{other and other.number}$)\d+$"))
    connected(page)
    return Table.open(page.url.rpartition("/")[2])


def test_two_scenes_are_run_with_a_rest_and_a_player_keeps_his_character(browser, server):
    master = open_page(browser, server)
    master.get_by_role("button", name="Adventure: The barrow").click()
    first = its_table(master)
    player = join(browser, server, "Zoya")
    give(master, Zoya="Cleric")
    first.override("damage", {"who": 1, "amount": 99}, {"who": 2, "amount": 9})
    first.end(0)

    press(master, "Next scene")
    cleric = master.get_by_role("group", name="Cleric")
    master.get_by_label("Real dice: the next cure's total").fill("4")
    expect(master.get_by_role("dialog")).to_contain_text("Going on spends none")
    press(cleric, "Cleric: Cure light wounds")
    expect(cleric).to_contain_text("12/17")
    expect(player.get_by_role("region", name="Now")).to_contain_text("12/17")
    master.reload()
    connected(master)
    press(master, "Next scene")
    expect(cleric).to_contain_text("12/17")
    expect(master.get_by_role("dialog")).to_contain_text("the chance to finish is")
    press(master, "Go on")

    second = its_table(master, first)
    assert second.title.text == "The barrow: The passage"
    assert [second.fight.lineup.name(who).text for who in second.fighters(0)] == [
        *("Fighter", "Cleric", "Magician")
    ]
    expect(master.get_by_text("Scene 2 of 4: The passage")).to_be_visible()
    expect(player.get_by_role("region", name="The dead")).to_be_visible()
    his = player.get_by_role("region", name="Now")
    expect(his).to_contain_text("Cleric")
    expect(his).to_contain_text("12/17")
    expect(master.locator(".journal")).to_be_in_viewport(ratio=1)

    press(master, "Back to the rest")
    assert its_table(master, second).number == first.number
    expect(his).to_contain_text("Victory")
    press(master, "Next scene")
    press(master, "Take back")
    expect(cleric).to_contain_text("8/17")


def test_a_paste_is_dealt_into_scenes_which_are_balanced_reordered_and_saved(browser, server):
    (server.home / "web" / "adventure.json").unlink(missing_ok=True)
    page = open_page(browser, server)
    press(page, "New adventure: Wastelands")
    expect(page).to_have_url(re.compile("/adventure$"))
    connected(page)
    press(page, "A ready encounter")
    press(page.get_by_role("dialog"), "Mighty beast", exact=False)  # it brings its party
    press(page, "Add a scene")
    press(page, "Paste or drop a file")
    page.get_by_label("Paste here").fill("Mole 1:1:1, Knife\nToad 1:1:1, Knife")
    press(page, "Done")
    press(page, "Move: Toad")
    press(page, "A new scene")
    rows = page.locator(".odds tr")
    expect(rows.nth(3)).to_contain_text("Toad")
    press(page, "Earlier: Toad")
    expect(rows.nth(2)).to_contain_text("Toad")

    page.get_by_label("How many: Toad").fill("9")
    page.keyboard.press("Tab")
    press(page, "Balance: Toad")
    expect(page.get_by_role("dialog")).to_contain_text("Target: wins 79.0%. That is the chance")
    found = page.get_by_role("dialog").locator(".verdict").text_content().rpartition(" ")[2]
    press(page, "Keep")
    assert int(found) < 9
    expect(page.get_by_label("How many: Mole")).to_have_value("1")
    expect(page.get_by_label("How many: Toad")).to_have_value(found)
    choose(page, "The party turns back", "when it has lost anyone")
    saved = parse_encounter(downloaded(page, "Save as a file"))
    assert [scene["name"] for scene in saved.scenes[1:]] == ["Toad", "Mole"]
    assert saved.data["turn_back"] == "first_loss"


def test_the_first_stored_draft_opens(home):
    (home / "web").mkdir(parents=True)
    shutil.copy(FIXTURE, home / "web" / "adventure.json")
    draft = AdventureDraft.stored()
    assert draft.edited
    assert [scene["name"] for scene in draft.encounter().scenes] == ["Door", "Rats", "Hall"]
