"""Telegram as it is: its limits, its refusals and its habits."""

import json
import shutil
import threading
import urllib.request
from pathlib import Path

import pytest

from secha.analysis.outlook import Outlook
from secha.chat.memory import Memory
from secha.core.errors import SechaError
from secha.table.table import Table
from tests.chat.stand_in import PATIENCE, TOKEN, RefusedError, units, until
from tests.table.tables import encounter

PARTY = ["Ash 9:9:9, Knife 1/5/30", "Birch 9:9:9, Knife 1/5/30"]


def duel():
    return encounter(PARTY, ["Ogre 9:9:9, Club 5/30/40"], engaged=True)


def notes_in(table):
    table.refresh()
    return [event["text"] for event in table.events() if "text" in event]


def test_the_board_is_one_message_and_whoever_is_awaited_is_mentioned(bot):
    bot.group.bot_is_admin = True
    bot.sit(duel(), anna="Ash", boris="Birch")
    (board,) = until(lambda: bot.group.having("(Boris)"))
    assert bot.group.pinned == board.id
    until(
        lambda: [m.mentions for m in bot.group.having("ttack")] == [[bot.anna.id], [bot.boris.id]]
    )
    bot.master.writes("wound ash heavy")
    until(lambda: "0:1:0" in bot.group.shown[board.id].text)

    bot.anna.writes("/board", bot.group)
    until(lambda: board.id not in bot.group.shown)
    assert len(bot.group.having("(Boris)")) == 1


def test_a_declaration_stays_secret_until_all_are_in(bot):
    bot.group.bot_is_admin = True
    table = bot.sit(duel(), anna="Ash", boris="Birch")
    (call, _) = until(lambda: len(calls := bot.group.having("ttack")) == 2 and calls)
    before = len(bot.group.ever)
    typed = bot.anna.writes("else swing on the chandelier", bot.group, to=call)
    until(lambda: {typed["message"]["message_id"], call.id} <= {*bot.group.deleted})
    assert "chandelier" not in " ".join(bot.group.ever[before:])
    assert [asked.who for asked in Table.open(table.number).declarations] == [0]
    bot.boris.presses("ttack", bot.group)
    until(lambda: bot.group.having("chandelier"))


def test_an_update_delivered_twice_counts_once_even_across_a_restart(bot):
    table = bot.sit(duel())
    update = bot.master.writes("say once")
    bot.telegram.deliver(update)
    bot.telegram.settle()
    bot.stop()
    bot.telegram.deliver(update)
    bot.start()
    bot.master.writes("say twice")
    assert notes_in(table) == ["once", "twice"]


@pytest.mark.parametrize("input_made", [False, True])
def test_an_update_that_a_kill_cut_short_counts_once(bot, home, input_made):
    table = bot.sit(duel())
    bot.stop()
    update = bot.master.writes("say once", wait=False)
    file = home / "chat" / "4242.json"
    begun = [update["update_id"], {str(bot.group.id): [table.number, table.revision]}]
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"begun": begun}), "utf-8")
    if input_made:
        table.note("once", secret=False)
    bot.start()
    bot.telegram.settle()
    assert notes_in(table) == ["once"]


def test_after_a_quiet_week_updates_may_start_from_a_lower_id(bot):
    table = bot.sit(duel())
    bot.telegram.mishaps = {"getUpdates": [None, None]}
    until(lambda: not bot.telegram.mishaps["getUpdates"])
    bot.telegram.numbers = iter(range(7, 99))
    bot.master.writes("say still here")
    assert notes_in(table) == ["still here"]


def test_whoever_has_not_started_the_bot_or_has_blocked_it_is_asked_in(evening):
    evening.start()
    evening.sit(duel(), anna="Ash")
    group, master, anna = evening.group, evening.master, evening.anna
    (invitation,) = until(lambda: group.having("t.me/secha_test_bot"))
    assert invitation.mentions == [master.id]
    master.writes("/odds", group)
    master.writes("/start")
    until(lambda: master.private.having("Lost: ") and not group.having("t.me/"))
    assert "Lost" not in " ".join(group.ever)

    anna.blocks()
    anna.presses("Ask me in private", group)
    until(lambda: [one.mentions for one in group.having("t.me/")] == [[anna.id]])
    anna.presses("☑ Ask me in private", group)
    anna.presses("ttack", group)


