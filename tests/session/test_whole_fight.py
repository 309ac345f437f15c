"""A game master and two players fight to the end by typing, with no client at all."""

import subprocess
import sys

import pytest

from secha.core.errors import SechaError
from secha.core.messages import say
from secha.session.menu import short_menu
from secha.session.typed import replies
from secha.table.asked import AskedRoll
from tests.session.sitting import Typist, session_of, words_in

FIGHTS = {
    "wastelands": (["Vagrant", "Spearman"], ["3x Rat"], {"engaged": True}),
    "hyperborea": (["Fighter", "Barbarian"], ["2x Bandit"], {"distance": 5}),
}


def seated(rules):
    party, foes, settings = FIGHTS[rules]
    session = session_of(rules, party, foes, **settings)
    session.give("anna", [0])
    session.give("boris", [1])
    return Typist(session), Typist(session, "anna"), Typist(session, "boris")


@pytest.mark.parametrize("rules", FIGHTS)
def test_a_whole_fight(rules):
    master, anna, boris = seated(rules)
    table = master.chair.table
    anna.types("кубики свои")
    master.types("note a trapdoor")
    while not table.fight.is_over():
        if asked := next(iter(anna.chair.questions), None):
            anna.types(
                str(asked.question.dice.highest() - 1) if isinstance(asked, AskedRoll) else ""
            )
        elif asked := next(iter(boris.chair.questions), None):
            boris.dialogue.menu = short_menu(asked)
            boris.types("1")
        else:
            master.types("")
    blows = [event for event in table.events() if event["type"] == "attack"]
    assert {blow["who"] for blow in blows} >= {0, 1}
    assert {blow.get("roll") or blow["total"] for blow in blows if blow["who"] == 0} <= {5, 19}
    for one in (master, anna, boris):
        (log,) = one.types("log 999")
        assert say(log.lines[-1].text) == "Victory: Party"
        assert ("trapdoor" in words_in(one.replies)) == (one is master)


def test_it_takes_neither_client():
    code = (
        "import sys, tests.session.test_whole_fight as test\n"
        "test.test_a_whole_fight('wastelands')\n"
        "print([name for name in sys.modules if name.startswith(('secha.cli', 'secha.web'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    "line",
    ["undo", "auto", "wound rat 1", "add rat", "hide rat 1", "odds", "hint", "note x", "end"],
)
def test_a_player_has_none_of_the_game_masters_commands(line):
    master, anna, _ = seated("wastelands")
    with pytest.raises(SechaError, match="only the game master"):
        anna.types(line)
    assert master.chair.table.revision == 0


def test_a_player_orders_only_his_own_and_is_helped_only_with_what_he_may_do():
    _, anna, boris = seated("wastelands")
    with pytest.raises(SechaError, match="no choice is open now for Spearman"):
        anna.types("spearman: wait")
    (told,) = anna.types("all: атака крыса 2")
    assert say(told.lines[-1].text) == "Vagrant: attack: Knife → Rat 2"
    assert [asked.who for asked in boris.chair.questions] == [1]
    sections = anna.types("help")
    assert all(isinstance(section, replies.Help) for section in sections)
    listed = {say(typed).split()[0] for section in sections[1:] for typed, _ in section.rows}
    assert listed == {"always", "never", "ask", "dice", "help", "board", "options", "log", "rule"}
