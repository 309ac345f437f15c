"""Every entry of the catalogue is played, and between them the foes use every rule of powers."""

import pytest

from secha.core.actions import DECLARATION, Action
from secha.core.asking import OpenStep, Unattended, advance
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.formats.encounters import check_fighter
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.text.narration import narration
from tests.hyperborea.arena import IDLE, battle, man, override
from tests.hyperborea.muster import PARTY, PLAIN, RULES, SEASONED, mustered
from tests.scripted import Ordered

SECTIONS = RULES.catalogue.sections
FOES = [entry["name"] for entry in SECTIONS["fighters"] if not entry.get("character")]
TRACES = (
    events.Damaged,
    events.Healed,
    events.Affected,
    events.BonusChanged,
    events.ConditionChanged,
)


def run(fight, tactics, rounds=200):
    return advance(fight, OpenStep(), Unattended(tactics), Cup(Generator(1)), rounds)


def log(halt, language):
    return [say(line.text, language) for line in narration(RULES, halt.events, halt.fight)]


@pytest.mark.parametrize("name", FOES)
def test_a_foe_fights_to_the_end_and_is_told_in_russian(name):
    fight = mustered(PARTY[3:], [name], 20)
    halt = run(fight, [PLAIN, SEASONED])
    assert halt.fight.is_over()
    assert not any(name in line for line in log(halt, "ru"))


def used(spell):
    """The spell cast at CA 6 on one whom it can touch, and who fails every save."""
    only = spell.get("only", ["person"])[0]
    kind = {"tags": [only]} if only in ("snake", "large") else {"creature": only}
    patient = man(hp=60, hp_left=30, hd="1/2", sv=40, **kind)
    if "drain" in spell.get("cures", ()):
        patient["drained"] = {"dx": 1}
    caster = man(ca=6, fa=30, spells=[spell["name"]], hp=60, hp_left=30)
    fight = battle([caster, patient], [patient], distance=5)
    for condition in set(spell.get("cures", ())) & t.CONDITIONS.keys():
        override(fight, "set", who=1, condition=condition)
    casts = [action for action in fight.legal(DECLARATION, 0) if action.verb is t.CAST]
    order = max(casts, key=lambda action: (action.target, -action.amount))
    return run(fight, [Ordered([order], IDLE), IDLE], rounds=3)


NEED_SOMETHING_TO_END = {
    "Cure disease",
    "Delay poison",
    "Dispel magic",
    "Dispel phantasm",
    "Neutralize poison",
}


@pytest.mark.parametrize("spell", SECTIONS["spells"], ids=lambda spell: spell["name"])
def test_a_spell_is_cast_and_changes_something(spell):
    happened = used(spell).events
    assert any(isinstance(event, events.SpellCast) for event in happened)
    changed = any(isinstance(event, TRACES) for event in happened)
    assert changed != (spell["name"] in NEED_SOMETHING_TO_END)


@pytest.mark.parametrize(
    ("section", "item"),
    [(section, item) for section in ("potions", "powers") for item in SECTIONS[section]],
    ids=lambda value: value if isinstance(value, str) else value["name"],
)
def test_a_potion_or_a_power_changes_something(section, item):
    owner = man(fa=30, hp=60, hp_left=30, **{section: [item["name"]]})
    fight = battle([owner, man(conditions=["asleep"])], [man(sv=40)], distance=5)
    if item.get("when") == "always":
        assert fight.fighters[0].lastings or fight.fighters[0].sheet.wards
        return
    uses = [action for action in fight.legal(DECLARATION, 0) if action.verb in (t.USE, t.DRINK)]
    order = max(uses, key=lambda action: action.target, default=Action(t.USE, 0, 0, 0))
    happened = run(fight, [Ordered([order], IDLE), IDLE], rounds=1).events
    assert any(isinstance(event, TRACES) for event in happened)


def test_a_knights_lance_is_for_charging_and_is_never_set():
    lance = mustered(["Knight"], ["Wolf"]).fighters[0].sheet.weapons[0]
    assert lance.spear
    assert not lance.settable


def tables_in(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from tables_in(part)


RULES_USED = {
    "H32": "wards unless per_die chance silver enchantment takes=half takes=double takes=healing",
    "H33": "only spares tags undead_type creature=construct creature=daemon creature=person",
    "H34": "riders attacks when=all_hit when=charge natural=19 charge_only when=struck",
    "H35": "holds",
    "H36": "cone line volley pause ready_on uses damage=hp when=free",
    "H37": "when=gaze when=aura once_a_fight",
    "H38": "ongoing delay save_again levels st=1 dx=2 temporary_hp images summons steals_hp dispels"
    " condition=petrified condition=slowed condition=entangled condition=silenced"
    " condition=charmed condition=afraid condition=hasted",
    "H39": "regenerates regenerates_after not_regenerated",
    "H40": "ta ch",
    "H41": "backstab heroic_fighting alertness ambush when=always",
    "H42": "slots by_hand device",
    "H43": "fly",
}


def test_between_them_the_foes_use_every_rule_of_powers():
    tables = tables_in([check_fighter(RULES, name) for name in FOES])
    pairs = [pair for table in tables for pair in table.items()]
    found = {key for key, _ in pairs} | {f"{key}={value}" for key, value in pairs}
    missing = {rule: set(keys.split()) - found for rule, keys in RULES_USED.items()}
    assert {rule: keys for rule, keys in missing.items() if keys} == {}
