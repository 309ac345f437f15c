"""Home, the builder and rosters, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from secha.core.registry import rule_set, rule_sets
from secha.formats.encounters import check_fighter, parse_encounter
from secha.formats.rosters import load_roster, save_roster
from secha.session.drafts import Draft, recounted
from secha.table import saved
from secha.table.table import Table
from tests.web.driving import (
    choose,
    close_dialog,
    connected,
    downloaded,
    in_the_builder,
    new_fight,
    open_page,
    press,
    side,
    upload,
)

DUEL = b"""
rules = "wastelands"
engaged = true
sides = [
  { name = "Party", fighters = [{ like = "Vagrant", name = "<b>x</b>" }] },
  { name = "Foes", fighters = ["Rat"] },
]
"""


@pytest.fixture
def page(browser, server):
    return open_page(browser, server)


def test_the_language_and_the_theme_are_remembered(page):
    press(page, "Light or dark")
    press(page, "Русский")
    expect(page.get_by_role("heading", level=1)).to_have_text("Судья настольных боёв")
    page.goto("/build")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator("body")).to_have_class(re.compile("body--dark"))


def test_an_encounter_is_built_from_the_catalogue_and_a_file_and_then_fought(page):
    press(page, "New encounter: Hyperborea")
    in_the_builder(page)
    expect(page.locator(".odds")).to_contain_text("Party: add a fighter")
    press(side(page, "Party"), "Add fighters")
    page.get_by_label("Search").fill("воин")
    expect(page.locator(".found .pick", has_text="Thief")).to_have_count(0)
    page.locator(".found .pick", has_text="Fighter").first.click()
    close_dialog(page)

    press(side(page, "Foes"), "Add fighters")
    press(page, "Paste or drop a file")
    upload(page, "broken.json", b'{"name": ')
    expect(page.get_by_role("dialog")).to_contain_text("broken.json")
    upload(page, "foes.csv", "name;hp;ac;count\r\nУпырь;6;7;2\r\n".encode("cp1251"))
    press(page, "Remove: broken.json")
    press(page, "Add 2 fighters")
    close_dialog(page)

    press(page, "Edit: Упырь")
    page.get_by_role("textbox", name="hp", exact=True).fill("many")
    press(page, "Save")
    expect(page.get_by_role("alert").filter(has_text="many")).to_be_visible()
    page.get_by_role("textbox", name="hp", exact=True).fill("4, 5")
    choose(page, "Add to “Weapons”", "Dagger")
    expect(page.get_by_role("button", name="Edit: Dagger")).to_be_visible()
    press(page, "Save")
    page.get_by_label(re.compile("^Distance")).fill("15")
    page.get_by_text("House rules").click()
    choose(page, "Preset", "third edition")
    expect(page.get_by_role("switch", name="Natural 1 and 20")).to_be_checked()
    expect(page.locator(".odds .legend")).to_contain_text("%")

    page.reload()
    connected(page)
    data = parse_encounter(downloaded(page, "Save as a file")).data
    assert (data["distance"], data["options"]) == (15, {"preset": "third_edition"})
    (ghoul,) = data["sides"][1]["fighters"]
    assert (ghoul["hp"], ghoul["weapons"][0]["name"]) == ([4, 5], "Dagger")
    press(page, "Start the fight")
    expect(page.locator(".ground")).to_contain_text("15 ft")


def test_a_file_is_opened_and_its_odds_follow_changes_balancing_and_the_report(page):
    upload(page, "duel.toml", DUEL)
    in_the_builder(page)
    legend = page.locator(".odds .legend")
    expect(legend).to_contain_text("%")
    alone = legend.text_content()
    press(page, "More: Rat")
    expect(legend).not_to_have_text(alone)

    press(page, "Balance")
    found = page.get_by_role("dialog").locator(".verdict").text_content().rpartition(" ")[2]
    press(page, "Keep")
    assert int(found) > 2
    expect(page.get_by_label("How many: Rat")).to_have_value(found)

    press(page, "Report")
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Open").click()
    expect(opening.value.locator("body")).to_contain_text("<b>x</b>")
    expect(opening.value.locator(".main-svg").first).to_be_visible()


def test_a_roster_is_healed_and_restocked_from_the_home_page(page):
    hurt = {"like": "Vagrant", "hurt": "2:0:0", "remedies": [{"like": "Bloodwort", "spent": 1}]}
    save_roster(new_fight("wastelands", [hurt], ["Rat"]).survivors(0, "The band"))
    roster = load_roster("The band")
    page.reload()
    connected(page)
    press(side(page, "Rosters"), "The band", exact=False)
    for button in ("Heal all", "Restock all"):
        press(page, button)
        expect(page.get_by_role("button", name=button)).to_be_disabled()
    assert load_roster("The band") == roster.healed().restocked() != roster


def test_a_roster_rests_and_is_rid_of_a_drain(page):
    hurt = {"like": "Fighter", "hp": 90, "hp_left": 9, "drained": {"levels": 1}}
    save_roster(new_fight("hyperborea", [hurt], ["Orc"]).survivors(0, "The weary"))
    page.reload()
    connected(page)
    press(side(page, "Rosters"), "The weary", exact=False)
    press(page, "Restore: Fighter")
    expect(page.get_by_role("button", name="Restore: Fighter")).to_have_count(0)
    left = [load_roster("The weary").fighters[0]["hp_left"]]
    for rest in ("Take a short rest", "Sleep for a night"):  # a potion, and then sleep
        before = page.locator(".sheet .items").text_content()
        press(page, rest)
        expect(page.locator(".sheet .items")).not_to_have_text(before)
        left.append(load_roster("The weary").fighters[0]["hp_left"])
    assert left[0] < left[1] < left[2]


def test_a_fight_is_renamed_exported_deleted_and_opened_again(page):
    new_fight("wastelands", ["Vagrant"], ["Rat"]).note("kept in the file")
    page.reload()
    connected(page)

    def from_its_menu(item):
        page.locator(".own [aria-haspopup]").first.click()
        page.get_by_role("menuitem", name=item).click()

    from_its_menu("Rename")
    page.get_by_role("textbox").fill("Cellar")
    page.keyboard.press("Enter")
    expect(page.locator(".own .pick").first).to_contain_text("Cellar")
    with page.expect_download() as download:
        from_its_menu("Save as a file")
    from_its_menu("Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.locator(".own .pick", has_text="Cellar")).to_have_count(0)
    assert "Cellar" not in [fight.title.text for fight in saved.list_fights()]

    upload(page, "damaged.secha", b"not a fight")
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("damaged.secha: this is not", re.I)
    )
    upload(page, "cellar.secha", Path(download.value.path()).read_bytes())
    expect(page.get_by_role("log")).to_contain_text("kept in the file")
    assert Table.open().title.text == "Cellar"


def test_a_stored_draft_opens_and_a_damaged_one_is_passed_over(home):
    file = home / "web" / "draft.json"
    file.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "fixtures" / "draft-1.json", file)
    assert [len(side["fighters"]) for side in Draft.stored().sides()] == [1, 0]
    file.write_text(file.read_text().replace("3:2:1", "3"))
    assert Draft.stored() is None


@pytest.mark.parametrize("rules", rule_sets(), ids=lambda rules: rules.name)
def test_adding_the_same_fighter_again_raises_his_count(rules):
    draft = Draft.empty(rules)
    entry = check_fighter(rules, rules.catalogue.sections["fighters"][0]["name"])
    for _ in range(3):
        draft.add_fighters(draft.sides()[0], [entry])
    assert draft.sides()[0]["fighters"] == [entry | {"count": 3}]


@pytest.mark.parametrize(("count", "hp"), [(2, [7, 4]), (4, [7, 4, 9, 7])])
def test_a_group_with_hp_for_each_can_grow_and_shrink(count, hp):
    rules = rule_set("hyperborea")
    guards = check_fighter(rules, {"name": "Guard", "count": 3, "hp": [7, 4, 9]})
    assert recounted(rules, guards, count) == guards | {"count": count, "hp": hp}


def test_the_russian_builder_speaks_each_rule_sets_own_words(browser, server):
    page = open_page(browser, server, language="ru")
    press(page, "Новая стычка: Пустоши")
    in_the_builder(page)
    expect(page.get_by_label("Предел ходов")).to_have_count(1)
    press(side(page, "Отряд"), "Добавить бойцов")
    page.locator(".found .pick", has_text="броня").first.click()
    close_dialog(page)
    side(page, "Отряд").get_by_role("button").filter(has_text="edit").click()
    expect(page.get_by_label("Название брони")).to_have_value(re.compile("^[А-я ]+$"))


def test_the_builders_odds_say_what_they_hang_on(page):
    sides = '[{ name = "Party", fighters = ["Thief"] }, { name = "Foes", fighters = ["Wraith"] }]'
    upload(page, "wraith.toml", f'rules = "hyperborea"\nsides = {sides}'.encode())
    in_the_builder(page)
    expect(page.locator(".odds")).to_contain_text("Party cannot harm Wraith.")
    expect(page.locator(".odds")).to_contain_text("how the wins come")
