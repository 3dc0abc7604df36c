"""How many spelling and grammar notes are needless, and how many errors get none. No test essay is used.

python -m benchmarks.notes CORPORA [--tuning] [--sample]

The seeding knows nothing of the rules: an error may fall wherever its word stands, even where no reader could tell.
"""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ml.context import Context
from ml.language.notes import Proofreader
from ml.language.pipeline import load_pipeline
from ml.observer import language_tools
from ml.training.corpora import Row, having, load_corpora, read_contexts, shuffled

if TYPE_CHECKING:
    from spacy.language import Language  # ml.language must be the first to import spaCy
    from spacy.tokens import Doc

CACHE = Path(__file__).parents[1] / ".cache"
# The rules were written on these prompts. The others are for reporting.
TUNING = {
    "summer-projects",
    "mandatory-extracurricular-activities",
    "does-the-electoral-college-work",
    "driverless-cars",
}
BEST_ESSAYS, LEAST_MARK = 60, 5  # a prompt; out of 6
PARSED, SEEDS, SEEDS_A_SWAP = 700, 200, 40  # sentences; errors of a kind; errors of one word for another
UNREAD_SHARE, SAMPLED_ESSAYS, SAMPLED_NOTES = 0.2, (80, 40), 200  # the essays are PERSUADE's and ELLIPSE's
SAMPLE_SEED = 287  # the first whose essays are all apart from those of seed 0, which has informed the rules

# What was meant > what is written. Each swap counts the same, or "to" would outnumber all the others together.
CONFUSIONS = {
    "their, there, they're": "their>there there>their they're>their they're>there",
    "its, it's": "it's>its its>it's",
    "your, you're": "you're>your your>you're",
    "then, than": "than>then then>than",
    "to, too": "too>to to>too",
    "other pairs": "lose>loose affect>effect effect>affect whether>weather were>where where>were know>no choose>chose "
    "accept>except advice>advise through>threw which>witch write>right think>thing from>form",
}
IRREGULAR = {"is": "are", "are": "is", "am": "is", "was": "were", "were": "was", "has": "have", "have": "has"}
PRONOUNS = {"i", "you", "he", "she", "it", "we", "they"}


class Seed(NamedTuple):
    sentence: str
    start: int
    end: int
    error: str  # stands in place of sentence[start:end]
    part: str = ""  # a narrower kind, to report beside the whole

    @property
    def text(self) -> str:
        return self.sentence[: self.start] + self.error + self.sentence[self.end :]


def misspell(word: str) -> str:
    """A letter left out, doubled or swapped, or a vowel written by ear. The result may be another word."""
    chance = random.Random(word)
    at = chance.randrange(1, len(word) - 1)
    slips = [word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:]]
    slips += [word[:at] + word[at + 1] + word[at] + word[at + 2 :], re.sub(r"(.)\1", r"\1", word, count=1)]
    slips += [word[:at] + re.sub("[aeiou]", chance.choice("aeiou"), word[at:], count=1)]
    return chance.choice([slip for slip in slips if slip != word])


def with_s(verb: str) -> str:
    return "has" if verb == "have" else re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"([sxzo]|[cs]h)$", r"\1e", verb)) + "s"


# Kind -> where it can fall, and what is written there.
SLIPS: dict[str, tuple[str, Callable[[str], str]]] = {
    "spelling": (r"(?<![\w'-])[a-z]{4,}(?![\w'-])", misspell),
    "contraction with no apostrophe": (
        r"(?i)\b(?:\w+'(?:t|re|ve|ll|m|d)|(?:it|that|there|he|she|what|who|let)'s)\b",
        lambda word: word.replace("'", ""),
    ),
    "no capital to start": (r"^[A-Z][a-z]*", str.lower),
    "small i": (r"\bI\b", str.lower),
    "no space after a comma": (r", (?=\w)", str.strip),
    "a, an": (r"(?<!\S)(?:an?|^An?)(?= )", lambda word: word[0] if word[1:] else f"{word}n"),
    "doubled word": (r"(?<!\S)[A-Za-z']+(?= )", lambda word: f"{word} {word if word == 'I' else word.lower()}"),
}


