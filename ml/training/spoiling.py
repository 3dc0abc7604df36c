"""Changes made to training essays, so that the networks reward neither long words nor the words of one topic."""

import re
from collections import Counter, defaultdict

import numpy as np
import wordfreq
from tokenizers import Tokenizer

from ml.language.dictionary import Dictionary
from ml.training.corpora import Row

ENDINGS = ("ing", "ed", "ly", "s")
SPRINKLED_ESSAYS, LEAST_SPRINKLED, MOST_SPRINKLED = 0.07, 0.02, 0.15  # the last two are shares of the longer words
WORD_CHOICE_HEADS = ("vocabulary", "phraseology", "wording")
SWAPPED_ESSAYS, SWAPPED_WORDS = 0.5, 0.6
TOPICAL, LEAST_USES = 8, 20  # a topic word is this many times commoner under its prompt than under the others
EVERYDAY_WORDS = slice(500, 8000)  # by rank in English


def ending(word: str) -> str:
    return next((one for one in ENDINGS if word.endswith(one)), "")


class Sprinkler:
    """Puts long, rare words where they do not belong, and lowers the labels. The amounts are our choice."""

    def __init__(self) -> None:
        dictionary, self.by_ending = Dictionary(), defaultdict(list)
        for word in wordfreq.top_n_list("en", 60_000):
            if len(word) >= 7 and word.isalpha() and word in dictionary and dictionary.zipf(word) < 3.7:
                self.by_ending[ending(word)].append(word)

    def __call__(
        self, text: str, labels: dict[str, float], random: np.random.Generator
    ) -> tuple[str, dict[str, float]]:
        if random.random() >= SPRINKLED_ESSAYS:
            return text, labels
        share, is_added = random.uniform(LEAST_SPRINKLED, MOST_SPRINKLED), random.random() < 0.5

        def spoil(word: re.Match[str]) -> str:
            if random.random() >= share:
                return word[0]
            choices = self.by_ending[ending(word[0])]
            return choices[random.integers(len(choices))] + f" {word[0]}" * is_added

        spoiled = re.sub(r"\b[a-z]{4,}\b", spoil, text)
        cost = (0.3 + 4 * share) * (spoiled != text)  # in standard deviations
        return spoiled, {head: label - cost * (1 + (head in WORD_CHOICE_HEADS)) for head, label in labels.items()}


class TopicSwapper:
    """Swaps a prompt's own words for others, alike throughout an essay, so that they are as new as a new prompt's."""

    def __init__(self, tokenizer: Tokenizer, rows: list[Row]) -> None:
        uses: dict[str, Counter[int]] = defaultdict(Counter)
        for row in rows:
            uses[row.prompt].update(tokenizer.encode(row.text, add_special_tokens=False).ids)
        self.topical: dict[str, dict[int, str]] = {}
        everywhere = sum(uses.values(), Counter[int]())
        for prompt, own in uses.items():
            ratio = TOPICAL * own.total() / max(everywhere.total() - own.total(), 1)
            found = (id_ for id_, count in own.items() if count >= max(LEAST_USES, ratio * (everywhere[id_] - count)))
            words = {id_: tokenizer.decode([id_]).strip() for id_ in found}
            self.topical[prompt] = {id_: ending(word) for id_, word in words.items() if word.isalpha()}
        self.by_ending: dict[str, list[int]] = defaultdict(list)
        for word in wordfreq.top_n_list("en", EVERYDAY_WORDS.stop)[EVERYDAY_WORDS]:
            if word.isalpha() and len(ids := tokenizer.encode(f" {word}", add_special_tokens=False).ids) == 1:
                self.by_ending[ending(word)] += ids

    def __call__(self, ids: np.ndarray, prompt: str, random: np.random.Generator) -> None:
        if random.random() < SWAPPED_ESSAYS:
            original, topical = ids.copy(), self.topical[prompt]
            for id_ in sorted(topical.keys() & set(ids.tolist())):
                if random.random() < SWAPPED_WORDS and (choices := self.by_ending[topical[id_]]):
                    ids[original == id_] = choices[random.integers(len(choices))]
