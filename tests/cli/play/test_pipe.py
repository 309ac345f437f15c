import re
import subprocess

import pytest

from secha.session.typed.commands.helping import commands_of
from secha.table.table import Table
from tests.support import REFERENCE, SECHA
from tests.table.tables import said, state

ENCOUNTERS = ["w-beast", "w-pair", "h-charge", "bench-4v8"]


def play(name):
    return ["play", REFERENCE / f"{name}.toml", "--seed", 3]


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_auto_plays_one_round_and_undo_takes_it_back(name, typed, secha):
    assert typed(play(name), "quit", "auto").code == 0
    start = secha("log", "--json").json
    assert (start["rounds"], start["events"]) == (0, [])
    typed("resume", "auto")
    assert secha("log", "--json").json["rounds"] == 1
    typed("resume", "undo")
    assert secha("log", "--json").json == start


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_a_fight_of_autos_is_the_fight_of_its_seed(name, typed, secha):
    told = secha("fight", *play(name)[1:], "--json").json
    typed(play(name), "auto")
    typed("resume", *["auto"] * (told["rounds"] - 1))
    logged = secha("log", "--json").json
    assert {
        key: logged[key] for key in ("winner", "rounds", "events", "fighters")
    }.items() <= told.items()


BAD_LINES = [
    "xyzzy",
    "attack nobody",
    "99",
    "-1",
    "9" * 5000,
    ":",
    ",",
    "/",
    "/xyzzy",
    "undo",
    "undo many",
    "redo",
    "reroll",
    "auto 0",
    "finish now",
    "roll 999999999999d6",
    "roll 0d0",
    "roll",
    "remove",
    "remove 1-0",
    "rename",
    "rename wanderer",
    "add",
    "add 0 wanderer",
    "add 9999 wanderer",
    "wound",
    "wound beast 10000000",
    "dice",
    "player wanderer genius",
    "end nobody",
    "play on",
    "note",
    "name 12",
    "help xyzzy",
    "rule xyzzy",
    "board xyzzy",
    "options xyzzy",
    "hint xyzzy",
    "always sometimes",
    "attack " * 400,
    "\x1b[2J\x00",
    b"\xff\xfe\xfd\n",
]


@pytest.mark.parametrize("line", BAD_LINES, ids=lambda line: repr(line[:20]))
def test_a_bad_line_gets_a_message_and_changes_nothing(line, typed):
    typed("play beast")
    before = state(Table.open())
    ran = typed("resume", line)
    assert (ran.code, bool(ran.err.strip()), "\x1b" in ran.out + ran.err) == (0, True, False)
    assert state(Table.open()) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "cp866"])
def test_lines_are_read_as_windows_writes_them(encoding, typed):
    lines = ["сказать Зверь рычит", "атака", "все", "да", "авто"]
    ran = typed("play beast", *(f"{line}\r\n".encode(encoding) for line in lines))
    assert re.findall(r"^[\w ]*> (.*)", ran.out, re.M) == lines
    assert said(Table.open().log())[0] == "Зверь рычит"


def test_with_json_only_the_log_is_printed(typed, secha):
    assert typed("play beast --json", "auto", "board").json == secha("log", "--json").json


def test_flags_say_who_plays_and_who_rolls(typed):
    typed(["play", "raiders", "--person", "none", "--real-dice", "all"])
    assert {(s.by_person, s.real_dice) for s in Table.open().moment.seating.sides} == {
        (False, True)
    }
    typed(["play", "waterhole", "--person", "pack", "--real-dice", "dog 2-3"])
    table = Table.open()
    assert [seat.by_person for seat in table.moment.seating.sides] == [False, False, True]
    assert [who for who in table.fighters() if table.seat(who).real_dice] == [7, 8]


def test_a_fight_is_set_up_in_a_few_answers_and_kept_as_an_encounter(typed, secha, tmp_path):
    secha("rosters", "add", "Old hands", "Wanderer + Spearman")
    answers = [
        "пустоши",
        "old hands",
        "3 dragons",
        "3 Rat + Vagrant",
        "engaged=true",
        str(tmp_path / "den"),
    ]
    assert "dragons" in typed("play", *answers, "auto").err
    played = secha("log", "--json").json
    assert [f["name"] for f in played["fighters"]][1:] == [
        "Spearman",
        "Rat 1",
        "Rat 2",
        "Rat 3",
        "Vagrant",
    ]
    typed(["play", tmp_path / "den.toml", "--seed", played["seed"]], "auto")
    assert secha("log", "--json").json == played


