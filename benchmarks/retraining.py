"""Whether retraining learns a simulated school's values, how often it is fooled, and how long it takes.

python -m benchmarks.retraining CORPORA

The essays are those of PERSUADE's tuning prompts, with slips put in. A simulated mark is half the rater's and half
the absence of those slips, on each teacher's own scale.
"""

import random
import sys
import time
from pathlib import Path

import benchmarks.in_process  # noqa: F401
from ml.training.corpora import having, load_corpora
from scoring.models import ModelVersion, PastEssay
from tests.app.office import import_past, retrain
from tests.app.school import make_user
from tests.past import HEADER, SCALES, misspell

ASSIGNMENTS, SIZE, SHUFFLES = 18, 25, 20
MOST_SLIPS = 0.2  # of the longer words


def simulated_school(corpora: Path) -> list[tuple[object, ...]]:
    chance, essays, rows = random.Random(0), having(load_corpora(corpora).essays, "tune"), []
    prompts = [[row for row in essays if row.prompt == prompt] for prompt in sorted({row.prompt for row in essays})]
    for assignment in range(ASSIGNMENTS):
        teacher, pool = assignment % len(SCALES), prompts[assignment % len(prompts)]
        lowest, spread = SCALES[teacher]
        for _ in range(SIZE):
            row, slips = pool.pop(chance.randrange(len(pool))), chance.random()
            merit = 0.5 * (row.scores["overall"] - 1) / 5 + 0.5 * (1 - slips)
            text, mark = misspell(row.text, slips * MOST_SLIPS, chance), round(lowest + spread * merit, 1)
            rows.append((f"Essay {assignment}", f"T{teacher}", text, mark, row.context.task, row.context.passage))
    return rows


def shuffle_marks(seed: int) -> None:
    chance = random.Random(seed)
    for assignment in sorted(set(PastEssay.objects.values_list("assignment", flat=True))):
        essays = list(PastEssay.objects.filter(assignment=assignment).order_by("id"))
        for essay, mark in zip(essays, chance.sample([one.mark for one in essays], len(essays)), strict=True):
            essay.mark = mark
        PastEssay.objects.bulk_update(essays, ["mark"])


def told(version: ModelVersion) -> str:
    (_, old, new), gain = version.report["figures"][0], version.report["gain"]
    interval = f"gain {gain['value']:+.3f} ({gain['low']:+.3f} to {gain['high']:+.3f})"
    return f"agreement {old} to {new}, {interval}, offered: {version.report['better']}"


def main(corpora: Path) -> None:
    admin, rows = make_user("admin", is_admin=True), simulated_school(corpora)
    start = time.perf_counter()
    import_past(admin, rows, (*HEADER, "task", "passage"))
    print(f"import of {len(rows)} essays: {time.perf_counter() - start:.1f} s", flush=True)
    for name, options in (("hat, reading the essays", {}), ("hat again", {}), ("encoders too", {"encoders": "on"})):
        start = time.perf_counter()
        version = retrain(admin, **options)
        print(f"{name}: {time.perf_counter() - start:.1f} s, {told(version)}", flush=True)
    offered = 0
    for seed in range(SHUFFLES):
        shuffle_marks(seed)
        offered += retrain(admin).report["better"]
    print(f"shuffled marks: offered in {offered} of {SHUFFLES}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
