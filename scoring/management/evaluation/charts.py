"""The report's charts, as Plotly reads them."""

from html import escape
from typing import Any

from ml.evaluation.subgroups import ACCEPTED_GAP
from scoring.management.evaluation.sections import METHOD_NAMES, Figures, shortened

Chart = dict[str, Any]
PAPER, INK, QUIET, RULE, BLUE, AMBER = "#fffefb", "#24211d", "#68625a", "#e4ded2", "#1f5486", "#b9770e"
LABEL_LENGTH, ROW_HEIGHT = 40, 64
AXIS = {"automargin": True, "fixedrange": True, "gridcolor": RULE, "zerolinecolor": QUIET}


def chart(about: str, data: list[dict[str, Any]], height: int, x: dict, y: dict, **layout: Any) -> Chart:
    layout |= {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 40, "b": 10},
        "font": {"family": "system-ui, sans-serif", "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": AXIS | x,
        "yaxis": AXIS | y,
    }
    return {"about": about, "data": data, "layout": layout}


def dots(name: str, points: list[tuple[int, float, list[float]]], is_first: bool) -> dict[str, Any]:
    """Each point is a row, a value and the ends of its interval, if it has one."""
    colour, shift = (BLUE, -0.1) if is_first else (AMBER, 0.14)
    return {
        "name": name,
        "mode": "markers",
        "x": [value for _, value, _ in points],
        "y": [row + shift for row, _, _ in points],
        "marker": {"color": colour, "size": 9, "symbol": "circle" if is_first else "diamond"},
        "hoverinfo": "x+name",
        "error_x": {
            "visible": all(ends for _, _, ends in points),
            "array": [ends[1] - value for _, value, ends in points if ends],
            "arrayminus": [value - ends[0] for _, value, ends in points if ends],
            "color": colour,
        },
    }


def rows_chart(about: str, names: list[str], data: list[dict[str, Any]], title: str, **layout: Any) -> Chart:
    # Names go above their rows, to leave a phone its width. Plotly reads tags in them, so they are escaped for it.
    above = {"xref": "paper", "x": 0, "xanchor": "left", "showarrow": False, "bgcolor": PAPER}
    labels = [
        above | {"y": row - 0.36, "text": escape(shortened(name, LABEL_LENGTH), quote=False)}
        for row, name in enumerate(names)
    ]
    x, y = {"title": {"text": title}}, {"range": [len(names) - 0.6, -0.6], "visible": False}
    return chart(about, data, 110 + ROW_HEIGHT * len(names), x, y, showlegend=True, annotations=labels, **layout)


def by_assignment(figures: Figures) -> Chart:
    each = list(enumerate(figures["by_prompt"].values()))
    data = [dots(METHOD_NAMES[figures["method"]], [(i, one["qwk"], one["qwk_interval"]) for i, one in each], True)]
    if figures["method"] != "length":
        data.append(dots(METHOD_NAMES["length"], [(i, one["baseline_qwk"], []) for i, one in each], False))
    return rows_chart("QWK by assignment, with 95% intervals", list(figures["by_prompt"]), data, "QWK")


def by_group(named: Figures) -> list[Chart]:
    shown = {name: one for name, one in named.items() if one.get("less_overall")}
    data = []
    for key, name in (("less_overall", "Less the overall SMD"), ("at_same_mark", "At the same human mark")):
        points = [(i, one[key]["gap"], one[key]["interval"]) for i, one in enumerate(shown.values()) if one[key]]
        data.append(dots(name, points, key == "less_overall"))
    band = {"type": "rect", "x0": -ACCEPTED_GAP, "x1": ACCEPTED_GAP, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": "rgba(45,106,74,0.12)", "line": {"width": 0}, "layer": "below"}
    about = "Each group's gap with its 95% interval. The accepted limit is shaded."
    return [rows_chart(about, list(shown), data, "Gap, in standard deviations", shapes=[band])] if shown else []


def confusion(scale: str, pairs: list[list[float]]) -> Chart:
    marks, suggested, counts = zip(*pairs, strict=True)
    bottom, top, step = map(float, scale.split(":"))
    low, high = min(marks + suggested), max(*marks, *suggested, min(marks) + step)
    widest = min(max(200 * step / (high - low), 12), 36)
    bubbles = {
        "mode": "markers",
        "x": marks,
        "y": suggested,
        "marker": {"size": [max(widest * (count / max(counts)) ** 0.5, 4) for count in counts], "color": BLUE},
        "text": [f"{count / sum(counts):.1%}" for count in counts],
        "hovertemplate": "Human %{x}, suggested %{y}: %{text}<extra></extra>",
    }
    dotted = {"color": QUIET, "width": 1, "dash": "dot"}
    equal = {"mode": "lines", "x": [low, high], "y": [low, high], "hoverinfo": "skip", "line": dotted}
    axis = {"range": [low - (high - low) / 12, high + (high - low) / 12], "zeroline": False}
    axis |= {"tick0": low, "dtick": step} if high - low <= 10 * step else {}
    x, y = (axis | {"title": {"text": title}} for title in ("Human mark", "Suggested mark"))
    about = f"Marks from {bottom:g} to {top:g}. A larger dot is more essays, and the line is full agreement."
    return chart(about, [equal, bubbles], 360, x, y, showlegend=False)


def charts(figures: Figures) -> dict[str, list[Chart]]:
    """By the key of the section that they go in."""
    return {
        "agreement": [confusion(scale, pairs) for scale, pairs in figures["confusion"].items()],
        "assignments": [by_assignment(figures)],
        **{f"group {column}": by_group(named) for column, named in figures["groups"].items()},
    }
