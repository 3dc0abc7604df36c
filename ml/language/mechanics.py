"""Errors that show in the characters alone: capitals, spaces, doubled words, and "a" or "an"."""

import re
from collections.abc import Iterator

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.text import Essay

LOWER_I = re.compile(r"(?<![^\s,.])i(?=[\s,]|'(?:m|ve|ll|d)\b)")
LOWER_START = re.compile(r"(?:\A\s*|\b([A-Za-z][a-z]+)[.?!]\s+)(?=([a-z][a-z']*+)(?![\w.)]|-[A-Z]))")
NO_SPACE = re.compile(r"(?<![\w.'])([A-Za-z][a-z']+)(\.(?=[A-Z][a-z]|I )|,)(?=([A-Za-z]+))")
DOUBLED = re.compile(r"(?<![\w'-])([A-Za-z][A-Za-z']*+)[ \xa0]+\1(?![\w'-])", re.IGNORECASE)
ARTICLE = re.compile(r"(?<!\S)([Aa]n?)[ \xa0]+([a-z]{2,})\b")

ABBREVIATIONS = re.compile(
    r"etc|ect|vs|mrs?|ms|dr|st|[js]r|prof|gov|inc|co|corp|ltd|dept|ave|approx|al|ft|lbs?|oz|mph|pp|para?|fig|ex|[ap]m"
    r"|mins?|hrs?|jan|feb|aug|sept?|oct|nov|dec|calif"
)
# These can be meant: "had had", "very very", "what it is is", "gave her her coat", "log in in time".
MAY_BE_DOUBLED = set(
    "had that her very really so no yes ha bye many much far long way too blah well now never ever again more please "
    "big little super over round bad good go hip night boo knock tick beep choo yo".split()
)
# The first of two may end a clause that one of these opened: "what we do do", "if you try it it works".
CLAUSE_ENDS = {"is", "was", "do", "it", "you", "this", "in", "on", "there", "can", "will", "have"}
EMBEDDING = {"what", "whatever", "if", "when", "how", "who", "where", "once", "all", "because"}
VOWEL_SOUND = re.compile(r"(?!eu|ewe|once|one$|ones$|uni[^nmd]|unani|u[bkrstv][aeiou])[aeiou]|hour|honest|honou?r|heir")
EITHER_SOUND = re.compile(r"herb|histor|homage|[^aeiouy]+$")
# After these, "a" is a letter or a grade, or the error is another one.
NOT_AFTER_ARTICLE = re.compile(
    r"and|or|is|are|in|on|of|at|as|if|it|an|the|to|for|you|they|we|that|then|when|but|i|each|every|any|other|our"
)


def mechanics_notes(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    text = essay.text
    for match in LOWER_I.finditer(text):
        yield Note(*match.span(), "grammar", "capital-i", 'Write "I" with a capital letter.', "I")
    for match in LOWER_START.finditer(text):
        if match[2] in dictionary and not (match[1] and ABBREVIATIONS.fullmatch(match[1].lower())):
            fix = match[2].capitalize()
            yield Note(*match.span(2), "grammar", "capital", f'Start the sentence with a capital letter: "{fix}".', fix)
    for match in NO_SPACE.finditer(text):
        if match[1].lower() in dictionary and match[3].lower() in dictionary:
            mark = "comma" if match[2] == "," else "period"
            yield Note(*match.span(2), "grammar", "space", f"Put a space after the {mark}.", f"{match[2]} ")
    for match in DOUBLED.finditer(text):
        if _doubled_by_mistake(essay, match, dictionary):
            # One of these is often a slip for another word: "why is is", "forced to to it".
            once = None if match[1].lower() in ("is", "it", "to", "one") else match[1]
            yield Note(*match.span(), "grammar", "doubled-word", f'You wrote "{match[1]}" twice.', once)
    yield from _articles(essay, dictionary)


def _doubled_by_mistake(essay: Essay, match: re.Match[str], dictionary: Dictionary) -> bool:
    word, second = match[1].lower(), match[0].split()[1]
    # A second capital makes it a name or a grade: "Bora Bora", "a A".
    if word in MAY_BE_DOUBLED or word not in dictionary or (second[0].isupper() and word != "i"):
        return False
    if word not in CLAUSE_ENDS:
        return True
    clause = re.split(r"[.,;?!\n]", essay.text[max(0, match.start() - 60) : match.start()])[-1].lower().split()
    if word in ("in", "on"):
        return not clause or dictionary.pairs.pull(clause[-1], word) < 1
    return EMBEDDING.isdisjoint(clause[:-1])


def _articles(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for match in ARTICLE.finditer(essay.text):
        article, word = match.groups()
        if word not in dictionary or EITHER_SOUND.match(word) or NOT_AFTER_ARTICLE.fullmatch(word):
            continue
        fix = "an" if VOWEL_SOUND.match(word) else "a"
        # A capital "A" within a sentence is a letter or a grade, and a wrong "An" is usually "And".
        if fix != article.lower() and (article.islower() or (article == "A" and essay.opens_sentence(match.start()))):
            yield essay.replace(*match.span(1), "a-an", f'Write "{{fix}}" before "{word}".', fix)
