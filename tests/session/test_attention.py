"""Who is asked, whom an order goes to, and what a question says of itself."""

import pytest

from secha.core.actions import NOBODY
from secha.core.messages import say
from secha.session.attention import Attention
from secha.session.chair import Chair
from secha.session.menu import Breadth
from secha.table.table import Table
from tests.session.sitting import everything, session_of


def sitting(party, foes=("Mighty beast",), rules="wastelands", **settings):
    master = Chair(session_of(rules, party, list(foes), **settings), master=True)
    while not master.questions:
        master.table.begin_round()
    return master, Attention(master)


def order(master, attention, verb):
    asked = master.choice(attention.current.ticket)
    action = next(a for a in asked.legal if a.verb.name == verb and a.target != asked.who)
    master.order(asked.ticket, action, attention.tickets)
    attention.refresh()


def undo(master, attention):
    master.table.undo()
    attention.refresh()


def test_the_breadth_of_orders_holds_from_question_to_question_and_round_to_round():
    master, attention = sitting(["2x Vagrant", "2x Rat"])
    attention.widen(Breadth.KIND)
    seen = []
    for _ in range(3):
        seen.append(attention.fighters)
        order(master, attention, "wait")
    assert seen == [[0, 1], [2, 3], [0, 1]]


def test_a_step_passes_over_those_whom_the_order_would_go_to():
    _, attention = sitting(["Spearman", "5x Vagrant"])
    attention.step(-1)
    assert attention.fighters == [5]
    attention.widen(Breadth.KIND)
    attention.step(-1)
    assert attention.fighters == [0]


def test_a_groups_order_is_changed_as_a_whole():
    master, attention = sitting(["5x Vagrant", "Spearman"], engaged=True)
    attention.widen(Breadth.KIND)
    order(master, attention, "wait")
    attention.step(1)
    order(master, attention, "defend")
    assert [asked.declared.verb.name for asked in master.declarations] == ["defend"] * 5


def test_undo_turns_back_to_him_whose_order_it_took_away():
    master, attention = sitting(["3x Vagrant"])
    attention.step(1)
    asked = []
    for _ in range(3):
        asked.append(attention.current.who)
        order(master, attention, "wait")
    for who in reversed(asked):
        undo(master, attention)
        assert attention.current.who == who


def test_a_horde_under_one_order_is_not_asked_again_member_by_member():
    def later_choices(breadth):
        hero = {"name": "Hero", "hp": 500, "weapons": ["Dagger"]}
        foes = [hero, hero | {"name": "Other"}]
        master, attention = sitting(["12x Ape-man"], foes, "hyperborea", distance=5)
        attention.widen(breadth)
        while attention.current and attention.current.is_declaration:
            asked = master.choice(attention.current.ticket)
            blow = next(a for a in asked.legal if a.verb.name == "attack" and a.target != NOBODY)
            master.order(asked.ticket, blow, attention.tickets)
            if not master.declarations:
                break
            attention.refresh()
        table = Table(master.table.path)
        return [a.question.ask.name for a in table.questions if not a.question.is_declaration]

    assert later_choices(Breadth.ONE) == ["new_target"]
    assert later_choices(Breadth.KIND) == []


def test_something_else_is_read_by_its_author_and_the_game_master_alone():
    master, _ = sitting(["Vagrant", "Spearman"])
    master.session.give("anna", [0])
    master.session.give("boris", [1])
    anna, boris = (Chair(master.session, player=name) for name in ("anna", "boris"))
    anna.something_else([anna.questions[0].ticket], "cuts the rope")
    assert ["cuts the rope" in everything(chair) for chair in (master, anna, boris)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("weapon", ["Knife 2/6/9", "Spear 3/6/9 +1"], ids=["declared", "opening"])
def test_a_roll_names_its_weapon_and_its_target(weapon):
    master, attention = sitting([f"Ash 9:9:9, {weapon}"], ["Rat 9:9:9, Knife"], engaged=True)
    master.table.set_dice(True, sides=[0])
    attention.refresh()
    order(master, attention, "attack")
    assert say(attention.current.aim, "en") == f"{weapon.split()[0]} → Rat"


def test_a_guest_learns_no_more_of_an_enemys_health_than_his_looks_tell():
    ogres = [{"name": "Ogre", "hp": 100, "count": 3}]
    session = session_of("hyperborea", ["Fighter"], ogres)
    session.give("anna", [0])
    session.table.override("damage", {"who": 1, "amount": 7}, {"who": 2, "amount": 61})

    def healths(**who):
        return [Chair(session, **who).sight.figures[ogre].health for ogre in (1, 2, 3)]

    assert (healths(master=True), healths(player="anna")) == ([0.93, 0.39, 1], [0.75, 0.25, 1])


def test_a_hyperborean_blows_rolls_name_its_weapon_and_its_target():
    hero = {"name": "Ash", "hp": 99, "weapons": ["Long sword"]}
    master, attention = sitting([hero], [{"name": "Ogre", "hp": 99}], "hyperborea", distance=5)
    master.table.set_dice(True, fighters=[0])
    attention.refresh()
    order(master, attention, "attack")
    asked = [attention.current]
    master.order(asked[0].ticket, [20])
    attention.refresh()
    told = [(say(p.title, "en"), say(p.aim, "en")) for p in (*asked, attention.current)]
    assert told == [("attack", "Long sword → Ogre"), ("damage", "Long sword → Ogre")]


def test_a_time_is_shown_as_it_was_given_whether_or_not_he_has_acted():
    foes = [{"name": "Ogre", "hp": 99}]
    master, _ = sitting([{"name": "Ash", "hp": 99}], foes, "hyperborea", distance=50)
    while master.table.paused or master.table.fight.has_action_to_come(
        master.table.fight.fighters[1]
    ):
        master.table.auto()
        master.table.begin_round()
    for who in (0, 1):
        (line,) = master.table.override("set", {"who": who, "condition": "blind", "rounds": 2})
        assert say(line.text, "en").endswith("for 2 rounds")
    cards = master.rules.board(master.table.fight).cards
    assert [card.conditions[0].rounds_left for card in cards] == [2, 2]
