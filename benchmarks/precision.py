"""What int8 costs in accuracy: the same essays and weights in int8 and in float32.

python -m benchmarks.precision CORPORA
"""

import random
import sys
from dataclasses import asdict
from pathlib import Path

from django.conf import settings

import benchmarks.in_process  # noqa: F401
from ml.analyser import Analyser
from ml.analysis import Analysis
from ml.encoders.tokens import word_offsets
from ml.encoders.torch_runtime import TorchRuntime
from ml.evaluation.corpus import mark_figures
from ml.evaluation.metrics import mean_of, span_f1
from ml.standard.profile import Profile
from ml.training.corpora import Row, having, load_corpora
from ml.training.targets import word_spans
from scoring.jobs.analysing import analyser

ESSAYS = 800


def figures(models: Analyser, rows: list[Row], true_spans: dict[str, Row]) -> str:
    results = zip(rows, models.analyse((row.text, row.context) for row in rows), strict=True)
    scored = [(row, one) for row, one in results if isinstance(one, Analysis)]
    marks = mark_figures([row for row, _ in scored], [Profile.of(row.text, one, "essay") for row, one in scored])
    pairs = []
    for row, one in scored:
        tagged = true_spans[row.id]
        found = word_spans(list(map(asdict, one.spans)), word_offsets(row.text))
        pairs.append((found, word_spans(tagged.spans, word_offsets(tagged.text))))
    return f"QWK {marks['qwk']:.3f}, macro F1 {mean_of(span_f1(pairs)):.3f}, on {len(scored)} essays"


def main(folder: Path) -> None:
    corpora, int8 = load_corpora(folder), analyser()
    tagged = {row.id: row for row in corpora.discourse}
    both = [row for row in having(corpora.essays, "tune") if row.id in tagged]
    rows = random.Random(0).sample([row for row in both if row.text.split() == tagged[row.id].text.split()], ESSAYS)
    print(f"int8: {figures(int8, rows, tagged)}", flush=True)
    runtime = TorchRuntime(int8.bundle, "cpu")
    runtime.is_half, runtime.batch_size = False, 1
    exact = Analyser(int8.bundle, settings.MODEL_CACHE, settings.SPACY_MODEL, runtime)
    print(f"float32: {figures(exact, rows, tagged)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
