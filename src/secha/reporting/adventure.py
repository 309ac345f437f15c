"""An adventure's report: its odds, and the party's strength room by room."""

from dataclasses import dataclass

from secha.analysis.adventure.prospects import Prospects
from secha.analysis.design.sweep import Sweep
from secha.core.adventure import REST_WORDS, Adventure
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Text, joined, say
from secha.core.names import Name
from secha.reporting.encounter import RISK, fighters, risk_bars, what_if, who_fights
from secha.reporting.parts import (
    assumed_section,
    chart,
    section,
    table,
    verdict_section,
    whole_page,
    written_in,
)
from secha.reporting.plotting import chance_axis, figure, label, line_style, named_axis

ROOM_BY_ROOM = Message("Room by room")
_HALF_A_SCENE = 0.3


def strength_chart(prospects: Prospects) -> Json:
    """Strength falls within each scene, and rises in the rest after it."""
    points = [
        (place + side * _HALF_A_SCENE, share)
        for place, scene in enumerate(prospects.scenes)
        for side, share in ((-1, scene.arriving), (1, scene.strength))
        if share is not None
    ]
    going, unbeaten = 1.0, [(-_HALF_A_SCENE, 1.0)]
    for place, scene in enumerate(prospects.scenes):
        going -= scene.reached - scene.won + scene.turned_back
        unbeaten.append((place + _HALF_A_SCENE, max(going, 0.0)))
    lines = {Message("The party's strength"): points, Message("Still going on"): unbeaten}
    traces = [
        {"type": "scatter", "name": label(name), "hoverinfo": "text+name"}
        | {"x": [x for x, _ in line], "y": [y for _, y in line]}
        | {"hovertext": [label(Percent(y)) for _, y in line]}
        | line_style(series)
        for series, (name, line) in enumerate(lines.items())
    ]
    names = [scene.name for scene in prospects.scenes]
    bands = [
        {"type": "rect", "x0": place - _HALF_A_SCENE, "x1": place + _HALF_A_SCENE, "y0": 0, "y1": 1}
        | {"fillcolor": "rgba(128,134,144,0.12)", "line": {"width": 0}, "layer": "below"}
        for place in range(len(names))
    ]
    across = named_axis(names, range=[-0.5, len(names) - 0.5])
    return figure(traces, across, chance_axis(), shapes=bands, height=320)


def how_met(adventure: Adventure, number: int) -> Text:
    """A scene's chance, if it has one, and the rest that follows it."""
    chance, is_last = adventure.chance(number), number + 1 == len(adventure.scenes)
    met = Message("met in {chance}", chance=Percent(chance, 0)) if chance < 1 else ""
    rest = Message("then {rest}", rest=REST_WORDS[adventure.rest_after(number)])
    return joined([met, "" if is_last else rest], "; ")


@dataclass(frozen=True)
class AdventureReport:
    encounter: Adventure
    odds: Prospects
    sweep: Sweep | None

    @property
    def verdict(self) -> list[Text]:
        return self.odds.verdict()

    def html(self, language: str | None = None) -> str:
        return written_in(language, self._page)

    def to_json(self) -> Json:
        return {
            "side": self.odds.party.text,
            "verdict": list(map(say, self.verdict)),
            "odds": self.odds.to_json(),
            "sweep": self.sweep.to_json() if self.sweep else None,
        }

    def _page(self) -> str:
        adventure, odds, party = self.encounter, self.odds, self.encounter.data["party"]
        (scene_headings, *rooms), (hero_headings, *heroes) = odds.scene_table(), odds.hero_table()
        scenes = (
            fighters(
                adventure, joined([n + 1, Name.of(one)], ". "), how_met(adventure, n), one["foes"]
            )
            for n, one in enumerate(adventure.scenes)
        )
        strength = chart(strength_chart(odds), ROOM_BY_ROOM)
        return whole_page(
            joined([Message("Adventure report"), adventure.rules.title], " · "),
            adventure.title,
            adventure.about,
            verdict_section(self.verdict),
            section(ROOM_BY_ROOM, strength, table(scene_headings, rooms)),
            section(RISK, risk_bars(odds.fighters), table(hero_headings, heroes)),
            what_if(self.sweep) if self.sweep else "",
            who_fights([fighters(adventure, Name.of(party), "", [party]), *scenes]),
            assumed_section([*odds.notes(), *adventure.warnings]),
        )
