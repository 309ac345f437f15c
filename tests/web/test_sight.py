"""What a guest is shown and allowed, without a browser."""

import json
import random
from asyncio import run
from dataclasses import astuple, fields, is_dataclass
from pathlib import Path

import pytest

from secha.analysis.advice.advising import advise
from secha.analysis.odds import odds
from secha.core.actions import NOBODY
from secha.core.errors import SechaError
from secha.core.messages import Text
from secha.core.registry import rule_set
from secha.formats.encounters import check_encounter, check_fighter, load_encounter
from secha.table.asked import AskedRoll, StaleError
from secha.table.seating import Seating
from secha.table.table import Table
from secha.text.translation import say
from secha.web.fight.chair import ANYONE, Chair
from secha.web.fight.hint import varied
from secha.web.fight.running import Running
from tests.web.driving import new_fight

ASH, BIRCH, OGRE = 0, 1, 2
EXAMPLES = [name for rules in ("wastelands", "hyperborea") for name in rule_set(rules).examples]


def said(value):
    """Every word in a view, in both languages."""
    if isinstance(value, Text):
        return f"{say(value, 'en')} {say(value, 'ru')}"
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.items())
    return " ".join(map(said, value)) if isinstance(value, list | tuple) else ""


def everything(chair):
    sight, prompts = chair.sight, chair.prompts()
    shown = [sight.sides, sight.figures, sight.turn, sight.remarks, sight.verdict, sight.chances]
    for ticket in (prompt.ticket for prompt in prompts[:2] if prompt.dice is None):
        actions = [action for some in chair.actions(ticket).values() for action in some]
        shown += [chair.forbidden(ticket), [chair.offer(ticket, action) for action in actions]]
    return said([shown, prompts, sight.log(30)])


@pytest.fixture
def running():
    party = ["Ash 3:2:1, Knife 2/6/9", "Birch 3:2:1, Knife 2/6/9"]
    ogre = {"like": "Ogre 47:2:1, Club 3/7/83, Hide |61", "notes": ["fears fire"]}
    running = Running(new_fight("wastelands", party, [ogre], engaged=True), lambda: None)
    run(running.give("anna", [ASH]))
    run(running.give("boris", [BIRCH]))
    return running


def attack(chair):
    ticket = chair.prompts()[0].ticket
    run(chair.answer(ticket, chair.actions(ticket)[OGRE][0]))


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("whole_side", [False, True])
def test_a_hidden_fighter_is_never_named_to_a_guest(example, whole_side):
    data = load_encounter(example).data
    foes = data["sides"][1]
    secret = {"name": "Zarquon", "name_en": "Zarquon", "name_ru": "Zarquon"}
    for entry in foes["fighters"] if whole_side else foes["fighters"][:1]:
        entry.update(secret, hidden=True)
    foes.update(secret if whole_side else {})
    encounter = check_encounter(data)
    seating = Seating.usual(encounter.start().lineup, real_dice=[0])
    running = Running(Table.create(encounter, seed=3, seating=seating), lambda: None)
    run(running.give("anna", running.table.fighters(0)))
    run(running.show(sides=(0, 1), notes=True, odds=True))
    dice = random.Random(example)
    assert "Zarquon" in everything(Chair(running, master=True))
    for turn in range(8):
        for guest in (Chair(running, player="anna"), Chair(running)):
            assert "Zarquon" not in everything(guest)
        table = running.table
        if table.fight.is_over():
            break
        answers = {
            asked.ticket: None if isinstance(asked, AskedRoll) else dice.choice(asked.legal[:4])
            for asked in table.questions
        }
        by_hand = Table.begin_round if not answers else lambda t, given=answers: t.answer(given)
        run(running.play(Table.finish if turn == 6 else by_hand))


def test_the_enemys_numbers_stay_secret_until_they_are_shown(running):
    anna, boris = Chair(running, player="anna"), Chair(running, player="boris")
    offer = anna.offer(anna.prompts()[0].ticket, anna.actions(anna.prompts()[0].ticket)[OGRE][0])
    assert offer.chances == ()
    run(anna.set_dice(ASH, True))
    attack(anna)
    attack(boris)
    numbers = ["47", "83", "61", "63+"]
    seen = everything(anna)
    assert anna.prompts()[0].dice is not None
    assert "2/6/9" in seen
    assert not [number for number in numbers if number in seen]
    run(running.show(sides=(1,)))
    assert all(number in everything(anna) for number in numbers)


