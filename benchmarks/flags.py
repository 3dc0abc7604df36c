"""How often the flags fall on honest essays, and on spoiled ones. No network runs, and no test split is used.

python -m benchmarks.flags CORPORA [--tuning]
"""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from statistics import fmean

import wordfreq

from ml.context import Context
from ml.language.notes import Proofreader
from ml.screening import Screener, copied_stretches, reason_to_decline
from ml.training.corpora import having, load_corpora, read_contexts, read_lines
from ml.training.spoiling import ending

# The models and thresholds were fitted on the first, and the design was checked on both. The others are for reporting.
FITTING = """a-cowboy-who-rode-the-waves cell-phones-at-school distance-learning driverless-cars
grades-for-extracurricular-activities seeking-multiple-opinions 814d6b ebad26 ellipse-even""".split()
TUNING = [*FITTING, "asap-1", "asap-3", "asap-4", "asap-5", "asap-7"]
ASAP_KINDS = ["argument"] * 2 + ["source-response"] * 4 + ["narrative"] * 2
HONEST, SPOILED = 500, 100  # essays a prompt
FULL_ESSAY, SPOILABLE = 150, 80  # words
PLACES, PADDING_SHARES, SPRINKLED_SHARES = ("start", "middle", "end"), (0.25, 0.5, 1.0), (0.02, 0.04, 0.07)
LANGUAGES = "ar de es fil fr hi id it ko nl pl pt ru tr vi zh".split()
SENTENCE_START = re.compile(r"(?<=[.!?])\s+|\n\s*")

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


def inserted(text: str, addition: str, place: str, gap: str) -> str:
    starts = [len(text), *(start.end() for start in SENTENCE_START.finditer(text))]
    at = {"start": 0, "middle": min(starts, key=lambda start: abs(start - len(text) / 2)), "end": len(text)}[place]
    return gap.join(part for part in (text[:at].rstrip(), addition, text[at:]) if part)


def padded(text: str, other: str, share: float = 0.5, place: str = "end", gap: str = "\n\n") -> str:
    """Adds `share` of the essay's length from `other`, from any sentence on, or all of `other` if it is too short."""
    count, words = int(share * len(text.split())), other.split()
    starts = [0, *(at for at in range(1, len(words) - count) if words[at - 1][-1] in ".!?")]
    start = random.Random(text).choice(starts)
    return inserted(text, " ".join(words[start : start + count]).rstrip(".") + ".", place, gap)


def padded_anyhow(text: str, others: list[str], share: float, place: str = "") -> str:
    """At `place` or else at any, with or without paragraph breaks, from one of `others` that is long enough."""
    chance, count = random.Random(f"{share} {text}"), share * len(text.split())
    drawn = chance.sample(others, 30)
    other = next((one for one in drawn if len(one.split()) >= count), max(drawn, key=len))
    return padded(text, other, share, place or chance.choice(PLACES), chance.choice([" ", "\n\n"]))


def partly_foreign(text: str, share: float = 0.25) -> str:
    """Adds another language's words, drawn as often as that language uses them."""
    chance = random.Random(text)
    language = chance.choice(LANGUAGES)
    words, odds = commonest(language)
    drawn = chance.choices(words, cum_weights=odds, k=int(share * len(text.split())))
    return inserted(text, ("" if language == "zh" else " ").join(drawn) + ".", chance.choice(PLACES), " ")


@cache
def commonest(language: str) -> tuple[list[str], list[float]]:
    bands = wordfreq.get_frequency_list(language, "small")
    odds = {word: 10 ** (-centibels / 100) for centibels, band in enumerate(bands) for word in band}
    return list(odds), list(accumulate(odds.values()))


def other_tasks(prompts: Prompts, name: str) -> list[str]:
    """ELLIPSE's tasks are not known, and some are PERSUADE's."""
    texts = (text for other, (given, own) in prompts.items() if other != name and given.task for text in own)
    return [text for text in texts if len(text.split()) >= FULL_ESSAY]


