"""Whatever is typed in the builder or a dialog stays, and what is done there can be undone."""

import pytest
from playwright.sync_api import expect

from secha.core.errors import SechaError
from secha.core.names import Name
from secha.core.registry import rule_set
from secha.formats.catalogues import add_to_catalogue, kept_names, remove_from_catalogue
from secha.formats.encounters import check_encounter, check_fighter, load_encounter
from secha.session.bench import Bench
from secha.session.drafts import Draft
from secha.web.home import saved_fight_among
from tests.web.driving import (
    connected,
    from_the_menu,
    in_the_builder,
    open_page,
    press,
    side,
    upload,
)

LURKER = "Lurker: HD 2, hp 9, AC 7, #A 1/1 (bite), D 1d6, ML 8"
CSV = b"name;hp;ac\r\nOrsa;12;4\r\n"
TYPE_AND_PRESS = """([field, text, button]) => {
    field.value = text;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    return Promise.resolve().then(() => button.click());
}"""
"""With no time at all between the last key and the click."""


def three_sides():
    names = {"Party": "Fighter", "Foes": "Ghoul", "Rivals": "Thief"}
    sides = [{"name": name, "fighters": [fighter]} for name, fighter in names.items()]
    return Draft.of(check_encounter({"rules": "hyperborea", "sides": sides}))


def builder(context):
    page = context.new_page()
    page.goto("/build")
    connected(page)
    return page


@pytest.fixture
def page(browser, server):
    three_sides().store()
    page = open_page(browser, server)
    page.goto("/build")
    connected(page)
    return page


def test_a_paste_outlives_the_other_tab_a_file_and_a_stray_click(page):
    press(side(page, "Foes"), "Add fighters")
    press(page, "Paste or drop a file")
    text = page.get_by_label("Paste here")
    text.fill("Nobody at all")
    upload(page, "orsa.csv", CSV)
    expect(page.get_by_role("dialog")).to_contain_text("Read as: CSV")
    press(page, "Catalogue")
    page.get_by_label("Count", exact=True).fill("0")
    page.locator(".found .pick").filter(has_text="Barbarian").first.click()
    expect(page.get_by_role("alert").filter(has_text="count")).to_be_visible()
    page.mouse.click(5, 400)

    press(page, "Done")  # it adds the file, and stays open for the text that it cannot read
    expect(side(page, "Foes")).to_contain_text("Orsa")
    expect(text).to_be_visible()
    expect(text).to_have_value("Nobody at all")
    done = page.get_by_role("button", name="Done")
    page.evaluate(TYPE_AND_PRESS, [text.element_handle(), LURKER, done.element_handle()])
    expect(side(page, "Foes").locator(".name")).to_have_text(["Ghoul", "Orsa", "Lurker"])
    expect(page.locator(".sheet, .back")).to_have_count(0)


def test_a_form_that_is_dismissed_comes_back_as_it_was(page):
    press(page, "Edit: Ghoul")
    page.get_by_role("textbox", name="Name", exact=True).fill("Ghast, the elder")
    page.get_by_role("combobox", name="Add to “Weapons”").fill("dagg")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["Dagger"])
    page.get_by_role("textbox", name="hp", exact=True).click()
    page.keyboard.type("17")
    expect(page.get_by_role("button", name="Edit: Dagger")).to_be_visible()
    expect(page.get_by_role("listbox")).to_have_count(0)
    page.get_by_role("textbox", name="hp left").fill("5")
    page.get_by_role("textbox", name="Shield").fill("1")
    expect(page.get_by_text("His AC is stated, and stays 7")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.get_by_role("status")).to_contain_text("Closed, but not lost: Ghoul")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("textbox", name="hp", exact=True)).to_have_value("17")
    page.get_by_role("button", name="Save", exact=True).press("Tab")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    press(page, "Save")
    expect(side(page, "Foes").locator(".name")).to_have_text("Ghast, the elder")
    (ghast,) = Draft.stored().sides()[1]["fighters"]
    assert (ghast["hp"], ghast["hp_left"], ghast["weapons"][-1]["name"]) == (17, 5, "Dagger")

    press(page, "Edit: Fighter")
    expect(page.locator(".sheet")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".sheet, .back")).to_have_count(0)


