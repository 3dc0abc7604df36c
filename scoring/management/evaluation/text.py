"""An evaluation for the terminal."""

from collections.abc import Iterator
from textwrap import fill

from ml.labels import STRENGTHS
from scoring.management.evaluation.sections import Figures, Section, flagged, number, sections, with_interval

WIDTH = 100


def lines(section: Section) -> Iterator[str]:
    yield section.title
    if section.rows:
        table = [section.header, *section.rows]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        for name, *cells in table:
            yield "  " + "  ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)])
    for words in section.words:
        yield fill(words, WIDTH, initial_indent="  ", subsequent_indent="    ")


def printed(*parts: Section) -> str:
    return "\n\n".join("\n".join(lines(section)) for section in parts)


def as_text(figures: Figures) -> str:
    return printed(*sections(figures))


def spans_as_text(figures: Figures) -> str:
    rows = [[label, number(f1)] for label, f1 in (figures["f1_by_label"] | {"Macro": figures["macro_f1"]}).items()]
    rated = [[word, *(f"{count:,}" for count in counts.values())] for word, counts in figures["strengths"].items()]
    return printed(
        Section("spans", f"Spans in {figures['essays']:,} essays", [], ["", "F1"], rows),
        Section("strengths", "How people rated the spans that were found", [], ["The page says", *STRENGTHS], rated),
    )


def traits_as_text(figures: Figures) -> str:
    rows = [[trait, number(one["rmse"]), number(one["correlation"])] for trait, one in figures["by_trait"].items()]
    rows.append(["Mean", with_interval(figures["mcrmse"], figures["mcrmse_interval"]), number(figures["correlation"])])
    title, words = f"Traits of {figures['essays']:,} texts", [flagged(figures), f"Declined: {figures['declined']:,}."]
    return printed(Section("traits", title, words, ["", "RMSE (95% interval)", "Correlation"], rows))