def swaps(sentences: list[str], pattern: str, spoil: Callable[[str], str], part: str = "") -> list[Seed]:
    places = [match for sentence in sentences for match in re.finditer(pattern, sentence)]
    chosen = random.Random(0).sample(places, min(SEEDS_A_SWAP if part else SEEDS, len(places)))
    return [Seed(match.string, *match.span(), spoil(match[0]), part) for match in chosen]


def in_case_of(written: str, meant: str) -> str:
    return written.capitalize() if meant[0].isupper() else written


def verb_seeds(doc: Doc) -> Iterator[tuple[str, Seed]]:
    """Every verb that shows number, and every verb after a modal, going by the parse of the sound sentence."""
    for verb in doc:
        word, place = verb.text, (doc.text, verb.idx, verb.idx + len(verb))
        if not (word.isalpha() and word.islower()):
            continue
        if verb.tag_ in ("VBZ", "VBP") or word in ("was", "were"):
            clause = verb.head if verb.dep_.startswith("aux") else verb
            subject = next((child for child in clause.children if child.dep_.startswith(("nsubj", "expl"))), None)
            part = "any other subject"
            if subject is not None and subject.lower_ in PRONOUNS:
                part = "I, you, he, she, it, we or they"
            elif subject is not None and subject.tag_ in ("NN", "NNS") and subject.i == verb.i - 1:
                part = f"a {'plural' if subject.tag_ == 'NNS' else 'singular'} noun next to its verb"
            error = IRREGULAR.get(word) or (verb._.plain_verb if verb.tag_ == "VBZ" else with_s(word))
            if error != word:
                yield "agreement", Seed(*place, error, part)
        elif verb.tag_ == "VB" and word != "be" and any(child.tag_ == "MD" for child in verb.lefts):
            yield "-s after a modal", Seed(*place, with_s(word))


def seeds(texts: list[str], nlp: Language) -> dict[str, list[Seed]]:
    """Quoted words are left out, since they get no notes by design."""
    pieces = (piece for text in texts for piece in re.split(r"(?<=[.?!])\s+|\n", text.replace("\u2019", "'")))
    tidy = (" ".join(piece.split()) for piece in pieces)
    sentences = [piece for piece in tidy if re.fullmatch(r'[A-Z][^"\u201c\u201d_]{20,300}[.?!]', piece)]
    found = defaultdict(list, {kind: swaps(sentences, *how) for kind, how in SLIPS.items()})
    for kind, listing in CONFUSIONS.items():
        for swap in listing.split():
            meant, written = swap.split(">")
            found[kind] += swaps(sentences, rf"(?i)(?<!\S){meant}(?![\w'-])", partial(in_case_of, written), swap)
    for doc in nlp.pipe(random.Random(0).sample(sentences, min(PARSED, len(sentences)))):
        for kind, seed in verb_seeds(doc):
            found[kind].append(seed)
    return found


def parsed(text: str, context: Context, nlp: Language) -> Doc:
    """As in scoring, with the names disguised."""
    return language_tools(CACHE, "").names.disguise(text, context).parse(nlp)[0]


def is_found(seed: Seed, doc: Doc, proofreader: Proofreader) -> bool:
    """A note must lie on the error, and its fix, if it has one, must give the sentence back."""
    for note in proofreader.notes(doc, Context()):
        if note.start < seed.start + len(seed.error) and note.end > seed.start:
            return note.fix is None or seed.text[: note.start] + note.fix + seed.text[note.end :] == seed.sentence
    return False