@pytest.mark.parametrize(
    ("rules", "ash", "ogre", "keys", "die"),
    [
        ("wastelands", "Vagrant", "Mighty beast", {"engaged": True}, "d6: "),
        ("hyperborea", "Fighter", "Barbarian", {"distance": 5}, "d20: "),
    ],
)
def test_a_player_sees_his_own_dice_but_not_the_enemys_nor_armour(rules, ash, ogre, keys, die):
    table = new_fight(
        rules, [{"like": ash, "name": "Ash"}], [{"like": ogre, "name": "Ogre"}], **keys
    )
    running = Running(table, lambda: None)
    run(running.give("anna", [ASH]))
    run(running.play(Table.finish))

    def rollers(chair):
        texts = [say(line.text, "en") for line in chair.sight.log(999)[0].values()]
        rolls = [text for text in texts if die in text]
        return {text[:3] for text in rolls}, any(" AC" in text or "/" in text for text in rolls)

    assert rollers(Chair(running, player="anna")) == ({"Ash"}, False)
    everybody, tells_armour = rollers(Chair(running, master=True))
    assert everybody >= {"Ash", "Ogr"}
    assert tells_armour


def test_notes_and_odds_stay_secret_until_they_are_shown(running):
    screen = Chair(running)
    running.odds = odds(running.table.fight, fights=10, method="sample", workers=1, seed=1)
    run(running.play(lambda table: table.note("a trapdoor")))
    assert "fears fire" not in everything(screen)
    assert screen.sight.chances == ()
    run(running.show(notes=True, odds=True))
    assert "fears fire" in everything(screen)
    assert [say(name) for _, name, _ in screen.sight.chances] == ["Party", "Foes"]
    assert "trapdoor" not in everything(screen)


def test_players_on_opposite_sides_do_not_learn_each_others_numbers(running):
    run(running.give("boris", [OGRE]))
    assert "83" in everything(Chair(running, player="boris"))
    assert "83" not in everything(Chair(running, player="anna"))
    assert not any(figure.card.gear for figure in Chair(running).sight.figures.values())


def test_a_declaration_is_secret_until_all_are_in_and_can_be_changed(running):
    anna, boris = Chair(running, player="anna"), Chair(running, player="boris")
    ticket = anna.prompts()[0].ticket
    run(anna.something_else([ticket], "climbs the tower"))
    assert "tower" not in everything(boris)
    assert [prompt.who for prompt in boris.prompts()] == [BIRCH]
    run(anna.something_else([anna.prompts()[0].ticket], "jumps the moat"))
    attack(boris)
    assert "jumps the moat" in everything(boris)


def test_two_players_declaring_from_the_same_moment_both_count(running):
    chairs = [Chair(running, player=player) for player in ("anna", "boris")]
    tickets = [chair.prompts()[0].ticket for chair in chairs]
    blows = [chair.actions(ticket)[OGRE][0] for chair, ticket in zip(chairs, tickets, strict=True)]
    for chair, ticket, blow in zip(chairs, tickets, blows, strict=True):
        run(chair.answer(ticket, blow))
    attackers = {event["who"] for event in running.table.events() if event["type"] == "attack"}
    assert attackers >= {ASH, BIRCH}
    with pytest.raises(StaleError):
        run(chairs[0].answer(tickets[0], blows[0]))


@pytest.mark.parametrize("player", ["anna", "stranger", None])
def test_a_guest_cannot_act_for_anothers_fighter(running, player):
    guest, boris = Chair(running, player=player), Chair(running, player="boris")
    ticket = boris.prompts()[0].ticket
    revision = running.table.revision
    for attempt in (
        lambda: run(guest.answer(ticket, None)),
        lambda: guest.actions(ticket),
        lambda: run(guest.something_else([ticket], "sleeps")),
        lambda: run(guest.stand_by(ticket, True)),
        lambda: run(guest.set_dice(BIRCH, True)),
        lambda: run(guest.set_dice(NOBODY, True)),
        lambda: run(guest.ask_again(BIRCH)),
    ):
        with pytest.raises(SechaError, match="not yours"):
            attempt()
    assert running.table.revision == revision


def test_a_player_cannot_pass_his_order_on_to_anothers_fighter(running):
    anna, boris = Chair(running, player="anna"), Chair(running, player="boris")
    ticket = anna.prompts()[0].ticket
    with pytest.raises(SechaError, match="not yours"):
        run(anna.answer(ticket, anna.actions(ticket)[OGRE][0], [boris.prompts()[0].ticket]))


def test_any_player_of_a_side_rolls_its_dice_and_nobody_elses():
    table = new_fight("hyperborea", ["Fighter", "Thief"], ["Fighter"])
    table.set_dice(True, sides=[0, 1])
    running = Running(table, lambda: None)
    for player, who in [("anna", 0), ("boris", 1), ("vera", 2)]:
        run(running.give(player, [who]))
    anna, boris, vera = (Chair(running, player=name) for name in ("anna", "boris", "vera"))
    (surprise,) = anna.prompts()
    assert (say(surprise.name), boris.prompts()) == ("Party", [surprise])
    for other in (vera, Chair(running)):
        assert surprise not in other.prompts()
        with pytest.raises(SechaError, match="not yours"):
            run(other.answer(surprise.ticket, [1]))
    run(boris.answer(surprise.ticket, [6]))
    assert anna.prompts() == []
    assert [say(prompt.name) for prompt in vera.prompts()] == ["Foes"]


