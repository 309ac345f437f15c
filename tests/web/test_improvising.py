"""A fight with five stunts, by mouse, in each language. Every click is counted."""

import pytest
from playwright.sync_api import expect

from secha.core.messages import Message, Sense, say
from secha.core.names import Name
from tests.web.driving import LAPTOP, new_fight, one_input, open_page, press, resume

FIGHTER, CLERIC, CHIEF, BANDITS = 0, 1, 2, range(3, 9)


class Hand:
    def __init__(self, page, table, language):
        self.page, self.table, self.language = page, table, language
        self.clicks = 0

    def said(self, text):
        return say(text, self.language)

    def name(self, who):
        return self.said(self.table.fight.lineup.name(who))

    def click(self, locator):
        locator.first.click()
        self.clicks += 1

    def press(self, text, exact=True):
        sheet = self.page.locator(".sheet")
        self.click(sheet.get_by_role("button", name=self.said(text), exact=exact))

    def open(self, who):
        self.click(
            self.page.locator("button.card", has_text=self.name(who)).filter(
                has=self.page.locator(".name", has_text=self.name(who))
            )
        )

    def tab(self, name):
        override = next(one for one in self.table.overrides if one.name == name)
        self.press(override.word.label)
        expect(self.page.locator(".sheet")).to_contain_text(self.said(override.help))

    def type(self, text):
        expect(self.page.locator(".sheet input:focus:not([role=combobox])")).to_be_visible()
        self.page.keyboard.type(f"{text}\n")

    def spent(self):
        expect(self.page.locator(".sheet")).to_have_count(0)
        clicks, self.clicks = self.clicks, 0
        return clicks


@pytest.mark.parametrize("language", ["en", "ru"])
def test_oil_a_charm_a_fireball_a_potion_and_a_doorway(browser, server, language):
    bandits = {"like": "Bandit", "count": 6, "hp": 60}
    table = new_fight(
        "hyperborea", ["Fighter", "Cleric"], [{"like": "Bandit chief", "hp": 60}, bandits]
    )
    page = open_page(browser, server, "master", language, LAPTOP)
    resume(page, table)
    hand, clicks = Hand(page, table, language), {}
    log, apply = page.get_by_role("log"), Sense("page", "Apply")

    hand.open(CHIEF)
    hand.tab("effect")
    with one_input(table, page):
        hand.press(Message("Burning oil: 1d6 fire, 1d6 each round for 2"))
    clicks["oil"] = hand.spent()
    assert table.fight.fighters[CHIEF].hp < 60

    hand.open(CHIEF)
    hand.tab("side")
    with one_input(table, page):
        hand.press(apply)
    clicks["charm"] = hand.spent()
    assert table.fighters(0) == [FIGHTER, CLERIC, CHIEF]

    hand.click(page.locator(".horde").get_by_role("button", name=hand.said(Sense("page", "More"))))
    hand.tab("effect")
    with one_input(table, page):
        hand.type(hand.said(Name("fireball", ru="огненный шар")))
    clicks["fireball"] = hand.spent()
    saves = {event["who"]: event["saved"] for event in table.events() if event["type"] == "save"}
    rolled = [event["roll"] for event in table.events() if event["type"] == "improvised"][-1]
    assert set(saves.values()) == {True, False}
    assert [60 - table.fight.fighters[who].hp for who in BANDITS] == [
        rolled // 2 if saves[who] else rolled for who in BANDITS
    ]

    hand.open(FIGHTER)
    hand.tab("hand")
    hand.press(hand.name(CLERIC))
    with one_input(table, page):
        hand.press(apply)
    clicks["potion"] = hand.spent()
    assert [len(table.fight.fighters[who].sheet.potions) for who in (FIGHTER, CLERIC)] == [0, 1]

    box = page.locator('.file > .hint[data-place="0"]').bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + 5 - 48, box["y"] + 5, steps=4)
    page.mouse.up()
    hand.clicks += 1
    with one_input(table, page):
        hand.press(Message("Put there now: {place} ft", place=-20))
    expect(page.locator(".sheet")).to_have_count(0)
    hand.click(page.locator('[data-key="KeyO"]'))
    hand.tab("frontage")
    with one_input(table, page):
        hand.type("2")
    clicks["doorway"] = hand.spent()
    expect(log).to_contain_text(hand.said(Message("A narrow place: {count} abreast", count=2)))

    assert clicks == {"oil": 3, "charm": 3, "fireball": 2, "potion": 4, "doorway": 4}
    with one_input(table, page):
        page.keyboard.press("a")
    assert any(
        event["type"] == "power" and event["occasion"] == "ongoing" for event in table.events()
    )
    assert not page.crashes


def test_a_move_of_any_distance_is_ordered_and_the_last_effect_is_one_click_away(browser, server):
    table = new_fight("hyperborea", ["Fighter"], [{"name": "Ogre", "hp": 90, "mv": 0}], distance=90)
    table.override("initiative", {"side": 0})
    table.override("effect", {"who": 1, "effect": "3 cold"})
    while not table.questions:
        table.begin_round()
    page = open_page(browser, server)
    resume(page, table)
    hand = Hand(page, table, "en")
    page.get_by_role("button", name="Move any distance").click()
    page.get_by_role("textbox", name="Distance, ft").fill("17")
    with one_input(table, page):
        hand.press("Order: move 17 ft", exact=False)
    assert abs(table.fight.fighters[0].at) == 17

    hand.spent()
    hand.open(1)
    hand.tab("effect")
    with one_input(table, page):
        hand.press("3 cold")
    assert table.fight.fighters[1].hp == 84


def test_the_same_thing_is_taken_from_each_of_a_horde(browser, server):
    table = new_fight("hyperborea", ["Fighter"], ["6x Bandit"])
    table.override("take", {"who": 2, "item": 1})
    page = open_page(browser, server)
    resume(page, table)
    hand = Hand(page, table, "en")
    hand.click(page.locator(".horde").get_by_role("button", name="More"))
    hand.tab("take")
    with one_input(table, page):
        hand.press("Apply")
    left = [[w["name"] for w in table.fight.lineup.entry(who)["weapons"]] for who in range(1, 7)]
    assert left == [["Short bow"]] * 6


def test_a_ready_effect_may_be_pressed_before_its_victim_is_chosen(browser, server):
    table = new_fight("hyperborea", ["Fighter"], [{"like": "Ogre", "hp": 60}])
    page = open_page(browser, server)
    resume(page, table)
    press(page, "Overrides")
    press(page, "effect")
    press(page, "Burning oil", exact=False)
    expect(page.locator(".complaint")).to_be_visible()
    press(page, "+ all: Foes")
    with one_input(table, page):
        press(page, "Apply")
    assert table.fight.fighters[1].hp < 60
