"""An evaluation's figures in words and tables, the same in the terminal and in the report."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ml.evaluation.subgroups import ACCEPTED_GAP, SMALLEST_GROUP

Figures = dict[str, Any]
METHOD_NAMES = {"models": "Models", "length": "Length alone"}
ABLATION_NAMES = {"measures": "Measures alone", "deberta": "DeBERTa alone", "both": "Both under the hat"}
MEASURES = ["QWK (95% interval)", "Exact", "Adjacent", "Correlation", "SMD"]
LONGEST_NAME, ROWS_NAMED = 60, 20


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    words: list[str]
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    @property
    def headed_rows(self) -> list[list[tuple[str, str]]]:
        return [list(zip(self.header, row, strict=True)) for row in self.rows]


def shortened(name: str, most: int = LONGEST_NAME) -> str:
    """From the middle, since names often differ only at the end."""
    return name if len(name) <= most else f"{name[: most - most // 3 - 1]}\u2026{name[-(most // 3) :]}"


def number(value: float | None, form: str = ".3f") -> str:
    return "n/a" if value is None else format(value, form)


def with_interval(value: float, ends: list[float], form: str = ".3f") -> str:
    return f"{value:{form}} ({ends[0]:{form}} to {ends[1]:{form}})"


def measures(one: Figures) -> list[str]:
    return [
        with_interval(one["qwk"], one["qwk_interval"]),
        *(number(one[name], ".0%") for name in ("exact", "adjacent")),
        number(one["correlation"]),
        number(one["smd"], "+.2f"),
    ]


def flagged(figures: Figures) -> str:
    each = ", ".join(f"{name} {count:,}" for name, count in figures["flags"].items())
    return f"Flagged for a closer look: {figures['flagged']:.1%}" + (f" ({each})." if each else ".")


def protocol(figures: Figures) -> Section:
    count, left = figures["marks_learned_from"], sum(len(one["rows"]) for one in figures["left_out"])
    if not count:
        how = "None of these marks was learned from."
    elif "after_marks" in figures:
        how = (
            f"{figures['classes_by_prompt']} classes were drawn from each assignment. In each, {count} essays were "
            "picked as the app picks them and their marks were learned from. Only the others were judged."
        )
    else:
        how = (
            f"In each assignment, {count} essays were picked as the app picks them and their marks were learned from. "
            "Only the others were judged."
        )
    counts = f"Essays judged: {figures['essays']:,}. Left out: {left:,}. Assignments: {len(figures['by_prompt'])}."
    return Section("protocol", f"Protocol: {figures['protocol']}", [how, counts, flagged(figures), *figures["notes"]])


def agreement(figures: Figures) -> Section:
    rows, words = [[METHOD_NAMES["length"], *measures(figures["baseline"])]], []
    if figures["method"] == "models":
        rows.insert(0, [METHOD_NAMES["models"], *measures(figures)])
        low, high = ends = figures["qwk_over_baseline_interval"]
        verdict = "better than" if low > 0 else "worse than" if high < 0 else "neither clearly better nor worse than"
        words.append(
            f"The models do {verdict} length alone: {with_interval(figures['qwk_over_baseline'], ends, '+.3f')} in "
            f"QWK. Their range holds the human mark for {figures['in_range']:.0%} of the essays."
        )
    words.append(
        "Figures are means over the assignments. QWK is 1 for full agreement and 0 for chance. Adjacent is within one "
        "step of the scale. SMD is the mean difference in standard deviations of the human marks: above 0, the "
        "suggestions are more generous."
    )
    return Section("agreement", "Agreement with the human marks", words, ["", *MEASURES], rows)


def ablations(figures: Figures) -> Section:
    found = figures["ablations"]
    rows = [[name, *measures(found[key])] for key, name in ABLATION_NAMES.items() if key in found]
    words = [
        "The measures are counts such as length, variety and errors. The full models add the parts of an argument to "
        "the last row, and learn more than a level and a spread from any marks that they are given."
    ]
    return Section("ablations", "With parts of the models left out", words, ["", *MEASURES], rows)


def assignments(figures: Figures) -> Section:
    rows = [
        [shortened(name), f"{one['essays']:,}", one["scale"], *measures(one), number(one["baseline_qwk"])]
        for name, one in figures["by_prompt"].items()
    ]
    return Section("assignments", "By assignment", [], ["", "Essays", "Scale", *MEASURES, "Length QWK"], rows)


def learning(figures: Figures) -> Section:
    rows = [
        [
            f"{count} marks",
            number(one["qwk"]),
            *(number(one.get(key), ".0%") for key in ("in_range", "range_share_of_scale")),
        ]
        for count, one in figures["after_marks"].items()
    ]
    return Section("learning", "As more essays are marked", [], ["", "QWK", "In range", "Range's width"], rows)


def gap(one: Figures | None) -> str:
    if not one:
        return "too few to compare"
    return with_interval(one["gap"], one["interval"], "+.2f") + " *" * one["beyond_limit"]


def groups(column: str, named: Figures, explained: bool) -> Section:
    rows = [
        [name, f"{one['essays']:,}", number(one["smd"], "+.2f"), gap(one["less_overall"]), gap(one["at_same_mark"])]
        for name, one in named.items()
        if not one["too_small"]
    ]
    words = [
        "Below 0, a group gets lower suggestions, for its human marks, than all students on the same assignments do. "
        "The last column compares only essays with the same human mark. "
        f"A * marks a 95% interval that lies wholly beyond the accepted limit of {ACCEPTED_GAP:.2f}."
    ] * explained
    if small := [f"{name} ({one['essays']})" for name, one in named.items() if one["too_small"]]:
        words.append(f"Too small to report, with under {SMALLEST_GROUP} essays: {listed(small)}.")
    header = ["", "Essays", "SMD", "Less the overall SMD", "At the same human mark"]
    return Section(f"group {column}", f"By {column}", words, header, rows)


def listed(names: list[str]) -> str:
    more = len(names) - ROWS_NAMED
    return ", ".join(names[:ROWS_NAMED]) + (f" and {more:,} more, which --json lists" if more > 0 else "")


def left_out(figures: Figures) -> Section:
    words = [f"{one['reason']} ({listed(one['rows'])})" for one in figures["left_out"]]
    return Section("left out", "Left out", words or ["Nothing was left out."])


def sections(figures: Figures) -> Iterator[Section]:
    yield from (protocol(figures), agreement(figures), assignments(figures))
    if figures["method"] == "models":
        yield ablations(figures)
    if "after_marks" in figures:
        yield learning(figures)
    for place, (column, named) in enumerate(figures["groups"].items()):
        yield groups(column, named, explained=not place)
    yield left_out(figures)
