"""A paste is reviewed, and corrected, before it fights."""

from playwright.sync_api import expect

from secha.formats.encounters import check_encounter
from secha.session.drafts import Draft
from tests.web.driving import connected, open_page, press, side

HOUND = "Hound: AC 14 | HD 4 | #A 1/1 (bite) | D 1d8 | Special: fire breath; crackles when angry"


def pasted(browser, server, text):
    sides = [{"name": name, "fighters": ["Fighter"]} for name in ("Party", "Foes")]
    Draft.of(check_encounter({"rules": "hyperborea", "sides": sides})).store()
    page = open_page(browser, server)
    page.goto("/build")
    connected(page)
    press(side(page, "Foes"), "Add fighters")
    press(page, "Paste or drop a file")
    page.get_by_label("Paste here").fill(text)
    return page


def stored(name):
    foes = Draft.stored().sides()[1]["fighters"]
    return next(fighter for fighter in foes if fighter["name"] == name)


def set_damage(page, phrase, damage):
    press(page, f"Correct: {phrase}")
    form = page.get_by_role("dialog").last
    form.get_by_label("Damage", exact=True).first.fill(damage)
    press(form, "Save")
    expect(page.locator(".findings li", has_text=phrase).last).to_contain_text("corrected by you")


def test_a_dialect_is_overruled_and_powers_are_corrected(browser, server):
    page = pasted(browser, server, HOUND)
    rows = page.locator(".findings li")
    expect(rows.first).to_contain_text("crackles when angry")
    expect(rows.filter(has_text="AC 14")).to_contain_text("is 5")
    page.get_by_label("Whose numbers").click()
    page.get_by_role("option", name="Basic Fantasy").click()
    expect(rows.filter(has_text="AC 14")).to_contain_text("is 6")

    set_damage(page, "fire breath", "2d10")
    set_damage(page, "crackles when angry", "3d4")
    page.get_by_label("Paste here").fill(f"{HOUND}\n\nCur: AC 12 | HD 1")
    press(page, "Add 2 fighters")
    hound = side(page, "Foes").locator(".item", has_text="Hound")
    expect(hound).to_contain_text("AC 6")
    breath, crackle = stored("Hound")["powers"]
    assert (breath["damage"], crackle["damage"]) == ("2d10", "3d4")
    expect(hound).not_to_contain_text("Special")


def test_a_rider_is_corrected_in_its_own_form(browser, server):
    page = pasted(browser, server, "Asp: AC 7 | HD 1 | #A 1/1 (bite) | D 1d4 + 1d6 fire")
    set_damage(page, "1d6 fire", "2d8")
    press(page, "Add 1 fighter")
    expect(side(page, "Foes")).to_contain_text("Asp")
    (bite,) = stored("Asp")["weapons"]
    assert (bite["damage"], bite["riders"][0]["damage"]) == ("1d4", "2d8")
