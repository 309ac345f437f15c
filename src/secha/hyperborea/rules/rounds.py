"""H5-H8: the order of a fight, from the hit dice to the end of each round.

As in `deeds`, `prepare` does what needs no die and no choice, and `play` the step that follows.
"""

from secha.core.actions import NOBODY, Action
from secha.core.fight import Referee
from secha.core.lists import cut, put
from secha.core.native import i64
from secha.hyperborea.ground.movement import try_to_escape
from secha.hyperborea.ground.ranks import close_gaps
from secha.hyperborea.ground.reach import in_melee
from secha.hyperborea.model import state
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import includes
from secha.hyperborea.model.events import ActionLost, TurnBegan
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers import agenda
from secha.hyperborea.rules import initiative, manoeuvres, plans
from secha.hyperborea.rules.conditions import count_down
from secha.hyperborea.rules.hit_points import regenerate_and_bleed
from secha.hyperborea.rules.morale import check_morale, is_check_due


def open_round(fight: Battle) -> None:
    fight.begin_round()
    fight.stage = state.INITIATIVE
    initiative.open_initiative(fight)


def prepare(fight: Battle, referee: Referee) -> bool:
    """Whether the stage waits for a step. If not, the fight has moved on."""
    if fight.stage == state.ACTING:
        _begin_next_plan(fight, referee)
    elif fight.stage >= state.MORALE:
        return _prepare_turn(fight, referee)
    elif fight.stage == state.INITIATIVE:
        if initiative.find_tied(fight):
            return True
        initiative.fill_in_order(fight, fight.order)
        _go_to_turn(fight, referee, 0)
    elif fight.stage == state.SURPRISE:
        return _anyone_to_surprise(fight)
    elif initiative.next_unrolled(fight) is not None:
        return True
    elif fight.stage == state.MUSTERING:
        fight.stage = state.SURPRISE
    else:
        _open_turn(fight, referee)
    return False


def _prepare_turn(fight: Battle, referee: Referee) -> bool:
    """H7: morale first, then the pinned struggle (H16), then all declare."""
    if fight.stage == state.MORALE:
        if _side_to_check(fight) is not None:
            return True
        fight.stage = state.STRUGGLING
    if fight.stage == state.STRUGGLING:
        if _next_struggler(fight) is not None:
            return True
        _open_declarations(fight, referee)
    if _find_teams(fight):
        return True
    _start_acting(fight, referee)
    return False


def play(fight: Battle, referee: Referee) -> None:
    stage = fight.stage
    if stage == state.DECLARING:
        for action in referee.declare(fight, fight.teams):
            plans.plan(fight, referee, action)
        _start_acting(fight, referee)
    elif stage == state.INITIATIVE:
        initiative.roll_initiative(fight, referee)
    elif stage == state.MORALE:
        side = _side_to_check(fight)
        assert side is not None
        check_morale(fight, referee, side)
    elif stage == state.STRUGGLING:
        fighter = _next_struggler(fight)
        assert fighter is not None
        manoeuvres.struggle(fight, referee, fighter)
    elif stage == state.SURPRISE:
        initiative.roll_surprise(fight, referee, fight.sides[fight.cursor])
        fight.cursor += 1
    else:
        initiative.roll_hit_dice(fight, referee, fight.fighters[fight.cursor])


def _anyone_to_surprise(fight: Battle) -> bool:
    while fight.cursor < len(fight.sides):
        if initiative.surprise_chance(fight, fight.sides[fight.cursor]):
            return True
        fight.cursor += 1
    fight.cursor = 0
    fight.end_round()
    return False


def _go_to_turn(fight: Battle, referee: Referee, turn: i64) -> None:
    """H8: once all sides have acted, those with delayers go again, in the same order."""
    if turn == len(fight.order) and not fight.late:
        fight.late = True
        turn = 0
    while (
        fight.late and turn < len(fight.order) and fight.side_in_order(turn).progress == state.OVER
    ):
        turn += 1
    fight.turn = turn
    fight.find_sides_in_turn()
    fight.turn_step = t.MORALE_STEP
    if turn == len(fight.order):
        _close_round(fight, referee)
    elif fight.late:
        fight.stage = state.DECLARING
        if referee.logging and _find_teams(fight):
            referee.emit(TurnBegan(fight.order[turn], True))
    else:
        fight.stage = state.MUSTERING_NEWCOMERS


def _open_turn(fight: Battle, referee: Referee) -> None:
    fight.stage = state.MORALE
    for side in fight.in_turn:
        if referee.logging and side.able and not fight.rules.by_steps:
            referee.emit(TurnBegan(side.index, False))
        if side.conditions & (t.FLEEING | t.PINNED):
            for fighter in side.members:
                if fighter.has(t.FLEEING):
                    try_to_escape(fight, referee, fighter)
                fighter.struggling = fighter.has(t.PINNED)
    if fight.any_powers:
        agenda.open_turn(fight)


def _side_to_check(fight: Battle) -> Side | None:
    for side in fight.in_turn:
        if is_check_due(fight, side):
            return side
    return None


