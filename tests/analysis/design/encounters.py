"""Small encounters for the tests of balance, compare, sweep and report."""

from secha.formats.encounters import check_encounter, load_encounter
from tests.analysis.fights import knifeman
from tests.support import REFERENCE

MINIONS = REFERENCE / "w-minions.toml"
BEAST = REFERENCE / "w-beast.toml"


def reference(name):
    return load_encounter(REFERENCE / f"{name}.toml")


def facing(ours, theirs, rules="wastelands", names=("Us", "Them"), **top):
    """Two plain sides, each a fighter or a list of them."""
    sides = [
        {"name": name, "tactic": "plain", "fighters": given if type(given) is list else [given]}
        for name, given in zip(names, (ours, theirs), strict=True)
    ]
    return check_encounter({"rules": rules, "sides": sides, **top})


def scuffle(hero="Hero", rat="Rat", names=("Us", "Them"), **rat_keys):
    """One against two minions: quick to solve, and quick to sample."""
    rats = knifeman(rat, **{"count": 2} | rat_keys)
    return facing(knifeman(hero, "2:2:1", armour=1), rats, names=names, engaged=True)
