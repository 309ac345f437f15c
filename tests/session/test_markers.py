"""Every secret of a random fight is marked, and no mark reaches a player or the shared screen."""

import json
import random
import re
from contextlib import suppress
from importlib import import_module

import pytest

from secha.core.errors import SechaError
from secha.formats.encounters import check_encounter, check_fighter
from secha.session.chair import Chair
from secha.session.session import Session
from secha.session.sight import Sight
from secha.session.typed.interpreter import completions
from secha.table.asked import AskedRoll
from secha.table.seating import Seating
from secha.table.table import Table
from secha.text.logs import FORMS
from tests.hyperborea import menagerie
from tests.session.sitting import Typist, everything, words_in

WORD = re.compile(r"Zz\w+|fortified")
FIGURE = re.compile(r"(?<!\d)(?:83|87|89|97|77\d\d)(?!\d)|[dд]13\b|ML 19|cover −5|5 cover")
IN_PLAIN_SIGHT = re.compile(r"\d+ (?:ft|фт|фут)|\(−?\d+ → −?\d+\)|\d+%|\"id\": \d+")
FIGURES = {
    "hyperborea": [{"ac": 83}, {"fa": 87}, {"sv": 89}, {"ml": 19}, {"hp": 7717, "hd": 1}],
    "wastelands": [{"armour": 83}, {"wounds": "87:89:97"}],
}
WEAPONS = {
    "hyperborea": {"name": "Flail", "wc": 3, "damage": "1d13", "to_hit": 83},
    "wastelands": {"name": "Flail", "damage": "2/87/97"},
}
UNUSED = {"name": "Gift 83", "when": "always", "bonus": {"morale": 1, "against": "foe 83"}}
POWERS = {
    "powers": [
        {"name": "Stare", "when": "gaze", "range": 200, "save": "death", "save_modifier": -83}
        | {"ongoing": "1d13-12", "duration": 1},
        {"name": "Blast", "range": 200, "ready_on": 5, "damage": "1d13-12", "delay": 1},
        {"name": "Glow", "when": "aura", "range": 0, "temporary_hp": 87, "once_a_fight": True},
    ],
    "wards": [{"against": "weapons, sorcery", "chance": 83, "saves": 89}, {"against": "harm 83"}],
}
IMPROVISED = {
    "hyperborea": [
        ("effect", {"effect": "1d13 fire save avoidance -83"}),
        ("save", {"bonus": 87}),
        ("temporary", {"amount": 7717}),
        ("change", {"key": "ac", "value": "83"}),
        ("take", {"item": 1}),
    ],
    "wastelands": [
        ("effect", {"effect": "83/87/97"}),
        ("change", {"key": "hide", "value": "89"}),
        ("give", {"item": "Zzgift 2/87/97 knife"}),
    ],
}
RULINGS = {
    "hyperborea": ("bonus", {"bonus": "saves", "amount": 89}),
    "wastelands": ("modifier", {"amount": 89}),
}


def renamed(value, mark):
    """Every name in an entry: its own, its weapons', its powers'. The summoned are in sight."""
    if isinstance(value, list):
        return [renamed(part, mark) for part in value]
    if not isinstance(value, dict):
        return value
    named = {key: f"{mark}{value[key]}" for key in ("name", "name_en", "name_ru") if key in value}
    parts = {key: renamed(part, mark) for key, part in value.items() if key != "summons"}
    return value | parts | named


def planted(rules, rng):
    """The party; foes in sight, with secret numbers; one hidden among them; a side in ambush."""
    maker = import_module(f"tests.{rules}.generated")
    given = maker.encounter(rng)
    party, foes = given["sides"][:2]
    catalogue = check_encounter(given).rules

    def marked(entry):
        entry = entry | rng.choice(FIGURES[rules]) | {"notes": ["Zzsheet"]}
        entry.pop("hp_left", None)
        entry |= {"weapons": [WEAPONS[rules], *entry.get("weapons", [])]}
        if rules == "hyperborea":
            entry |= {key: [*entry.get(key, []), rng.choice(some)] for key, some in POWERS.items()}
            entry["powers"].append(UNUSED)
        return entry

    def gifts(entry):
        return menagerie.gifted(rng, entry) if rules == "hyperborea" else entry

    def hidden():
        entry = check_fighter(catalogue, marked(gifts(maker.fighter(rng))) | {"name": "Lurker"})
        return renamed(entry, "Zz") | {"hidden": True}

    party["fighters"] = [entry | {"name": "Hero"} for entry in party["fighters"]]
    foes["fighters"] = [*map(marked, foes["fighters"]), hidden()]
    traits = {"cover": 5, "higher": True, "fortified": True} if rules == "hyperborea" else {}
    ambush = {"name": "Zzambush", "fighters": [hidden()]} | traits
    if traits:
        party |= {"cover": 0, "fortified": False}
        foes |= {"cover": rng.choice([0, 5]), "fortified": False}
    sides = [party, ambush] if rng.random() < 0.25 else [party, foes, ambush]
    encounter = check_encounter(given | {"name": "Zztitle", "sides": sides})
    real_dice = [0] if rng.random() < 0.3 else []
    seating = Seating.usual(encounter.start().lineup, real_dice=real_dice)
    return Session(Table.create(encounter, rng.randrange(10**6), seating)), hidden


