"""Reads a corpus that the models did not learn from, and the groups of any corpus's essays."""

import json
from dataclasses import replace
from pathlib import Path

from ml.context import Context
from ml.evaluation.sample import Essay, NothingToMeasure, Sample
from ml.scale import Scale
from ml.training.corpora import read_lines

SUFFIX = ".jsonl.gz"
KINDS = {"narrative": "narrative", "source-based response": "source-response", "summary": "summary"}


def prompts_file(corpus: Path) -> Path:
    return corpus.with_name(corpus.name.removesuffix(SUFFIX) + ".prompts.json")


def lines_by_id(corpus: Path) -> list[tuple[str, dict]]:
    return [(str(line.get("id", f"line {number}")), line) for number, line in enumerate(read_lines(corpus), 1)]


def read_corpus(corpus: Path, tuning: bool) -> Sample:
    """The essays kept for tuning, which are the dev set of fold 0, or else all the others."""
    abouts, sample = json.loads(prompts_file(corpus).read_bytes()), Sample([], {})
    for id_, line in lines_by_id(corpus):
        if (line.get("meta", {}).get("folds", [""])[0] == "dev") == tuning:
            prompt, about = line["prompt"], abouts[line["prompt"]]
            context = Context(about["task"] or "", about["source_text"] or "", KINDS.get(about["genre"], "argument"))
            sample.essays.append(Essay(id_, prompt, line["text"], context, float(line["scores"]["overall"])))
            sample.scales[prompt] = Scale(*about["scales"]["overall"])
    return sample


def with_groups(sample: Sample, corpus: Path, fields: list[str]) -> Sample:
    """`fields` are keys of each line's `meta`."""
    metas = {id_: line.get("meta", {}) for id_, line in lines_by_id(corpus)}
    known = {field for meta in metas.values() for field in meta}
    if missing := next((field for field in fields if field not in known), None):
        raise NothingToMeasure(f'No essay has "{missing}" in its meta. There are: {", ".join(sorted(known))}.')

    def groups(essay: Essay) -> dict[str, str]:
        meta = metas[essay.where]
        return {field: "" if meta.get(field) is None else str(meta[field]) for field in fields}

    return replace(sample, essays=[replace(essay, groups=groups(essay)) for essay in sample.essays])
