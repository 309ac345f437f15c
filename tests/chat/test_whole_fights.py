"""A game master and two players play a fight to its end, through all that can befall a bot."""

import json
import random

import pytest

from secha.core.messages import say
from secha.session.chair import Chair
from secha.session.session import Session
from secha.table.asked import AskedRoll
from tests.chat.stand_in import RefusedError, until
from tests.session.test_markers import FIGURES, marks, meddle, picked_up, planted
from tests.table.tables import encounter

HERO = {"hp": 60, "ac": 2, "fa": 6, "weapons": ["Long sword"]}
FIGHTS = {
    "wastelands": (
        ["Ash 9:9:9, Knife 1/5/30", "Birch 9:9:9, Knife 1/5/30"],
        ["Ogre 9:6:2, Club 5/30/40"],
        {"engaged": True},
    ),
    "hyperborea": (
        [HERO | {"name": "Ash"}, HERO | {"name": "Birch"}],
        [{"name": "Ogre", "hp": 34, "ac": 9, "weapons": ["War club"]}],
        {"distance": 5},
    ),
}


def step(evening, table):
    """Anna presses buttons in the group. Boris types in private, in Russian, with real dice."""
    asked, revision = next(iter(table.questions), None), table.revision
    if asked is None:
        evening.master.presses("Begin", evening.group)
    elif asked.who == 0:
        evening.anna.presses("ttack", evening.group)
    elif isinstance(asked, AskedRoll):
        evening.boris.writes(str(asked.question.dice.highest() - 1))
    else:
        evening.boris.writes("атака ogre")
    table.refresh()
    assert table.revision == revision + 1


@pytest.mark.parametrize("rules", FIGHTS)
def test_a_fight_goes_on_through_a_kill_a_429_and_a_dropped_connection(evening, home, rules):
    telegram, group = evening.telegram, evening.group
    party, foes, settings = FIGHTS[rules]
    evening.start_process()
    table = evening.sit(encounter(party, foes, rules, **settings), anna="Ash", boris="Birch")
    evening.master.writes("player foes plain")
    evening.boris.writes("кубики свои")
    table.refresh()
    step(evening, table)
    until(lambda: group.having("(Boris)"))

    evening.stop()
    until(lambda: not telegram.in_hand)
    # What Telegram took just before the kill is sent again, and its first copy stays.
    kept = json.loads((home / "chat" / "4242.json").read_text("utf-8"))["chats"]["-1"]["posted"]
    known = {posted["message"] for posted in kept.values()}
    with telegram.changed:
        group.shown = {id: sent for id, sent in group.shown.items() if id in known}
    evening.start()
    flood = RefusedError(429, "Too Many Requests: retry after 1", retry_after=1)
    telegram.mishaps = {"sendMessage": [flood, "drop"], "getUpdates": ["drop", "502"]}
    while not table.fight.is_over():
        step(evening, table)

    assert table.fight.result == 0
    assert table.fight.round > 2
    assert not any(telegram.mishaps.values())
    told = [say(line.text) for line in Chair(Session(table)).sight.lines()]
    until(
        lambda: (
            group.text.count("Victory: Party") == 2
            and not any(m.buttons for m in list(group.shown.values()))
        )
    )
    log = [
        one.text for one in group.shown.values() if not one.mentions and "(Anna)" not in one.text
    ]
    assert "\n".join(log).splitlines() == told
    assert len(log) >= table.fight.round


@pytest.mark.parametrize("rules", FIGURES)
def test_no_mark_is_sent_to_the_group_or_to_a_player(bot, rules):
    bot.anna.writes("/start")
    for seed in range(3):
        rng = random.Random(seed)
        session, hidden = planted(rules, rng)
        table = bot.sit(session.table)
        bot.anna.writes("/join Hero 1" if len(table.fighters(0)) > 1 else "/join Hero", bot.group)
        bot.master.presses("Allow", bot.group)
        bot.anna.writes("board")
        table.refresh()
        meddle(table, rng, hidden)
        for line in (
            "odds",
            "hint nonsense",
            "board zzlurker",
            "options",
            "auto",
            "log 99",
            "undo",
        ):
            bot.master.writes(f"/do {line}", bot.group)
            bot.anna.writes(line.replace("zz", ""), None if seed else bot.group, wait=False)
            bot.anna.writes(f"/do {line.replace('zz', '')}", bot.group)
        bot.master.writes("finish")
        bot.master.writes(f"say The end, {seed}")
        for room in (bot.group, bot.anna.private, bot.master.private):
            until(lambda room=room, seed=seed: room.having(f"The end, {seed}"))
        table.refresh()
        assert marks(" ".join(bot.group.ever + bot.anna.private.ever)) <= picked_up(table)
        bot.group.ever.clear()
        bot.anna.private.ever.clear()
    assert {"ZzLurker", "Zzambush", "Zznote"} <= marks(" ".join(bot.master.private.ever))
