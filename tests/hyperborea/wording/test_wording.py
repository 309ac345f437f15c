import re

import pytest

from secha.core.actions import DECLARATION, Action, Objection
from secha.core.asking import play_out
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.hyperborea.model import events, objections
from secha.hyperborea.model import terms as t
from secha.hyperborea.wording import words
from secha.session.secrecy import Clearance
from secha.text.manuals import rule_texts
from secha.text.narration import narration
from tests.hyperborea.muster import PARTY, RULES, SEASONED, man, mustered
from tests.scripted import play


def log(played, language="en"):
    return [say(line.text, language) for line in narration(RULES, played.events, played.fight)]


def told(event, fight=None):
    return say(RULES.narrate(event, fight or mustered([man(count=9)], [man("Foe")])).text)


def test_an_attack_and_its_damage_show_every_term_in_both_languages():
    fight = mustered([man(st=17)], [man("Foe", dr=2, hp=20, ac=-1)], their_side={"surprise": 6})
    played = play(fight, [19, 5])
    assert log(played)[-2:] == [
        "Man → Foe: Long sword, d20: 19 + 2 FA + 1 ST − 1 AC = 21, hit",
        "Foe takes 5 damage (d10: 5 + 2 ST − 2 DR), now 15 hp",
    ]
    assert log(played, "ru")[-2:] == [
        "Man → Foe: Длинный меч, д20: 19 + 2 FA + 1 ST − 1 AC = 21, попадание",
        "Foe получает 5 урона (д10: 5 + 2 ST − 2 DR), теперь 15 хп",
    ]


def test_an_attack_names_the_modifiers_that_did_not_stack():
    foe = man("Foe", conditions=["prone", "encumbered"])
    played = play(mustered([man()], [foe], their_side={"surprise": 6}), [1])
    assert log(played)[-1].endswith(
        "1 + 2 FA + 4 target down + 7 AC = 14, miss (not stacking: target encumbered +1)"
    )


def test_doubling_is_shown_after_the_bonuses_and_before_dr():
    fight = mustered([man(mounted=True)], [man("Foe", dr=1, hp=20)], 60, {"surprise": 6})
    assert log(play(fight, [19, 3]))[-1] == (
        "Foe takes 9 damage (d10: 3 + 2 charge, ×2 mounted charge, − 1 DR), now 11 hp"
    )


def test_morale_names_its_triggers_and_counts_a_crowd():
    failed = tuple((who, 6) for who in range(1, 9))
    check = events.MoraleChecked(0, ("first_death", "leader_killed"), (3, 5), 8, ((0, 9),), failed)
    assert told(check) == (
        "Us: morale (first death, leader fallen), 2d6: 3+5 = 8; ML 9 holds (Man 1); "
        "ML 6 fails (Man 2, Man 3, Man 4 and 5 more)"
    )


def test_dice_typed_as_a_total_show_no_faces():
    assert (
        told(events.Healed(0, "2d4+2", (), 7, 3, 10)) == "Man 1 regains 3 hp (2d4+2: 7), now 10 hp"
    )


@pytest.mark.parametrize("condition", t.CONDITIONS)
def test_every_condition_can_be_gained_and_lost(condition):
    gained, lost = (told(events.ConditionChanged(0, condition, on)) for on in (True, False))
    assert gained != lost


def test_the_game_masters_changes_are_told():
    assert told(events.HpOverridden(0, -3, 7)) == "Man 1: −3 hp, now 7 hp"
    assert told(events.PlaceOverridden(0, 0, -10)) == "Man 1 now stands at −10 ft instead of 0"
    assert told(events.TriggerRaised(1, "terrible_sorcery")) == (
        "Them: a morale check is due (terrible sorcery)"
    )
    assert told(events.ModifierOverridden(0, "rear", "on", True)) == (
        "Man 1: the modifier “rear” applies (next attack only)"
    )


def narrated(seen=lambda fight: fight):
    """Of some fights among fighters who each have a name of their own."""
    fight = mustered(PARTY, ["Sorcerer", "Troll", "Ghoul", "Giant spider", "Bandit chief"], 60)
    fights = (play_out(fight, [SEASONED] * 2, Cup(Generator(seed))) for seed in range(8))
    return fight, [
        line for halt in fights for line in narration(RULES, halt.events, seen(halt.fight))
    ]


@pytest.fixture(scope="module")
def lines():
    return narrated()


def test_a_line_is_about_everyone_whom_it_names(lines):
    fight, lines = lines
    names = [member.name.text for member in fight.lineup.members]
    for line in lines:
        text = say(line.text)
        assert {who for who, name in enumerate(names) if name in text} == set(line.about), text


def test_the_public_log_gives_away_nobodys_numbers():
    for line in narrated(lambda fight: Clearance.of_guest(fight.lineup).fight(RULES, fight))[1]:
        public = say(line.text)
        assert not re.search(r"\b(AC|FA|DR|SV|ML|ST|DX|HD)\b|d\d|\d hp", public), public


def test_every_line_cites_a_rule_of_the_manual(lines):
    cited = {line.rule for line in lines[1] if line.tone not in ("heading", "verdict")}
    assert cited <= set(rule_texts(RULES, "en"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_manual_covers_every_rule(language):
    assert list(rule_texts(RULES, language)) == [f"H{number}" for number in range(1, 45)]


def test_every_objection_is_explained_in_both_languages():
    for objection in vars(objections).values():
        if isinstance(objection, Objection):
            reason = RULES.explain(objection)
            assert say(reason, "en") != say(reason, "ru")


def test_no_two_options_of_a_menu_read_alike():
    fight = mustered([*PARTY, "Sorcerer"], ["2 Bandit"], 25)
    for who in range(7):
        menu = [say(RULES.describe(action, fight)) for action in fight.legal(DECLARATION, who)]
        assert len(set(menu)) == len(menu)


def test_an_action_is_described_with_its_style_weapon_and_target():
    fight = mustered(["Horseman"], ["Pikeman"], 60)
    charge = RULES.describe(Action(t.CHARGE, 0, 1, 0, t.RECKLESS), fight)
    assert say(charge) == "mounted charge (reckless): Long sword → Pikeman"
    assert say(charge, "ru") == "конный чардж (яростно): Длинный меч → Пикинёр"


def test_every_word_can_be_typed_in_both_languages():
    tables = (words.WORDS, words.CONDITION_WORDS, words.MODIFIER_WORDS, words.TRIGGER_WORDS)
    for word in (word for table in tables for word in table.values()):
        assert {typed.isascii() for typed in word.typed} == {True, False}
    assert {"чардж", "натиск"} <= set(RULES.words["charge"].typed)
