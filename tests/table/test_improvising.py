"""Whatever the players try: saves, effects, conditions of one's own, and a fight that is edited."""

import re

import pytest

from secha.core.errors import SechaError
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.formats.catalogues import catalogue_of
from secha.formats.encounters import check_encounter
from secha.hyperborea.improvising.reading import read_effect
from secha.session.chair import Chair
from secha.session.session import Session
from secha.session.typed.commands.helping import commands_of
from secha.table import effects
from secha.table.inputs.rolls import roll_any
from secha.table.table import Table
from tests.session.sitting import Typist, everything, log_of
from tests.support import ROOT
from tests.table.tables import seated, soldier


class Evening(Typist):
    def __init__(self, party, foes, rules="hyperborea", real_dice=(), **settings):
        steady = {"tactic": "plain"} | ({"surprise": 0} if rules == "hyperborea" else {})
        sides = [{"name": "Party", "fighters": party}, {"name": "Foes", "fighters": foes}]
        given = {"rules": rules, "sides": [side | steady for side in sides], **settings}
        self.table = seated(check_encounter(given), real_dice=real_dice)
        super().__init__(Session(self.table))

    def does(self, *lines):
        """What they add to the log."""
        before = self.table.position
        for line in lines:
            self.types(line)
        return [say(line.text) for line in self.chair.sight.lines(after=before)]

    def card(self, who):
        return next(
            card for card in self.table.rules.board(self.table.fight).cards if card.who == who
        )

    def gear(self, who):
        return " ".join(map(say, self.card(who).gear))

    def conditions(self, who):
        return [(say(one.label), one.rounds_left) for one in self.card(who).conditions]


def hall(*party, foes=None, **settings):
    party = party or [soldier("Ann", hp=30, sv=15), soldier("Bea", hp=30, sv=15)]
    foes = foes or [soldier("Orc", hp=30, sv=15, count=3)]
    return Evening([*party], foes, **{"distance": 5} | settings)


def wastes(**settings):
    party = ["Ann 9:9:9, Knife 2/6/9, Spear, Healing herbs", "Bea 9:9:9, Knife 2/6/9"]
    return Evening(
        party,
        ["Ogre 9:9:9, Club 5/30/40", "Imp 9:9:9, Sling"],
        "wastelands",
        engaged=True,
        **settings,
    )


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("4d6kh3", [5, 1, 6, 2], 13),
        ("2д20kl1 + 3", [17, 4], 7),
        ("2d6x10", [3, 4], 70),
        ("2Д6 × 10 + 5", [3, 4], 75),
        ("(1d4+1)*10", [2], 30),
        ("3d6/2", [3, 4, 2], 4),
        ("2-8", [4, 4], 8),
        ("2–7", [6], 7),
        ("5-18", [14], 18),
        ("10-3", [], 7),
        ("1-6+1", [6], 7),
        ("1-6 + 1-4", [6, 4], 10),
        ("1d6+1-2", [6], 5),
        ("2-7 x 10", [6], 70),
        ("10-1d6", [6], 4),
        ("1-2d6", [3, 4], -6),
        ("2d20 kh", [3, 14], 14),
        ("1д20−2", [9], 7),
    ],
)
def test_dice_are_read_as_people_write_them(typed, faces, total):
    cup = Cup(Generator(0), faces)
    assert (roll_any(typed, cup).total, cup.drawn) == (total, len(faces))


@pytest.mark.parametrize(
    "typed",
    ["2d6kh3", "2d6/0", "2d6x", "d6**9**9", "9999999999d6x2", "__import__", "1.5x2", "(" * 150, ""],
)
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(SechaError):
        roll_any(typed, Cup(Generator(0)))


def test_an_override_takes_such_dice_and_blames_the_word_that_is_wrong():
    evening = hall()
    assert "Orc 3: −20 hp, now 10 hp" in evening.does("damage orc 2-3 2d1x10")
    assert evening.does("damage orc 1 2-8")[0].startswith("The game master rolls 2d4")
    with pytest.raises(SechaError, match="“half” is not understood"):
        evening.types("damage orc 1-3 2d6 half")


def test_a_group_saves_at_once_each_with_his_own_dice_and_the_fight_waits():
    evening = hall(real_dice=[0])
    table = evening.table
    table.set_dice(False, sides=[0])
    while not table.declarations:
        evening.types("")
    table.set_dice(True, fighters=[0, 1])
    declared = table.declarations[0].declared
    assert len(evening.does("save all avoidance +1")) == 3
    assert [(asked.who, say(asked.needs)) for asked in Table.open().questions] == [
        (who, "succeeds on 14 or more") for who in (0, 1)
    ]
    assert evening.does("14 13") == [
        "Ann: avoidance save, d20: 14 + 1 effect = 15 against SV 15, success",
        "Bea: avoidance save, d20: 13 + 1 effect = 14 against SV 15, failure",
    ]
    assert table.declarations[0].declared == declared
    table.undo()
    assert [asked.who for asked in table.questions] == [0, 1]


