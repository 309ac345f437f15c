"""The best move: a side's legal actions, ranked by where they lead."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from secha.analysis.advice.ranking import Ranked, Ranking, rank_solved
from secha.analysis.advice.rollouts import Echoes, Rollouts
from secha.analysis.assumptions import Assumptions, assumed, rules_of
from secha.analysis.exact.best_play import planned
from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.planner import Stakes
from secha.analysis.exact.solving import QUICK_PLAN, THOROUGH, Problem, too_large
from secha.analysis.odds import Method, check_request
from secha.analysis.progress import OnProgress
from secha.analysis.resuming import known_so_far, resumed
from secha.analysis.sampling.intervals import interval
from secha.analysis.tactics import (
    BEST,
    DEFAULT,
    PERFECT,
    TacticNames,
    expected_tactics,
    game_if_solvable,
    names_by_side,
)
from secha.core.actions import DECLARATION, NOBODY, SOMETHING_ELSE, Action
from secha.core.asking import OpenStep
from secha.core.errors import SechaError, clipped
from secha.core.exact import Crossroads
from secha.core.fight import ACTIVE, Fight
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Text, in_both_languages
from secha.core.names import Name
from secha.core.questions import Choice

Goal: TypeAlias = Literal["win", "survive"]

SECONDS = 2.0
_MOST_SECONDS = 3600


@dataclass(frozen=True)
class Chances:
    """To survive is to lose nobody who is now alive."""

    win: float
    survive: float
    fights: int | None
    """How many were sampled."""

    def interval_of(self, chance: float) -> tuple[float, float]:
        """The 95% interval of `win` or `survive`."""
        return interval(chance, self.fights)

    def to_json(self) -> Json:
        return {
            "win": self.win,
            "interval": list(self.interval_of(self.win)),
            "survive": self.survive,
            "survive_interval": list(self.interval_of(self.survive)),
            "fights": self.fights,
        }


@dataclass(frozen=True)
class AdvisedAction(Chances):
    """An action, and the side's chances if it is taken and the best play found follows."""

    who: int
    fighter: Name
    label: Name
    """The action as a menu lists it, in both languages."""
    order: Json
    tied: bool
    """Whether it is this fighter's best action, or cannot be told from it."""
    chance: float | None = None
    """How often perfect play takes it; None if that was not asked."""

    @property
    def action(self) -> Action:
        return Action.from_json(self.order)

    def to_json(self) -> Json:
        named = {"fighter": self.fighter.text, "action": self.label.text}
        return (
            named
            | super().to_json()
            | {"tied": self.tied, "chance": self.chance, "order": self.order}
        )


@dataclass(frozen=True)
class Advice(Chances):
    """A side's chances under the best play found, and its actions. Frozen and picklable."""

    method: Literal["exact", "sampled"]
    side: Name
    goal: Goal
    question: Name | None
    """What is being chosen; None if the side has no choice left to make."""
    certain: bool
    """False if dice come first. The actions are then those of the likeliest first choice."""
    optimal: bool
    """Whether every way to play was examined, so that none is better."""
    actions: tuple[AdvisedAction, ...]
    """Each fighter's in turn, his best first."""
    seed: int | None
    assumptions: Assumptions

    @property
    def is_mixture(self) -> bool:
        return any(action.chance is not None for action in self.actions)

    def by_fighter(self) -> list[list[AdvisedAction]]:
        menus: dict[int, list[AdvisedAction]] = {}
        for action in self.actions:
            menus.setdefault(action.who, []).append(action)
        return list(menus.values())

    def to_json(self) -> Json:
        return (
            {"method": self.method, "side": self.side.text, "goal": self.goal}
            | super().to_json()
            | {"seed": self.seed, "optimal": self.optimal, "certain": self.certain}
            | {"actions": [action.to_json() for action in self.actions]}
            | self.assumptions.to_json()
        )


