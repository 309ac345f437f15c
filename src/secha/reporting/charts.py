"""The charts of a report. Each can be read without colour, and every figure is also in a table."""

from collections.abc import Mapping, Sequence

from secha.analysis.design.summaries import CHANCE_COLUMNS
from secha.analysis.design.sweep import Sweep
from secha.analysis.design.variants import Axis, written
from secha.analysis.league.standings import League
from secha.analysis.results import Odds
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Text, joined, signed
from secha.core.shapes import Value
from secha.reporting.plotting import (
    axis,
    bar_marker,
    chance_axis,
    figure,
    label,
    line_style,
    named_axis,
)

_LONGEST_NAME = 36
_MOST_WRITTEN_CELLS = 12
"""Across a heat map; more leave no room for figures."""


def share_bars(names: Sequence[Text], parts: Mapping[Text, Sequence[float]]) -> Json:
    """A bar for each name, of parts laid end to end. Names stand above, to leave a phone room."""
    places = list(range(len(names)))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": label(part),
            "x": list(shares),
            "y": places,
            "width": 0.4,
            "marker": bar_marker(series),
            "hovertext": [label(Percent(share)) for share in shares],
            "hoverinfo": "text+name" if len(parts) > 1 else "text",
        }
        for series, (part, shares) in enumerate(parts.items())
    ]
    captions = [
        {"text": text, "x": x, "xanchor": anchor, "y": place - 0.2, "yanchor": "bottom"}
        | {"showarrow": False, "borderpad": 1}
        for place, (name, *shares) in enumerate(zip(names, *parts.values(), strict=True))
        for text, x, anchor in (
            (label(name, _LONGEST_NAME), 0, "left"),
            (f"<b>{label(Percent(sum(shares)))}</b>", 1, "right"),
        )
    ]
    chart = figure(
        traces,
        chance_axis(range=[-0.004, 1.004], visible=False),
        axis(visible=False, range=[len(names) - 0.6, -0.75]),
        barmode="stack",
        annotations=captions,
        shapes=[_track(place) for place in places],
        height=46 * len(names) + (54 if len(parts) > 1 else 20),
    )
    chart["layout"]["legend"]["traceorder"] = "normal"
    return chart


def _track(place: int) -> Json:
    """The whole length that a bar could have."""
    box = {"type": "rect", "x0": 0, "x1": 1, "y0": place - 0.2, "y1": place + 0.2}
    return box | {"fillcolor": "rgba(128,134,144,0.14)", "line": {"width": 0}, "layer": "below"}


def lengths(odds: Odds) -> Json:
    """The rounds in which all but the last thousandth of the fights end."""
    rounds = list(range(odds.over_by(0.001), odds.over_by(0.999) + 1))
    chances = [odds.lengths[number] for number in rounds]
    bars = {
        "type": "bar",
        "x": rounds,
        "y": chances,
        "marker": bar_marker(0),
        "hovertext": [label(Percent(chance)) for chance in chances],
        "hoverinfo": "x+text",
    }
    across = axis(odds.rounds_word, showgrid=False)
    if len(rounds) < 12:
        across |= {"dtick": 1}
    return figure([bars], across, axis(Message("Share of fights"), tickformat="~%"), height=240)


def curve(sweep: Sweep) -> Json:
    """The chance to win and the risk along a sweep's one axis, with their 95% intervals."""
    (along,) = sweep.axes
    values = list(along.values)
    numeric = all(type(value) is int for value in values)
    if numeric:
        values.sort(key=int)
    places = values if numeric else list(range(len(values)))
    cells = [sweep.cells[value,] for value in values]
    traces = []
    for series, chances in enumerate(([c.win for c in cells], [c.risk for c in cells])):
        ends = [cell.interval_of(chance) for cell, chance in zip(cells, chances, strict=True)]
        margins = {
            "array": [high - chance for (_, high), chance in zip(ends, chances, strict=True)],
            "arrayminus": [chance - low for (low, _), chance in zip(ends, chances, strict=True)],
        }
        traces.append(
            {"type": "scatter", "name": label(CHANCE_COLUMNS[series]), "x": places, "y": chances}
            | {"error_y": margins | {"thickness": 1, "width": 0}, "yhoverformat": ".1%"}
            | line_style(series)
            | ({} if numeric else {"mode": "markers"})
        )
    title = along.setting.label
    across = named_axis(map(written, values), title)
    if numeric:
        across = axis(title, **({"tickvals": places} if len(places) <= 12 else {}))
    chart = figure(traces, across, chance_axis(), height=320, hovermode="x")
    if along.setting.current in values:
        now = places[values.index(along.setting.current)]
        chart["layout"]["shapes"] = [_mark(now)]
    return chart


def _mark(place: Value) -> Json:
    line = {"color": "#8a8f98", "width": 1.5, "dash": "dot"}
    upright = {"type": "line", "x0": place, "x1": place, "yref": "paper", "y0": 0, "y1": 1}
    return upright | {"line": line, "showlegend": True, "name": label(Message("as it is"))}


def heat_map(sweep: Sweep) -> Json:
    """The chance to win over a sweep's two axes: the darker, the likelier."""
    down, across = sweep.axes
    wins = [[sweep.cells[y, x].win for x in across.values] for y in down.values]
    cells = {
        "z": wins,
        "zmin": 0,
        "colorscale": [[0, "#f4f7fa"], [1, "#3d86c2"]],
        "text": [[label(Percent(win, 0)) for win in row] for row in wins],
    }
    return _heat_map(cells, _ticked(across), _ticked(down, autorange="reversed"))


def league_map(league: League) -> Json:
    """Each entry against each other: blue where the row wins, and orange where it loses."""
    entries = league.standings
    values = [[None if foe is own else own.versus(foe).value for foe in entries] for own in entries]
    figures = [["" if v is None else label(signed(100 * v, 0)) for v in row] for row in values]
    cells = {
        "z": values,
        "zmin": -1,
        "colorscale": [[0, "#e08a33"], [0.5, "#f4f7fa"], [1, "#3d86c2"]],
        "text": figures,
        "hovertext": [
            [
                label(joined([joined([own.name, foe.name], " — "), figure], ": "))
                for foe, figure in zip(entries, row, strict=True)
            ]
            for own, row in zip(entries, figures, strict=True)
        ],
        "hoverinfo": "text",
        "hoverongaps": False,
    }
    ranked = (joined([rank, entry.name], ". ") for rank, entry in enumerate(entries, 1))
    across = named_axis(range(1, len(entries) + 1), side="top", tickangle=0)
    return _heat_map(cells, across, named_axis(ranked, autorange="reversed"))


def _heat_map(cells: Json, across: Json, down: Json) -> Json:
    trace = {
        "type": "heatmap",
        "zmax": 1,
        "textfont": {"color": "#10151a"},
        "texttemplate": "%{text}",
        "hoverinfo": "x+y+text",
        "showscale": len(cells["z"][0]) > _MOST_WRITTEN_CELLS,
        "colorbar": {"tickformat": ".0%", "thickness": 12, "outlinewidth": 0},
        "xgap": 2,
        "ygap": 2,
    } | cells
    if trace["showscale"]:
        del trace["texttemplate"]
    return figure([trace], across, down, height=min(max(90 + 36 * len(cells["z"]), 250), 860))


def _ticked(along: Axis, **keys: str) -> Json:
    return named_axis(map(written, along.values), along.setting.label, **keys)
