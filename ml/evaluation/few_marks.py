"""How close suggestions come on a new rubric, once a teacher has marked a few essays of a class."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ml.analyser import Analyser
from ml.analysis import Analysis
from ml.context import Context
from ml.evaluation.metrics import qwk
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import Marked, learn_standard, spanning
from ml.training.corpora import read_lines

COUNTS, HEADLINE = (0, 5, 10, 30), 5
CLASSES, CLASS_SIZE, LEAST_ESSAYS = 50, 120, 40
KINDS = {"narrative": "narrative", "source-based response": "source-response", "summary": "summary"}


@dataclass(frozen=True)
class Prompt:
    context: Context
    scale: Scale
    texts: list[str]
    marks: list[float]


def prompts_file(corpus: Path) -> Path:
    return corpus.with_name(corpus.name.removesuffix(".jsonl.gz") + ".prompts.json")


def read_prompts(corpus: Path, tuning: bool) -> dict[str, Prompt]:
    """The essays kept for tuning, which are the dev set of fold 0, or else all the others."""
    abouts, lines = json.loads(prompts_file(corpus).read_bytes()), defaultdict(list)
    for line in read_lines(corpus):
        if (line.get("meta", {}).get("folds", [""])[0] == "dev") == tuning:
            lines[line["prompt"]].append(line)
    prompts = {}
    for name, own in sorted(lines.items()):
        about = abouts[name]
        context = Context(about["task"] or "", about["source_text"] or "", KINDS.get(about["genre"], "argument"))
        texts, marks = [line["text"] for line in own], [line["scores"]["overall"] for line in own]
        if len(own) >= LEAST_ESSAYS:
            prompts[name] = Prompt(context, Scale(*about["scales"]["overall"]), texts, marks)
    return prompts


def simulate_classes(essays: list[Marked], scale: Scale, count: int) -> Iterator[tuple[float, float, float]]:
    """For each class, over its unmarked essays: QWK, the share in range, and the range's width."""
    random = np.random.default_rng(0)
    for _ in range(CLASSES):
        pupils = [essays[i] for i in random.permutation(len(essays))[:CLASS_SIZE]]
        chosen = spanning([one.essay for one in pupils], count)
        standard = learn_standard(scale, marked=[pupils[i] for i in chosen])
        rest = [one for i, one in enumerate(pupils) if i not in chosen]
        true, suggestions = np.array([one.mark for one in rest]), standard.suggest([one.essay for one in rest])
        suggested, low, high = np.array([(one.mark, *one.range) for one in suggestions], dtype=float).T
        yield qwk(true, suggested), np.mean((low <= true) & (true <= high)), np.mean(high - low)


def evaluate_few_marks(analyser: Analyser, prompts: dict[str, Prompt]) -> dict[str, Any]:
    by_count: dict[int, dict[str, dict[str, float]]] = defaultdict(dict)
    scored = 0
    for name, prompt in prompts.items():
        results = analyser.analyse((text, prompt.context) for text in prompt.texts)
        each = zip(tqdm(results, name, len(prompt.texts), mininterval=5), prompt.texts, prompt.marks, strict=True)
        essays = [
            Marked(Profile.of(text, result, prompt.context.family), mark)
            for result, text, mark in each
            if isinstance(result, Analysis)
        ]
        scored += len(essays)
        for count in COUNTS:
            kappa, in_range, width = np.mean(list(simulate_classes(essays, prompt.scale, count)), axis=0).tolist()
            by_count[count][name] = {
                "qwk": kappa,
                "in_range": in_range,
                "range_width": width,
                "range_share_of_scale": width / prompt.scale.span,
            }

    def summary(by_prompt: dict[str, dict[str, float]]) -> dict[str, Any]:
        figures = {key: {name: one[key] for name, one in by_prompt.items()} for key in next(iter(by_prompt.values()))}
        means = {key: round(float(np.mean(list(each.values()))), 3) for key, each in figures.items()}
        return means | {
            f"{key}_by_prompt": {name: round(value, 3) for name, value in figures[key].items()}
            for key in ("qwk", "in_range", "range_width")
        }

    after = {str(count): summary(by_prompt) for count, by_prompt in by_count.items()}
    return {
        "essays": scored,
        "declined": sum(len(prompt.texts) for prompt in prompts.values()) - scored,
        "classes_by_prompt": CLASSES,
        "qwk": after[str(HEADLINE)]["qwk"],
        "after_marks": after,
    }
