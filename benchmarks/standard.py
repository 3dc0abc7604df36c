"""How long a class takes to follow a new mark, and the pages that depend on it.

python -m benchmarks.standard [CORPUS.jsonl.gz]
"""

import gc
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import benchmarks.in_process  # noqa: F401
from benchmarks.inputs import Essays
from scoring.models import Coursework, Essay
from scoring.services.marks import Decision, OnScreen, save_mark
from scoring.services.overview import overview
from scoring.services.standards import remembered, remembered_standard
from tests.app.school import Classroom, make_user
from tests.essays import table

USUAL, WORDS, REPEATS = 150, 450, 20


def p95(work: Callable[[], object]) -> str:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return f"{np.percentile(times, 95) * 1000:.0f} ms"


def fill(room: Classroom, texts: list[str], copies: int) -> list[Essay]:
    """Further copies share the first's analyses, which changes nothing that is timed here."""
    essays = room.upload({"class.csv": table(enumerate(texts))})
    for copy in range(1, copies):
        for essay in Essay.objects.filter(pk__in=[one.pk for one in essays]):
            essay.pk, essay.fingerprint = None, f"{copy} {essay.pk}"
            essay.save(force_insert=True)
    return list(room.coursework.essays.order_by("id"))


def measure(room: Classroom, essays: list[Essay], marks: int) -> str:
    chance, pk = random.Random(0), room.coursework.pk
    for essay in essays[:marks]:
        assert essay.analysis and essay.analysis.quality
        share = 0.2 + essay.analysis.quality / 8
        values = {one.pk: one.scale.nearest(one.high * chance.gauss(share, 0.08)) for one in room.criteria}
        if not essay.marks.exists():
            save_mark(room.teacher, essay, Decision(values), OnScreen(essay.analysis, None, {}))

    def recalibrate() -> None:
        remembered_standard.cache_clear()
        overview(Coursework.objects.get(pk=pk))

    timed = {
        "recalibration": recalibrate,
        "the same, cold": lambda: (remembered.clear(), recalibrate()),
        "list": lambda: room.client.get(f"/assignments/{pk}/"),
        "essay": lambda: room.client.get(f"/essays/{essays[-1].pk}/"),
    }
    return ", ".join(f"{name} {p95(work)}" for name, work in timed.items())


def main(corpus: Path | None) -> None:
    teacher, texts = make_user("teacher"), ["\n\n".join(essay) for essay in Essays(corpus).make(USUAL, WORDS)]
    for rubric, copies in (("percentage", 1), ("argument", 1), ("percentage", 10)):
        room = Classroom(teacher, rubric=rubric)
        essays = fill(room, texts, copies)
        gc.freeze()  # the models are not in a real web process, so collecting around them is no cost of a page
        for marks in (5, 30, 150):
            size = f"{len(essays)} essays, {len(room.criteria)} criteria, {marks} marks"
            print(f"{size}: {measure(room, essays, marks)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
