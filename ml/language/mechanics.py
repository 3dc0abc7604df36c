"""Errors that show in the characters alone: capitals, spaces, doubled words, and "a" or "an"."""

import re
from collections.abc import Iterator

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.text import Essay

LOWER_I = re.compile(r"(?<![^\s,.])i(?=[\s,]|'(?:m|ve|ll|d)\b)")
LOWER_START = re.compile(r"(?:\A\s*|\b([A-Za-z][a-z]+)[.?!]\s+)(?=([a-z][a-z']*+)(?![\w.)]))")
NO_SPACE = re.compile(r"(?<![\w.'])([A-Za-z][a-z']+)(\.(?=[A-Z][a-z]|I )|,)(?=([A-Za-z]+))")
DOUBLED = re.compile(r"(?<![\w'-])([A-Za-z]+)[ \xa0]+\1(?![\w'-])", re.IGNORECASE)
ARTICLE = re.compile(r"(?<!\S)([Aa]n?)[ \xa0]+([a-z]{2,})\b")

ABBREVIATIONS = re.compile(
    r"etc|ect|vs|mrs?|ms|dr|st|[js]r|prof|gov|inc|co|corp|ltd|dept|ave|approx|al|ft|lbs?|oz|mph|pp|para?|fig|ex|[ap]m"
    r"|mins?|hrs?|jan|feb|aug|sept?|oct|nov|dec|calif"
)
# "Had had", "that that", "what it is is" and "very very" can all be meant; these cannot.
NEVER_DOUBLED = re.compile(r"the|an?|and|of|for|with|they|we|i|he|she|be|are|would|should|could|their|your|from|if|or")
VOWEL_SOUND = re.compile(r"(?!eu|ewe|once|one$|ones$|uni[^nmd]|unani|u[bkrstv][aeiou])[aeiou]|hour|honest|honou?r|heir")
EITHER_SOUND = re.compile(r"herb|histor|homage|[^aeiouy]+$")
# After these, "a" is a letter or a grade, or the error is another one.
NOT_AFTER_ARTICLE = re.compile(r"and|or|is|are|in|on|of|at|as|if|it|an|the|to|for|you|they|we|that|then|when|but|i")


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
        if NEVER_DOUBLED.fullmatch(match[1].lower()) and "A" not in match[0].split():
            yield Note(*match.span(), "grammar", "doubled-word", f'You wrote "{match[1]}" twice.', match[1])
    yield from _articles(essay, dictionary)


def _articles(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for match in ARTICLE.finditer(essay.text):
        article, word = match.groups()
        if word not in dictionary or EITHER_SOUND.match(word) or NOT_AFTER_ARTICLE.fullmatch(word):
            continue
        fix = "an" if VOWEL_SOUND.match(word) else "a"
        # A capital "A" within a sentence is a letter or a grade, and a wrong "An" is usually "And".
        if fix != article.lower() and (article.islower() or (article == "A" and essay.opens_sentence(match.start()))):
            yield essay.replace(*match.span(1), "a-an", f'Write "{{fix}}" before "{word}".', fix)