def test_what_befell_one_stands_while_anothers_dice_are_awaited():
    evening = hall(real_dice=[0])
    evening.does("effect all 40 save half", "15", "heal ann 5", "change orc 1 hp 99")
    assert [one.hp for one in Table.open().fight.fighters[:2]] == [15, 30]
    evening.does("15")
    assert [one.hp for one in evening.table.fight.fighters[:2]] == [15, 10]
    assert sum(" takes " in line for line in log_of(evening.chair)) == 5


@pytest.mark.parametrize(
    ("typed", "whom", "told"),
    [
        ("effect all orcs 2 prone", [2, 3, 4], "takes 2 damage"),
        ("save all orcs 2", [2, 3, 4], "+ 2 effect"),
        ("save orc 1, 3 vs poison", [2, 4], "death save"),
        ("save ann and bea", [0, 1], "avoidance save"),
        ("test ann dexterity +1", [0], "against 3 or less"),
        ('effect orc 1 "on fire" 3', [2], "“on fire” for 3 rounds"),
        ('set all orcs "oily" for 2 rounds', [2, 3, 4], "“oily” for 2 rounds"),
        ("effect ann for 2 blind", [0], "blind for 2 rounds"),
        ("эффект ann на 2 слеп", [0], "blind for 2 rounds"),
        ("give ann Заклинания: щит", [0], "gets: Shield"),
        ("effect 3 fire on orc 2-3", [3, 4], "takes 3 damage"),
        ("effect bea Trap: fireball 2d1, save for half", [1], "sorcery save"),
        ("дать зелье лечения bea", [1], "gets: Healing potion"),
        ("take the sword from orc 2", [3], "loses: Sword"),
        ("change ann shield large shield", [0], "stays 5"),
    ],
)
def test_a_line_is_read_as_a_game_master_means_it(typed, whom, told):
    evening = hall()
    evening.types(typed)
    lines = [line for line in evening.chair.sight.lines() if told in say(line.text)]
    assert [line.about[-1] for line in lines] == whom


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("change ann fa +1", "give the new value"),
        ('set orc "oily" 2', "can mean: all orc"),
        ('set ann prone "oily"', "not understood"),
        ("side ann = Rebels", r"(?s)“rebels” is not understood.*Party, Foes"),
        ("give ann chain mail", "set by “change”"),
        ("give ann shield", "or type “Spells: shield”"),
        ("effect orc 1", "missing: effect"),
        ("test ann 2:6", "from -5 to 5"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(SechaError, match=cause):
        hall().types(typed)


def test_an_article_is_not_the_beginning_of_a_name():
    evening = hall(foes=[soldier("Orc"), soldier("Orc archer")])
    assert evening.does("give orc a dagger") == ["Orc gets: Dagger"]


def test_those_of_a_group_whom_a_change_does_not_fit_are_passed_over():
    evening = hall()
    evening.does("give orc 2-3 2 daggers", "side orc 3 party")
    assert evening.does("take all orcs dagger") == ["Orc 2 loses: Dagger", "Orc 3 loses: Dagger"]
    assert "Dagger" in evening.gear(3)
    assert evening.does("side orc 2-3 party") == ["Orc 2 changes sides: Party"]


def test_an_effect_is_ended_by_its_name_and_kept_under_none_of_the_rules():
    evening = hall()
    evening.does("effect ann Oil: 1 each round, -2 hit", 'clear ann "oil"')
    assert evening.conditions(0) == []
    with pytest.raises(SechaError, match="give it another"):
        evening.types("keep fireball")


def test_players_are_not_told_how_long_a_foes_condition_lasts():
    evening = wastes()
    evening.chair.session.give("anna", [0])
    evening.types('set ogre "dazzled" 7')
    seen = everything(Chair(evening.chair.session, player="anna"))
    assert ("dazzled" in seen, "7 turns" in seen) == (True, False)


def test_a_save_between_rounds_begins_no_round():
    evening = hall(real_dice=[0])
    evening.does("test ann strength 3", "save bea death", "3", "20")
    assert log_of(evening.chair) == [
        "This comes next, once the dice that are asked for are in",
        "Ann: test, d6: 3 against 3 or less, success",
        "Bea: death save, d20: 20 against SV 15, success",
    ]
    assert evening.table.paused
    assert not evening.table.moment.begun


def test_an_effect_is_a_power_so_that_saves_and_wards_apply():
    warded = soldier("Bea", hp=30, sv=15, wards=[{"against": "fire", "takes": "half"}])
    evening = hall(
        soldier("Ann", hp=30, sv=15), warded, soldier("Cy", hp=30, immune=["fire"]), real_dice=[0]
    )
    evening.does("effect party 9d1 fire save avoidance half", "15 14")
    assert [one.hp for one in evening.table.fight.fighters[:3]] == [26, 26, 30]


def test_burning_oil_goes_on_for_its_rounds():
    evening = hall(distance=900)
    evening.does('effect orc 1 Oil: 3 fire, 2 each round for 2 "ablaze"')
    assert ("ablaze", 2) in evening.conditions(2)
    evening.does("auto 3")
    assert (evening.table.fight.fighters[2].hp, evening.conditions(2)) == (23, [])


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        (
            "2д6 огнём спас от смерти половина",
            {"damage": "2д6", "kind": ["fire"], "save": "death", "on_save": "halves"},
        ),
        (
            "prone, save avoidance -2, for 1d3",
            {"condition": "prone", "save": "avoidance", "save_modifier": -2, "duration": "1d3"},
        ),
        (
            "2-8 яд 1д4 в раунд 3 раунда",
            {"damage": "2d4", "kind": ["poison"], "ongoing": "1д4", "duration": "3"},
        ),
        ("stunned 2", {"condition": "stunned", "duration": "2"}),
        ("2d6 + 1 save death or die", {"damage": "2d6+1", "save": "death", "condition": "dead"}),
        ("1d6 fire per round 3", {"ongoing": "1d6", "kind": ["fire"], "duration": "3"}),
        ("-2 hit +1 ac", {"bonus": {"to_hit": -2, "ac": 1}}),
        (
            "Горящее масло: 1д6 огонь, 1д6 в раунд на 2",
            {"damage": "1д6", "kind": ["fire"], "ongoing": "1д6", "duration": "2"},
        ),
        (
            "Камнепад: 2д6, спас избегание половина",
            {"damage": "2д6", "save": "avoidance", "on_save": "halves"},
        ),
    ],
)
def test_an_effect_is_typed_in_either_language(typed, keys):
    table = read_effect(typed, catalogue_of(hall().table.rules))
    assert {key: value for key, value in table.items() if not key.startswith("name")} == keys


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("frieball", "did you mean “Fireball”"),
        ("2d6 3d6", "a second time"),
        ("fire", "does nothing"),
        ("poison save death", "does nothing"),
        ("1d6 fire for 2", "nothing in it lasts"),
        ("prone 1d6", "“1d6 damage” or “1d6 rounds”"),
        ("web 2", "not understood"),
        ("Summon monster I", "needs an owner"),
    ],
)
def test_an_effect_that_cannot_be_is_refused(typed, cause):
    evening = hall()
    with pytest.raises(SechaError, match=cause):
        evening.types(f"effect ann {typed}")
    assert evening.table.position == 0


