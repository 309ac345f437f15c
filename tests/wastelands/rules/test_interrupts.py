"""Who is asked about an opening, a riposte or a parting attack, and with which options."""

from secha.wastelands.model.events import Attacked, Skipped
from secha.wastelands.rules.actions import is_attack
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    RULES,
    SLINGER,
    SPEARMAN,
    THROWER,
    Idle,
    arena,
    down,
    entry,
    melee,
    opening,
    turn,
    why_not,
)


class Witness(Idle):
    """Lets everything pass, and keeps each interrupt with the attacks that it offered."""

    def __init__(self):
        self.offers, self.declaring = [], []

    def choose(self, fight, ask, who, other):
        if ask.interrupt:
            options = [
                f"{one.verb.name} {one.target} {fight.weapons[one.item].name.text}"
                for one in fight.legal(ask, who, other)
                if is_attack(one)
            ]
            self.offers.append((ask.name, who, *options))
        else:
            self.declaring.append(who)
        return super().choose(fight, ask, who, other)


def offers(fight, *orders, dice=()):
    turn(fight, *orders, dice=dice, tactic=(witness := Witness()))
    return witness.offers


def test_w13_the_blow_is_offered_with_melee_weapons_and_the_shot_with_the_rest():
    armed = "Man 3:2:1, Spear 3/7/10, Pike 4/8/11, Sling 4/10/14"
    assert offers(melee(MAN, armed), "0 flee") == [
        ("parting_melee", 1, "attack 0 Spear", "attack 0 Pike"),
        ("parting_ranged", 1, "attack 0 Sling", "throw 0 Spear"),
    ]


def test_w13_they_are_offered_in_file_order_to_the_able_only():
    fight = melee(MAN, [MAN, MAN, down(GUNMAN), MAN])
    assert [offer[1] for offer in offers(fight, "0 flee", "2 defend")] == [1, 4]


def test_w13_the_shot_is_not_offered_to_an_ally_or_to_one_who_is_empty_or_in_melee():
    fight = arena([MAN, SLINGER], [SLINGER, SLINGER, SLINGER])
    met = turn(fight, "1 approach 2", "3 attack 0 Sling", dice=[1])
    assert offers(met, "0 flee") == [("parting_ranged", 4, "attack 0 Sling")]


def test_w12_a_riposte_is_offered_with_every_weapon_that_serves_and_only_on_the_attacker():
    assert offers(melee([MAN, MAN], SLINGER), "0 attack 2", "2 defend", dice=[1]) == [
        ("riposte", 2, "attack 0 Knife", "attack 0 Sling")
    ]


def test_w12_one_who_cannot_answer_is_not_asked():
    orders = "0 throw 1 Javelin", "1 defend"
    assert not offers(arena(THROWER, "Man 3:2:1, Pike 4/8/11"), *orders, dice=[1])
    empty = turn(arena(THROWER, SLINGER), "1 attack 0 Sling", dice=[1])
    assert not offers(empty, *orders, dice=[1])
    screened = turn(arena(THROWER, [SLINGER, MAN]), "0 wait")
    screened.fight.engage(screened.fight.fighters[0], screened.fight.fighters[2])
    assert not offers(screened, "0 throw 2 Javelin", "1 defend", dice=[1])


def test_w12_a_defence_does_not_last_into_a_skipped_turn():
    stunned = turn(melee(MAN, BEAST), "0 attack 1", "1 defend", dice=[6, 2])
    assert turn(stunned, "0 attack 1", dice=[2]).one(Attacked).protection == 0


def test_w5_a_throwable_weapon_is_offered_for_a_blow_and_never_for_a_throw():
    assert offers(melee("Man 3:2:1, Spear 3/7/10 +1", MAN)) == [("opening", 0, "attack 1 Spear")]


def test_w5_one_who_passes_is_asked_again_only_for_a_weapon_of_shorter_reach():
    both = "Man 3:2:1, Sling 4/10/14 +1, Stone 4/11/16, Javelin 3/8/11 +1"
    assert offers(arena(both, MAN)) == [
        ("opening", 0, "attack 1 Sling"),
        ("opening", 0, "throw 1 Javelin"),
    ]


def test_w5_one_opener_without_a_target_says_nothing_of_the_next():
    opener = "Man 3:2:1, Sling 4/10/14 +1"
    assert [offer[1] for offer in offers(arena(opener, opener, MAN))] == [0, 1]
    fight = melee(opener, SLINGER)
    RULES.reinforce(fight, fight.lineup.joined_by([(0, entry(opener)), (1, entry(MAN))]))
    assert offers(fight) == [("opening", 2, "attack 3 Sling")]
    pikes = turn(arena(["Man 3:2:1, Pike 4/8/11 +1"] * 2, [SPEARMAN, MAN]))
    assert offers(pikes, "0 approach 2", "1 approach 3") == [("opening", 1, "attack 3 Pike")]


def test_w10_a_standing_ally_blocks_the_shot_of_one_who_is_down():
    aimed = turn(melee([down(GUNMAN), MAN], MAN), "0 aim")
    assert why_not(aimed, "0 attack 2 Pistol") == "W10 screened"


def test_w6_the_dead_are_not_asked_and_skip_nothing():
    fight = melee(MAN, ["Man 3:2:1 (hurt 0:1:0), Stimulant", MAN])
    killed = turn(opening(fight), "0 attack 1", dice=[6, 1])
    assert not turn(killed, tactic=(witness := Witness()), turns=2).all(Skipped)
    assert witness.declaring == [0, 2, 0, 2]
