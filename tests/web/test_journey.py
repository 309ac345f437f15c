"""A new game master's evening, in Russian: from a pasted stat block to a second fight's log."""

import re

from playwright.sync_api import expect

from secha import Table
from tests.web.driving import (
    PHONE,
    arrived,
    choose,
    close_dialog,
    connected,
    downloaded,
    from_the_menu,
    give,
    in_the_builder,
    join,
    one_input,
    open_page,
    press,
    side,
)

HERO = "Орса: MV 30 | AC 4 | HD 4 (hp 12) | FA 4 | #A 1/1 (меч) | D 1d8+2 | SV 15"
GUARDS = "Страж (×2) MV 20 | AC 8 | HD 1 (hp 3, 4) | FA 1 | #A 1/1 (копьё) | D 1d6 | SV 16"


def paste(page, side_name, text):
    press(side(page, side_name), "Добавить бойцов")
    press(page, "Из текста или файла")
    page.get_by_label("Вставьте сюда").fill(text)
    add = page.get_by_role("dialog").locator(".primary")
    expect(add).to_be_in_viewport()
    add.click()
    expect(add).to_be_hidden()
    close_dialog(page)


def start(page):
    press(page, "В бой")
    page.wait_for_url("**/fight/*")
    connected(page)
    return Table.open()


def test_a_party_is_pasted_balanced_played_and_carried_into_a_second_fight(browser, server):
    page = open_page(browser, server, "master", "ru")
    press(page, "Новая стычка: Гиперборея")
    in_the_builder(page)
    paste(page, "Отряд", HERO)
    paste(page, "Враги", GUARDS)
    expect(side(page, "Враги")).to_contain_text(re.compile(r"хп 3, 4 .* D 1д6"))
    press(page, "Уравновесить")
    count = page.get_by_role("dialog").locator(".verdict").text_content().rpartition(" ")[2]
    press(page, "Оставить")
    expect(side(page, "Враги").locator(".stepper input")).to_have_value(count)

    first = start(page)
    assert len(first.fighters(1)) == int(count) > 2
    player = join(browser, server, "Дана", "ru", PHONE)
    give(page, Дана="Орса")
    page.locator("button.card", has_text="Орса").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("5")
    with one_input(first, page, player):
        press(page, "Применить")
    # The page's dice are not seeded, so only a ruling makes sure that she survives.
    from_the_menu(page, "Ещё", "Закончить бой")
    with one_input(first, page, player):
        press(page, "Победа: Отряд")

    press(page, "Сохранить выживших")
    press(page, "Сохранить")
    expect(page.get_by_role("dialog").locator(".worn")).to_contain_text("7/12 хп")
    press(page, "Взять в новую стычку")
    press(page, "Заменить")
    in_the_builder(page)
    press(side(page, "Враги"), "Добавить бойцов")
    press(page, "Из текста или файла")
    page.get_by_label("Вставьте сюда").fill(GUARDS)
    expect(page.get_by_role("dialog").locator(".primary")).to_be_visible()
    press(page, "Готово")
    expect(side(page, "Враги").locator(".stepper input")).to_have_value("2")
    arrived(start(page), player)
    expect(player.locator(".now .card")).to_contain_text(re.compile("Орса.*7/12 хп"))

    second = Table.open()
    with one_input(second, page):
        page.keyboard.press("Shift+Enter")  # with nobody to answer for, it goes on as Enter does
    expect(player.get_by_role("log")).to_be_in_viewport()
    from_the_menu(page, "Ещё", "Доиграть бой по тактикам")
    expect(player.locator(".turn .verdict")).to_be_visible()
    press(page, "Выгрузить журнал")
    choose(page, "Формат", "Простой текст")
    log = downloaded(page, "Скачать").decode()
    assert log == Table.open().document("ru").written("text")

    shown = page.locator(":is(.now, .field) :not(.icon, :has(*))").all_text_contents()
    assert "Орса" in log
    assert re.findall("[a-z]{3,}", " ".join([*shown, log])) == []