def print_recall(texts: list[str], nlp: Language, proofreader: Proofreader) -> None:
    def share(found: list[bool]) -> str:
        return f"{sum(found)} of {len(found)} | {sum(found) / max(1, len(found)):.0%}"

    confused = []
    for kind, sown in seeds(texts, nlp).items():
        docs = (parsed(seed.text, Context(), nlp) for seed in sown)
        found = [is_found(seed, doc, proofreader) for seed, doc in zip(sown, docs, strict=True)]
        confused += found if kind in CONFUSIONS else []
        print(f"{kind} | {share(found)}")
        for part in sorted({seed.part for seed in sown} - {""}):
            print(f"    {part} | {share([one for one, seed in zip(found, sown, strict=True) if seed.part == part])}")
    print(f"all confused words | {share(confused)}")


def parted(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Essays that may be read while writing rules, and those kept for the sample. An id falls on one side only."""
    by_id = {row.id: row for row in rows}
    ordered = [by_id[id_] for id_ in shuffled(set(by_id))]
    unread = {row.id for row in ordered if random.Random(row.id).random() < UNREAD_SHARE}
    return [row for row in ordered if row.id not in unread], [row for row in ordered if row.id in unread]


def best_essays(rows: list[Row], tuning: bool) -> list[str]:
    by_prompt = defaultdict(list)
    for row in sorted(parted(rows)[0], key=lambda row: -row.scores["overall"]):
        if (row.prompt in TUNING) == tuning and row.scores["overall"] >= LEAST_MARK:
            by_prompt[row.prompt].append(row.text)
    return [text for texts in by_prompt.values() for text in texts[:BEST_ESSAYS]]


def print_sample(corpora: list[list[Row]], nlp: Language, proofreader: Proofreader) -> None:
    chance = random.Random(SAMPLE_SEED)
    rows = [
        row for own, count in zip(corpora, SAMPLED_ESSAYS, strict=True) for row in chance.sample(parted(own)[1], count)
    ]
    docs, started = [parsed(row.text, row.context, nlp) for row in rows], time.process_time()
    notes = [(row, note) for row, doc in zip(rows, docs, strict=True) for note in proofreader.notes(doc, row.context)]
    spent, words = time.process_time() - started, sum(len(row.text.split()) for row in rows)
    for number, (row, note) in enumerate(chance.sample(notes, SAMPLED_NOTES), 1):
        before, after = row.text[max(0, note.start - 60) : note.start], row.text[note.end : note.end + 40]
        shown = " ".join(f"{before}[{row.text[note.start : note.end]}]{after}".split())
        print(f"{number} | {note.rule} | {shown} | {note.fix or note.message}")
    print(f"{len(notes)} notes on {words} words: {dict(Counter(note.rule for _, note in notes).most_common())}")
    print(f"CPU beyond the parse: {450_000 * spent / words:.1f} ms for 450 words")


def main(folder: Path, tuning: bool, sample: bool) -> None:
    corpora, nlp = load_corpora(folder), load_pipeline(CACHE)
    started, proofreader = time.process_time(), Proofreader()
    print(f"CPU to load: {time.process_time() - started:.2f} s")
    essays = having(corpora.essays, "train", "fit", "tune")
    if sample:
        return print_sample([essays, having(corpora.language, "train", "fit")], nlp, proofreader)

    def passages(corpus: str) -> list[str]:
        return [
            given.passage for given in read_contexts(folder / f"{corpus}.prompts.json", "").values() if given.passage
        ]

    edited = {"PERSUADE": sorted({row.context.passage for row in essays} - {""})}
    if not tuning:
        edited = {"CommonLit": passages("commonlit"), "ASAP": passages("asap")}
    for name, texts in edited.items():
        count = sum(len(proofreader.notes(parsed(text, Context(), nlp), Context())) for text in texts)
        print(f"Notes on {name}'s passages | {count} in {len(' '.join(texts).split())} words")
    print("\nSeeded in the best essays")
    print_recall(best_essays(essays, tuning), nlp, proofreader)
    if not tuning:
        print("\nSeeded in ASAP's passages")
        print_recall(edited["ASAP"], nlp, proofreader)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--tuning" in sys.argv[2:], "--sample" in sys.argv[2:])
