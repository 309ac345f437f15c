from pathlib import Path

from tests.formats.support import read

PASTES = Path(__file__).parent / "samples" / "pastes"


def one(text):
    (fighter,), warnings = read(text)
    return fighter, warnings


def blows(fighter):
    """Each weapon's rate and damage."""
    return [f"{w.get('rate', '1/1')} {w['damage']}" for w in fighter.get("weapons", [])]


def unnamed(table):
    return {key: value for key, value in table.items() if not key.startswith("name")}


def riders(fighter):
    return [unnamed(r) for weapon in fighter.get("weapons", []) for r in weapon.get("riders", [])]


def powers(fighter):
    return list(map(unnamed, fighter.get("powers", [])))
