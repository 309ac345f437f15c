import random
from importlib import import_module

import pytest

from secha.core.errors import SechaError
from secha.formats.encounters import check_encounter
from secha.table.asked import AskedRoll
from secha.table.seating import PERSON
from secha.table.table import Table
from tests.meddling import values_for
from tests.table.tables import melee, reply, said, seated, standing, state


def test_undoing_a_light_wound_that_summed_up_to_a_death_restores_everything():
    table = melee(real_dice=(0,))
    table.set_player(PERSON, sides=[1])
    table.override("wound", {"who": 1, "wound": "light", "count": 5})
    reply(table, "attack", "wait")
    before = state(table)
    reply(table, 2)
    assert (standing(table, 1)["status"], table.fight.is_over()) == ("dead", True)
    table.undo()
    assert standing(table, 1) | {"status": "standing", "wounds": [2, 1, 0]} == standing(table, 1)
    assert state(table) == before


def test_undoing_a_skipped_turn_owes_it_again():
    table = melee(people=(0, 1), real_dice=(0,))
    reply(table, "attack", "wait", 7)
    skipped = reply(table, "wait")
    assert "Bob: skips the turn" in skipped
    table.undo()
    assert reply(table, "wait") == skipped


def test_the_same_action_after_an_undo_gets_the_same_dice_even_after_a_restart():
    table = melee()
    first = reply(table, "attack")
    table.undo()
    assert said(Table.open().redo()) == first
    Table.open().undo()
    assert reply(Table.open(), "attack") == first


@pytest.mark.parametrize("undone", [False, True])
def test_a_reroll_makes_the_same_input_with_new_dice(undone):
    table = melee()
    table.roll("100d1000")
    first = table.events()[-1]
    if undone:
        table.undo()
    table.reroll()
    assert (table.position, table.events()[-1]["dice"]) == (1, first["dice"])
    assert table.events()[-1]["faces"] != first["faces"]


def test_typed_dice_are_not_rerolled():
    table = melee(people=(0, 1), real_dice=(0,))
    reply(table, "attack", "wait", 5)
    with pytest.raises(SechaError, match="rolled no dice"):
        table.reroll()


def test_a_new_input_ends_what_could_be_redone():
    table = melee()
    table.auto()
    table.undo()
    table.note("instead")
    with pytest.raises(SechaError, match="nothing to redo"):
        table.redo()
    assert said(table.log()) == ["Note: instead"]


def test_the_log_comes_in_pieces():
    table = melee()
    for number in range(5):
        table.note(str(number))
    assert said(table.log(2)) == ["Note: 3", "Note: 4"]
    assert [piece.number for piece in table.pieces(after=3)] == [4, 5]


def answer_anything(table, rng):
    if not table.questions:
        return table.begin_round(
            [rng.choice(asked.legal) for asked in table.ahead() if asked.legal]
        )
    asked = rng.choice(table.questions + table.declarations)
    if isinstance(asked, AskedRoll):
        faces = [rng.randint(1, abs(sides)) for sides in asked.question.dice.each_die()]
        return table.answer({asked.ticket: rng.choice([faces, None])})
    if asked.question.ask.interrupt and rng.random() < 0.2:
        return table.stand_by(asked.ticket, rng.random() < 0.5)
    if asked.question.is_declaration and rng.random() < 0.1:
        return table.something_else([asked.ticket], "sings")
    return table.answer({asked.ticket: rng.choice([None, rng.choice(asked.legal)])})


def overrule(table, rng):
    lineup = table.fight.lineup
    who, side = rng.randrange(len(lineup.members)), rng.randrange(len(lineup.sides))
    override = rng.choice(table.overrides)
    values = values_for(table.rules, override, rng, range(len(lineup.members)), [side])
    general = [
        lambda: table.reinforce(side, [rng.choice(lineup.entries)], rng.random() < 0.5),
        lambda: table.remove([who]),
        lambda: table.rename(who, f"Name {rng.randrange(3)}"),
        lambda: table.hide([who], rng.random() < 0.5),
        lambda: table.note("noted", who),
        lambda: table.roll("2d6"),
        lambda: table.set_player(rng.choice([PERSON, "plain"]), fighters=[who]),
        lambda: table.set_dice(rng.random() < 0.5, sides=[side]),
        table.end,
        table.play_on,
    ]
    return rng.choice(general)() if rng.random() < 0.5 else table.override(override.name, values)


def play_anyhow(rules, seed, inputs=40):
    rng = random.Random(seed)
    given = check_encounter(import_module(f"tests.{rules}.generated").encounter(rng))
    table = seated(given, rng.choice([(0,), (0, 1)]), rng.choice([(), (0,), (0, 1)]), seed)
    states = [state(table)]
    moves = {
        answer_anything: 12,
        overrule: 5,
        lambda table, rng: table.undo(rng.randint(1, 3)): 1,
        lambda table, rng: table.redo(): 1,
        lambda table, rng: table.reroll(): 1,
        lambda table, rng: table.play_on() if table.fight.is_over() else table.auto(): 1,
    }
    for _ in range(inputs):
        before, revision = state(table), table.revision
        try:
            lines = rng.choices(list(moves), moves.values())[0](table, rng)
        except SechaError:
            assert (state(table), table.revision) == (before, revision)
            continue
        assert all(said(lines, "ru"))
        assert not table.drifted
        assert table.questions or table.paused or table.fight.is_over()
        if table.position and table.pieces(lines=0)[-1].revision == table.revision:
            states[table.position :] = [state(table)]
        assert state(table) == states[table.position]
        if rng.random() < 0.3:
            table = Table(table.path)
            assert state(table) == states[table.position]
    while table.position:
        table.undo()
        assert state(table) == states[table.position]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])
def test_after_any_inputs_reopening_gives_what_was_left_and_undoing_gives_each_earlier_state(
    rules, seed
):
    play_anyhow(rules, seed)
