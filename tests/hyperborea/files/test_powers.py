"""The file form of powers, their words, and what a survivor keeps of them."""

import re

import pytest

from secha.core.errors import SechaError
from secha.core.languages import use_language
from secha.core.messages import say
from secha.core.schema import Reading, inner_model
from secha.core.views import in_brief
from secha.formats.encounters import check_fighter
from secha.hyperborea.files.effects import Effect
from secha.hyperborea.files.formulas import Scale, formula_text
from secha.hyperborea.files.powers import Power, Spell
from secha.hyperborea.files.vocabulary import CREATURES, HARMS
from secha.hyperborea.wording.powers import describe
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    RULES,
    attack,
    battle,
    cast,
    gifted,
    given,
    mage,
    man,
    play,
    use,
    weapon,
    why_not,
)
from tests.hyperborea.menagerie import GIFTS


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1d6 per CA", "5d6"),
        ("1Д6 за CA", "5d6"),
        ("1d8+1 per ca", "1d8+5"),
        ("(1d4+1) per 2 CA", "3d4+3"),
        ("2d8 + CA", "2d8+5"),
        ("2 за уровень", "14"),
        ("10 − 1 per 3 levels", "7"),
        ("-1 per CA + 1d4", "1d4-5"),
    ],
)
def test_a_formula_grows_and_is_the_same_when_read_again(written, dice):
    assert str(Scale(ca=5, level=7).dice(formula_text(written))) == dice
    assert formula_text(formula_text(written)) == formula_text(written)


@pytest.mark.parametrize(
    ("fighter", "cause"),
    [
        (gifted(damage="1d6 per HD"), "not dice such as 2d6 or 1d8 + 1 per CA"),
        (gifted(damage="1d6 per 0 CA"), "not dice such as"),
        (gifted(bonus={"ac": "1d4"}), "no dice"),
        (gifted(damage="1", cone=10, area=10), "only one of area, line and cone"),
        (gifted(condition="held", save_again=True), "needs the key “save”"),
        (gifted(when="gaze", damage="1", uses=3), "does not go with when = “gaze”"),
        (gifted(when="always", damage="1"), "does not go with when = “always”"),
        (gifted(range=30), "by_hand = true"),
        (gifted(summons=gifted(summons="Wolf")), "cannot summon"),
        (gifted(summons="Wolff"), "Wolf"),
        (man(weapon(riders=[{"attacks": 2, "damage": "1"}])), "last attack is number 1"),
        (man(weapon(riders=[{"save": "death"}])), "give it a damage"),
        (man(undead=True, creature="animal"), "also marked as undead"),
    ],
)
def test_a_power_that_cannot_work_is_refused_with_its_cause(fighter, cause):
    with pytest.raises(SechaError, match=re.escape(cause)):
        check_fighter(RULES, fighter)


def test_a_word_that_is_nearly_ours_is_warned_of():
    reading = Reading(RULES.catalogue)
    RULES.sections["fighters"].model_validate(man(wards=["poisson", "iron"]), context=reading)
    assert [say(warning) for warning in reading.warnings] == [
        "“poisson” is taken as a word of your own; did you mean “poison”?"
    ]


def test_a_power_is_told_by_its_formula_or_with_its_owners_numbers():
    breath = Power(
        name="Breath",
        cone=30,
        damage="1d6 per level",
        kind="огонь",
        save="avoidance",
        on_save="halves",
        ready_on=2,
    )
    assert say(describe(breath)) == (
        "cone 30 ft; damage d6 per level (fire); avoidance save halves; ready 2 in 6"
    )
    assert say(describe(breath, Scale(level=3)), "ru").startswith("конус 30 фт; урон 3д6 (огонь);")
    darts = Spell(name="Darts", range=150, damage="1d4+1", ca_per_dart=2)
    assert say(describe(darts)) == "150 ft; damage (1d4+1) per 2 CA"


def test_a_survivor_keeps_what_he_has_spent_until_he_is_restocked():
    priest = gifted(damage="1", uses=1) | {"ta": 1, "slots": [0, 1]}
    priest["spells"] = [{"name": "Prayer", "level": 2, "by_hand": True}]
    actions = [use(0, 1), use(0, 0, 1), cast(0, 0)]
    played = battle(priest, man(undead_type=9))
    for action in actions:
        played = play(played, A_FIRST, action)
    entry = RULES.survivor(played.fight, 0)
    again, rested = (battle(one, man(undead_type=9)) for one in (entry, RULES.restocked(entry)))
    assert [why_not(again, action) for action in actions] == ["used_up", "used_up", "no_slot"]
    assert not any(why_not(rested, action) for action in actions)


