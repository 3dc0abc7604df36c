"""An assignment's marks as a plain table, with a row for every student."""

from scoring.intake.gradebook import as_points
from scoring.intake.ids import MOODLE, in_words
from scoring.models import Coursework
from scoring.services.directory import Directory
from scoring.services.finals import finals


def marks_table(coursework: Coursework) -> list[list[str | float]]:
    rubric, conversion = coursework.assignment.rubric, coursework.conversion
    directory, parts = Directory(coursework.school_class), [] if rubric.is_holistic else rubric.parts
    headings = ["Student", "Ids", "Status", "Draft", "Late", *map(str, parts), "Points", "Mark"]
    rows: list[list[str | float]] = [[*headings, *["Gradebook"] * bool(conversion), "Comment"]]
    for final in finals(coursework):
        ids = directory.ids.get(final.student, []) if final.student else []
        row: list[str | float] = [final.name, "; ".join(in_words(key) for key in ids if not key.startswith(MOODLE))]
        row.append(final.status)
        if essay := final.essay:
            row += [essay.draft, "Late" * essay.is_late]
        if essay and essay.mark:
            values, total = essay.mark.values, rubric.total(essay.mark.values)
            row += [*(values[one.pk] for one in parts), total, rubric.label(values)]
            if conversion:
                converted = conversion.of(total)
                row.append(converted if conversion.maximum is None else as_points(converted) or 0)
            row.append(essay.mark.comment)
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    return rows
