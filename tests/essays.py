"""The model-written sample essays, as test input."""

import csv
import io
import json
from pathlib import Path

from ml.context import Context

SAMPLES = Path(__file__).parents[1] / "scoring" / "samples"
ESSAYS = [path.read_text(encoding="utf-8").strip() for path in sorted((SAMPLES / "essays").glob("*.txt"))]
WEAK, STRONG, MIDDLING = ESSAYS[1], ESSAYS[2], ESSAYS[3]
TASK = json.loads((SAMPLES / "assignment.json").read_bytes())["task"]
CONTEXT = Context(TASK)


def distinct_essays(count):
    """The shorter samples, each with a different last sentence."""
    short = sorted(ESSAYS, key=len)[2:8]
    return [f"{short[i % len(short)]} I have thought about it for {i + 2} days." for i in range(count)]


def table(rows, header=("id", "text")):
    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue().encode()
