"""A power is made in a form, with no TOML, and then shows wherever its owner does."""

from playwright.sync_api import expect

from secha.formats.encounters import parse_encounter
from tests.table.tables import battle, soldier
from tests.web.driving import (
    PHONE,
    choose,
    downloaded,
    in_the_builder,
    open_page,
    press,
    resume,
    upload,
)

LAIR = b"""
rules = "hyperborea"
sides = [
  { name = "Party", fighters = ["Fighter"] },
  { name = "Foes", fighters = [{ name = "Wyrm", hd = 4, weapons = [
    { name = "Fangs", damage = "1d6", on_hit = { damage = "1d4" } },
  ] }] },
]
"""


def test_a_breath_a_ward_and_a_venom_are_made_in_forms_and_shown_on_the_card(browser, server):
    page = open_page(browser, server)
    upload(page, "lair.toml", LAIR)
    in_the_builder(page)
    top = page.get_by_role("dialog").last

    def fill(label, text):
        top.get_by_role("textbox", name=label, exact=True).fill(text)

    def save(dialogs_left):
        press(top, "Save")
        expect(page.locator(".sheet")).to_have_count(dialogs_left)

    press(page, "Edit: Wyrm")
    press(page.locator(".carried", has=page.get_by_role("heading", name="Powers")), "New")
    expect(page.locator(".sheet")).to_have_count(2)
    fill("Name", "Frost")
    fill("Damage", "1d6 per level")
    fill("Kind of harm", "cold")
    top.get_by_text("Whom it reaches").click()
    fill("Cone, ft long", "30")
    top.get_by_text("Bonuses, penalties and wards").click()
    fill("MV", "-10")
    choose(page, "Saving throw", "avoidance save")
    expect(top.locator(".in-words")).to_contain_text(
        "cone 30 ft; damage d6 per level (cold), MV −10; avoidance save negates"
    )
    save(1)

    top.get_by_text("Nature and wards").click()
    press(top, "Add to “Wards”")
    expect(page.locator(".sheet")).to_have_count(2)
    fill("Against", "edged, piercing")
    choose(page, "Damage taken", "half")
    save(1)

    press(top, "Edit: Fangs")
    press(page, "Edit: on a hit; damage d4")
    expect(page.locator(".sheet")).to_have_count(3)
    fill("Kind of harm", "poison")
    save(2)
    save(1)
    save(0)

    (wyrm,) = parse_encounter(downloaded(page, "Save as a file")).data["sides"][1]["fighters"]
    assert wyrm["wards"] == [{"against": ["edged", "piercing"], "takes": "half"}]
    assert wyrm["weapons"][0]["riders"] == [{"damage": "1d4", "kind": "poison"}]
    assert wyrm["powers"][0]["bonus"] == {"mv": -10}

    press(page, "Start the fight")
    card = page.locator("button.card", has_text="Wyrm")
    expect(card).to_contain_text("half damage (edged, piercing); Fangs: damage d4 (poison)")
    card.click()
    top.get_by_text("Powers and spells").click()
    expect(top.locator("dd").last).to_contain_text("cone 30 ft; damage 4d6")


def test_spells_that_are_not_for_a_fight_are_folded_away(browser, server):
    spells = [{"name": name, "by_hand": True} for name in ("Augury", "Levitate")]
    table = battle([soldier("Ann", spells=spells)], [soldier("Bob")], distance=200)
    page = open_page(browser, server, size=PHONE)
    resume(page, table)
    press(page, "Begin the fight")
    expect(page.locator(".action", has_text="Levitate")).to_be_visible()
    expect(augury := page.locator(".action", has_text="Augury")).to_be_hidden()
    page.get_by_text("Not for a fight (1)").click()
    augury.click()
    expect(page.get_by_role("log")).to_contain_text("Ann casts Augury")