def test_every_catalogue_spell_can_be_laid_on_or_is_refused_in_words():
    evening, laid = hall(foes=[soldier("Orc", hp=9000)]), 0
    spells = catalogue_of(evening.table.rules).sections["spells"]
    for spell in spells[::6]:
        try:
            evening.table.override("effect", {"who": 2, "effect": spell["name"]})
        except SechaError as error:
            assert "needs an owner" in str(error)  # noqa: PT017
        else:
            laid += evening.table.undo() != []
    assert laid > len(spells[::6]) * 0.7


def test_a_spell_is_cast_at_its_least_ca_unless_told_and_the_last_effect_can_be_kept():
    evening = hall()
    assert evening.does("effect orc 1 fireball")[0].startswith("Fireball (5d6")
    assert evening.does("effect orc 2 огненный шар ca 2")[0].startswith("Fireball (2d6")
    assert evening.does("effect orc 3 again")[0].startswith("Fireball (2d6")
    assert [typed for typed, _ in effects.recent(evening.table)] == [
        "огненный шар ca 2",
        "fireball",
    ]
    evening.types("keep Spark")
    assert hall().does("effect ann spark")[0].startswith("Spark (2d6")


def test_the_dead_are_passed_over_in_a_group_and_refused_alone():
    evening = hall()
    evening.types("set orc 1 dead")
    assert len(evening.does("save all orcs")) == 2
    with pytest.raises(SechaError, match="dead or has left"):
        evening.types("effect orc 1 2d6")