def advise(
    fight: Fight,
    side: int | str,
    *,
    goal: Goal = "win",
    who: int = NOBODY,
    declared: Iterable[Action] = (),
    step: OpenStep | None = None,
    method: Method = "auto",
    seconds: float = SECONDS,
    fights: int | None = None,
    seed: int | None = None,
    tactics: TacticNames = None,
    progress: OnProgress | None = None,
    echoes: Echoes | None = None,
) -> Advice:
    """Rank the actions at a side's next choice, an interrupt included. `fight` is left alone.

    - `side`: its index or its name. The other sides play their tactics, or those in `tactics`.
      If its own is `perfect`, the advice is a mixture, and expects a perfect enemy.
    - `who`: rank only this fighter's actions.
    - `declared`: declarations already made at this choice. The enemy's are ignored.
    - `step`: at the table, pass `halt.fight`, `halt.step` and `halt.declared.values()`.
    - `method`: `exact` solves the fight, or raises `SechaError`; `sample` tries each action for
      `seconds` in all, or in so many `fights` each; `auto` solves it if that is quick.
    - `echoes`: for an order that `who` leads a group in, the others' actions. It is then sampled.
    """
    _check(method, fights, goal, seconds)
    if isinstance(side, str) or not 0 <= side < len(fight.lineup.sides):
        side = fight.lineup.find_side(str(side))
    names = [DEFAULT if name == BEST else name for name in names_by_side(fight, tactics)]
    mixing = names[side] == PERFECT and goal == "win"
    names[side] = PERFECT if mixing else DEFAULT
    answers = known_so_far(fight, step)
    problem = Problem(fight, expected_tactics(fight, names), resumed(answers), progress)
    stakes = Stakes(fight, side, goal == "survive")
    seed = fresh_seed() if seed is None else seed
    rollouts = Rollouts(problem, stakes, seed, seconds, fights, echoes)

    declared = [action for action in declared if action.actor != who]
    crossroads = rollouts.open_choice() if declared else None
    given = _still_standing(declared, crossroads) if crossroads else []
    ranking, optimal = None, False
    remarks: list[Text] = []
    if method == "sample" or echoes:
        names = [DEFAULT if name == PERFECT else name for name in names]
    elif PERFECT in names and (game := game_if_solvable(problem, names, remarks)):
        from secha.analysis.advice.mixtures import rank_in_game

        ranking, optimal = rank_in_game(game, stakes, mixing, given, who), game.solved.complete
        names = [BEST if one == side and not mixing else PERFECT for one in range(len(names))]
    else:
        work = THOROUGH if method == "exact" else QUICK_PLAN
        try:
            if crossroads and given:
                at_choice = problem._replace(fight=crossroads.fight)
                plan = planned(at_choice, stakes, work, (crossroads, given))
            else:
                plan = planned(problem, stakes, work)
            ranking = rank_solved(plan, stakes, who, problem.tactics[side])
            optimal, names[side] = plan.is_complete, BEST
        except TooLargeError:
            if method == "exact":
                raise too_large(fight) from None
    ranking = ranking or rollouts.rank(given, who)
    if ranking.partial:
        remarks.append(Message("There was no time to try every action of every fighter."))
    actions = ranking.actions if goal == "survive" else _with_flight_last(ranking, remarks)
    sampled = ranking.overall.fights is not None
    moment = ranking.crossroads.fight if ranking.crossroads else fight
    return Advice(
        ranking.overall.win,
        ranking.overall.survive,
        ranking.overall.fights,
        "sampled" if sampled else "exact",
        fight.lineup.side_name(side),
        goal,
        _question(ranking.crossroads),
        ranking.certain,
        optimal,
        tuple(_advised(ranked, moment) for ranked in actions),
        seed if sampled else None,
        assumed(fight, names, remarks),
    )


def _check(method: str, fights: int | None, goal: str, seconds: float) -> None:
    check_request(method, fights)
    if goal not in ("win", "survive"):
        cause = Message("must be win or survive, not “{typed}”", typed=clipped(goal))
        raise SechaError(cause, "goal")
    if not 0 < seconds <= _MOST_SECONDS:
        raise SechaError(
            Message("must be over 0 and at most {most}", most=_MOST_SECONDS), "seconds"
        )


def _still_standing(declared: list[Action], crossroads: Crossroads) -> list[Action]:
    """Those of the declarations that are this team's and legal."""
    if crossroads.ask is not DECLARATION:
        return []
    team = set(crossroads.team)
    return [
        action
        for action in declared
        if action.actor in team
        and (
            action.verb is SOMETHING_ELSE
            or not crossroads.fight.objection(DECLARATION, action, NOBODY)
        )
    ]


def _question(crossroads: Crossroads | None) -> Name | None:
    if crossroads is None:
        return None
    choice = Choice(crossroads.ask, crossroads.team[0], crossroads.other)
    return in_both_languages(rules_of(crossroads.fight).pose(choice, crossroads.fight))


def _advised(ranked: Ranked, fight: Fight) -> AdvisedAction:
    action = ranked.action
    label = in_both_languages(rules_of(fight).describe(action, fight))
    name = fight.lineup.name(action.actor)
    win, survive, fights, _ = ranked.prospect
    return AdvisedAction(
        win,
        survive,
        fights,
        action.actor,
        name,
        label,
        action.to_json(),
        ranked.tied,
        ranked.chance,
    )


def _with_flight_last(ranking: Ranking, remarks: list[Text]) -> Sequence[Ranked]:
    """The flight of a side's last man is no way to win, however surely the enemy would stop it."""
    if ranking.crossroads is None:
        return ranking.actions
    fight, team = ranking.crossroads.fight, ranking.crossroads.team
    members, flights = fight.lineup.members, rules_of(fight).flights
    allies = (who for who, member in enumerate(members) if member.side == members[team[0]].side)
    if any(who != team[0] and fight.fate(who) == ACTIVE for who in allies):
        return ranking.actions
    feints = [
        ranked
        for ranked in ranking.actions
        if ranked.action.verb.name in flights
        and ranked.action.actor == team[0]
        and ranked.prospect.win > 0
        and not ranked.chance
    ]
    real = [ranked for ranked in ranking.actions if ranked not in feints]
    if not feints or not any(ranked.prospect.win > 0 for ranked in real):
        return ranking.actions
    remarks.append(Message("Flight comes last: it wins only if the enemy gives chase."))
    return [real[0]._replace(tied=True), *real[1:], *(one._replace(tied=False) for one in feints)]
