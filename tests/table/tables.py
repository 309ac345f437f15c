"""Small fights at a table, and ways to look at them."""

import json

from secha.core.actions import NOBODY
from secha.core.messages import say
from secha.formats.encounters import check_encounter
from secha.table.seating import Seating
from secha.table.table import Table

KNIFEMAN = "3:2:1, Knife 2/6/9"


def encounter(party, foes, rules="wastelands", **settings):
    sides = [{"name": "Party", "fighters": party}, {"name": "Foes", "fighters": foes}]
    return check_encounter({"rules": rules, "sides": sides, **settings})


def seated(given, people=(0,), real_dice=(), seed=1):
    return Table.create(given, seed, Seating.usual(given.start().lineup, people, real_dice))


def melee(party=("Ann",), foes=("Bob",), **seats):
    """Wastelands fighters with knives, already engaged."""
    sides = ([f"{name} {KNIFEMAN}" for name in names] for names in (party, foes))
    return seated(encounter(*sides, engaged=True), **seats)


def soldier(name, **keys):
    weapon = {"name": "Sword", "wc": 2, "damage": "1d8"}
    return {"name": name, "hp": 20, "ac": 5, "fa": 1, "weapons": [weapon]} | keys


def battle(party, foes, distance=0, **seats):
    """Hyperborea fighters, none of them surprised."""
    sides = [
        {"name": name, "surprise": 0, "fighters": fighters}
        for name, fighters in (("Party", party), ("Foes", foes))
    ]
    given = check_encounter({"rules": "hyperborea", "distance": distance, "sides": sides})
    return seated(given, **seats)


def reply(table, *answers):
    """Answer the first open question with each in turn: None, a verb's name, or a die."""
    lines = []
    for answer in answers:
        asked = table.questions[0]
        if isinstance(answer, str):
            answer = action(asked, answer)
        lines += table.answer({asked.ticket: [answer] if isinstance(answer, int) else answer})
    return said(lines)


def action(asked, verb, target=NOBODY):
    fitting = (a for a in asked.options if a.verb.name == verb and target in (NOBODY, a.target))
    return next(fitting)


def said(lines, language="en"):
    return [say(line.text, language) for line in lines]


def names(table):
    return [table.fight.lineup.name(who).text for who in table.fighters()]


def standing(table, who):
    return table.rules.standing(table.fight, who)


def state(table):
    """All that a person could tell two moments apart by."""
    questions = [asked.question for asked in (*table.questions, *table.declarations)]
    shown = table.rules.dump(table.fight)
    return json.loads(json.dumps([table.moment.to_json(), shown])), questions, said(table.log())