def test_a_condition_of_ones_own_has_a_timer_in_both_rule_sets():
    evening = hall(distance=900)
    evening.does('set orc 1 "Covered in oil" 2', "наложить orc 2 «в масле»", "auto")
    assert evening.conditions(2) == [("Covered in oil", 1)]
    assert "Orc 1 loses a condition “Covered in oil”" in evening.does("auto")
    evening.does('clear orc 2 "В МАСЛЕ"')
    assert evening.conditions(3) == []

    evening = wastes()
    evening.does('set ogre "blinded" 2', "auto")
    assert ("blinded (1 turn)", None) in evening.conditions(2)
    assert "Ogre: no longer: blinded" in evening.does("auto")


def test_temporary_hp_go_first_and_a_new_maximum_keeps_his_wounds():
    evening = hall()
    evening.does(
        "temporary ann 5", "damage ann 8", "change ann hp 40", "damage bea 29", "change bea hp 10"
    )
    assert [say(evening.card(who).vitals) for who in (0, 1)] == ["37/40 hp", "1/10 hp"]


def test_a_potion_is_handed_over_by_the_dose_and_can_be_drunk():
    evening = hall(
        soldier("Ann", hp=9, potions=[{"name": "Healing potion", "uses": 2}]), soldier("Bea", hp=9)
    )
    evening.does("hand ann potion to bea", "give bea sleep", "damage bea 8")
    assert ("Healing potion ×" in evening.gear(0), "Healing potion" in evening.gear(0)) == (
        False,
        True,
    )
    assert "Sleep" in evening.gear(1)
    evening.does("initiative party", "bea: drink", "all")
    assert "Bea drinks: Healing potion" in log_of(evening.chair)
    with pytest.raises(SechaError, match="no “potion” to choose"):
        evening.types("take bea potion")


def test_the_log_and_a_declared_action_keep_their_weapons_when_another_is_taken():
    ann = soldier("Ann", hp=90) | {"weapons": ["Dagger", "Mace"]}
    evening = hall(ann, soldier("Bea", hp=90), foes=[soldier("Orc", hp=900)])
    evening.does("initiative party", "ann: attack orc dagger", "all", "auto", "initiative party")
    before = log_of(evening.chair)
    while not evening.table.questions:
        evening.types("")
    evening.does("ann: attack orc mace", "take ann dagger")
    assert log_of(evening.chair)[: len(before)] == before
    assert any(line.startswith("Ann → Orc: Dagger") for line in before)
    assert any(line.startswith("Ann → Orc: Mace") for line in evening.does("all"))


def test_an_order_with_a_weapon_that_is_taken_is_asked_again():
    evening = wastes()
    evening.does("ann: attack ogre knife", "take ann knife")
    assert [asked.who for asked in evening.table.questions] == [0, 1]


def test_wastelands_weapons_keep_their_owners_when_the_numbering_shifts():
    evening = wastes()
    evening.does("drop ogre club", "unload imp", "bea: attack ogre knife", "give ann sling")
    evening.does("hand ann herbs to bea", "change ogre armour 2", "take ann spear")
    assert "Spear" not in evening.gear(0)
    assert "Healing herbs" in evening.gear(1)
    assert not evening.table.fight.fighters[3].kit.held[0].ready
    assert "Club" in say(evening.table.rules.board(evening.table.fight).remarks[0])
    assert any(
        line.startswith("Bea → Ogre: Knife 2/6/9 against |2") for line in evening.does("ann: wait")
    )
    assert "Game master — Ogre: drops a weapon (Club)" in log_of(evening.chair)


def test_wastelands_has_tests_and_blows_from_nowhere():
    evening = wastes(real_dice=[0])
    assert evening.does("test ann 8", "6", "2") == ["Ann: test 8+ d6: 6+2=8, success"]
    evening.does("modifier ogre 50")
    ogre, imp = evening.does("effect foes Rockfall 1/40/50")
    assert (ogre[:23], ogre[-4:], imp[-11:]) == ("Ogre: Rockfall 51/90/10", "miss", "light wound")


@pytest.mark.parametrize(
    "evening", [lambda: hall(foes=[soldier("Ogre", hp=99), soldier("Imp", hp=99)]), wastes]
)
def test_one_who_changes_sides_fights_for_his_new_friends(evening):
    evening = evening()
    evening.does("side ogre = Party")
    blows = [
        line for line in evening.does("player party plain", "auto 3") if line.startswith("Ogre →")
    ]
    assert {line.partition(":")[0] for line in blows} == {"Ogre → Imp"}


