"""What every Plotly chart shares: a look, and users' names shown as typed.

A figure is plain data, `{"data": [...], "layout": {...}, "config": {...}}`, as Plotly takes it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from secha.core.lineup import Json
from secha.core.messages import Number, Text, say

# Each series differs in its hatching, dashes and markers too, so that colour is never needed.
_COLOURS = ("#2f7fc1", "#d9730d", "#8a8f98", "#1d9a77", "#b565a7", "#c2a000")
_HATCHES = ("", "/", ".", "x", "\\", "-")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "star")
_GRID = "rgba(128,134,144,0.25)"
_INK = "#7b828c"
"""Legible on a light ground and on a dark one."""

# Plotly reads tags, entities, `%{templates}` and `$TeX$`. It does not know `&quot;`.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})


def label(text: Text, width: int | None = None) -> str:
    """Any text, said and made safe for any place in a figure; cut to `width` letters if given."""
    said = say(text)
    if width is not None and len(said) > width:
        said = said[: width - 1] + "…"
    return said.translate(_ESCAPES)


def bar_marker(series: int) -> Json:
    hatch = {"shape": _HATCHES[series % len(_HATCHES)], "fillmode": "overlay", "fgcolor": "#fff"}
    return {"color": _COLOURS[series % len(_COLOURS)], "pattern": hatch | {"size": 7}}


def line_style(series: int) -> Json:
    """The keys of a scatter trace that tell it from the others."""
    nth = series % len(_COLOURS)
    return {
        "mode": "lines+markers",
        "line": {"color": _COLOURS[nth], "dash": _DASHES[nth], "width": 2},
        "marker": {"color": _COLOURS[nth], "symbol": _MARKERS[nth], "size": 8},
    }


def axis(title: Text = "", **keys: Any) -> Json:
    return {
        "title": {"text": label(title), "standoff": 8, "font": {"size": 13}},
        "gridcolor": _GRID,
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
    } | keys


def chance_axis(title: Text = "", **keys: Any) -> Json:
    return axis(title, **{"tickformat": ".0%", "range": [-0.03, 1.03]} | keys)


def named_axis(names: Iterable[Text], title: Text = "", **keys: Any) -> Json:
    """An axis whose places 0, 1, 2… bear names. Plotly would merge namesakes and parse dates."""
    ticks = [label(name, width=32) for name in names]
    return axis(title, tickvals=list(range(len(ticks))), ticktext=ticks, showgrid=False, **keys)


def figure(traces: Sequence[Json], xaxis: Json, yaxis: Json, **layout: Any) -> Json:
    """A figure with a clear ground, which asks nothing of the network."""
    shared = {
        "xaxis": xaxis,
        "yaxis": yaxis,
        "height": 300,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": _INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "separators": say(Number(0))[1] + " ",
        "showlegend": len(traces) > 1,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "dragmode": False,
    }
    config = {"displayModeBar": False, "responsive": True, "typesetMath": False}
    return {"data": list(traces), "layout": shared | layout, "config": config}