def test_a_survivor_stays_drained_and_stone_until_he_is_cured():
    wight = man(weapon(on_hit={"drain": {"levels": 1}}))
    played = play(battle(wight, mage(damage="1") | {"hd": 4}), (*A_FIRST, HIT, 2), attack(0, 1))
    entry = RULES.survivor(given(played.fight, 1, "petrified"), 1)

    def standing(entry):
        fighter = battle(entry, man()).fighters[0]
        return fighter.status(), fighter.hp, fighter.full_hp, fighter.sheet.fa

    assert standing(entry) == ("petrified", 13, 15, 3)
    assert standing(RULES.healed(entry)) == ("petrified", 15, 15, 3)
    assert standing(RULES.restored(entry)) == ("able", 18, 20, 4)
    assert standing(RULES.restored(RULES.healed(entry))) == ("able", 20, 20, 4)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_table_put_as_a_form_wants_it_means_the_same(language):
    def reworded(model, table):
        table = model.for_a_form(dict(table), Reading(RULES.catalogue))
        inner = {key: inner_model(model, key) for key in table if isinstance(table[key], list)}
        return table | {k: [reworded(m, one) for one in table[k]] for k, m in inner.items() if m}

    older = {"name": "Older", "damage": "1d4+1", "ca_per_dart": 2, "damage_per_ca": 1}
    own = {"spells": [older], "powers": [{"name": "Pack", "summons": "2x Wolf"}], "ca": 5}
    words = {"immune": list(HARMS), "tags": list(CREATURES)}
    use_language(language)
    for gift in [*GIFTS, own, words]:
        entry = check_fighter(RULES, man() | gift)
        again = check_fighter(RULES, reworded(RULES.sections["fighters"], entry))
        assert [say(one.text) for one in RULES.abilities(again)] == [
            say(one.text) for one in RULES.abilities(entry)
        ]


def test_powers_show_in_the_catalogue_and_the_report(secha, tmp_path):
    assert "Wards: immune (" in secha("catalogue", "wraith").out
    assert "damage d6 per CA (fire)" in " ".join(secha("catalogue", "fireball").out.split())
    page = tmp_path / "report.html"
    assert secha("report", "ghouls", "--fights", "20", "--output", str(page)).code == 0
    assert "transformation save" in page.read_text("utf-8")


def test_a_card_has_his_standing_powers_in_brief_and_what_he_may_use_as_gear():
    spells = [{"name": name, "level": 1, "by_hand": True} for name in ("Knock", "Light")]
    lich = gifted(damage="1", pause=2) | {"undead": True, "hd": 3, "slots": 2, "spells": spells}
    played = play(battle(lich | {"immune": "cold"}, man()), A_FIRST, use(0, 1))
    card = RULES.board(played.fight).cards[0]
    assert say(in_brief(card.abilities)) == "undead, Type 3; immune (cold)"
    assert list(map(say, card.gear[1:])) == ["Power (not ready)", "Knock / … ×2"]


def test_a_rider_that_several_weapons_share_is_named_once_in_brief():
    wrath = weapon(on_hit={"name": "Wrath", "damage": "2"})
    assert (
        say(in_brief(RULES.board(battle(man(wrath, wrath), man())).cards[0].abilities)) == "Wrath"
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"cures": ["blind", "poison"]}, "cures (blind, poison)"),
        ({"condition": "dead"}, "death"),
        ({"condition": "held"}, "held"),
        ({"own_condition": "oiled"}, "“oiled”"),
        ({"summons": {"name": "Imp", "hp": 1}}, "summons: Imp × 1"),
        ({"summons": {"name": "Imp", "hp": 1, "count": 2}}, "summons: Imp × 2"),
        ({"summons": {"name": "Imp", "hp": 1}, "summoned": "1d3"}, "summons: Imp × d3"),
    ],
)
def test_each_part_says_what_it_does(keys, words):
    assert say(RULES.in_words(Effect(**keys))) == words


def test_spells_that_do_nothing_of_themselves_share_one_line():
    idle = [{"name": name, "by_hand": True} for name in ("Knock", "Alarm")]
    entry = {"name": "Mage", "hp": 4, "spells": [*idle, {"name": "Zap", "damage": "1d4"}]}
    zap, rest = (say(one.text) for one in RULES.abilities(entry))
    assert zap.startswith("Zap: ")
    assert rest == "Spells left to the game master: Knock, Alarm"
