"""A fight's state as JSON. It is stored: a key is never renamed, and a new one has a default."""

from secha.core.actions import NOBODY, Action
from secha.core.lineup import Json
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.kit import Held, Kit
from secha.wastelands.model.state import IDLE, STAGES, STATUSES, Fighter

VERSION = 1

_FIELD = (
    *("reach", "actor", "asked", "retreats"),
    *("opening_weapon", "openings_left", "riposter", "riposte_target"),
)
_FIGHTER = (
    *("light", "heavy", "mortal", "bleeding", "modifier", "in_crowd"),
    *("may_open", "stunned", "pressed", "guarded", "aimed", "chased"),
    *("strikes_at", "wounded", "may_part"),
)


def save(fight: Skirmish) -> Json:
    return {name: getattr(fight, name) for name in _FIELD} | {
        "version": VERSION,
        "stage": STAGES[fight.stage],
        "mover": fight.mover,
        "ground": [[beside, *pieces] for beside, pieces in sorted(fight.ground.items())],
        "marks": [list(mark) for mark in fight.marks],
        "fighters": [_save_fighter(fighter) for fighter in fight.fighters],
    }


def _save_fighter(fighter: Fighter) -> Json:
    return {name: getattr(fighter, name) for name in _FIGHTER} | {
        "status": STATUSES[fighter.status],
        "foes": list(fighter.foes),
        "kit": fighter.kit.to_json(),
        "plan": None if fighter.plan is IDLE else fighter.plan.to_json(),
    }


def restore(fight: Skirmish, state: Json) -> None:
    for name in _FIELD:
        setattr(fight, name, state[name])
    fight.stage = STAGES.index(state["stage"])
    fight.mover = state.get("mover", NOBODY)
    fight.ground = {beside: tuple(pieces) for beside, *pieces in state["ground"]}
    fight.marks = [(who, name, last) for who, name, last in state.get("marks", ())]
    kits: dict[str, Kit] = {}
    for fighter, saved in zip(fight.fighters, state["fighters"], strict=True):
        for name in _FIGHTER:
            setattr(fighter, name, saved[name])
        fighter.status = STATUSES.index(saved["status"])
        fighter.foes = list(saved["foes"])
        fighter.plan = IDLE if saved["plan"] is None else Action.from_json(saved["plan"])
        if saved["kit"] != fighter.kit.to_json():
            carried = [Held(fight.weapons[w], *rest) for w, *rest in saved["kit"]["weapons"]]
            kit = Kit(carried, list(saved["kit"]["doses"]), fight.rules.defence_bonus, kits)
            fighter.kit = kits.setdefault(kit.key, kit)
    fight.recount()
