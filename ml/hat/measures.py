"""Measures of one essay, from its spaCy parse, its notes and its discourse spans."""

from itertools import pairwise
from math import log, log1p
from typing import TYPE_CHECKING

import numpy as np

from ml.analysis import Note, Span

if TYPE_CHECKING:
    from spacy.tokens import Doc  # ml.language must be the first to import spaCy

    from ml.language.dictionary import Dictionary

LINKS = frozenset(
    """although because besides consequently conversely finally furthermore hence however instead likewise
    meanwhile moreover nevertheless otherwise overall similarly since therefore though thus unless
    whereas while yet""".split()
)
CLAUSES = frozenset(("advcl", "ccomp", "relcl", "acl", "csubj"))
OVERLONG_WORDS, VARIETY_WINDOW, MOST_PARAGRAPHS = 45, 40, 6
COMMON = 4.5  # a Zipf frequency: about thirty times in a million words
PAIRED = 4.8  # a Zipf frequency. Words this common are listed together if people write them together.
VERB_RULES = ("agreement", "verb-form")
MISSING = -1.5  # the strength of an element that is not there: below the weakest one that is


def words_of(doc: Doc) -> list[str]:
    return [token.lower_ for token in doc if token.is_alpha]


def repeated_share(words: list[str], length: int) -> float:
    runs = list(zip(*(words[i:] for i in range(length)), strict=False))
    return 1 - len(set(runs)) / len(runs) if runs else 0.0


def unusual_pairs(doc: Doc, dictionary: Dictionary) -> float:
    """The share of pairs of common words that edited English seldom has, such as "depend of"."""
    common = [word if len(word := token.lower_) > 1 and dictionary.zipf(word) >= PAIRED else "" for token in doc]
    pairs = [pair for pair in pairwise(common) if all(map(str.isalpha, pair))]
    return sum(not dictionary.pairs.uses(*pair) for pair in pairs) / (len(pairs) + 5)


def language_measures(text: str, doc: Doc, notes: list[Note], dictionary: Dictionary) -> dict[str, float]:
    """`notes` point into `text`. `doc` is its parse, with the names disguised."""
    words = words_of(doc)
    count = max(len(words), 1)
    sentences = [own for sentence in doc.sents if (own := [token.lower_ for token in sentence if token.is_alpha])]
    # Only real words count towards vocabulary, so that a misspelling never adds to it.
    misspelled = {text[note.start : note.end].lower() for note in notes if note.kind == "spelling"}
    sound = {
        word: frequency
        for word in set(words) - misspelled
        if word in dictionary and (frequency := dictionary.zipf(word))
    }
    stretches = [words[i : i + VARIETY_WINDOW] for i in range(0, max(1, count - VARIETY_WINDOW + 1), 10)]
    return {
        "log_words": log(count),
        "log_sentences": log(max(len(sentences), 1)),
        "log_distinct_words": log1p(len(sound)),
        "paragraphs": min(sum(len(line.split()) > 15 for line in text.splitlines()), MOST_PARAGRAPHS),
        "linking_words": len(LINKS.intersection(words)),
        "repeated_phrases": repeated_share(words, 3),
        "word_variety": float(np.mean([len(sound.keys() & set(part)) / max(len(part), 1) for part in stretches])),
        "less_common_words": log1p(sum(frequency < COMMON for frequency in sound.values())),
        "word_length": sum(len(word) for word in words if word in sound) / count,
        "overlong_sentences": sum(len(own) for own in sentences if len(own) > OVERLONG_WORDS) / count,
        "clauses": sum(token.dep_ in CLAUSES for token in doc) / count,
        "opening_variety": len({own[0] for own in sentences}) / max(len(sentences), 1),
        "spelling_errors": (sum(note.kind == "spelling" for note in notes) / count) ** 0.5,
        "grammar_errors": (sum(note.kind == "grammar" for note in notes) / count) ** 0.5,
        "verb_errors": (sum(note.rule in VERB_RULES for note in notes) / count) ** 0.5,
        "unusual_pairs": unusual_pairs(doc, dictionary),
    }


def discourse_measures(text: str, spans: list[Span]) -> dict[str, float]:
    def labelled(label: str) -> list[Span]:
        return [span for span in spans if span.label == label]

    def strength(label: str) -> float:
        return float(np.mean([span.strength for span in labelled(label)] or [MISSING]))

    return {
        "position_strength": strength("Position"),
        "claims": min(len(labelled("Claim")), 6),
        "claim_strength": strength("Claim"),
        "other_side": bool(labelled("Counterclaim")) + bool(labelled("Rebuttal")),
        "evidence_pieces": min(len(labelled("Evidence")), 5),
        "log_evidence_words": log(30 + sum(len(text[span.start : span.end].split()) for span in labelled("Evidence"))),
        "evidence_strength": strength("Evidence"),
        "lead_strength": strength("Lead"),
        "conclusion_strength": strength("Concluding Statement"),
    }
