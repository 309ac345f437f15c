import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.table.tables import melee, reply

NAMES = [
    "<img src=x onerror=alert(1)>",
    '<a href="/z">q</a>',
    "[b]x[/b]",
    "**x** | `y` _z_",
    "1. &amp; [l](u)",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(params=NAMES)
def name(request):
    table = melee()
    table.rename(0, request.param)
    reply(table, "defend")
    return request.param


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_name_stays_text_in_a_page(name, form, secha):
    written = secha("log", "--to", form).out
    page = Page(
        written if form == "html" else MarkdownIt("js-default", {"html": True}).render(written)
    )
    assert f"{name}: defends" in page.text
    assert page.text.count(name) == secha("log").out.count(name)
    assert not page.tags & {"img", "a", "em", "code", "ol"}


def test_a_name_stays_text_on_a_forum(name, secha):
    shown = re.sub(r"\[/?(b|i|u|list|color|\*)(=\w+)?\]", "", secha("log", "--to", "bbcode").out)
    assert f"{name}: defends" in shown


def test_the_log_is_told_in_either_language_whichever_it_was_played_in(typed, secha):
    typed("play beast --seed 1 --lang ru", "доиграть")
    english, russian = secha("log").out, secha("log", "--lang", "ru").out
    assert not re.search("[а-я]", english)
    assert not re.search("[a-z]", russian)
    assert ("Summary" in english, "Итог" in russian) == (True, True)


@pytest.mark.parametrize("form", ["text", "markdown", "bbcode", "html", "json"])
def test_the_players_log_holds_back_the_hidden_the_notes_and_the_numbers(form, typed, secha):
    melee(foes=("Bob", "Lurker"))
    lines = [
        "hide lurker",
        "note gold",
        "roll secret 7d13",
        "add hidden Ghost 3:2:1, Knife 2/6/9",
        "say thunder",
    ]
    typed("resume", *lines, "auto")
    whole, players = secha("log", "--to", form).out, secha("log", "--to", form, "--players").out
    for secret in ("Lurker", "Ghost", "gold", "7d13"):
        assert (secret in whole, secret in players) == (True, False)
    assert ("2/6/9" in players, "thunder" in players, "Bob" in players) == (False, True, True)


def test_a_file_takes_the_format_of_its_name_and_is_not_written_over(secha, tmp_path):
    melee()
    file = tmp_path / "fight.html"
    assert secha("log", "-o", file).code == 0
    assert secha("log", "-o", file, "--to", "text").code == 2
    assert file.read_text("utf-8").startswith("<!doctype html>")
