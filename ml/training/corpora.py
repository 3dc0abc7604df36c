"""Reads the corpus files and gives each text one role, the same in every corpus that holds it."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ml.context import Context

# train: teaches the encoders. fit: teaches the hat and the span ranker, which need texts new to the encoders.
# tune: unseen prompts, for choices. seen: test essays from the training prompts. test: test prompts.
Role = Literal["train", "fit", "tune", "seen", "test"]
FILES = ("persuade", "persuade_discourse", "ellipse", "commonlit")
SEEN_TEST_ESSAYS, RANKER_ESSAYS, HAT_ESSAYS, TRAIT_ESSAYS = 500, 400, 1200, 600
SUMMARY_FIT_SHARE = 0.2


@dataclass(frozen=True)
class Row:
    id: str
    prompt: str
    text: str
    context: Context
    scores: dict[str, float]
    spans: list[dict[str, Any]]
    role: Role


@dataclass(frozen=True)
class Corpora:
    essays: list[Row]  # PERSUADE 2.0: holistic scores
    discourse: list[Row]  # PERSUADE 1.0: spans, some rated
    language: list[Row]  # ELLIPSE
    summaries: list[Row]  # CommonLit

    def by_file(self) -> dict[str, list[Row]]:
        return dict(zip(FILES, vars(self).values(), strict=True))


def having(rows: list[Row], *roles: Role) -> list[Row]:
    return [row for row in rows if row.role in roles]


def needed_files(folder: Path) -> list[Path]:
    names = [*(f"{name}.jsonl.gz" for name in FILES), "persuade.prompts.json", "commonlit.prompts.json", "splits.json"]
    return [folder / name for name in names]


def read_lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_contexts(path: Path, kind: str) -> dict[str, Context]:
    prompts = json.loads(path.read_text(encoding="utf-8"))
    return {name: Context(about["task"] or "", about["source_text"] or "", kind) for name, about in prompts.items()}


def shuffled(ids: set[str]) -> list[str]:
    """An order that no seed changes, so that held-out essays stay held out from run to run."""
    return sorted(ids, key=lambda id_: hashlib.sha256(id_.encode()).digest())


def persuade_roles(lines: dict[str, list[dict[str, Any]]], prompts: dict[Role, list[str]]) -> dict[str, Role]:
    both = lines["persuade"] + lines["persuade_discourse"]
    roles = {line["id"]: role for role in prompts for line in both if line["prompt"] in prompts[role]}
    roles |= {line["id"]: "test" for line in lines["ellipse"] if line["meta"]["split"] == "test"}
    tagged = shuffled({line["id"] for line in lines["persuade_discourse"]} - roles.keys())
    untagged = shuffled({line["id"] for line in lines["persuade"]} - roles.keys() - set(tagged))
    # A small corpus gives up a share of its essays, not a count.
    seen, ranked = min(SEEN_TEST_ESSAYS, len(tagged) // 8), min(RANKER_ESSAYS, len(tagged) // 4)
    roles |= dict.fromkeys(tagged[:seen], "seen")
    roles |= dict.fromkeys(tagged[seen : seen + ranked] + untagged[: min(HAT_ESSAYS, len(untagged) // 2)], "fit")
    rated = shuffled({line["id"] for line in lines["ellipse"]} - roles.keys() - {line["id"] for line in both})
    roles |= dict.fromkeys(rated[: min(TRAIT_ESSAYS, len(rated) // 2)], "fit")
    return roles


def load_corpora(folder: Path) -> Corpora:
    lines = {name: read_lines(folder / f"{name}.jsonl.gz") for name in FILES}
    splits = json.loads((folder / "splits.json").read_text(encoding="utf-8"))
    contexts = read_contexts(folder / "persuade.prompts.json", "argument")
    contexts |= read_contexts(folder / "commonlit.prompts.json", "summary")

    roles = persuade_roles(lines, splits["persuade"])
    roles |= {line["id"]: "test" for line in lines["commonlit"] if line["prompt"] in splits["commonlit"]["test"]}
    summaries = shuffled({line["id"] for line in lines["commonlit"]} - roles.keys())
    roles |= dict.fromkeys(summaries[: int(len(summaries) * SUMMARY_FIT_SHARE)], "fit")

    def rows(name: str) -> list[Row]:
        # A test essay of one corpus that another corpus holds outside its own test split is not used there at all.
        def in_own_test(line: dict[str, Any]) -> bool:
            if name == "ellipse":
                return bool(line["meta"]["split"] == "test")
            return line["prompt"] in splits[name.removesuffix("_discourse")]["test"]

        return [
            Row(
                id=line["id"],
                prompt=line["prompt"] or "",
                text=line["text"],
                context=Context() if name == "ellipse" else contexts[line["prompt"]],
                scores=line.get("scores", {}),
                spans=line.get("spans", []),
                role="test" if in_own_test(line) else roles.get(line["id"], "train"),
            )
            for line in lines[name]
            if in_own_test(line) or roles.get(line["id"]) != "test"
        ]

    return Corpora(*(rows(name) for name in FILES))
