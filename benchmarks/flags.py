"""How often the flags fall on honest essays, and on spoiled ones. No network runs, and no test split is used.

python -m benchmarks.flags CORPORA [--tuning]
"""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import wordfreq

from ml.context import Context
from ml.language.notes import Proofreader
from ml.screening import Screener, copied_stretches, reason_to_decline
from ml.training.corpora import having, load_corpora, read_contexts, read_lines

# The thresholds were chosen on these. The others are for reporting.
TUNING = """a-cowboy-who-rode-the-waves driverless-cars grades-for-extracurricular-activities seeking-multiple-opinions
814d6b asap-1 asap-3 asap-5 asap-7 ellipse-even""".split()
ASAP_KINDS = ["argument"] * 2 + ["source-response"] * 4 + ["narrative"] * 2
HONEST, SPOILED, FULL_ESSAY = 500, 200, 150  # essays a prompt, essays a prompt, words

Prompts = dict[str, tuple[Context, list[str]]]


def read_prompts(folder: Path) -> Prompts:
    corpora, found = load_corpora(folder), defaultdict(list)
    for row in having(corpora.essays + corpora.summaries, "train", "fit", "tune"):
        found[row.prompt, row.context].append(row.text)
    for number, row in enumerate(having(corpora.language, "train", "fit")):
        found[f"ellipse-{'odd' if number % 2 else 'even'}", row.context].append(row.text)
    asap = read_contexts(folder / "asap.prompts.json", "argument")
    for line in read_lines(folder / "asap.jsonl.gz"):
        if line["meta"]["folds"][0] == "dev":
            given, kind = asap[line["prompt"]], ASAP_KINDS[int(line["prompt"]) - 1]
            found[f"asap-{line['prompt']}", Context(given.task, given.passage, kind)].append(line["text"])
    return {name: (context, draw(texts, HONEST)) for (name, context), texts in found.items()}


def draw(texts: list[str], count: int) -> list[str]:
    return random.Random(0).sample(texts, min(count, len(texts)))


def shuffled(text: str) -> str:
    words = text.split()
    return " ".join(random.Random(text).sample(words, len(words)))


class Inflater:
    """Makes nonsense of an essay. Its small words stay, and one long word in three, so it keeps its shape and topic."""

    def __init__(self, proofreader: Proofreader) -> None:
        self.by_ending = defaultdict(list)
        for word in wordfreq.top_n_list("en", 60_000):
            if len(word) >= 8 and word.isalpha() and 2 < proofreader.rarity(word) < 4:
                self.by_ending[self.ending(word)].append(word)
        self.rarity = proofreader.rarity

    def ending(self, word: str) -> str:
        return next((ending for ending in ("ing", "ed", "ly", "s") if word.endswith(ending)), "")

    def __call__(self, text: str) -> str:
        chance = random.Random(text)

        def swap(word: re.Match[str]) -> str:
            stays = self.rarity(word[0]) >= 5.7 or chance.random() < 1 / 3
            return word[0] if stays else chance.choice(self.by_ending[self.ending(word[0])])

        return re.sub(r"\b[a-z]{4,}\b", swap, text)


def main(folder: Path, tuning: bool) -> None:
    prompts = {name: found for name, found in read_prompts(folder).items() if (name in TUNING) == tuning}
    proofreader = Proofreader()
    started = time.process_time()
    screener = Screener(proofreader.is_word, proofreader.rarity)
    loading, inflate, times = time.process_time() - started, Inflater(proofreader), []

    def flags(text: str, context: Context) -> list[str]:
        if reason_to_decline(text, proofreader.is_word):
            return ["declined"]
        copied, started = copied_stretches(text, context), time.process_time()
        names = [flag.name for flag in screener.flags(text, context, copied)]
        if 400 <= len(text.split()) <= 500:
            times.append(time.process_time() - started)
        return names

    def caught(name: str, texts: list[str], context: Context) -> str:
        return f"{sum(name in flags(text, context) for text in texts) / len(texts):.1%}"

    print("prompt | honest essays | with any flag | which | another task's | shuffled | rare words")
    for name, (context, texts) in sorted(prompts.items()):
        honest = [flags(text, context) for text in texts]
        # ELLIPSE's tasks are not known, and some are PERSUADE's.
        others = [text for other, (given, own) in prompts.items() if other != name and given.task for text in own]
        others = draw([text for text in others if len(text.split()) >= FULL_ESSAY], SPOILED)
        own = draw([text for text in texts if len(text.split()) >= 60], SPOILED)
        cells = [
            f"{name} | {len(texts)} | {sum(map(bool, honest)) / len(texts):.1%}",
            ", ".join(f"{flag} {count}" for flag, count in Counter(one for found in honest for one in found).items()),
            caught("off-topic", others, context),
            caught("nonsense", [shuffled(text) for text in own], context),
            caught("nonsense", [inflate(text) for text in own], context),
        ]
        print(" | ".join(cells), flush=True)
    print(f"CPU: {loading:.2f} s to load, {1000 * sum(times) / len(times):.1f} ms for all flags on 400 to 500 words")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--tuning" in sys.argv[2:])