def test_two_tabs_show_one_draft_and_either_can_undo(page):
    newer = builder(page.context)
    press(page, "Edit: Thief")
    page.get_by_role("textbox", name="Name", exact=True).fill("Locke")
    newer.get_by_label("Distance").press_sequentially("125")
    newer.get_by_label("How many: Ghoul").fill("40")
    press(newer, "More: Ghoul")
    expect(page.get_by_label("How many: Ghoul")).to_have_value("41")
    press(page, "Save")
    expect(side(newer, "Rivals")).to_contain_text("Locke")
    whole = Draft.stored().data
    assert (whole["distance"], whole["sides"][1]["fighters"][0]["count"]) == (125, 41)

    from_the_menu(newer, "Foes: More", "Remove")
    expect(side(page, "Foes")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(newer.get_by_label("How many: Ghoul")).to_have_value("41")
    assert Draft.stored().data == whole
    for _ in ("the name", "the count", "the distance"):
        page.keyboard.press("Control+z")
    expect(newer.get_by_label("Distance")).to_have_value("")
    assert Draft.stored().data == three_sides().data
    press(page, "Redo")
    expect(newer.get_by_label("Distance")).to_have_value("125")


def test_a_target_for_balance_that_is_refused_is_not_remembered(page):
    press(page, "How to balance")
    for typed in ("", "150"):
        page.get_by_label("the chance to win, %").fill(typed)
        press(page.get_by_role("dialog"), "Balance")
        expect(page.get_by_role("alert").last).to_contain_text("a number from 0 to 100")
    press(page, "Close")
    press(page, "How to balance")
    expect(page.get_by_label("the chance to win, %")).to_have_value("70")


def test_a_browser_set_to_russian_opens_a_partys_sheet_and_cuts_no_label_short(browser, server):
    size = {"width": 1280, "height": 720}
    page = browser.new_context(locale="ru-RU", viewport=size, base_url=server.address).new_page()
    page.goto(server.links["master"])
    connected(page)
    sheets = {"a.csv": b'name,wounds\n"Ash, the elder",3:2:1\n', "b.txt": b"Birch 2:2:1, Knife"}
    files = [{"name": name, "mimeType": "", "buffer": sheet} for name, sheet in sheets.items()]
    page.locator("input[type=file]").set_input_files(files)
    press(page, "Это отряд")
    in_the_builder(page)
    assert side(page, "Отряд").text_content().count("the elder") == 1
    expect(side(page, "Отряд")).to_contain_text("Birch")
    page.get_by_text("Домашние правила").click()
    cut = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"
    assert page.locator(".q-field__label, .q-field__native > span").evaluate_all(cut) == 0


def test_no_file_is_passed_over_for_being_dropped_with_a_saved_fight():
    fight, party = {"night.secha": b""}, {"party.csv": CSV}
    assert (saved_fight_among(fight), saved_fight_among(party)) == ("night.secha", None)
    for files in (fight | party, party | fight):
        with pytest.raises(SechaError, match=r"night\.secha: a saved fight is opened by itself"):
            saved_fight_among(files)


def test_a_change_that_fails_or_changes_nothing_is_no_step(home):
    three_sides().store()
    bench = Bench(Draft)
    with pytest.raises(SechaError, match="no longer"), bench.changing() as draft:
        draft.side(Name(draft.sides().pop()["name"]), draft.rules)
    with bench.changing():
        pass
    assert (bench.draft.data, bench.can_step(-1)) == (three_sides().data, False)


def test_an_encounter_that_replaces_the_draft_can_be_undone(home):
    three_sides().store()
    bench = Bench(Draft)
    assert bench.draft.rules.name == "hyperborea"
    Draft.empty(rule_set("wastelands")).store()
    bench.step(-1)
    assert Draft.stored().data == three_sides().data


def test_a_fighter_kept_under_a_built_in_name_leaves_the_examples_and_can_be_taken_back(home):
    rules, example = rule_set("hyperborea"), load_encounter("ghouls").data
    built_in = check_fighter(rules, "Ghoul")
    add_to_catalogue(rules, [{"name": "Ghoul", "hp": 99}], [])
    assert (check_fighter(rules, "Ghoul")["hp"], kept_names(rules)) == (99, {"ghoul"})
    assert load_encounter("ghouls").data == example
    remove_from_catalogue(rules, "ghoul")
    assert check_fighter(rules, "Ghoul") == built_in
