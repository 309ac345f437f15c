"""Survivors, saved states and keys."""

import json
from pathlib import Path

import pytest

from secha.core.actions import DECLARATION
from secha.core.exact import Explorer, position
from secha.core.sampling import Sampler
from tests.conformance import RandomPlay, ends, made_up
from tests.wastelands.arena import (
    MAN,
    PLAIN,
    RULES,
    SEASONED,
    SLINGER,
    arena,
    attacks,
    bleeds,
    entry,
    melee,
    statuses,
    turn,
    why_not,
    wounds,
)

SAVED = Path(__file__).parents[1] / "fixtures" / "state-1.json"
HUNTER = "Hunter 3:2:1, Javelin 3/8/11 ×2, Bone knife 2/6/9, Healing herbs ×2"


def test_a_survivor_keeps_his_wounds_and_what_he_has_left_until_healed_and_restocked():
    fight = melee(HUNTER, "Raider 3:2:1, Machete 3/6/10, Stone 4/11/16, |1")
    played = turn(fight, "0 throw 1 Javelin", "1 throw 0 Stone", dice=[1, 1])
    played = turn(turn(played, "0 pick_up 0 Stone"), "0 medicine Healing herbs")
    played = turn(played, "0 attack 1", "1 attack 0", dice=[3, 1, 1])
    survivor = RULES.survivor(played.fight, 0)
    assert entry(survivor) == survivor
    assert RULES.notation(survivor, "en") == (
        "Hunter 3:2:1 (hurt 1:0:0, bleeding), Javelin 3/8/11 ×2 (spent 1), "
        "Bone knife 2/6/9 (spent 1), Stone 4/11/16, Healing herbs ×2 (spent 1)"
    )
    again = arena(survivor, MAN)
    assert (wounds(again, 0), bleeds(again, 0)) == ("1:0:0", True)
    assert [held.pieces for held in again.fighters[0].kit.carried] == [1, 0, 1]
    assert RULES.notation(RULES.restocked(RULES.healed(survivor)), "en") == HUNTER.replace(
        "Healing", "Stone 4/11/16, Healing"
    )


def test_a_state_saved_in_version_1_opens_at_its_pending_attack():
    fight = RULES.load(json.loads(SAVED.read_text("utf-8")))
    played = turn(fight, dice=[6, 3], tactic=PLAIN, turns=0)
    assert (attacks(played), statuses(played)) == ([(1, 0)], ["dead", "standing"])
    assert why_not(played, "1 pick_up 1 Javelin") is None


def test_the_deads_leftovers_are_no_part_of_the_key():
    fight = turn(arena(MAN, [SLINGER, MAN]), "0 approach 1")
    quiet = turn(fight, "0 attack 1", dice=[6, 3])
    eventful = turn(
        turn(fight, "0 attack 1", "1 attack 0 Sling", dice=[1, 2]), "0 attack 1", dice=[6, 3]
    )
    assert quiet.fight.key() == eventful.fight.key()


def can(fighter):
    return fighter.is_present() and not fighter.stunned


def future(fight):
    """All that can be seen of what comes next."""
    fight = fight.copy()
    fight.round, sides = 1, len(fight.sides)
    declaring = [one.id for one in fight.fighters if fight.between_rounds and can(one)]
    return [set(fight.legal(DECLARATION, who)) for who in declaring], [
        {b.key: pytest.approx(b.chance) for b in Explorer(fight, [tactic] * sides).branches(fight)}
        for tactic in (PLAIN, SEASONED)
    ]


def test_states_of_one_key_have_one_future():
    merged = 0
    for seed in range(20):
        _, start = made_up("wastelands", seed)
        sampler, seen = Sampler(start, [RandomPlay(seed)] * len(start.sides), seed), {}
        for _ in range(40):
            fight = start.copy()
            while not fight.is_over():
                first = seen.setdefault(position(fight), fight.copy())
                if RULES.save_state(first) != RULES.save_state(fight):
                    merged += 1
                    assert (ends(first), future(first)) == (ends(fight), future(fight))
                fight.step(sampler)
    assert merged > 30


def test_the_fighters_of_one_entry_share_their_weapons_ids_as_stored_fights_expect():
    fight = melee(f"2x {MAN}", MAN)
    assert [fighter.kit.first_melee.id for fighter in fight.fighters] == [1, 1, 2]