@pytest.mark.parametrize("told", [True, False])
def test_a_group_that_becomes_a_supergroup_plays_on(bot, told):
    table = bot.sit(duel(), anna="Ash")
    until(lambda: bot.group.having("ttack"))
    group = bot.telegram.upgrade(bot.group, bot.master.json, -(10**12) - 5, told)
    bot.master.writes("say We have moved")
    until(lambda: group.having("(Anna)") and group.having("We have moved"))
    bot.anna.presses("ttack", group)
    assert len(Table.open(table.number).declarations) == 1


def test_an_edit_that_changes_nothing_or_finds_no_message_does_no_harm(bot):
    bot.sit(duel())
    (board,) = until(lambda: bot.group.having("Ogre"))
    bot.master.writes("say first")
    (log,) = until(lambda: bot.group.having("first"))
    log.text += "\nsecond"  # as if the edit had arrived, and its answer had not
    del bot.group.shown[board.id]
    bot.master.writes("say second")
    until(lambda: "Bad Request: message is not modified" in bot.telegram.refused)
    bot.master.writes("rename ogre = Troll")
    until(lambda: bot.group.having("Troll: "))
    assert len(bot.group.having("second")) == 1


def test_a_long_log_is_cut_to_fit_and_waits_out_the_limit_of_a_group(bot):
    table = Table.create(duel(), 1)
    bot.sit(table)
    until(lambda: bot.group.having("Ogre"))
    bot.stop()
    for number in range(90):
        table.note(f"{number} " + "🐀<" * 450, secret=False)
    bot.group.times += [float("inf")] * 20
    bot.start()
    until(lambda: any("retry after" in one for one in bot.telegram.refused))
    bot.group.times = []
    until(lambda: bot.group.having("89 🐀"))
    assert bot.group.text.count("🐀") == 90 * 450
    assert 1000 < max(units(message.text) for message in bot.group.shown.values()) <= 4096


def test_names_stay_text(bot):
    names = ["<b>x</b> & co", "<a href='tg://user?id=5'>y", "@everybody /undo"]
    bot.anna.json["first_name"] = "<i>Anna"
    party = [{"like": PARTY[0], "name": name} for name in names]
    bot.sit(encounter(party, ["Rat"]), anna=names[0])
    (board,) = until(lambda: bot.group.having("(<i>Anna)"))
    assert all(name in board.text.replace("\u2060", "") for name in names)
    assert ("@everybody" in board.text, "/undo" in board.text, board.mentions) == (False, False, [])


def test_strangers_other_chats_and_small_talk_get_nothing(bot):
    table = bot.sit(duel(), anna="Ash")
    other = bot.telegram.group(-2)
    bot.group.bot_is_admin = True
    for line in ("/start", "/fight beast", "/board", "/log"):
        bot.stranger.writes(line)
        bot.stranger.writes(line, other)
        bot.anna.writes(line, other)
    for line in ("/fight beast", "/undo", "/attack"):
        bot.stranger.writes(line, bot.group)
    bot.anna.writes("attack", bot.group)
    bot.anna.writes("/attack@another_bot", bot.group)
    bot.master.writes("/roll 2d6", other)
    assert (other.ever, bot.stranger.private.ever) == ([], [])
    assert not table.refresh()
    assert [line for line in bot.console if "--master 14" in line] == bot.console != []


def test_the_bot_greets_its_masters_group_so_that_it_hears_a_bare_command(bot):
    other = bot.telegram.group(-2)
    bot.stranger.adds_the_bot(other)
    bot.master.adds_the_bot(bot.group)
    until(lambda: bot.group.having("/fight@secha_test_bot"))
    bot.master.writes("/fight beast", bot.group)
    until(lambda: bot.group.having("Mighty beast"))
    assert other.ever == []