def test_actions_that_leave_their_target_open_are_listed_apart():
    running = Running(new_fight("hyperborea", ["Fighter"], ["Thief", "Thief"]), lambda: None)
    while not running.table.questions:
        run(running.play(Table.begin_round))
    master = Chair(running, master=True)
    by_target = master.actions(master.prompts()[0].ticket)
    verbs = {target: {action.verb.name for action in some} for target, some in by_target.items()}
    assert "shoot" in verbs[ANYONE] & verbs[1] & verbs[2]
    assert "wait" in verbs[NOBODY]
    assert verbs[ANYONE].isdisjoint(verbs[NOBODY])


@pytest.mark.parametrize(("count", "told"), [(40, ["Rat 1–40 (×40)"]), (2, ["Rat 1", "Rat 2"])])
def test_a_hordes_like_lines_are_told_once(count, told):
    table = new_fight("wastelands", [f"{count}x Rat"], ["Vagrant"])
    table.answer(
        {a.ticket: next(x for x in a.legal if x.verb.name == "wait") for a in table.questions}
    )
    lines, _ = Chair(Running(table, lambda: None), master=True).sight.log(30)
    texts = [say(line.text, "en") for line in lines.values()]
    assert [text.removesuffix(": waits") for text in texts if text.endswith("waits")] == told


@pytest.mark.parametrize(
    ("hidden", "told"), [([4, 5], ["Rat 1–4 (×4)"]), ([3, 4, 5], ["Rat 1", "Rat 2", "Rat 3"])]
)
def test_a_folded_line_counts_no_hidden_fighter(hidden, told):
    table = new_fight("wastelands", ["6x Rat"], ["Vagrant"])
    table.hide(hidden)
    table.answer(
        {a.ticket: next(x for x in a.legal if x.verb.name == "wait") for a in table.questions}
    )
    lines, _ = Chair(Running(table, lambda: None), player="anna").sight.log(30)
    texts = [say(line.text, "en") for line in lines.values()]
    assert [text.removesuffix(": waits") for text in texts if text.endswith("waits")] == told


def test_a_spell_on_oneself_is_offered_only_with_oneself_as_the_target():
    party = [{"like": "Magician", "potions": ["Healing potion"]}]
    running = Running(new_fight("hyperborea", party, ["Thief"]), lambda: None)
    while not running.table.questions:
        run(running.play(Table.begin_round))
    master = Chair(running, master=True)
    by_target = master.actions(master.prompts()[0].ticket)
    verbs = {target: {action.verb.name for action in some} for target, some in by_target.items()}
    assert verbs[0] == {"cast"}
    assert "cast" not in verbs[NOBODY]
    assert "drink" in verbs[NOBODY]


def test_a_hint_is_not_filled_by_one_deed_against_each_of_a_horde():
    fight = new_fight("wastelands", ["Vagrant"], ["9x Rat"]).fight
    advice = advise(fight, 0, method="sample", fights=2, seed=1)
    shown = [advised.action.verb.name for advised in varied(advice)]
    assert sorted(shown) == sorted({advised.action.verb.name for advised in advice.actions})
    assert varied(advice)[0] is advice.actions[0]


def test_a_player_sees_his_own_hidden_fighter(running):
    run(running.play(lambda table: table.hide([ASH])))
    assert "Ash" in everything(Chair(running, player="anna"))
    assert "Ash" not in everything(Chair(running, player="boris"))


def test_a_renamed_fighters_old_name_is_not_given_away(running):
    run(running.play(lambda table: table.rename(OGRE, "Stranger")))
    assert "Ogre" not in everything(Chair(running, player="anna"))


def test_undone_reinforcements_leave_no_seat_for_the_next(running):
    rat = check_fighter(running.table.rules, "Rat")
    run(running.play(lambda table: table.reinforce(0, [rat])))
    run(running.give("anna", [ASH, 3]))
    run(running.play(Table.undo))
    run(running.play(lambda table: table.reinforce(1, [rat], hidden=True)))
    assert running.fighters_of("anna") == [ASH]


def test_stored_seats_and_choices_open(running):
    stored = json.loads((Path(__file__).parent / "fixtures" / "settings-1.json").read_text())
    run(running.play(Table.auto))
    for key, value in stored.items():
        running.table.set_setting(key, value)
    reopened = Running(Table.open(), lambda: None)
    assert reopened.fighters_of("0123456789abcdef01234567") == [ASH]
    assert astuple(reopened.shown) == ((1,), False, True)
    assert reopened.points[0].wins == [0.6, 0.4]