def _next_struggler(fight: Battle) -> Fighter | None:
    for side in fight.in_turn:
        if side.conditions & t.PINNED:
            for fighter in side.members:
                if fighter.struggling:
                    return fighter
    return None


def _open_declarations(fight: Battle, referee: Referee) -> None:
    """H3: gaps close, now that it is known who is routed."""
    fight.stage = state.DECLARING
    for side in fight.in_turn:
        if fight.rules.frontage:
            close_gaps(fight, referee, side)
        if side.owing or referee.logging:
            for fighter in side.members:
                _forfeit_action(referee, fighter)


def _forfeit_action(referee: Referee, fighter: Fighter) -> None:
    """H18: an action that is owed is now paid. The stunned and the pinned have none."""
    if fighter.acted:
        return
    if fighter.owes:
        fighter.owes = False
        fighter.acted = True
        if referee.logging and fighter.is_able():
            referee.emit(ActionLost(fighter.id, "owed"))
    elif fighter.is_able() and not fighter.can_act():
        plans.tell_why_idle(referee, fighter)


def _is_due(fight: Battle, fighter: Fighter) -> bool:
    return fighter.can_act() and not fighter.acted and (fighter.delaying or not fight.late)


def _find_teams(fight: Battle) -> bool:
    """Gather in `fight.teams` all who have to declare, if there is anyone."""
    teams: i64 = 0
    for side in fight.in_turn:
        size: i64 = 0
        for fighter in side.members:
            if _is_due(fight, fighter) and not fighter.has(t.ROUTED):
                size = put(side.team, size, fighter.id)
        if size:
            cut(side.team, size)
            teams = put(fight.teams, teams, side.team)
    cut(fight.teams, teams)
    return teams > 0


def _start_acting(fight: Battle, referee: Referee) -> None:
    """H28: the routed have no choice."""
    for side in fight.in_turn:
        side.progress = state.DECLARED
        if side.steady < side.able:
            for fighter in side.members:
                if fighter.has(t.ROUTED) and _is_due(fight, fighter):
                    plans.plan(fight, referee, Action(t.FLEE, fighter.id))
    fight.stage = state.ACTING
    fight.turn_step = t.MELEE_STEP


def _begin_next_plan(fight: Battle, referee: Referee) -> None:
    """H7: step by step, within a step side by side, and within a side in file order."""
    together: i64 = len(fight.in_turn)
    while fight.turn_step <= t.MOVE_AND_ATTACK_STEP:
        side = fight.in_turn[fight.mover]
        while includes(side.planned_steps, fight.turn_step) and fight.cursor < len(side.members):
            fighter = side.members[fight.cursor]
            fight.cursor += 1
            if fighter.plan is not None and fighter.plan_step == fight.turn_step:
                plans.begin(fight, referee, fighter, fighter.plan)
                return
        fight.cursor = 0
        if fight.turn_step == t.MOVE_AND_ATTACK_STEP:
            _close_turn(fight, referee, side)
        fight.mover += 1
        if fight.mover == together:
            fight.mover = 0
            fight.turn_step = _next_step(fight)
    _go_to_turn(fight, referee, fight.turn + together)


def _next_step(fight: Battle) -> i64:
    """Those in which nobody acts are passed over, but for the last, which ends the turn."""
    planned: i64 = 0
    for side in fight.in_turn:
        planned |= side.planned_steps
    step = fight.turn_step + 1
    while step < t.MOVE_AND_ATTACK_STEP and not includes(planned, step):
        step += 1
    return step


def _close_turn(fight: Battle, referee: Referee, side: Side) -> None:
    """H7: a turn ends after its last step or delayed action."""
    side.planned_steps = 0
    side.delaying = side.delaying and any(fighter.delaying for fighter in side.members)
    if fight.late or not side.delaying:
        side.progress = state.OVER
        manoeuvres.outlast(fight, side)
        manoeuvres.disband_thin_walls(fight, referee, side)


def _close_round(fight: Battle, referee: Referee) -> None:
    for side in fight.sides:
        side.surprised = False
        side.longest_ready = side.longest
        for fighter in side.members:
            if not fighter.has(t.GONE):
                regenerate_and_bleed(fight, referee, fighter)
                if fighter.lastings:
                    count_down(fight, referee, fighter)
            _forget_round(fight, fighter)
    if fight.rules.first_contact:
        for fighter in fight.fighters:
            fighter.in_contact = fighter.in_contact and in_melee(fight, fighter)
    manoeuvres.carry_stances_over(fight)
    fight.line.reopen()
    fight.late = False
    fight.end_round()


def _forget_round(fight: Battle, fighter: Fighter) -> None:
    if fight.rules.first_contact:  # H9
        traded_blows = fighter.last_target != NOBODY or fighter.assailed > 0
        fighter.in_contact = fighter.in_contact or traded_blows
    if fighter.resting:
        fighter.resting -= 1
    fighter.acted = fighter.delaying = fighter.hurt = False
    fighter.set_against = fighter.last_target = NOBODY
    fighter.assailed = 0
