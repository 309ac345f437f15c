import re

import pytest

from secha.core.registry import rule_sets
from secha.table.asked import AskedChoice
from tests.table.tables import battle, encounter, melee, seated, soldier

EXAMPLES = [example for rules in rule_sets() for example in rules.examples]


@pytest.mark.parametrize("example", EXAMPLES)
def test_everything_fits_80_columns(example, typed, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = ["", "", "", "options", "auto", "", "board", "help", "help all", "finish"]
    ran = typed(f"play {example} --seed 1 --lang {'ru' if len(example) % 2 else 'en'}", *lines)
    assert max(map(len, (ran.out + ran.err).splitlines())) <= 80


def test_a_horde_takes_a_few_rows_and_a_short_menu(typed):
    table = seated(encounter(["Spearman"], ["300x Wild dog"], engaged=True))
    table.override("wound", {"who": 7}, {"who": 9, "wound": "mortal"})
    ran = typed("resume")
    assert "Wild dog 1–6,8,10–300 (×298)" in ran.out
    assert "Wild dog 7 " in ran.out
    assert len(ran.out.splitlines()) < 35


def test_the_board_marks_the_hidden_and_shows_notes(typed):
    melee()
    board = typed("resume", "hide bob", "note bob: [b]fears fire[/b]", "board").out.partition(
        "> board"
    )[2]
    assert "[hidden]" in board
    assert "Note: [b]fears fire[/b]" in board


def test_the_menu_shows_each_attack_s_chances(typed):
    melee()
    assert "attack: Knife → Bob  any wound 83%" in typed("resume").out


def test_a_horde_s_order_lists_the_options_of_only_a_few(typed, monkeypatch):
    table = seated(encounter(["50x Vagrant"], ["50x Raider"], engaged=True), real_dice=(0,))
    listed, options = set(), AskedChoice.options.func
    watched = property(lambda asked: listed.add(asked.who) or options(asked))
    monkeypatch.setattr(AskedChoice, "options", watched)
    typed("resume", "vagrant 1-49: attack raider 7")
    table.refresh()
    assert [asked.declared.target for asked in table.declarations] == [56] * 49
    assert listed == {0, 49}


def test_a_horde_s_like_lines_are_told_once_at_the_prompt_but_not_in_the_log(typed, secha):
    battle([soldier("Ann")], [soldier("Orc", count=6)])
    told = typed("resume", "set orc 1-5 asleep", "set orc 1-3 blind").out
    assert "  Orc 1–5 (each of 5) falls asleep\n" in told
    assert told.count("goes blind") == 3
    assert secha("log").out.count("falls asleep") == 5


def test_the_board_tells_a_timed_status_once_and_a_single_attack_s_modifier_as_such(typed):
    battle([soldier("Ann")], [soldier("Orc", count=2)])
    lines = ["set orc 1 asleep 2", "modifier ann rear", "modifier orc 2 flank always", "board"]
    board = typed("resume", *lines).out.partition("> board")[2]
    assert (board.count("asleep"), board.count("always")) == (1, 1)
    assert "rear (next attack only)" in board


@pytest.mark.parametrize(("language", "word"), [("en", "round"), ("ru", "раунд")])
def test_wastelands_has_turns_and_never_rounds(typed, language, word):
    lines = ["help all", "auto", "player all plain", "5", "player party person", "", "next"]
    ran = typed(["play", "knives", "--seed", 2, "--lang", language], *lines)
    assert not re.search(rf"\b{word}", ran.out + ran.err, re.I)