def test_setting_up_with_no_answers_is_an_error_and_saves_nothing(typed, secha):
    assert typed("play").code == 2
    assert secha("fights", "--json").json == {"fights": []}


def test_odds_and_a_hint_change_nothing(typed):
    ran = typed(["play", "Rat", "--vs", "Rat"], "", "odds", "hint")
    assert ("Exact odds" in ran.out, "best play found" in ran.out) == (True, True)
    assert Table.open().position == 1


def test_the_odds_of_a_large_fight_stop_with_a_small_sample_when_time_is_up(typed, monkeypatch):
    monkeypatch.setattr("secha.session.typed.commands.looking.SECONDS_FOR_ODDS", 0)
    ran = typed(["play", REFERENCE / "bench-4v8.toml"], "odds")
    assert int(re.search(r"sampled from (\d+) fight", ran.out)[1]) < 2000
    assert "interrupted" not in ran.out


@pytest.mark.parametrize(("line", "listed"), [("кубики", "свои, программа"), ("играет", "человек")])
def test_choices_are_listed_in_the_user_s_language(typed, line, listed):
    assert listed in typed("play beast --lang ru", line).err


def test_a_fight_that_is_over_has_no_odds_or_hint(typed):
    assert typed("play beast", "end draw", "odds", "hint").err == "the fight is over\n" * 2


def test_leaving_tells_what_comes_next(typed):
    assert typed("play beast").out.endswith("secha resume 1\n")
    out = typed("resume", "end draw", "roster Old hands").out
    assert 'secha play "Old hands" --vs' in out
    assert out.endswith("secha log 1\n")


def test_a_server_whose_address_nobody_reads_stops_quietly():
    command = [*SECHA, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        server.stdout.close()
        try:
            assert (server.wait(120), server.stderr.read()) == (141, b"")
        finally:
            server.kill()


def test_what_can_be_set_is_offered_and_taken_in_the_user_s_language(typed):
    ran = typed("play --lang ru", "гиперборея", "Воин", "Волк", "ширина строя=2", "")
    assert "(расстояние, ширина строя, любое" in " ".join(ran.out.split())
    assert Table.open().fight.lineup.settings["frontage"] == 2


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("example", ["beast", "duel"])
def test_help_fits_a_screen_and_names_every_command(typed, example, language):
    out = typed(["play", example, "--lang", language], "help", "help all").out
    brief, whole = re.split(r"^.*> help.*\n", out, flags=re.M)[1:]
    assert len(brief.splitlines()) < 24 < len(whole.splitlines())
    for command in commands_of(Table.open().rules):
        assert any(f" {word}" in brief and f"\n  {word} " in whole for word in command.typed)


def test_a_tactic_is_typed_and_shown_in_russian(typed):
    assert "(простая тактика)" in typed("play beast --lang ru", "играет все простая", "поле").out


def test_a_roll_says_with_what_and_at_whom(typed):
    assert "Sling → Mighty beast · " in typed("play beast --real-dice all", "").out


def test_the_turn_that_is_under_way_is_named(typed):
    lines = ["auto", "wanderer: wait", "next"]
    ran = typed(["play", "Wanderer + Spearman", "--vs", "Mutant brute", "--seed", 1], *lines)
    assert ran.err == "Turn 2: already under way\n"


@pytest.mark.parametrize(("dice", "low", "high"), [("2d4+100", 102, 108), ("2-8", 2, 8)])
def test_a_number_is_changed_to_what_dice_show(typed, dice, low, high):
    ran = typed(["play", "Fighter", "--vs", "Ogre"], f"change fighter hp {dice}")
    rolled = int(re.search(r"rolls .*: (\d+)", ran.out)[1])
    assert low <= rolled == Table.open().fight.lineup.entry(0)["hp"] <= high
    assert typed("resume", "change fighter hp +1d4").err.endswith("not what is added to it\n")
    assert typed("resume --lang ru", "изменить воин броня вата").err.startswith("Броня: ")


def test_two_sides_answer_to_party_and_foes(typed):
    lines = ["side orc 2 party", "урон врагам 1", "end foes"]
    assert typed(["play", "Fighter + Thief", "--vs", "2 Ogre + 2 Orc"], *lines).err == ""
    fight = Table.open().fight
    assert [member.side for member in fight.lineup.members] == [0, 0, 1, 1, 1, 0]
    assert ([fight.health(who) < 1 for who in range(4)], fight.result) == ([0, 0, 1, 1], 1)
