"""What a guest is shown and allowed, without a browser."""

import json
from dataclasses import astuple
from pathlib import Path

import pytest

from secha.analysis.odds import odds
from secha.core.actions import NOBODY
from secha.core.errors import SechaError
from secha.core.messages import say
from secha.formats.encounters import check_fighter
from secha.session import menu
from secha.session.chair import Chair
from secha.session.menu import ANYONE
from secha.session.running import Running
from secha.table.asked import StaleError
from secha.table.table import Table
from tests.session.sitting import aimed_at, everything, session_of

ASH, BIRCH, OGRE = 0, 1, 2


@pytest.fixture
def session():
    party = ["Ash 3:2:1, Knife 2/6/9", "Birch 3:2:1, Knife 2/6/9"]
    ogre = {"like": "Ogre 47:2:1, Club 3/7/83, Hide |61", "notes": ["fears fire"]}
    session = session_of("wastelands", party, [ogre], engaged=True)
    session.give("anna", [ASH])
    session.give("boris", [BIRCH])
    return session


def attack(chair):
    ticket, blows = aimed_at(chair, OGRE)
    chair.order(ticket, blows[0])


def test_the_enemys_numbers_stay_secret_until_they_are_shown(session):
    anna, boris = Chair(session, player="anna"), Chair(session, player="boris")
    assert anna.questions[0].chances(aimed_at(anna, OGRE)[1][0]) == ()
    anna.roll_real_dice(True)
    attack(anna)
    attack(boris)
    numbers = ["47", "83", "61", "63+"]
    seen = everything(anna)
    assert menu.prompts(anna)[0].dice is not None
    assert "2/6/9" in seen
    assert not [number for number in numbers if number in seen]
    session.show(sides=(1,))
    assert all(number in everything(anna) for number in numbers)


@pytest.mark.parametrize(
    ("rules", "ash", "ogre", "keys", "die"),
    [
        ("wastelands", "Vagrant", "Mighty beast", {"engaged": True}, "d6: "),
        ("hyperborea", "Fighter", "Barbarian", {"distance": 5}, "d20: "),
    ],
)
def test_a_player_sees_his_own_dice_but_not_the_enemys_nor_armour(rules, ash, ogre, keys, die):
    session = session_of(
        rules, [{"like": ash, "name": "Ash"}], [{"like": ogre, "name": "Ogre"}], **keys
    )
    session.give("anna", [ASH])
    session.table.finish()

    def rollers(chair):
        texts = [say(line.text, "en") for line in chair.sight.log(999)[0].values()]
        rolls = [text for text in texts if die in text]
        return {text[:3] for text in rolls}, any(" AC" in text or "/" in text for text in rolls)

    assert rollers(Chair(session, player="anna")) == ({"Ash"}, False)
    everybody, tells_armour = rollers(Chair(session, master=True))
    assert everybody >= {"Ash", "Ogr"}
    assert tells_armour


def test_notes_and_odds_stay_secret_until_they_are_shown(session):
    screen = Chair(session)
    session.odds = odds(session.table.fight, fights=10, method="sample", workers=1, seed=1)
    session.table.note("a trapdoor")
    assert "fears fire" not in everything(screen)
    assert screen.chances == ()
    session.show(notes=True, odds=True)
    assert "fears fire" in everything(screen)
    assert [say(name) for _, name, _ in screen.chances] == ["Party", "Foes"]
    assert "trapdoor" not in everything(screen)


def test_players_on_opposite_sides_do_not_learn_each_others_numbers(session):
    session.give("boris", [OGRE])
    assert "83" in everything(Chair(session, player="boris"))
    assert "83" not in everything(Chair(session, player="anna"))
    assert not any(figure.card.gear for figure in Chair(session).sight.figures.values())


def test_a_declaration_is_secret_until_all_are_in_and_can_be_changed(session):
    anna, boris = Chair(session, player="anna"), Chair(session, player="boris")
    ticket = menu.prompts(anna)[0].ticket
    anna.something_else([ticket], "climbs the tower")
    assert "tower" not in everything(boris)
    assert [prompt.who for prompt in menu.prompts(boris)] == [BIRCH]
    anna.something_else([menu.prompts(anna)[0].ticket], "jumps the moat")
    attack(boris)
    assert "jumps the moat" in everything(boris)


def test_two_players_declaring_from_the_same_moment_both_count(session):
    chairs = [Chair(session, player=player) for player in ("anna", "boris")]
    tickets = [menu.prompts(chair)[0].ticket for chair in chairs]
    blows = [
        menu.by_target(chair.choice(ticket))[OGRE][0]
        for chair, ticket in zip(chairs, tickets, strict=True)
    ]
    for chair, ticket, blow in zip(chairs, tickets, blows, strict=True):
        chair.order(ticket, blow)
    attackers = {event["who"] for event in session.table.events() if event["type"] == "attack"}
    assert attackers >= {ASH, BIRCH}
    with pytest.raises(StaleError):
        chairs[0].order(tickets[0], blows[0])


@pytest.mark.parametrize("player", ["anna", "stranger", None])
def test_a_guest_cannot_act_for_anothers_fighter(session, player):
    guest, boris = Chair(session, player=player), Chair(session, player="boris")
    ticket = menu.prompts(boris)[0].ticket
    revision = session.table.revision
    for attempt in (
        lambda: guest.order(ticket, None),
        lambda: menu.by_target(guest.choice(ticket)),
        lambda: guest.something_else([ticket], "sleeps"),
        lambda: guest.stand_by(ticket, True),
        lambda: guest.ask_again([BIRCH]),
        lambda: guest.ask_again([NOBODY]),
    ):
        with pytest.raises(SechaError, match="not yours"):
            attempt()
    assert session.table.revision == revision