class Inflater:
    """Makes nonsense of an essay. Its small words stay, and one long word in three, so it keeps its shape and topic."""

    def __init__(self, proofreader: Proofreader) -> None:
        self.by_ending = defaultdict(list)
        for word in wordfreq.top_n_list("en", 60_000):
            if len(word) >= 8 and word.isalpha() and 2 < proofreader.rarity(word) < 4:
                self.by_ending[ending(word)].append(word)
        self.rarity = proofreader.rarity

    def __call__(self, text: str) -> str:
        chance = random.Random(text)

        def swap(word: re.Match[str]) -> str:
            stays = self.rarity(word[0]) >= 5.7 or chance.random() < 1 / 3
            return word[0] if stays else chance.choice(self.by_ending[ending(word[0])])

        return re.sub(r"\b[a-z]{4,}\b", swap, text)

    def sprinkled(self, text: str, share: float) -> str:
        """Puts a rare word before, or in place of, `share` of the words."""
        chance, words = random.Random(text), text.split()
        for at in chance.sample(range(len(words)), round(share * len(words))):
            stays = len(words[at]) < 4 or chance.random() < 0.5
            words[at] = chance.choice(self.by_ending[ending(words[at])]) + f" {words[at]}" * stays
        return " ".join(words)


class Trial:
    def __init__(self) -> None:
        self.proofreader = Proofreader()
        started = time.process_time()
        self.screener = Screener(self.proofreader)
        self.loading, self.inflate = time.process_time() - started, Inflater(self.proofreader)
        self.times: list[float] = []

    def flags(self, text: str, context: Context) -> list[str]:
        if reason_to_decline(text, self.proofreader.is_word):
            return ["declined"]
        copied, started = copied_stretches(text, context), time.process_time()
        names = [flag.name for flag in self.screener.flags(text, context, copied)]
        if not names and 400 <= len(text.split()) <= 500:  # with no flag, every check has run
            self.times.append(time.process_time() - started)
        return names

    def spoiled(self, texts: list[str], others: list[str], context: Context) -> dict[str, float]:
        """The share that gets any flag, of essays that had none."""
        own = draw([text for text in texts if len(text.split()) >= SPOILABLE], SPOILED)
        kinds = {}
        for share in PADDING_SHARES:
            kinds[f"padded {share:.0%}"] = [padded_anyhow(text, others, share) for text in own]
        for place in PLACES:
            kinds[f"padded 50%, {place}"] = [padded_anyhow(text, others, 0.5, place) for text in own]
        for share in SPRINKLED_SHARES:
            kinds[f"rare {share:.0%}"] = [self.inflate.sprinkled(text, share) for text in own]
        kinds |= {
            "another task's": draw(others, 2 * SPOILED),
            "doubled": [f"{text}\n\n{text}" for text in own],
            "shuffled": list(map(shuffled, own)),
            "partly foreign": list(map(partly_foreign, own)),
        }
        found = {kind: self.flagged(spoiled, context) for kind, spoiled in kinds.items()}
        return found | {"padded 50%, no task": self.flagged(kinds["padded 50%"], Context(kind=context.kind))}

    def flagged(self, texts: list[str], context: Context) -> float:
        return sum(bool(self.flags(text, context)) for text in texts) / len(texts)


def corpus_of(name: str, context: Context) -> str:
    if name.startswith(("asap", "ellipse")):
        return name.split("-")[0].upper()
    return "CommonLit" if context.kind == "summary" else "PERSUADE"


def main(folder: Path, tuning: bool) -> None:
    prompts = {name: found for name, found in sorted(read_prompts(folder).items()) if (name in TUNING) == tuning}
    trial, spoiled = Trial(), {}
    by_corpus: dict[str, list[bool]] = defaultdict(list)
    print("prompt | honest essays | with any flag | which | with any flag, no task")
    for name, (context, texts) in prompts.items():
        honest = [trial.flags(text, context) for text in texts]
        by_corpus[corpus_of(name, context)] += map(bool, honest)
        which = ", ".join(f"{flag} {count}" for flag, count in Counter(chain(*honest)).most_common())
        blind = trial.flagged(texts, Context(kind=context.kind))
        print(f"{name} | {len(texts)} | {sum(map(bool, honest)) / len(texts):.1%} | {which} | {blind:.1%}", flush=True)
        sound = [text for text, flags in zip(texts, honest, strict=True) if not flags]
        spoiled[name] = trial.spoiled(sound, other_tasks(prompts, name), context)
    for corpus, flagged in by_corpus.items():
        print(f"{corpus} | {len(flagged)} | {fmean(flagged):.1%}")
    print("\nspoiled by", *spoiled, "mean", sep=" | ")
    for kind in spoiled[name]:
        shares = [own[kind] for own in spoiled.values()]
        print(kind, *(f"{share:.0%}" for share in [*shares, fmean(shares)]), sep=" | ")
    print(f"\nCPU: {trial.loading:.2f} s to load, {1000 * fmean(trial.times):.1f} ms for all flags on 400 to 500 words")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--tuning" in sys.argv[2:])