def test_chats_play_at_once_and_a_reply_says_which_is_meant(bot):
    other = bot.telegram.group(-2, "Sunday")
    friday, sunday = bot.sit(duel(), anna="Ash"), bot.sit(duel(), other, anna="Birch")
    bot.master.writes("say the latest")
    board = until(lambda: bot.master.private.having("Friday\n"))[0]
    bot.master.writes("say the answered", to=board)
    assert (notes_in(friday), notes_in(sunday)) == (["the answered"], ["the latest"])
    bot.master.writes(f"/resume {friday.number}", other)
    until(lambda: bot.master.private.having("another chat is playing that fight"))


def test_play_goes_on_while_the_odds_are_worked_out(bot, monkeypatch):
    let_go, odds = threading.Event(), Outlook.odds
    monkeypatch.setattr(Outlook, "odds", lambda *a, **k: let_go.wait(PATIENCE) and odds(*a, **k))
    bot.sit(encounter(["Ash 1:1:1, Knife"], ["Rat"], engaged=True))
    bot.master.writes("odds")
    bot.master.writes("say meanwhile")
    until(lambda: bot.group.having("meanwhile"))
    assert not bot.master.private.having("Lost: ")
    let_go.set()
    until(lambda: bot.master.private.having("Lost: "))


def test_the_page_runs_the_bot_and_shows_who_plays(evening):
    said = evening.start_process("serve", "--no-browser", "--port", "0")
    address = next(word for word in said.split() if word.startswith("http://127.0.0.1"))
    table = evening.sit(duel(), anna="Ash")
    with urllib.request.urlopen(f"{address}fight/{table.number}") as page:
        assert "Anna" in page.read().decode()
    table.note("From the page", secret=False)
    until(lambda: evening.group.having("From the page"))


def test_the_first_form_of_its_memory_opens(evening, home):
    shutil.copytree(Path(__file__).parent / "fixtures" / "home-1", home)
    evening.start()
    evening.anna.writes("/do attack", evening.group)
    assert [asked.who for asked in Table.open().declarations] == [0]


@pytest.mark.parametrize(
    ("stored", "told"), [('{"version": 99, "chats": []}', "a newer Secha"), ("{", "damaged")]
)
def test_a_newer_memory_is_not_called_damaged(tmp_path, stored, told):
    (file := tmp_path / "4242.json").write_text(stored, "utf-8")
    with pytest.raises(SechaError, match=told):
        Memory.load(file)


@pytest.mark.parametrize(
    ("token", "url", "told"),
    [
        ("", None, "SECHA_TELEGRAM_TOKEN: set it to the token"),
        (TOKEN.partition(":")[2], None, "copy all of it"),
        (TOKEN + "x", None, "does not know this token"),
        (TOKEN, "127.0.0.1", "--api-url: “127.0.0.1” is not an http"),
    ],
)
def test_a_wrong_start_gets_one_message(evening, secha, monkeypatch, token, url, told):
    monkeypatch.setenv("SECHA_TELEGRAM_TOKEN", token)
    ran = secha("bot", "--master", 11, "--api-url", url or evening.telegram.url)
    evening.console.append(ran.err)
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert told in ran.err


def test_a_second_poller_ends_the_bot_with_one_message_after_a_bad_line(evening, secha):
    second = RefusedError(409, "Conflict: terminated by other getUpdates request")
    evening.telegram.mishaps = {"getUpdates": ["502", "drop", "502", None, second]}
    ran = secha("bot", "--master", 11, "--api-url", evening.telegram.url, "--json")
    evening.console.append(ran.err)
    assert (ran.code, json.loads(ran.out)) == (2, {"bot": "https://t.me/secha_test_bot"})
    assert ran.err.splitlines()[1:] == [
        "Telegram cannot be reached. Trying on; nothing is lost.",
        "Telegram answers again.",
        "another program is using this bot; stop it, or make another bot",
    ]
