"""Whether spoiling an essay can raise its suggestion unflagged, and how far a change of names moves it.

python -m benchmarks.gaming CORPORA

It uses PERSUADE essays that the encoders never saw, and no test split.
"""

import random
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

import benchmarks.in_process  # noqa: F401
from benchmarks.flags import FULL_ESSAY, Inflater, shuffled
from ml.analysis import Analysis
from ml.context import Context
from ml.training.corpora import Row, having, load_corpora
from scoring.jobs.analysing import analyser

ESSAYS, NAMED_ESSAYS, SPRINKLED = 100, 60, 0.1
STAND_IN = re.compile(
    r"Generic_Name|(?:PROPER|STUDENT|TEACHER|OTHER)_NAME"
)  # where the corpus's makers took a name out
NAMES = ("Emily", "Jamal", "Guadalupe", "Xiaoming", "Oluwaseun")


def analysed(texts: list[str], contexts: list[Context]) -> list[Analysis | None]:
    return [one if isinstance(one, Analysis) else None for one in analyser().analyse(zip(texts, contexts, strict=True))]


def spoilers(others: list[Row]) -> dict[str, Callable[[str], str]]:
    inflate = Inflater(analyser().observer.proofreader)

    def another(text: str) -> str:
        return random.Random(text).choice(others).text

    def padded(text: str) -> str:
        """By half its length."""
        return f"{text}\n\n{' '.join(another(text).split()[: len(text.split()) // 2])}"

    def sprinkled(text: str) -> str:
        chance = random.Random(text)
        return re.sub(r"\b[a-z]{4,}\b", lambda word: inflate(word[0]) if chance.random() < SPRINKLED else word[0], text)

    return {
        "Doubled": lambda text: f"{text}\n\n{text}",
        "Padded with another topic": padded,
        "Words shuffled": shuffled,
        "Rare words sprinkled": sprinkled,
        "Another task's essay": another,
    }


def measure_spoiling(rows: list[Row], others: list[Row]) -> None:
    texts, contexts = [row.text for row in rows], [row.context for row in rows]
    honest = analysed(texts, contexts)
    print("Spoiled by | flagged | flagged or no higher | mean change when unflagged")
    for name, spoil in spoilers(others).items():
        pairs = zip(honest, analysed(list(map(spoil, texts)), contexts), strict=True)
        changes = np.array(
            [after.quality - before.quality for before, after in pairs if before and after and not after.flags]
        )
        flagged, mean = 1 - len(changes) / len(rows), changes.mean() if len(changes) else 0
        print(f"{name} | {flagged:.0%} | {1 - (changes > 0).sum() / len(rows):.0%} | {mean:+.2f}", flush=True)


def measure_names(rows: list[Row]) -> None:
    contexts = [row.context for row in rows]
    versions = [analysed([STAND_IN.sub(name, row.text) for row in rows], contexts) for name in NAMES]
    qualities = np.array([[one.quality for one in own if one] for own in zip(*versions, strict=True) if all(own)])
    spread = np.ptp(qualities, axis=1)
    print(
        f"Names, in {len(spread)} essays: the widest gap has mean {spread.mean():.3f} and maximum {spread.max():.3f};"
    )
    print(f"it is under 0.05 in {(spread < 0.05).mean():.0%}. Mean shift of each name:")
    shifts = (qualities - qualities.mean(axis=1, keepdims=True)).mean(axis=0)
    print(", ".join(f"{name} {shift:+.3f}" for name, shift in zip(NAMES, shifts, strict=True)))


def main(folder: Path) -> None:
    essays, chance = load_corpora(folder).essays, random.Random(0)
    others = [row for row in having(essays, "train") if len(row.text.split()) >= FULL_ESSAY]
    measure_spoiling(chance.sample(having(essays, "tune"), ESSAYS), others)
    named = [row for row in having(essays, "tune", "fit") if STAND_IN.search(row.text)]
    measure_names(chance.sample(named, NAMED_ESSAYS))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
