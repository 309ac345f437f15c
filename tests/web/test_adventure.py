"""An adventure in a real browser: built, reordered, and run through two scenes."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from secha.formats.encounters import parse_encounter
from secha.table.table import Table
from secha.web.builder.draft import AdventureDraft
from tests.web.driving import choose, connected, give, join, open_page, press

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
    press(cleric, "Cleric: Cure light wounds")
    expect(cleric).to_contain_text("12/17")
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


def test_an_adventure_is_built_and_reordered_and_its_odds_follow(browser, server):
    (server.home / "web" / "adventure.json").unlink(missing_ok=True)
    page = open_page(browser, server)
    press(page, "New adventure: Wastelands")
    expect(page).to_have_url(re.compile("/adventure$"))
    connected(page)
    for foe in ("Rat ×", "Mighty beast"):
        press(page, "Add a scene")
        page.get_by_role("dialog").get_by_role("button", name=foe).first.click()
        expect(page.get_by_role("dialog")).to_have_count(0)
    scenes, figures = page.locator(".scene"), page.locator(".forecast table").first
    last = scenes.last.get_attribute("aria-label")
    expect(figures.locator("tr").nth(2)).to_contain_text(last)
    press(page, f"Earlier: {last}")
    expect(figures.locator("tr").nth(1)).to_contain_text(last)
    choose(page, "The party turns back", "when it has lost anyone")
    with page.expect_download() as download:
        press(page, "Save as a file")
    saved = parse_encounter(Path(download.value.path()).read_bytes())
    assert (saved.scene_name(0).text, saved.data["turn_back"]) == (last, "first_loss")


def test_the_first_stored_draft_opens(home):
    (home / "web").mkdir(parents=True)
    shutil.copy(FIXTURE, home / "web" / "adventure.json")
    draft = AdventureDraft.stored()
    assert draft.edited
    assert [scene["name"] for scene in draft.adventure().scenes] == ["Door", "Rats", "Hall"]
