import pytest

from secha.core.asking import play_out
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.formats.encounters import load_encounter
from secha.text.narration import narration
from tests.hyperborea.muster import RULES, SEASONED

SHOWN = {
    "ambush": ["Party: surprised", "2 cover", "1 higher"],
    "corridor": ["Pikeman 4 → ", "Pike, first strike", "steps up to rank 1"],
    "cavalry": ["×2 mounted charge", "sets a spear", "×2 set spear"],
    "shield-wall": ["joins the shield wall", "(shield wall −2)"],
    "sorcerer": ["casts Fireball", "halved", "to keep the spell"],
    "ghouls": ["transformation save", "is held fast"],
    "crypt": ["turns undead", "halved by a ward", "is drained"],
    "basilisk": ["looks away", "blindly"],
    "dragon": ["Dragon fire", "Dread", "is routed"],
    "sorcerers": ["answers the summons", "casts Dispel magic"],
    "horde": ["first death", "is routed", "escapes"],
    "duel": ["Long spear, first strike"],
    "toll-bridge": ["charges", "casts Magic missile", "is routed"],
}


def test_every_example_is_checked_here():
    assert set(RULES.examples) == set(SHOWN)


@pytest.mark.parametrize("name", SHOWN)
def test_an_example_shows_its_rules_off_and_either_side_can_win(name):
    encounter = load_encounter(RULES.examples[name])
    assert {"name", "name_ru", "about", "about_ru"} <= set(encounter.data)
    unseen, winners = set(SHOWN[name]), set()
    for seed in range(60):
        halt = play_out(encounter.start(), [SEASONED] * 2, Cup(Generator(seed)))
        winners.add(halt.fight.outcome())
        if unseen:
            log = "\n".join(say(line.text) for line in narration(RULES, halt.events, halt.fight))
            unseen = {words for words in unseen if words not in log}
        if not unseen and len(winners) > 1:
            break
    assert (unseen, winners) == (set(), {0, 1})


def test_the_demo_is_a_short_fight_with_a_charge_a_spell_and_a_rout():
    fight = load_encounter(RULES.examples[RULES.demo.example]).start()
    halt = play_out(fight, [SEASONED] * 2, Cup(Generator(RULES.demo.seed)))
    lines = narration(RULES, halt.events, halt.fight)
    assert len(lines) < 50
    assert {"H18", "H28", "H30"} <= {line.rule for line in lines}
