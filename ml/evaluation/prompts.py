"""Scores a sample's essays and tries each prompt's, keeping account of every essay that drops out."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from ml.analyser import Analyser
from ml.analysis import Declined, Flag
from ml.evaluation.ablations import Ablations
from ml.evaluation.baseline import length_alone
from ml.evaluation.sample import Essay, NothingToMeasure, Protocol, Sample
from ml.evaluation.trials import Merits, Trial, run_trials
from ml.scale import Scale
from ml.standard.profile import Profile
from ml.standard.standard import Marked

DECLINED = "Declined by the models. "
LEARNED_FROM = "Its mark was learned from, so it is not judged."


@dataclass(frozen=True)
class Prompt:
    name: str
    scale: Scale
    essays: list[Essay]
    marked: list[Marked]  # the same essays, as the models see them
    flags: list[list[Flag]]
    merits: Merits
    trials: list[Trial]


def unfit(essays: list[Essay], protocol: Protocol) -> str | None:
    if len(essays) < protocol.fewest:
        learning = f", {protocol.marks} of them to learn from" if protocol.marks else ""
        return f"Its assignment has fewer than the {protocol.fewest} essays that are needed{learning}."
    if protocol.fewest and len({essay.mark for essay in essays}) == 1:
        return "Every essay of its assignment has the same mark."
    return None


def fit_prompts(essays: list[Essay], protocol: Protocol, left_out: list[tuple[str, str]]) -> dict[str, list[Essay]]:
    """The essays of each prompt that can be measured. The others are added to `left_out`."""
    by_prompt, kept = defaultdict(list), {}
    for essay in essays:
        by_prompt[essay.prompt].append(essay)
    for name, own in sorted(by_prompt.items()):
        if reason := unfit(own, protocol):
            left_out += [(essay.where, reason) for essay in own]
        else:
            kept[name] = own
    if not kept:
        reasons = (f"{len(rows)} left out: {reason}" for reason, rows in by_reason(left_out).items())
        raise NothingToMeasure("\n".join(["No essay is left to measure.", *reasons]))
    return kept


def by_reason(left_out: list[tuple[str, str]]) -> dict[str, list[str]]:
    rows = defaultdict(list)
    for where, reason in left_out:
        rows[reason].append(where)
    return rows


def try_prompts(analyser: Analyser, sample: Sample, protocol: Protocol) -> tuple[list[Prompt], list[tuple[str, str]]]:
    left_out = list(sample.left_out)
    essays = [essay for own in fit_prompts(sample.essays, protocol, left_out).values() for essay in own]
    results = analyser.analyse((essay.text, essay.context) for essay in essays)
    scored, flags = {}, {}
    for result, essay in zip(tqdm(results, "scoring", len(essays), mininterval=5), essays, strict=True):
        if isinstance(result, Declined):
            left_out.append((essay.where, DECLINED + result.reason))
        else:
            scored[essay] = Marked(Profile.of(essay.text, result, essay.context.family), essay.mark)
            flags[essay] = result.flags

    prompts, ablations = [], Ablations(analyser.bundle)
    for name, own in fit_prompts(list(scored), protocol, left_out).items():
        scale, marked = sample.scales[name], [scored[essay] for essay in own]
        profiles = [one.essay for one in marked]
        merits = {"length": np.array(list(map(length_alone, profiles))), **ablations(profiles)}
        trials = run_trials(marked, merits, scale, protocol.marks, protocol.simulated)
        prompts.append(Prompt(name, scale, own, marked, [flags[essay] for essay in own], merits, trials))
        if not protocol.simulated:
            judged = set(trials[0].places.tolist())
            left_out += [(essay.where, LEARNED_FROM) for place, essay in enumerate(own) if place not in judged]
    return prompts, left_out
