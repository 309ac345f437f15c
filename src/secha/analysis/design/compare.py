"""Encounters, or variants of one, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import hypot, prod
from typing import NamedTuple

from secha.analysis.assumptions import Assumptions, merged
from secha.analysis.design.cells import summarised
from secha.analysis.design.summaries import (
    CHANCE_COLUMNS,
    Summary,
    find_side,
    method_note,
    side_name,
)
from secha.analysis.design.variants import Change, check_apart, read_axis, variant, with_tactics
from secha.analysis.odds import Method, check_request
from secha.analysis.progress import OnProgress, part_of
from secha.analysis.tactics import TacticNames
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Number, Percent, Sense, Text, joined, signed
from secha.core.names import Name

MOST_VARIANTS = 50
_SLIGHT = 0.01
_STALLING = 0.1
_ROUNDING = 1e-9


class Difference(NamedTuple):
    """Of two chances, with its 95% interval, which has no width if both are exact."""

    size: float
    low: float
    high: float

    @classmethod
    def between(cls, base: Summary, was: float, other: Summary, now: float) -> "Difference":
        """Newcombe's interval, which joins the Wilson intervals of two independent samples."""
        (was_low, was_high), (now_low, now_high) = base.interval_of(was), other.interval_of(now)
        size = now - was
        below, above = hypot(now - now_low, was_high - was), hypot(now_high - now, was - was_low)
        return cls(size, size - below, size + above)

    @property
    def is_clear(self) -> bool:
        return self.low > _ROUNDING or self.high < -_ROUNDING

    @property
    def text(self) -> Text:
        if self.low == self.high:
            return _signed(self.size)
        ends = joined([_signed(self.low), _signed(self.high)], "…")
        return joined([_signed(self.size), " (", ends, ")"], "")


def _signed(share: float) -> Text:
    return signed(100 * share, 1)


def _points(share: float) -> Number:
    return Number(abs(100 * share))


@dataclass(frozen=True)
class Compared:
    """One encounter or variant, and how it differs from the first."""

    name: Text
    source: str
    changes: tuple[Change, ...]
    side: Name
    summary: Summary
    win_difference: Difference
    risk_difference: Difference

    def verdict(self, base: Summary) -> Text:
        sentences = [self._on_winning()]
        if abs(self.summary.undecided - base.undecided) > _STALLING:
            sentences.append(
                Message(
                    "But undecided fights go from {was} to {now}, and wins less losses from "
                    "{before} to {after}.",
                    was=Percent(base.undecided, 0),
                    now=Percent(self.summary.undecided, 0),
                    before=signed(base.value, 3),
                    after=signed(self.summary.value, 3),
                )
            )
        risk = self.risk_difference
        mirrors_the_wins = abs(risk.size + self.win_difference.size) < _SLIGHT
        if risk.is_clear and abs(risk.size) >= _SLIGHT and not mirrors_the_wins:
            sentences.append(
                Message(
                    "The risk of losing someone rises by {points} points.",
                    points=_points(risk.size),
                )
                if risk.size > 0
                else Message(
                    "The risk of losing someone falls by {points} points.",
                    points=_points(risk.size),
                )
            )
        return joined([self.name, joined(sentences, " ")], ": ")

    def _on_winning(self) -> Text:
        win = self.win_difference
        most = max(-win.low, win.high)
        if most <= _ROUNDING:
            return Message("no difference in the chance to win.")
        if not win.is_clear:
            return Message(
                "no difference in the chance to win can be seen; any is within {points} points.",
                points=_points(max(most, 0.001)),
            )
        if most < _SLIGHT:
            return Message("it hardly matters: the chance to win moves by under a point.")
        if win.size > 0:
            return Message(
                "better. The chance to win rises by {points} points.", points=_points(win.size)
            )
        return Message(
            "worse. The chance to win falls by {points} points.", points=_points(win.size)
        )

    def to_json(self) -> Json:
        about = {
            "source": self.source,
            "changes": {change.setting.name: change.value for change in self.changes},
            "side": self.side.text,
        }
        differences = {
            "difference": self.win_difference.size,
            "difference_interval": list(self.win_difference[1:]),
            "risk_difference": self.risk_difference.size,
            "risk_difference_interval": list(self.risk_difference[1:]),
        }
        return about | self.summary.to_json() | differences


