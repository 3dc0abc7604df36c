"""What `rubricate score` prints for each essay, in each of its formats."""

import csv
import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TextIO

from ml.analysis import TRAITS, Analysis, Declined
from ml.context import Context
from ml.feedback.compose import compose
from ml.standard.profile import Profile
from ml.standard.standard import Standard
from scoring.export.tables import as_text
from scoring.intake.documents import Document

Record = dict[str, Any]
CSV_COLUMNS = ("id", "status", "mark", "estimate", "low", "high", *TRAITS, "flags", "reason", "path", "provisional")


def record(
    document: Document,
    text: str,
    set_aside: list[str],
    result: Analysis | Declined | None,
    context: Context,
    grade: int,
    standard: Standard,
) -> Record:
    unscored: Record = {
        "id": document.id,
        "path": document.path,
        "status": "declined" if result else "unreadable",
        "reason": result.reason if isinstance(result, Declined) else document.reason,
        "text": text,
        "set_aside": set_aside,
        **dict.fromkeys(("mark", "estimate", "range", "traits", "against_passage")),
        "flags": [],
        "explanation": None,
        "spans": [],
        "notes": [],
    }
    if not isinstance(result, Analysis):
        return unscored
    [suggestion] = standard.suggest([Profile.of(text, result, context.family)])
    return unscored | {
        "status": "scored",
        "mark": suggestion.mark,
        "estimate": suggestion.estimate,
        "range": suggestion.range,
        "provisional": suggestion.provisional,
        "traits": result.traits,
        "against_passage": result.against_passage or None,
        "flags": [flag.name for flag in result.flags],
        "explanation": {"base": suggestion.base, "parts": [asdict(part) for part in suggestion.parts]},
        "spans": [asdict(span) for span in result.spans],
        "notes": [asdict(note) for note in result.notes],
        "feedback": asdict(compose(text, result, context, grade)),
    }


def write_jsonl(records: Iterable[Record], out: TextIO) -> None:
    for one in records:
        print(json.dumps(one), file=out, flush=True)


def write_csv(records: Iterable[Record], out: TextIO) -> None:
    writer = csv.DictWriter(out, CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for one in records:
        row = (
            one
            | {name: as_text(one[name] or "") for name in ("id", "path", "reason")}
            | {"flags": " ".join(one["flags"])}
        )
        if one["status"] == "scored":
            row |= {
                **one["traits"],
                "estimate": round(one["estimate"], 2),
                "low": one["range"][0],
                "high": one["range"][1],
            }
        writer.writerow(row)


def write_table(records: Iterable[Record], out: TextIO) -> None:
    rows = [["Essay", "Mark", "Range", "Words", "Remarks"]]
    for one in records:
        name = "".join(letter if letter.isprintable() else " " for letter in one["path"])
        if one["status"] == "scored":
            remarks = ", ".join(one["flags"] + ["provisional"] * one["provisional"])
            rows.append(
                [name, str(one["mark"]), "{} to {}".format(*one["range"]), str(len(one["text"].split())), remarks]
            )
        else:
            rows.append([name, "-", "-", "-", f"{one['status']}: {one['reason']}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths, strict=True)).rstrip(), file=out)


WRITERS = {"table": write_table, "csv": write_csv, "jsonl": write_jsonl}
