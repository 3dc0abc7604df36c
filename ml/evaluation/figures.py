"""Every figure for a sample of marked essays. Each is worked out by class, then averaged by prompt."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from ml.analyser import Analyser
from ml.evaluation import metrics
from ml.evaluation.few_marks import after_marks
from ml.evaluation.metrics import RESAMPLES, figure, interval
from ml.evaluation.prompts import DECLINED, Prompt, by_reason, try_prompts
from ml.evaluation.sample import METHODS, Protocol, Sample
from ml.evaluation.subgroups import group_figures
from ml.scale import Scale

RESAMPLED_TOGETHER = 100
MEASURES = ("qwk", "exact", "adjacent", "correlation", "smd")


def scale_name(scale: Scale) -> str:
    return f"{scale.low:g}:{scale.high:g}:{scale.step:g}"


def mean_where_defined(rows: list[Any]) -> np.ndarray:
    return np.ma.masked_invalid(rows).mean(0).filled(np.nan)


def measure(prompt: Prompt, method: str) -> np.ndarray:
    """In the order of MEASURES."""
    pairs = [(trial.marks, trial.suggested[method]) for trial in prompt.trials]
    return mean_where_defined(
        [
            (
                metrics.qwk(*pair),
                metrics.agreement(*pair),
                metrics.agreement(*pair, within=prompt.scale.step),
                metrics.correlation(*pair),
                metrics.smd(*pair),
            )
            for pair in pairs
        ]
    )


def resampled_qwk(prompt: Prompt, method: str, seed: int) -> np.ndarray:
    """Draws the judged essays again, with replacement. One seed draws the same essays for either method."""
    judged = np.unique(np.concatenate([trial.places for trial in prompt.trials]))
    random, chances, kappas = np.random.default_rng(seed), np.full(len(judged), 1 / len(judged)), []
    for _ in range(RESAMPLES // RESAMPLED_TOGETHER):
        times = random.multinomial(len(judged), chances, RESAMPLED_TOGETHER)  # [resamples, essays]
        by_class = [
            metrics.weighted_qwk(trial.marks, trial.suggested[method], times[:, judged.searchsorted(trial.places)])
            for trial in prompt.trials
        ]
        kappas.append(np.mean(by_class, 0))
    estimate = np.mean([metrics.qwk(trial.marks, trial.suggested[method]) for trial in prompt.trials])
    return metrics.recentred(np.concatenate(kappas), float(estimate))


def named(measures: np.ndarray, kappas: np.ndarray) -> dict[str, Any]:
    return dict(zip(MEASURES, map(figure, measures), strict=True)) | {"qwk_interval": interval(kappas)}


def subgroups(prompts: list[Prompt], method: str) -> dict[str, Any]:
    """An essay that is in several simulated classes counts once, with its mean error."""
    essays, numbers, errors = [], [], []
    for number, prompt in enumerate(prompts):
        own = defaultdict(list)
        for trial in (trial for trial in prompt.trials if np.ptp(trial.marks)):
            each = metrics.standardised_errors(trial.marks, trial.suggested[method])
            for place, error in zip(trial.places, each, strict=True):
                own[place].append(error)
        essays += [prompt.essays[place] for place in own]
        numbers += [number] * len(own)
        errors += [np.mean(each) for each in own.values()]
    arrays = np.array(numbers), np.array([essay.mark for essay in essays]), np.array(errors)
    columns = essays[0].groups if essays else {}
    return {column: group_figures([essay.groups[column] for essay in essays], *arrays) for column in columns}


def confusion(prompts: list[Prompt], method: str) -> dict[str, list[list[float]]]:
    """For each scale: a human mark, a suggested mark, and how often they came together."""
    counts: dict[str, Counter[tuple[float, float]]] = defaultdict(Counter)
    for prompt in prompts:
        for trial in prompt.trials:
            pairs = zip(trial.marks.tolist(), trial.suggested[method].tolist(), strict=True)
            counts[scale_name(prompt.scale)].update(pairs)
    return {scale: [[*pair, count] for pair, count in sorted(own.items())] for scale, own in counts.items()}


def evaluate(analyser: Analyser, sample: Sample, protocol: Protocol) -> dict[str, Any]:
    prompts, left_out = try_prompts(analyser, sample, protocol)
    method, methods = protocol.method, prompts[0].trials[0].suggested
    measures = {one: [measure(prompt, one) for prompt in prompts] for one in methods}
    kappas = {one: np.array([resampled_qwk(prompt, one, i) for i, prompt in enumerate(prompts)]) for one in methods}
    means = {one: mean_where_defined(measures[one]) for one in methods}
    by_prompt = {
        prompt.name: {
            "essays": len(prompt.essays) - (0 if protocol.simulated else protocol.marks),
            "scale": scale_name(prompt.scale),
            **named(measures[method][i], kappas[method][i]),
            "baseline_qwk": figure(measures["length"][i][0]),
        }
        for i, prompt in enumerate(prompts)
    }
    in_range = np.average(
        [trial.in_range for prompt in prompts for trial in prompt.trials],
        weights=[len(trial.marks) for prompt in prompts for trial in prompt.trials],
    )
    return {
        "method": method,
        "protocol": "few-marks" if protocol.marks else "no-marks",
        "marks_learned_from": protocol.marks,
        "essays": sum(one["essays"] for one in by_prompt.values()),
        "declined": sum(reason.startswith(DECLINED) for _, reason in left_out),
        **metrics.flag_figures([own for prompt in prompts for own in prompt.flags]),
        **named(means[method], kappas[method].mean(0)),
        "in_range": figure(in_range) if method == "models" else None,
        "qwk_by_prompt": {name: one["qwk"] for name, one in by_prompt.items()},
        "by_prompt": by_prompt,
        "baseline": named(means["length"], kappas["length"].mean(0)),
        "qwk_over_baseline": figure(means[method][0] - means["length"][0]),
        "qwk_over_baseline_interval": interval((kappas[method] - kappas["length"]).mean(0)),
        "ablations": {one: named(means[one], kappas[one].mean(0)) for one in methods if one not in METHODS},
        **(after_marks(prompts, method) if protocol.simulated else {}),
        "groups": subgroups(prompts, method),
        "confusion": confusion(prompts, method),
        "left_out": [{"reason": reason, "rows": rows} for reason, rows in by_reason(left_out).items()],
        "notes": sample.notes,
    }