def meddle(table, rng, hidden):
    foe = rng.choice([who for who in table.fighters() if who not in table.fighters(0)])
    name, values = RULINGS[table.rules.name]
    with suppress(SechaError):  # he may be dead
        table.override(name, values | {"who": foe})
    lurker = next(who for who in table.fighters() if table.fight.lineup.members[who].hidden)
    for name, values in IMPROVISED[table.rules.name]:
        with suppress(SechaError):
            table.override(name, values | {"who": foe})
        with suppress(SechaError):
            table.override(name, values | {"who": lurker})
    table.note("Zznote", rng.choice([foe, 0]))
    table.note("Zzaside")
    table.roll("7700+1d6", secret=True)
    table.reinforce(1, [hidden()])


def typed_by(typist):
    got = [completions(typist.dialogue, before) for before in ("", "attack ", "remove ")]
    for line in ("options", "log 9", "board zz", "attack zz", "zzlurker: wait", "odds", "undo"):
        try:
            got.append(typist.types(line))
        except SechaError as error:
            got.append(words_in(error.message).replace("zzlurker", ""))
    return words_in(got)


def exported(table):
    sight = Sight.of_all(table, players=True)
    forms = (sight.document(language).written(f) for f in FORMS for language in ("en", "ru"))
    return re.sub(r"<style.*?</style>", "", " ".join(forms), flags=re.S) + json.dumps(
        sight.to_json()
    )


def picked_up(table):
    """A hidden fighter's weapon is no secret once somebody in sight has it."""
    taken = (event for event in table.events() if event["type"] == "pick_up")
    seen = (event for event in taken if not table.fight.lineup.members[event["who"]].hidden)
    return {table.fight.weapons[event["weapon"]].name.text for event in seen}


def marks(text, figures=True):
    text = IN_PLAIN_SIGHT.sub("", text)
    return {*WORD.findall(text), *(FIGURE.findall(text) if figures else ())}


def play(rules, seed, look):
    rng = random.Random(seed)
    session, hidden = planted(rules, rng)
    table = session.table
    session.give("anna", table.fighters(0))
    anna = Typist(session, "anna")
    for turn in range(6):
        look(session, anna, ())
        if table.fight.is_over():
            break
        if turn == 1:
            meddle(table, rng, hidden)
        elif questions := anna.chair.questions:
            answers = {
                one.ticket: None if isinstance(one, AskedRoll) else rng.choice(one.legal[:6])
                for one in questions
            }
            look(session, anna, anna.chair.answer(answers))
        else:
            table.auto()
    if not table.fight.is_over():
        table.finish()
    look(session, anna, ())
    return session


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", FIGURES)
def test_no_mark_reaches_a_guest(rules, seed):
    def look(session, anna, told):
        got = [words_in(told), everything(anna.chair), everything(Chair(session)), typed_by(anna)]
        assert marks(" ".join(got)) <= picked_up(session.table)

    session = play(rules, seed, look)
    assert marks(exported(session.table)) <= picked_up(session.table)
    assert marks(everything(Chair(session, player="anna"), lines=9999)) <= picked_up(session.table)
    masters = marks(everything(Chair(session, master=True), lines=9999))
    assert {
        "ZzLurker",
        "Zzambush",
        "Zzsheet",
        "ZzFlail",
        "83" if rules == "hyperborea" else "87",
    } <= masters

    # With all else shown, the hidden and the game master's own notes are still kept.
    session.show(sides=(0, 1, 2), notes=True, odds=True)
    shown = everything(Chair(session, player="anna"), lines=9999)
    assert marks(shown, figures=False) <= {"Zzsheet", *picked_up(session.table)}