@dataclass(frozen=True)
class Comparison:
    variants: tuple[Compared, ...]
    """The first is what the others are measured against."""
    seed: int
    assumptions: Assumptions
    rounds_word: Text

    def headline(self) -> Text:
        sides = dict.fromkeys(one.side for one in self.variants)
        return Message("{side}: the chances", side=joined(sides, " / "))

    def table(self) -> list[tuple[Text, ...]]:
        """Every variant, under a row of headings."""
        rows: list[tuple[Text, ...]] = [
            (
                Sense("design", "Variant"),
                CHANCE_COLUMNS[0],
                Sense("design", "Difference"),
                CHANCE_COLUMNS[1],
                self.rounds_word,
            )
        ]
        for number, one in enumerate(self.variants):
            win, *rest = one.summary.cells()
            rows.append((one.name, win, one.win_difference.text if number else "", *rest))
        return rows

    def verdicts(self) -> list[Text]:
        return [one.verdict(self.variants[0].summary) for one in self.variants[1:]]

    def notes(self) -> list[Text]:
        summaries = (one.summary for one in self.variants)
        return [method_note(summaries, self.seed), *self.assumptions.lines()]

    def to_json(self) -> Json:
        variants = [one.to_json() for one in self.variants]
        return {"variants": variants, "seed": self.seed} | self.assumptions.to_json()


class _Entrant(NamedTuple):
    name: Text
    encounter: Encounter
    changes: tuple[Change, ...]
    side: int


def compare(
    encounters: Encounter | Sequence[Encounter],
    vary: str | Sequence[str] = (),
    *,
    side: str | None = None,
    tactics: TacticNames = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: OnProgress | None = None,
) -> Comparison:
    """Each encounter as it is and then its variants, all measured against the first.

    - `vary`: each value makes a variant: `Wanderer.weapons=Spear,Club`, or `light_overflow` for all
      its choices. Changes joined by `;` are made together.
    - `side`: whose chances are meant; by default those of the first encounter's first side.

    The other arguments are those of `odds`.
    """
    check_request(method, fights, workers)
    files = [encounters] if isinstance(encounters, Encounter) else encounters
    files = [with_tactics(file, tactics) for file in files]
    entrants = _entrants(files, [vary] if isinstance(vary, str) else vary, side)
    seed = fresh_seed() if seed is None else seed
    variants: list[Compared] = []
    assumed = []
    for number, (name, encounter, changes, ours) in enumerate(entrants):
        summary, assumptions = summarised(
            encounter,
            ours,
            method=method,
            fights=fights,
            seed=seed + number,  # the interval of a difference needs independent samples
            workers=workers,
            progress=part_of(progress, number / len(entrants), (number + 1) / len(entrants)),
        )
        assumed.append(assumptions.with_remarks(encounter.warnings if changes else ()))
        base = variants[0].summary if variants else summary
        win = risk = Difference(0.0, 0.0, 0.0)
        if variants:
            win = Difference.between(base, base.win, summary, summary.win)
            risk = Difference.between(base, base.risk, summary, summary.risk)
        whose = side_name(encounter, ours)
        variants.append(Compared(name, encounter.source, changes, whose, summary, win, risk))
    return Comparison(tuple(variants), seed, merged(assumed), files[0].rules.rounds_word)


def _entrants(files: list[Encounter], vary: Sequence[str], side: str | None) -> list[_Entrant]:
    entrants: list[_Entrant] = []
    for number, file in enumerate(files, 1):
        try:
            ours = find_side(file, side) if side else _counterpart(file, side_name(files[0], 0))
            title = (file.source or f"#{number}") if len(files) > 1 else ""
            entrants += _with_variants(file, title, vary, ours)
        except SechaError as error:
            raise (error.at(file.source) if len(files) > 1 else error) from None
        _check_size(len(entrants))
    if len(entrants) < 2:
        raise SechaError(
            Message("there is nothing to compare: name another encounter, or --vary something")
        )
    return entrants


def _counterpart(encounter: Encounter, name: Name) -> int:
    names = map(Name.of, encounter.data.get("sides", ()))  # in an adventure, it is the party
    return next((side for side, own in enumerate(names) if own.answers_to(name.text)), 0)


def _with_variants(file: Encounter, title: str, vary: Sequence[str], side: int) -> list[_Entrant]:
    """A variant that changes nothing only lends its name to the encounter as it is."""
    entrants: list[_Entrant] = []
    as_it_is: list[Text] = []
    for typed in vary:
        axes = [read_axis(file, part) for part in typed.split(";") if part.strip()]
        check_apart([axis.setting for axis in axes])
        _check_size(len(entrants) + prod(len(axis.values) for axis in axes))
        for changes in product(*(axis.changes() for axis in axes)):
            changed, name = variant(file, changes), joined(change.text for change in changes)
            if changed.data == file.data or all(c.value == c.setting.current for c in changes):
                as_it_is.append(name)
            else:
                entrants.append(_Entrant(joined([title, name]), changed, changes, side))
    own = joined([title or Message("as it is"), joined(dict.fromkeys(as_it_is))], ": ")
    return [_Entrant(own, file, (), side), *entrants]


def _check_size(variants: int) -> None:
    if variants > MOST_VARIANTS:
        cause = Message("at most {limit} variants can be compared; use sweep", limit=MOST_VARIANTS)
        raise SechaError(cause)