def test_a_charm_ends_as_he_goes_over():
    evening = hall()
    evening.does("effect orc 1 charmed", "side orc 1 party")
    assert evening.table.fight.fighters[2].is_able()
    assert evening.does("side orc 2-3 party")[-1] == "Victory: Party"


def test_we_fall_back_and_hold_the_doorway():
    stout = [soldier(name, hp=500) for name in ("Ann", "Bea", "Cy")]
    evening = hall(*stout, foes=[soldier("Orc", hp=500, count=6)], options={"round_limit": 99})
    evening.does("player party plain", "auto", "place party -30", "frontage 1", "auto 2")
    attackers = {line.partition(" →")[0] for line in evening.does("auto") if "Sword" in line}
    assert attackers == {"Ann", "Orc 1"}
    evening.does("frontage 0")
    assert len({line.partition(" →")[0] for line in evening.does("auto") if "Sword" in line}) > 6


def test_a_way_out_lets_the_hemmed_in_flee():
    evening = hall(
        soldier("Ann", hp=9), foes=[soldier("Orc", at=-5, hp=9), soldier("Imp", at=5, hp=9)]
    )
    evening.types("initiative party")
    with pytest.raises(SechaError, match=r"H28|H29"):
        evening.types("flee")
    assert "Ann turns to run" in evening.does("way party open", "flee")


def test_cover_and_height_count_from_then_on_and_initiative_is_given_once():
    archer = {"name": "Ann", "hp": 90, "weapons": ["Short bow"]}
    evening = hall(archer, foes=[soldier("Orc", hp=900, mv=0)], distance=40)
    evening.does("cover foes 5", "height party", "initiative foes")
    told = evening.does("player party plain", "auto")
    assert not any(line.startswith("Initiative") for line in told)
    assert told.index("Turn: Foes") < told.index("Turn: Party")
    assert any("+ 1 higher" in line and "− 5 cover" in line for line in told)
    assert any(line.startswith("Initiative") for line in evening.does("auto"))


def test_a_player_is_asked_only_for_his_own_save():
    evening = hall()
    session = evening.chair.session
    session.give("anna", [0], real_dice=True)
    evening.types("effect all 2d6 save death")
    anna = Chair(session, player="anna")
    (asked,) = anna.questions
    assert "Ann: death save, d20: 20, success" in [
        say(one.text) for one in anna.answer({asked.ticket: [20]})
    ]


@pytest.mark.parametrize("page", ["improvising.md", "ru/improvising.md"])
def test_the_commands_of_the_guide_work(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    opening = text.split("```")[1].strip().splitlines()
    cells = re.findall(r"^\| (`.*?) \|", text, re.M)
    typed = [line for cell in cells for line in re.findall("`([^`…]+)`", cell)]
    party = {"name": "Party", "name_ru": "Отряд", "fighters": ["Fighter", "Thief", "Cleric"]}
    foes = [
        "Bandit chief",
        "4x Bandit",
        {"like": "Bandit", "name": "Orc", "name_ru": "Орк", "count": 3},
    ]
    foes = [{"like": one} if isinstance(one, str) else one for one in foes]
    bandits = {
        "name": "Bandits",
        "name_ru": "Разбойники",
        "fighters": [one | {"hp": 900} for one in foes],
    }
    table = seated(check_encounter({"rules": "hyperborea", "sides": [party, bandits]}))
    commands = {word for command in commands_of(table.rules) for word in command.typed}
    master = Typist(Session(table))
    for line in [*opening, *typed]:
        if line.split()[0] in commands and not re.match("heal|save death|спас от", line):
            master.types(line)
        else:
            effect = read_effect(f"{line}, +1 ac", catalogue_of(table.rules))
            assert effect.keys() > {"name", "name_ru"}
    assert table.position > 25


@pytest.mark.parametrize("line", ["take ann long bow", "take long bow from ann"])
def test_one_who_lacks_an_item_that_nobody_has_is_told_what_he_has(line):
    with pytest.raises(SechaError, match=r"Ann: there is no “long bow” .* one of: Sword"):
        Evening([soldier("Ann")], ["Orc"]).types(line)


@pytest.mark.parametrize("count", [2, 5])
def test_newcomers_join_most_of_their_kind_and_not_a_turncoat(count):
    evening = Evening([soldier("Ann")], [f"{count}x Orc"])
    assert evening.does("side orc 1 = party", "add orc")[1].startswith("Reinforcements (Foes)")
