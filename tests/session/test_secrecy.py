"""What is kept from players, and what they cannot fail to know."""

import pytest

from secha.core.actions import NOBODY
from secha.core.messages import say
from secha.formats.encounters import check_encounter
from secha.session import menu
from secha.session.chair import Chair
from secha.session.secrecy import Clearance
from secha.session.session import Session
from secha.session.sight import Sight
from secha.table.asked import IllegalError
from secha.table.table import Table
from secha.text.logs import FORMS
from tests.session.sitting import everything, log_of, session_of
from tests.table.tables import action, battle, encounter, reply, soldier

ANN, LURKER = 0, 1
CLAWS = {"name": "Numbing claws", "damage": "1d2", "natural": True}
NUMBING = CLAWS | {"on_hit": {"save": "death", "condition": "held"}}


def clawed(ann=None, **lurker):
    """A lone hidden monster has won the initiative and clawed her."""
    foe = soldier("Lurker", hidden=True, fa=30, dx=18, weapons=[CLAWS]) | lurker
    session = Session(battle([ann or soldier("Ann")], [foe], real_dice=(0, 1)))
    session.give("anna", [ANN])
    session.table.set_player("plain", sides=[1])
    reply(session.table, 1, 6, 15, 2)
    return session, Chair(session, player="anna")


def test_a_player_is_told_that_someone_wounds_her():
    session, anna = clawed()
    assert log_of(anna)[-3:-1] == ["someone → Ann: something, hit", "Ann takes 2 damage, now 18 hp"]
    assert "некто → Ann: нечто" in everything(Chair(session))


def test_she_may_strike_back_and_is_told_how_he_falls():
    session, anna = clawed(hp=3)
    (asked,) = anna.questions
    blow = action(asked, "attack", LURKER)
    assert blow in menu.by_target(asked)[NOBODY]
    assert (say(asked.describe(blow)), asked.chances(blow)) == ("attack: Sword → someone", ())
    anna.order(asked.ticket, blow)
    reply(session.table, 19, 8)
    assert log_of(anna)[-4:] == [
        "Ann → someone: Sword, d20: 19, hit",
        "someone takes 8 damage",
        "someone dies",
        "Victory: Party",
    ]


def test_one_who_has_not_given_himself_away_cannot_be_aimed_at():
    session = session_of("wastelands", ["Vagrant"], [{"like": "Rat", "hidden": True}], engaged=True)
    session.give("anna", [ANN])
    anna = Chair(session, player="anna")
    (asked,) = anna.questions
    assert LURKER not in {one.target for one in asked.options}
    with pytest.raises(IllegalError, match="not among the options"):
        anna.order(asked.ticket, action(session.table.questions[0], "attack", LURKER))


def test_a_hidden_monsters_weapon_is_not_named_by_its_effect():
    _, anna = clawed(soldier("Ann", immune=["held"]), weapons=[NUMBING])
    assert "Ann shrugs off the effect: something" in log_of(anna)


def test_nor_by_lying_on_the_ground_until_it_is_picked_up():
    harpoon = {"name": "Poisoned harpoon", "damage": "9/20/30", "reach": "spear", "throwable": True}
    thrower = {"name": "Lurker", "wounds": "3:2:1", "weapons": [harpoon], "hidden": True}
    session = session_of("wastelands", ["Vagrant"], [thrower])
    session.give("anna", [ANN])
    table, anna = session.table, Chair(session, player="anna")
    table.set_player("person", sides=[1])
    while not table.rules.board(table.fight).remarks:
        verbs = {asked.who: "throw" if asked.who else "wait" for asked in table.questions}
        table.answer({one.ticket: action(one, verbs[one.who]) for one in table.questions})
    assert "harpoon" in everything(Chair(session, master=True))
    assert "harpoon" not in everything(anna)
    assert "pick up: something" in everything(anna)
    table.answer({a.ticket: action(a, "wait" if a.who else "pick_up") for a in table.questions})
    assert "harpoon" in everything(anna)


@pytest.mark.parametrize("form", FORMS)
def test_a_side_that_is_all_hidden_is_named_in_no_export(form):
    session, _ = clawed()
    written = Sight.of_all(session.table, players=True).document("en").written(form)
    assert "Turn: someone" in written
    assert not [secret for secret in ("Foes", "Lurker", "claws") if secret in written]


def test_the_players_json_is_in_the_chosen_language_and_keeps_a_hidden_winner():
    session, _ = clawed()
    session.table.end(1)
    data = Sight.of_all(session.table, players=True).to_json("ru")
    assert (data["winner"], data["events"][-1]["text"]) == ("некто", "Победа: некто")
    assert [fighter["name"] for fighter in data["fighters"]] == ["Ann"]


def test_an_enemys_conditions_show_no_figures():
    session = Session(battle([soldier("Ann")], [soldier("Bob")]))
    session.give("anna", [ANN])
    session.table.override("bonus", *({"who": w, "bonus": "ac", "amount": 4} for w in (0, 1)))
    session.table.override("set", {"who": 1, "condition": "blind", "rounds": 3})
    ann, bob = (figure.card for figure in Chair(session).sight.figures.values())
    assert [say(one.label) for one in ann.conditions] == ["AC −4"]
    assert [(say(one.label), one.rounds_left) for one in bob.conditions] == [("blind", None)]


def test_an_ambush_is_not_given_away_by_its_ground():
    given = encounter([soldier("Ann")], [soldier("Bob", hidden=True)], "hyperborea").data
    given["sides"][1] |= {"higher": True, "cover": 2}
    session = Session(Table.create(check_encounter(given), seed=1))
    assert Chair(session).sight.remarks == ()
    session.table.hide([1], False)
    assert [say(text) for text in Chair(session).sight.remarks] == ["Foes: on higher ground, cover"]


@pytest.mark.parametrize("switch", [False, True])
def test_a_note_is_as_secret_as_it_was_made_and_the_switch_shows_the_sheets(switch):
    session = Session(
        battle([soldier("Ann")], [soldier("Bob", notes=["on his sheet", "🔒 cursed"])])
    )
    session.table.note("a werewolf", 1, secret=True)
    session.table.note("limps", 1, secret=False)
    session.show(notes=switch)
    reopened = Chair(Session(Table.open()))
    assert reopened.sight.figures[1].notes == ("on his sheet",) * switch + ("limps",)


def test_a_spell_in_plain_sight_is_told_without_the_hidden_whom_it_touches():
    bless = {"name": "Bless", "range": 25, "targets": "all", "bonus": {"to_hit": 1}}
    foes = [soldier("Priest", spells=[bless]), soldier("Lurker", hidden=True)]
    table = battle([soldier("Ann")], foes, distance=100, people=(1,), real_dice=(0, 1))
    reply(table, 1, 6)
    table.answer({a.ticket: action(a, "wait" if a.who == 2 else "cast") for a in table.questions})
    assert "Priest casts Bless → Priest" in log_of(Chair(Session(table)))
    assert "Priest casts Bless → Priest, Lurker" in log_of(Chair(Session(table), master=True))


def test_a_fight_worded_for_a_guest_stands_just_as_the_real_one():
    session, _ = clawed()
    table = session.table
    seen = Clearance.of_guest(table.fight.lineup, [ANN]).fight(table.rules, table.fight)
    assert seen.key() == table.fight.key()
    assert table.rules.board(seen).cards[ANN] == table.rules.board(table.fight).cards[ANN]
