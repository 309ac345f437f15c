"""Whether a comparison rests on the rule set's own rulings, and not on its source."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from secha.analysis.design.compare import Comparison, Difference, compare
from secha.analysis.design.settings import settings_of
from secha.analysis.design.variants import Change, variant, written
from secha.analysis.progress import OnProgress, part_of
from secha.core.encounter import Encounter
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.protocol import SOLVED

_SLIGHT = 0.01


def other_rulings(encounter: Encounter, every: bool) -> list[Change]:
    """Each other way to rule on `every` open point, or on the one that matters most."""
    rulings = list(encounter.rules.rulings.items())
    options = {one.key: one for one in settings_of(encounter) if one.path[0] == "options"}
    return [
        Change(replace(options[key], owners=()), value)
        for key, values in (rulings if every else rulings[:1])
        for value in values
        if value != options[key].current
    ]


def in_words(ruling: Change) -> Text:
    """As it is typed, and as a form has it: `bleeding = off (Bleeding: never)`."""
    shape = ruling.setting.shape
    choices = dict(zip(shape.choices, shape.about.choices if shape.about else (), strict=False))
    said = joined([shape.label, choices.get(ruling.value, written(ruling.value))], ": ")
    return joined([ruling.text, " (", said, ")"], "")


def on_harmless(harmless: Iterable[Change]) -> list[Text]:
    names = [change.text for change in harmless]
    said = Message("Other rulings that change no verdict: {rulings}.", rulings=joined(names))
    return [said] if names else []


def on_untried(untried: Iterable[str]) -> list[Text]:
    names = list(untried)
    said = Message("Rulings of ours not varied (--rulings does): {names}.", names=joined(names))
    return [said] if names else []


class Rerun(NamedTuple):
    ruling: Change
    differences: tuple[Difference, ...]
    """Each variant's, in the chance to win."""


@dataclass(frozen=True)
class RuledComparison(Comparison):
    reruns: tuple[Rerun, ...] = ()
    untried: tuple[str, ...] = ()

    def verdicts(self) -> list[Text]:
        decisive = [
            Message(
                "A ruling of ours decides this. With {ruling}, “{variant}” makes {now} points of "
                "difference, not {was}.",
                ruling=in_words(rerun.ruling),
                variant=self.variants[number].name,
                now=rerun.differences[number].text,
                was=self.variants[number].win_difference.text,
            )
            for rerun in self.reruns
            for number in self._overturned(rerun)
        ]
        return [*super().verdicts(), *decisive]

    def notes(self) -> list[Text]:
        harmless = (rerun.ruling for rerun in self.reruns if not self._overturned(rerun))
        return [*super().notes(), *on_harmless(harmless), *on_untried(self.untried)]

    def to_json(self) -> Json:
        rulings = [
            {
                "changes": {rerun.ruling.setting.name: rerun.ruling.value},
                "differences": [difference.size for difference in rerun.differences],
                "decides": bool(self._overturned(rerun)),
            }
            for rerun in self.reruns
        ]
        return super().to_json() | {"rulings": rulings}

    def _overturned(self, rerun: Rerun) -> list[int]:
        """The variants whose difference changes its sign, or is halved or doubled, beyond luck."""
        overturned = []
        for number, now in enumerate(rerun.differences):
            was = self.variants[number].win_difference
            moved = max(now.low - was.high, was.low - now.high) >= _SLIGHT
            smaller, larger = sorted((abs(now.size), abs(was.size)))
            if moved and (now.size * was.size <= 0 or 2 * smaller < larger):
                overturned.append(number)
        return overturned


def compare_with_rulings(
    encounters: Sequence[Encounter],
    vary: str | Sequence[str] = (),
    *,
    rulings: bool | None = None,
    progress: OnProgress | None = None,
    **asked: Any,
) -> RuledComparison:
    """`compare`, and again under other rulings: all, none, or, if that is quick, the chief."""
    first = encounters[0] if encounters else None
    others = []
    if first and rulings is not False and all(one.rules is first.rules for one in encounters):
        others = other_rulings(first, every=bool(rulings))
    share = 1 / (1 + len(others)) if rulings else 1
    found = compare(encounters, vary, progress=part_of(progress, 0, share), **asked)
    is_slow = any(one.summary.fights for one in found.variants) or any(
        name in SOLVED for _, names in found.assumptions.tactics for name in names.split("/")
    )
    varied = {change.setting.key for one in found.variants for change in one.changes}
    untried = [key for key in first.rules.rulings if key not in varied] if first and others else []
    reruns = []
    asked["seed"] = found.seed
    for number, ruling in enumerate(others if rulings or not is_slow else (), 1):
        if ruling.setting.key not in varied:
            part = part_of(progress, number * share, (number + 1) * share) if rulings else None
            ruled = [variant(encounter, [ruling]) for encounter in encounters]
            again = compare(ruled, vary, progress=part, **asked)
            reruns.append(Rerun(ruling, tuple(one.win_difference for one in again.variants)))
    tried = {rerun.ruling.setting.key for rerun in reruns}
    untried = [key for key in untried if key not in tried]
    return RuledComparison(**vars(found), reruns=tuple(reruns), untried=tuple(untried))