def test_a_player_cannot_pass_his_order_on_to_anothers_fighter(session):
    anna, boris = Chair(session, player="anna"), Chair(session, player="boris")
    ticket = menu.prompts(anna)[0].ticket
    with pytest.raises(SechaError, match="not yours"):
        anna.order(
            ticket, menu.by_target(anna.choice(ticket))[OGRE][0], [menu.prompts(boris)[0].ticket]
        )


def test_any_player_of_a_side_rolls_its_dice_and_nobody_elses():
    session = session_of("hyperborea", ["Fighter", "Thief"], ["Fighter"])
    table = session.table
    table.set_dice(True, sides=[0, 1])
    for player, who in [("anna", 0), ("boris", 1), ("vera", 2)]:
        session.give(player, [who])
    anna, boris, vera = (Chair(session, player=name) for name in ("anna", "boris", "vera"))
    (surprise,) = menu.prompts(anna)
    assert (say(surprise.name), menu.prompts(boris)) == ("Party", [surprise])
    for other in (vera, Chair(session)):
        assert surprise not in menu.prompts(other)
        with pytest.raises(SechaError, match="not yours"):
            other.order(surprise.ticket, [1])
    boris.order(surprise.ticket, [6])
    assert menu.prompts(anna) == []
    assert [say(prompt.name) for prompt in menu.prompts(vera)] == ["Foes"]


def test_actions_that_leave_their_target_open_are_listed_apart():
    session = session_of("hyperborea", ["Fighter"], ["Thief", "Thief"])
    while not session.table.questions:
        session.table.begin_round()
    master = Chair(session, master=True)
    by_target = menu.by_target(master.choice(menu.prompts(master)[0].ticket))
    verbs = {target: {action.verb.name for action in some} for target, some in by_target.items()}
    assert "shoot" in verbs[ANYONE] & verbs[1] & verbs[2]
    assert "wait" in verbs[NOBODY]
    assert verbs[ANYONE].isdisjoint(verbs[NOBODY])


@pytest.mark.parametrize(
    ("count", "told"), [(40, ["Rat 1–40 (each of 40)"]), (2, ["Rat 1", "Rat 2"])]
)
def test_a_hordes_like_lines_are_told_once(count, told):
    session = session_of("wastelands", [f"{count}x Rat"], ["Vagrant"])
    table = session.table
    table.answer(
        {a.ticket: next(x for x in a.legal if x.verb.name == "wait") for a in table.questions}
    )
    lines, _ = Chair(session, master=True).sight.log(30)
    texts = [say(line.text, "en") for line in lines.values()]
    assert [text.removesuffix(": waits") for text in texts if text.endswith("waits")] == told


@pytest.mark.parametrize(
    ("hidden", "told"),
    [([4, 5], ["Rat 1–4 (each of 4)"]), ([3, 4, 5], ["Rat 1", "Rat 2", "Rat 3"])],
)
def test_a_folded_line_counts_no_hidden_fighter(hidden, told):
    session = session_of("wastelands", ["6x Rat"], ["Vagrant"])
    table = session.table
    table.hide(hidden)
    table.answer(
        {a.ticket: next(x for x in a.legal if x.verb.name == "wait") for a in table.questions}
    )
    lines, _ = Chair(session, player="anna").sight.log(30)
    texts = [say(line.text, "en") for line in lines.values()]
    assert [text.removesuffix(": waits") for text in texts if text.endswith("waits")] == told


def test_a_spell_on_oneself_is_offered_only_with_oneself_as_the_target():
    party = [{"like": "Magician", "potions": ["Healing potion"]}]
    session = session_of("hyperborea", party, ["Thief"])
    while not session.table.questions:
        session.table.begin_round()
    master = Chair(session, master=True)
    by_target = menu.by_target(master.choice(menu.prompts(master)[0].ticket))
    verbs = {target: {action.verb.name for action in some} for target, some in by_target.items()}
    assert verbs[0] == {"cast"}
    assert "cast" not in verbs[NOBODY]
    assert "drink" in verbs[NOBODY]


def test_a_player_sees_his_own_hidden_fighter(session):
    session.table.hide([ASH])
    assert "Ash" in everything(Chair(session, player="anna"))
    assert "Ash" not in everything(Chair(session, player="boris"))


def test_a_renamed_fighters_old_name_is_not_given_away(session):
    session.table.rename(OGRE, "Stranger")
    assert "Ogre" not in everything(Chair(session, player="anna"))


def test_undone_reinforcements_leave_no_seat_for_the_next(session):
    rat = check_fighter(session.table.rules, "Rat")
    session.table.reinforce(0, [rat])
    session.give("anna", [ASH, 3])
    session.table.undo()
    session.unseat_the_undone()
    session.table.reinforce(1, [rat], hidden=True)
    assert session.fighters_of("anna") == [ASH]


def test_stored_seats_and_choices_open(session):
    stored = json.loads((Path(__file__).parent / "fixtures" / "settings-1.json").read_bytes())
    session.table.auto()
    for key, value in stored.items():
        session.table.set_setting(key, value)
    reopened = Running(Table.open(), lambda: None)
    assert reopened.fighters_of("0123456789abcdef01234567") == [ASH]
    assert astuple(reopened.shown) == ((1,), False, True)
    assert reopened.points[0].wins == [0.6, 0.4]
