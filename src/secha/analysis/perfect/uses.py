"""What a solution says of its game: how often each action is right, and where."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from secha.analysis.perfect.arrays import SIGNS, Floats
from secha.analysis.perfect.contest import Menu
from secha.analysis.perfect.forward import Course
from secha.analysis.perfect.game import Game
from secha.analysis.perfect.wording import orders_text, position_text
from secha.core.lineup import Json
from secha.core.messages import Text, in_both_languages, say
from secha.core.names import Name

_RARE = 1e-6
"""Visits in a fight to a choice that is left out, and the least gain that is no tie."""
_MOST_PLACES = 10


class Place(NamedTuple):
    position: Name
    times: float
    """That the action is taken here, in a fight."""
    chance: float
    """That it is taken, once here."""
    gain: float
    """In wins less losses, over the safest choice without it; 0 where another is as good."""


@dataclass(frozen=True)
class Use:
    """One action of one side, in perfect play."""

    action: Name
    times: float
    """That it is taken, in a fight."""
    share: float
    """Of the choices at which it is open."""
    needed: float
    """The share of those times at which nothing else would do as well."""
    places: tuple[Place, ...]
    """Those where it gains most over a whole fight."""

    def to_json(self) -> Json:
        places = [place._asdict() | {"position": say(place.position)} for place in self.places]
        return vars(self) | {"action": say(self.action), "places": places}


class _Spot(NamedTuple):
    times: float
    chance: float
    gain: float
    state: int


@dataclass
class _Count:
    offered: float = 0.0
    spots: list[_Spot] = field(default_factory=list)


def uses_of(game: Game, course: Course, side: int) -> tuple[Use, ...]:
    """Every action that is open to the side in the play reached, the most used first."""
    counts: defaultdict[Text, _Count] = defaultdict(_Count)
    for state in np.flatnonzero(course.visits > _RARE).tolist():
        menu = game.arrays.dilemma(state).menus[side]
        if len(menu.options) < 2:
            continue
        game.tick()
        visits = float(course.visits[state])
        taken = course.taken[side][game.arrays.options_of(state, side)].tolist()
        secured, value = _secured(game, state, side)
        for label, options in _by_action(menu):
            counts[label].offered += visits
            if (times := sum(taken[option] for option in options)) > _RARE * visits:
                gain = max(value - np.delete(secured, options).max(initial=-1.0), 0.0)
                counts[label].spots.append(_Spot(times, times / visits, gain, state))
    uses = (_use(game, label, count) for label, count in counts.items())
    return tuple(sorted(uses, key=lambda use: -use.times))


def _secured(game: Game, state: int, side: int) -> tuple[Floats, float]:
    """What each of a side's options is worth at the worst, and what its best mixture is."""
    worths = game.solved.worths.at(game.start.rounds_left)
    table = SIGNS[side] * game.arrays.table(state, worths)
    return table.min(axis=1 - side), SIGNS[side] * float(worths[state])


def _by_action(menu: Menu) -> Iterator[tuple[Text, list[int]]]:
    assert menu.crossroads is not None
    with_action = defaultdict(list)
    for number, option in enumerate(menu.options):
        for action in option:
            with_action[action].append(number)
    for action, options in with_action.items():
        yield orders_text([action], menu.crossroads), options


def _use(game: Game, label: Text, count: _Count) -> Use:
    def place(spot: _Spot) -> Place:
        position = position_text(game.arrays.dilemma(spot.state).crossroads.fight, game.fight)
        return Place(in_both_languages(position), spot.times, spot.chance, float(spot.gain))

    times = sum(spot.times for spot in count.spots)
    needed = sum(spot.times for spot in count.spots if spot.gain > _RARE)
    telling = nlargest(_MOST_PLACES, count.spots, lambda spot: spot.times * (spot.gain + _RARE))
    places = tuple(map(place, telling))
    share = min(times / count.offered, 1.0)
    return Use(in_both_languages(label), times, share, times and needed / times, places)
