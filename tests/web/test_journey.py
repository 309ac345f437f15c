"""A new game master's evening, from a pasted stat block to the log of a second fight."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from secha.core.messages import Message, Sense
from secha.formats.rosters import load_roster
from secha.table.table import Table
from secha.text.translation import say
from tests.web.driving import (
    PHONE,
    arrived,
    choose,
    close_dialog,
    connected,
    downloaded,
    give,
    in_the_builder,
    join,
    one_input,
    open_page,
    press,
    side,
)

HYPERBOREA = {
    "language": "ru",
    "rules": "Гиперборея",
    "hero": "Орса: MV 30 | AC 4 | HD 4 (hp 12) | FA 4 | #A 1/1 (меч) | D 1d8+2 | SV 15",
    "name": "Орса",
    "foes": "Страж (×2) MV 20 | AC 8 | HD 1 (hp 3, 4) | FA 1 | #A 1/1 (копьё) | D 1d6 | SV 16",
    "auto": "Авто: Раунд 1",
}
WASTELANDS = {
    "language": "en",
    "rules": "Wastelands",
    "hero": "Huntress 3:2:1, Spear 3/7/10",
    "name": "Huntress",
    "foes": "Rat ×2 1:0:0, Teeth 4/11/16",
    "auto": "Auto: Turn 1",
}


class Evening:
    """It finds each control by its English label, and presses it in the evening's language."""

    def __init__(self, page, language):
        self.page = page
        self.said = partial(say, language=language)

    def label(self, english, **values):
        word = self.said(Sense("page", english, **values))
        return word if word != english.format(**values) else self.said(Message(english, **values))

    def press(self, english, **values):
        press(self.page, self.label(english, **values))

    def from_the_menu(self, english):
        self.press("More")
        self.page.get_by_role("menuitem", name=self.label(english)).click()

    def paste(self, side_name, text):
        press(side(self.page, self.label(side_name)), self.label("Add fighters"))
        self.press("Paste or drop a file")
        self.page.get_by_label(self.label("Paste here")).fill(text)
        add = self.page.get_by_role("dialog").locator(".primary")
        expect(add).to_be_in_viewport()
        add.click()
        expect(add).to_have_count(0)
        close_dialog(self.page)

    def start(self):
        self.press("Start the fight")
        self.page.wait_for_url("**/fight/*")
        connected(self.page)
        return Table.open()


@pytest.mark.parametrize("story", [HYPERBOREA, WASTELANDS], ids=["hyperborea-ru", "wastelands-en"])
def test_a_party_is_pasted_balanced_played_and_carried_into_a_second_fight(browser, server, story):
    language, hero = story["language"], story["name"]
    page = open_page(browser, server, "master", language)
    evening = Evening(page, language)

    evening.press("New encounter: {rules}", rules=story["rules"])
    in_the_builder(page)
    evening.paste("Party", story["hero"])
    evening.paste("Foes", story["foes"])
    evening.press("Balance")
    count = page.get_by_role("dialog").locator(".verdict").text_content().rpartition(" ")[2]
    evening.press("Keep")
    expect(side(page, evening.label("Foes")).locator(".stepper b")).to_have_text(count)

    first = evening.start()
    assert len(first.fighters(1)) == int(count)
    expect(page.locator('[data-key="KeyA"]')).to_have_accessible_name(story["auto"])
    player = join(browser, server, f"Dana {language}", language, PHONE)
    give(page, **{f"Dana {language}": hero})
    page.locator("button.card", has_text=hero).click()
    page.get_by_role("dialog").locator("input").first.fill("1")
    with one_input(first, page, player):
        evening.press("Apply")
    evening.from_the_menu("End the fight")
    with one_input(first, page, player):
        evening.press("Victory: {side}", side=evening.label("Party"))

    evening.press("Save the survivors")
    page.get_by_label(evening.label("The roster's name")).fill(f"Band {language}")
    evening.press("Save")
    evening.press("Take into a new encounter")
    evening.press("Replace")
    in_the_builder(page)
    evening.paste("Foes", story["foes"])
    second = evening.start()
    roster = load_roster(f"Band {language}")
    assert roster != roster.healed()
    assert second.fight.health(0) == first.fight.health(0) < 1

    arrived(second, player)
    expect(player.locator(".now .card")).to_contain_text(hero)
    evening.from_the_menu("Play the fight out")
    expect(player.locator(".turn .verdict")).to_be_visible()
    expect(player.get_by_role("log")).to_be_in_viewport()
    evening.press("Export the log")
    choose(page, evening.label("Format"), evening.label("Plain text"))
    log = downloaded(page, evening.label("Download")).decode()
    assert log == Table.open().document(language).written("text")
    assert hero in log

    if language == "ru":
        shown = " ".join(page.locator(".table :not(.icon, :has(*))").all_text_contents())
        assert re.findall("[a-z]{3,}", shown + log) == []
