"""Finding the value of a setting that makes a fight as hard as wanted."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice

from secha.analysis.adventure.reckoning import adventure_odds
from secha.analysis.assumptions import Assumptions, merged
from secha.analysis.design.search import Search
from secha.analysis.design.settings import Setting, enemy_counts
from secha.analysis.design.summaries import (
    CHANCE_COLUMNS,
    Summary,
    find_side,
    method_note,
    side_name,
)
from secha.analysis.design.targets import Target, read_chance
from secha.analysis.design.trials import Trials
from secha.analysis.design.variants import (
    Axis,
    Change,
    read_axis,
    usual_axis,
    variant,
    with_tactics,
    written,
)
from secha.analysis.odds import Method, check_request
from secha.analysis.progress import OnProgress
from secha.analysis.sampling.intervals import USUAL_FIGHTS
from secha.analysis.tactics import TacticNames
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Plural, Text, joined
from secha.core.names import Name
from secha.core.shapes import Value

USUAL_WIN = 0.7
_TRIED_ONE_BY_ONE = 120
"""A usual range of more values than this is tried in steps, and filled in where that matters."""
_RIVALS_NAMED = 5
_TRIAL_RUNS = 200
_KINDS_TRIED = 12


@dataclass(frozen=True)
class Balance:
    side: Name
    setting: Setting
    target: Target
    value: Value
    """The best one, even if it does not reach the target."""
    tried: dict[Value, Summary]
    """In order. Those far from the target were sampled only roughly."""
    neighbours: tuple[Value, ...]
    """The best value with those on either side of it."""
    rivals: tuple[Value, ...]
    """Other values that sampling could not tell from the best."""
    encounter: Encounter
    """With the best value put in."""
    seed: int
    assumptions: Assumptions

    @property
    def win(self) -> float:
        return self.tried[self.value].win

    @property
    def risk(self) -> float:
        return self.tried[self.value].risk

    @property
    def reached(self) -> bool:
        """Whether the risk is within its limit, and the chance to win within 5 points."""
        return self.target.is_met(self.tried[self.value])

    def headline(self) -> Text:
        return Message(
            "{change}. {side}: wins {win}, loses someone in {risk} of fights.",
            change=Change(self.setting, self.value).text,
            side=self.side,
            win=Percent(self.win),
            risk=Percent(self.risk),
        )

    def caveats(self) -> list[Text]:
        """Why the value may not be what was wanted."""
        caveats = [] if self.reached else [self._shortfall()]
        best, limit = self.tried[self.value], self.target.risk
        if limit is not None and best.risk <= limit < best.interval_of(best.risk)[1]:
            caveats.append(Message("The risk is so near its limit that it may truly be over it."))
        if self.rivals and (self.reached or best.fights):
            named = [*map(written, self.rivals[:_RIVALS_NAMED])]
            caveats.append(
                Message(
                    "Sampling cannot tell this value from: {values}.",
                    values=joined([*named, "…" if self.rivals[_RIVALS_NAMED:] else ""]),
                )
            )
        return caveats

    def _shortfall(self) -> Text:
        hard = {self.target.is_too_hard(summary) for summary in self.tried.values()}
        if len(hard) > 1 and self.target.risk is not None:
            return Message("Within the limit on risk, no value comes nearer to the target.")
        if len(hard) > 1:
            return Message("No value comes within 5 points of the target, and this is the nearest.")
        values = list(self.tried)
        tried = Plural(
            "{n} value from {first} to {last}",
            "{n} values from {first} to {last}",
            len(values),
            first=written(values[0]),
            last=written(values[-1]),
        )
        if True in hard:
            return Message(
                "The target is out of reach: the fight stays too hard ({tried}).", tried=tried
            )
        return Message(
            "The target is out of reach: the fight stays too easy ({tried}).", tried=tried
        )

    def table(self) -> list[tuple[Text, ...]]:
        """The neighbours, under a row of headings."""
        rows = (
            (written(value) + (" ←" if value == self.value else ""), *self.tried[value].cells())
            for value in self.neighbours
        )
        return [(self.setting.title, *CHANCE_COLUMNS, self.encounter.rules.rounds_word), *rows]

    def notes(self) -> list[Text]:
        return [
            Message("Target: {target}.", target=self.target.text),
            method_note((self.tried[value] for value in self.neighbours), self.seed),
            *self.assumptions.lines(),
        ]

    def to_json(self) -> Json:
        def row(value: Value) -> Json:
            return {"value": value} | self.tried[value].to_json()

        about = {
            "vary": self.setting.name,
            "side": self.side.text,
            "target": vars(self.target),
            "reached": self.reached,
            "rivals": list(self.rivals),
            "neighbours": list(map(row, self.neighbours)),
            "tried": list(map(row, self.tried)),
            "seed": self.seed,
        }
        return row(self.value) | about | self.assumptions.to_json()


def balance(
    encounter: Encounter,
    vary: str | None = None,
    *,
    side: str | None = None,
    scene: int | None = None,
    win: float | str | None = None,
    risk: float | str | None = None,
    tactics: TacticNames = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: OnProgress | None = None,
) -> Balance:
    """The value of one setting that comes nearest to a target.

    - `vary`: `Rat.count`, or with the values to try, `Fighter.hp=10..40`. By default it is the
      count of the most numerous enemy; in an adventure, of the scene that costs most. If the
      fight is too hard even without them, it is another enemy's.
    - `scene`: the one, counted from 0, whose enemies the default is taken from.
    - `side`: whose chances are meant; by default the first side's.
    - `win`: the chance to win that is wanted, as 0.7 or "70%". With no target at all it is 0.7.
    - `risk`: a limit on the chance to lose anyone. Alone, it finds the riskiest value within it.
    - `fights`: how many to play for each of the last few candidates; the rest get fewer.

    The other arguments are those of `odds`.
    """
    check_request(method, fights, workers)
    target = Target(read_chance(win, "win"), read_chance(risk, "risk"))
    if win is None and risk is None:
        target = Target(USUAL_WIN, None)
    encounter = with_tactics(encounter, tactics)
    ours = find_side(encounter, side)
    seed = fresh_seed() if seed is None else seed

    def trials_of(axis: Axis, workers: int | None = 1) -> Trials:
        most = fights or USUAL_FIGHTS
        return Trials(encounter, axis, ours, method, most, seed, workers, progress)

    if vary:
        axis = read_axis(encounter, vary)
    else:
        scenes = _costliest_first(encounter, seed) if scene is None else [scene]
        count = _most_telling(enemy_counts(encounter, ours, scenes), target, trials_of)
        axis = usual_axis(encounter, count)
    axis = _to_try(encounter, axis, ours)
    with closing(trials := trials_of(axis, workers)):
        search = Search(axis, target, trials.measure, axis.setting.is_against(ours))
        best = search.run()
    neighbours = search.around(best)
    return Balance(
        side_name(encounter, ours),
        axis.setting,
        target,
        best,
        {value: search.found[value] for value in search.in_order()},
        tuple(neighbours),
        tuple(search.rivals(best)),
        variant(encounter, [Change(axis.setting, best)]),
        seed,
        merged(trials.assumed[value] for value in neighbours),
    )


def _costliest_first(encounter: Encounter, seed: int) -> list[int]:
    if not isinstance(encounter, Adventure):
        return []
    scenes = adventure_odds(encounter, fights=_TRIAL_RUNS, seed=seed, workers=1).scenes
    return sorted(range(len(scenes)), key=lambda number: -scenes[number].cost)


def _most_telling(
    counts: Iterable[Setting], target: Target, trials_of: Callable[[Axis], Trials]
) -> Setting:
    """The first that at its fewest leaves the fight easy enough, or else whichever helps most."""
    kinds, misses = list(islice(counts, _KINDS_TRIED)), []
    if len(kinds) == 1:
        return kinds[0]
    for count in kinds:
        with closing(trials := trials_of(Axis(count, (0,)))):
            (fewest,) = (trials.measure([0], stage=1) or trials.measure([1], stage=1)).values()
        if target.is_met(fewest) or not target.is_too_hard(fewest):
            return count
        misses.append(target.miss(fewest))
    return kinds[misses.index(min(misses))]


def _to_try(encounter: Encounter, axis: Axis, side: int) -> Axis:
    if axis.chosen:
        for change in axis.changes():
            variant(encounter, [change])  # refuse a wrong value before any work is done
        return axis
    setting, values = axis.setting, axis.values
    if setting.shape.is_number and int(values[-1]) - int(values[0]) <= _TRIED_ONE_BY_ONE:
        values = tuple(range(int(values[0]), int(values[-1]) + 1))
    may_go = setting.counts_fighters and setting.is_against(side)  # unless he is the last of them
    return replace(axis, values=(0, *values) if may_go else values)
