"""Forty of a kind, played by a person. Name a folder in SECHA_SCREENSHOTS to look at them."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from secha.core.errors import SechaError
from secha.formats.encounters import check_encounter
from secha.table.table import Table
from tests.web.driving import PHONE, arrived, join, new_fight, one_input, open_page, press, resume

SMALL_LAPTOP = {"width": 1366, "height": 680}
CHIEF = 3
IN_VIEW = """(all) => all.every((one) => {
    const {left, right, top, bottom} = one.getBoundingClientRect();
    const isAt = (y) => one.contains(document.elementFromPoint((left + right) / 2, y));
    return isAt(top + 2) && isAt(bottom - 2);
})"""


def forty():
    hero = {"hp": 200, "ac": 3, "fa": 3, "weapons": ["Dagger"]}
    names = {"Orsa": "Орса", "Brand": "Бранд", "Ketil": "Кетиль"}
    party = [hero | {"name": en, "name_ru": ru} for en, ru in names.items()]
    ape = {"like": "Ape-man", "hp": 8, "ml": 20}
    horde = [ape | {"name": "Grey-back", "name_ru": "Седой вожак", "hp": 30}, ape | {"count": 40}]
    sides = [
        {"name": "Party", "name_ru": "Отряд", "fighters": party, "surprise": 6},
        {"name": "Horde", "name_ru": "Орда", "fighters": horde, "surprise": 0},
    ]
    encounter = check_encounter({"rules": "hyperborea", "distance": 50, "sides": sides})
    table = Table.create(encounter, seed=1)
    table.set_player("plain", sides=[0])
    table.set_player("person", sides=[1])
    return table


def apes(*numbers, **values):
    return [{"who": CHIEF + number, **values} for number in numbers]


def numbers(page, state):
    return [int(text) for text in page.locator(f".member.{state} .number").all_text_contents()]


def look(page, name):
    for scheme in ("light", "dark") if (folder := os.environ.get("SECHA_SCREENSHOTS")) else ():
        page.evaluate("setDark", scheme == "dark")
        page.screenshot(path=Path(folder, f"{name}-{scheme}.png"), full_page=True)


@pytest.mark.parametrize(("screen", "language"), [("laptop", "en"), ("phone", "ru")])
def test_forty_are_run_by_keyboard_alone_before_and_after_some_die(
    browser, server, screen, language
):
    def keys(*pressed):
        with one_input(table, page):
            for key in pressed:
                page.keyboard.press(key)

    def check_view(name):
        look(page, f"{screen}-{name}")
        shown = ".asking, .action, .others .button, .member" if screen == "laptop" else ".suggested"
        assert page.locator(shown).evaluate_all(IN_VIEW)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    table = forty()
    page = open_page(
        browser, server, "master", language, SMALL_LAPTOP if screen == "laptop" else PHONE
    )
    resume(page, table)
    join(browser, server, f"Onlooker {language}")  # word of him must not crowd the question out
    assert len(table.questions) == 41
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".member.asked")).to_have_text("40")
    check_view("whole")
    page.keyboard.press("ArrowRight")

    keys("ArrowRight", "w", "1")  # from their chief to them, all of them, charge
    assert [asked.who for asked in table.questions] == [CHIEF]
    assert {asked.declared.verb.name for asked in table.declarations} == {"charge"}
    page.keyboard.press("Tab")
    keys("Enter")
    assert table.paused, "nobody is asked for another target"
    expect(page.locator(".line").last).to_contain_text("H4")  # the rest find no room
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"–40 \((each of|каждый из) \d+\)"))

    table.override(
        "damage", *apes(11, 12, 39, amount=20), *apes(15, 38, amount=2), *apes(27, amount=6)
    )
    table.override("set", *apes(20, 21, 37, condition="asleep", rounds=5))
    table.override("bonus", *apes(18, amount=2, bonus="ac"))
    arrived(table, page)
    assert numbers(page, "dead") == [11, 12, 39]
    assert [numbers(page, state) for state in ("hurt", "failing", "helpless", "touched")] == [
        [15, 38],
        [27],
        [20, 21, 37],
        [18],
    ]
    keys("Enter")
    page.keyboard.press("ArrowRight")
    living = [asked.who - CHIEF for asked in table.questions if asked.who != CHIEF]
    expect(page.locator(".member:is(.asked, .led) .number")).to_have_text([*map(str, living)])
    check_view("thinned")

    keys("t", "1")  # the order still goes to them all
    (order,) = {(a.declared.verb.name, a.declared.target) for a in table.declarations}
    assert (order[0], len(table.declarations)) == ("attack", len(living))
    keys("Control+z")
    expect(page.locator(".member.asked .number")).to_have_text(str(living[0]))
    keys("e", "Enter")
    assert table.paused


@pytest.fixture
def page(browser, server):
    return open_page(browser, server)


def test_a_hordes_overrides_pass_over_its_dead_and_any_of_it_can_be_picked(page):
    table = new_fight("wastelands", ["Mighty beast"], ["40x Vagrant"], engaged=True)
    table.override("wound", {"who": 1, "wound": "mortal", "count": 9}, {"who": 2, "wound": "light"})
    resume(page, table)
    assert (numbers(page, "dead"), numbers(page, "hurt")) == ([1], [2])
    press(page, "Vagrant: More")
    press(page, "heal")
    expect(page.get_by_role("dialog")).to_contain_text("Take wounds away")
    with one_input(table, page):
        press(page, "Apply")
    assert (numbers(page, "dead"), numbers(page, "hurt")) == ([1], [])

    press(page, "Pick one: Vagrant")
    press(page.get_by_role("dialog"), "Vagrant 40", exact=False)
    expect(page.locator(".field .member.target")).to_have_text("40")
    with one_input(table, page):
        page.locator(".actions .action", has_text="attack").first.click()
    assert any(event["type"] == "attack" and event["target"] == 40 for event in table.events())


def test_a_hint_is_for_the_whole_group_and_orders_it(page):
    table = new_fight("wastelands", ["4x Vagrant", "Spearman"], ["Mighty beast"], engaged=True)
    resume(page, table)
    page.keyboard.press("w")
    page.keyboard.press("h")
    expect(page.get_by_role("dialog")).to_contain_text("Hint: Vagrant ×4")
    with one_input(table, page):
        page.get_by_role("dialog").locator(".action").first.click()
    assert [asked.who for asked in table.declarations] == [0, 1, 2, 3]


def test_an_override_for_a_horde_passes_over_those_whom_it_does_not_fit():
    table = forty()
    table.override("set", *apes(2, 3, condition="asleep"))
    waking = apes(*range(1, 41), condition="asleep")
    assert len(table.override("clear", *waking, sparing=True)) == 2
    with pytest.raises(SechaError, match="has no condition"):
        table.override("clear", *waking, sparing=True)


def test_five_heroes_leave_a_horde_and_its_chief_in_view_on_a_small_laptop(browser, server):
    party = [{"like": "Fighter", "name": f"Hólmfrídr the Learned {n}"} for n in "ABCDE"]
    table = new_fight("hyperborea", party, ["Wight", "20x Skeleton"])
    page = open_page(browser, server, size=SMALL_LAPTOP)
    resume(page, table)
    expect(page.locator(".member")).to_have_count(20)
    assert page.locator("button.card, .member").evaluate_all(IN_VIEW)
