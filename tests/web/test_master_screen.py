"""The game master's screen, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    choose,
    close_dialog,
    connected,
    downloaded,
    from_the_menu,
    new_fight,
    one_input,
    open_page,
    press,
    resume,
)

BLOW = re.compile(r"d(6|20)\b[^\n]*(wound|miss|hit|\(-\d\))")


@pytest.fixture
def page(browser, server):
    return open_page(browser, server)


def opened(page, table):
    resume(page, table)
    return table


def attacks(table):
    return [
        (event["who"], event["target"]) for event in table.events() if event["type"] == "attack"
    ]


@pytest.mark.parametrize("rules", ["Wastelands", "Hyperborea", "Brawl"])
def test_an_examples_first_blow_takes_at_most_three_clicks(page, rules):
    page.get_by_role("region", name=f"Examples: {rules}").locator(".pick").first.click()
    page.wait_for_url("**/fight/*")
    turn = page.locator(".turn")
    for _ in range(2):
        revision = turn.get_attribute("data-revision")
        if not BLOW.search(page.get_by_role("log").inner_text()):
            page.locator('[data-key$="Enter"]').last.click()
            expect(turn).not_to_have_attribute("data-revision", revision)
    expect(page.get_by_role("log")).to_contain_text(BLOW)


def test_an_attack_on_any_of_a_horde_takes_two_clicks_and_shows_its_chance(page):
    table = opened(page, new_fight("wastelands", ["Vagrant"], ["12x Rat"], engaged=True))
    expect(page.locator(".horde")).to_contain_text("12 of 12 fight on")
    press(page.get_by_role("group", name="Target"), "Rat 9")
    with one_input(table, page):
        page.locator(
            ".actions .action", has_text=re.compile("attack: .* → Rat 9.*83%", re.I)
        ).click()
    assert (0, 9) in attacks(table)

    press(page, "Rat: More")
    with one_input(table, page):
        press(page, "Hide")
    assert [member.hidden for member in table.fight.lineup.members] == [False] + [True] * 12


def test_one_order_goes_to_a_group_and_a_double_click_counts_once(page):
    party, foes = ["3x Vagrant", "Spearman"], ["Mighty beast"]
    table = opened(page, new_fight("wastelands", party, foes, engaged=True))
    expect(page.get_by_role("button", name="Auto: Turn 1")).to_be_visible()
    press(page, "Vagrant ×3")
    with one_input(table, page):
        page.locator(".suggested").dblclick(delay=60)
    assert [asked.who for asked in table.declarations] == [0, 1, 2]
    assert [asked.who for asked in table.questions] == [3]
    with one_input(table, page):
        page.keyboard.press("Enter")
    assert (table.fight.round, table.declarations) == (1, [])


def test_a_terminals_input_shows_up_and_shortcuts_work_on_a_russian_layout(page):
    table = opened(page, new_fight("wastelands", ["Vagrant"], ["Vagrant"], engaged=True))
    table.note("typed in the terminal")
    expect(page.get_by_role("log")).to_contain_text("typed in the terminal")
    keyboard = page.context.new_cdp_session(page)
    for letter, code, position in [("я", "KeyZ", 0), ("н", "KeyY", 1)]:
        with one_input(table, page):
            stroke = {"type": "keyDown", "key": letter, "code": code, "modifiers": 2}
            keyboard.send("Input.dispatchKeyEvent", stroke)
        assert table.position == position


def test_typed_initiative_and_hiding_survive_a_reload(page):
    sides = ["Fighter"], [{"name": "Ogre", "hp": 9}, {"name": "Imp", "hp": 2, "hidden": True}]
    table = new_fight("hyperborea", *sides)
    table.set_dice(True, sides=[0, 1])
    opened(page, table)
    if not table.questions:
        with one_input(table, page):
            press(page, "Begin the fight")
    page.get_by_label("Faces or total").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no face 7")
    while table.questions and table.questions[0].question.key.startswith("roll"):
        asked = table.questions[0]
        face = 1 if asked.question.why == "initiative" and asked.question.who == 1 else 6
        with one_input(table, page):
            press(page.get_by_role("group", name="The dice show"), str(face))
        if table.paused and not table.questions:
            with one_input(table, page):
                press(page, "Next: Round 1")
    page.reload()
    expect(page.locator(".turn")).to_contain_text("Initiative: Party 6, Foes 1")
    expect(page.locator(".asking")).to_contain_text("Fighter")
    expect(page.get_by_role("img", name="Hidden from the players")).to_have_count(1)


def test_a_rule_a_refusal_and_a_hint_are_each_a_click_away(page):
    table = opened(page, new_fight("wastelands", ["Vagrant"], ["Rat"]))
    press(page, "Why not…")
    press(page.get_by_role("dialog"), "Rule W9")
    expect(page.locator(".manual")).to_contain_text(re.compile("engage", re.I))
    page.reload()
    connected(page)
    press(page, "Hint")
    with one_input(table, page):
        page.get_by_role("dialog").locator(".action", has_text="the best").first.click()
    assert table.fight.round == 1


def test_an_override_offers_a_fighters_weapons_by_name(page):
    table = opened(page, new_fight("wastelands", ["Ash 3:2:1, Knife, Spear"], ["Rat"]))
    press(page, "Overrides")
    press(page, "drop a weapon")
    press(page.get_by_role("group", name="Fighter"), "Ash")
    press(page.get_by_role("group", name="Which one"), "Spear")
    with one_input(table, page):
        press(page, "Apply")
    expect(page.get_by_role("log")).to_contain_text("drops a weapon (Spear)")


def test_the_game_master_overrides_reinforces_and_exports_the_log(page):
    table = opened(page, new_fight("hyperborea", ["Fighter"], [{"name": "Ogre", "hp": 20}]))
    page.locator("button.card", has_text="Ogre").click()
    page.get_by_role("textbox").first.fill("3д1 + 4")
    with one_input(table, page):
        press(page, "Apply")
    expect(page.locator("button.card", has_text="Ogre")).to_contain_text("13/20")

    press(page, "Reinforcements: Foes")
    press(page, "Paste or drop a file")
    page.get_by_label("Paste here").fill("Lurker: HD 2, hp 9, AC 7, #A 1/1 (bite), D 1d6, ML 8")
    page.get_by_role("switch", name="Hidden from the players").click()
    with one_input(table, page):
        press(page, "Add 1 fighter")
    close_dialog(page)
    assert table.fight.lineup.members[2].hidden

    press(page, "Roll any dice")
    page.get_by_role("textbox").fill("3д1+4")
    with one_input(table, page):
        page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("3d1+4: 7")

    from_the_menu(page, "More", "Export the log")
    choose(page, "Format", "JSON")
    fighters = json.loads(downloaded(page, "Download"))["fighters"]
    assert [(fighter["name"], fighter["hp"]) for fighter in fighters[1:]] == [
        ("Ogre", 13),
        ("Lurker", 9),
    ]


def test_what_is_typed_right_after_a_shortcut_goes_into_its_field(page):
    table = opened(page, new_fight("wastelands", ["Vagrant"], ["Rat"]))
    with one_input(table, page):
        page.keyboard.type("na door opens\n")  # as shortcuts, A would play a round
    expect(page.get_by_role("log")).to_contain_text("a door opens")
    expect(page.locator(".sheet")).to_have_count(0)
    press(page, "Roll any dice")
    press(page, "Close")
    expect(page.get_by_role("button", name="Roll any dice")).to_be_focused()
    with one_input(table, page):
        page.keyboard.press("Enter")
    assert table.fight.round == 1


def test_the_overrides_tabs_keep_the_choice_of_fighters(page):
    table = opened(page, new_fight("hyperborea", ["Fighter"], [{"name": "Ogre", "hp": 20}]))
    press(page, "Overrides")
    choose(page, "fighter", "Ogre")
    expect(page.locator(".q-chip")).to_contain_text("Ogre")
    page.get_by_role("heading", name="Overrides").click()
    press(page, "set a condition")
    choose(page, "condition", "asleep")
    with one_input(table, page):
        press(page, "Apply")
    expect(page.get_by_role("log")).to_contain_text("Ogre falls asleep")


def test_after_a_defeat_the_survivors_offered_are_still_the_partys(page):
    table = new_fight("wastelands", ["Vagrant"], ["Rat"])
    table.end(1)
    resume(page, table)
    press(page, "Save the survivors")
    expect(page.get_by_label("The roster's name")).to_have_value("Party")
