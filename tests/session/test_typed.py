import pytest

from secha.core.languages import use_language
from secha.core.messages import say
from secha.session.menu import short_menu
from secha.session.session import Session
from secha.session.typed.interpreter import carry_out, completions
from secha.session.typed.phrases import resolve
from secha.session.typed.words import AmbiguousError, MalformedError, words_of
from secha.table.asked import IllegalError
from tests.session.sitting import Typist
from tests.table.tables import encounter, names, said, seated, standing


@pytest.fixture
def table():
    foes = ["3x Rat", "Vagrant", "Scavenger"]
    return seated(encounter(["Spearman", "2x Vagrant"], foes, engaged=True), real_dice=(0, 1))


@pytest.fixture
def dialogue(table):
    dialogue = Typist(Session(table)).dialogue
    dialogue.menu = short_menu(table.questions[0])
    return dialogue


def meaning(table, phrase):
    asked = table.questions[0]
    return say(table.rules.describe(resolve(asked, words_of(phrase)), asked.fight))


def declared(table):
    return {say(a.name): say(table.rules.describe(a.declared, a.fight)) for a in table.declarations}


@pytest.mark.parametrize(
    "phrase",
    [
        "attack rat 2 knife",
        "Attack Rat 2 with the Knife",
        "knife rat 2",
        "at r 2 kn",
        "attack: Knife → Rat 2",
        "атака крыса 2 нож",
        "атаковать крысу 2 ножом",
        "attack крыса 2 knife",
    ],
)
def test_a_phrase_may_be_in_either_language_shortened_declined_or_reordered(table, phrase):
    assert meaning(table, phrase) == "attack: Knife → Rat 2"


def test_what_is_left_out_goes_by_the_suggestion(table):
    table.set_player("plain", sides=[0])
    table.set_player("person", sides=[0])
    asked = table.questions[0]
    assert resolve(asked, ("attack",)) == asked.suggestion
    assert resolve(asked, words_of("scavenger")).item == asked.suggestion.item
    assert meaning(table, "attack rat").startswith("attack: Spear → Rat ")


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("atack rat", MalformedError, "did you mean “attack”"),
        ("attack bat", MalformedError, "“bat” is not understood"),
        ("f", AmbiguousError, "flee"),
        ("attack s", AmbiguousError, "Scavenger"),
        ("wound rat", AmbiguousError, "all rat; Rat 1"),
        ("aim", IllegalError, r"rule\sW16"),
    ],
)
def test_malformed_ambiguous_and_illegal_are_different_errors(dialogue, line, error, message):
    with pytest.raises(error, match=message):
        carry_out(dialogue, line)
    assert dialogue.table.position == 0


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        ("vagrant 2: defend", {"Vagrant 2": "defend"}),
        ("vagrant 1-2 defend", {"Vagrant 1": "defend", "Vagrant 2": "defend"}),
        ("бродяги оборона", {"Vagrant 1": "defend", "Vagrant 2": "defend"}),
        ("spearman, vagrant 1: wait", {"Spearman": "wait", "Vagrant 1": "wait"}),
        ("all: spear rat 3", {"Spearman": "attack: Spear → Rat 3"}),
        ("2 rat 3", {"Spearman": "attack: Knife → Rat 3"}),
    ],
)
def test_an_order_may_name_whom_it_is_for(dialogue, line, orders):
    dialogue.table.set_player("person", sides=[1])
    dialogue.table.remove([6])
    dialogue.menu = short_menu(dialogue.table.questions[0])
    if line.startswith("all"):
        dialogue.table.set_player("plain", sides=[1])
    carry_out(dialogue, line)
    assert declared(dialogue.table) == orders


def test_all_takes_everyone_s_suggestion_in_one_input(dialogue):
    carry_out(dialogue, "all")
    assert (dialogue.table.position, dialogue.table.declarations) == (1, [])
    assert dialogue.table.questions[0].question.why == "damage"


def test_something_else_keeps_its_note_as_typed(dialogue):
    carry_out(dialogue, "all else Throw SAND: twice")
    assert "Spearman: Throw SAND: twice" in said(dialogue.table.log())


@pytest.mark.parametrize(
    "line", ["wound vagrant 3 light 2", "ранить бродягу 3 лёгкая 2", "wound 2 light to vagrant 3"]
)
def test_an_override_takes_its_values_in_any_order(dialogue, line):
    carry_out(dialogue, line)
    assert standing(dialogue.table, 6)["wounds"] == [2, 0, 0]


def test_an_override_for_a_group_passes_over_its_dead_and_is_one_input(dialogue):
    carry_out(dialogue, "wound rat 2")
    carry_out(dialogue, "wound all rats")
    assert [standing(dialogue.table, who)["status"] for who in (3, 4, 5)] == ["dead"] * 3
    assert dialogue.table.position == 2


@pytest.mark.parametrize(
    ("line", "arrivals", "side"),
    [
        ("add 2 rat", ["Rat 4", "Rat 5"], 1),
        ("подкрепление 2 крысы", ["Крыса 4", "Крыса 5"], 1),
        ("add party: Wanderer", ["Wanderer"], 0),
        ("add party Old Tom 3:2:1, Knife 2/6/9", ["Old Tom"], 0),
        ("подкрепление скрыто Упырь 4:3:2, Нож 2/6/9", ["Упырь"], 1),
    ],
)
def test_reinforcements_come_by_name_or_notation(dialogue, line, arrivals, side):
    carry_out(dialogue, line)
    last = dialogue.table.fight.lineup.members[-1]
    assert (names(dialogue.table)[8:], last.side, last.hidden) == (arrivals, side, "скрыто" in line)


@pytest.mark.parametrize(
    "line", ["rename rat 2 Old Grey", "rename rat 2 = Old Grey", "rename rat 2 to Old Grey"]
)
def test_a_fighter_is_renamed(dialogue, line):
    carry_out(dialogue, line)
    assert names(dialogue.table)[4] == "Old Grey"


def test_completion_offers_what_can_follow_in_the_user_s_language(dialogue):
    assert {"attack", "undo", "wound"} <= set(completions(dialogue, ""))
    assert {"Rat 1", "Knife"} <= set(completions(dialogue, "attack "))
    use_language("ru")
    assert {"атака", "отменить"} <= set(completions(dialogue, ""))
    assert "Крыса 1" in completions(dialogue, "убрать ")
