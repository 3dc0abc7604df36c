"""Keeps spelling notes off names. No list holds them all, so a word with a capital is a name until shown not to be."""

import re

from rapidfuzz.distance import OSA

from ml.language.dictionary import Dictionary

DISGUISED = "DISGUISED"  # the entity type of a token that the parser saw under another name
PARTICLES = "abd abu bint binte binti bte das degli dei del della delle der dos ibn las los ter thi ul von".split()
# The small parts of a name: "Ji-woo", "al-Rashid", "d'Angelo", "Siti binti Omar".
SMALL_PARTS = re.compile(
    r"\b[A-Z][a-z]{0,7}-[a-z]{1,6}\b(?![a-z-])|\b[a-z]{1,3}['-](?=[A-Z])"
    rf"|\b(?:{'|'.join(PARTICLES)})(?= [A-Z])"
)
# What comes before a name: a title, a greeting, or the close of a letter.
INTRODUCTION = re.compile(
    r"(?i:\b(?:mrs?|ms|miss|dr|dear|hi|hello|named|name is|friend|cousin|brother|sister|aunt|uncle|coach|principal"
    r"|sincerely|regards|truly|yours|thanks|thank you|love|signed)\b[\s.,:-]*(?:[A-Z]\w* )?)$"
)
# Words that open sentences and that no name resembles, so a near miss of one is a slip even before a comma.
OPENERS = frozenset(
    "according actually additionally although another basically because besides consequently especially eventually "
    "everybody everyone everything finally firstly furthermore honestly hopefully however imagine instead lastly "
    "meanwhile moreover nevertheless nowadays obviously otherwise overall people personally secondly sincerely "
    "sometimes students therefore thirdly throughout unfortunately unless usually whenever whether without".split()
)
WORD_ENDINGS = ("ing", "lly", "sly", "tly", "tion", "ment", "ers", "nts")
SIGNATURE = re.compile(r"^\W*(?:[A-Z][\w'.-]*+[ ,]*+){1,4}\s*\Z", re.MULTILINE)


def small_parts(text: str, dictionary: Dictionary) -> set[int]:
    """Where the lower-case parts of names start. "Well-knwon" is no name, but "Min-jun" and "Sun-hee" are."""
    starts = set()
    for match in SMALL_PARTS.finditer(text):
        first, _, second = match[0].partition("-")
        if not first[0].isupper():
            starts.add(match.start())
        elif (len(first) <= 3 and len(second) <= 5) or dictionary.zipf(first.lower()) < 4.8:
            starts.add(match.end() - len(second))
    return starts


def introduced(text: str, start: int) -> bool:
    """Whether a word follows a title or a greeting, or signs the text."""
    signature = SIGNATURE.search(text, max(0, len(text) - 60)) if len(text) - start < 60 else None
    return bool(signature and signature.start() <= start) or bool(INTRODUCTION.search(text, max(0, start - 40), start))


def slip_opens_sentence(word: str, fix: str) -> bool:
    """Whether an unknown word that opens a sentence is surely no name. Most names are a slip or two from some word."""
    distance = OSA.distance(word, fix)
    if fix in OPENERS:
        return len(word) >= 6 and distance <= (1 if len(word) < 9 else 2)
    return len(word) >= 9 and distance == 1 and word.endswith(WORD_ENDINGS) and fix.endswith(WORD_ENDINGS)


def misses_term(word: str, term: str, term_is_name: bool, dictionary: Dictionary) -> bool:
    """Whether a word with a capital is a slip for a word of the task or passage, and not somebody's own name."""
    if OSA.distance(word, term) > (1 if len(word) < 10 else 2) or dictionary.zipf(word) >= 2:
        return False
    return len(word) >= (6 if term_is_name else 9) and not word.endswith("cion")  # Asuncion, Presentacion
