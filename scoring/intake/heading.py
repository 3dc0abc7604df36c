"""The name block and title at the top of an essay, which must have no part in its mark."""

import re
from itertools import pairwise

from scoring.intake.normalise import ends_sentence

MAX_LINES = 8
_MAX_LINE_LENGTH = 120

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}}|\d{{1,2}}/\d{{1,2}}"
    rf"|(?:{_MONTH},? ?{_NTH}|{_NTH}[ /-](?:of )?{_MONTH})(?:[,/-]? ?\d{{4}})?|{_MONTH},? \d{{4}})"
)
_GROUP = r"(?:period|per|pd|block|hour|grade|year|class|section|room|form)"
_SUBJECT = r"(?:english|eng|ela|language arts|literature|composition|history|social studies|science)"
_CLASS = (
    rf"{_GROUP}\.? ?#?(?:\d{{1,3}}[a-z]?|[a-h]|one|two|three|four|five|six|seven|eight)"
    rf"|(?:{_NTH}|first|second|third|fourth|fifth|sixth|seventh|eighth) {_GROUP}"
    rf"|(?:(?:ap|honors) )?{_SUBJECT}(?: ?\d{{1,4}}[a-z]?| i{{1,3}}| iv)?|p\.? ?\d"
)
_TEACHER = r"(?:mr|mrs|ms|miss|mx|dr|prof|professor|coach)(?:\. ?| )[\w'\u2019-]+"
_DETAIL = re.compile(rf"\b(?:{_DATE}|{_CLASS}|{_TEACHER}|\d{{5,10}}|[\w.+-]+@[\w.-]+)\b", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:(?:student|full|first|last|my)\W?s? )?(?:name|student|author|by|from|teacher|instructor|class|course|subject"
    r"|period|block|hour|grade|section|date|due|due date|id|school|assignment|title|word count) ?(?::|__|- )",
    re.IGNORECASE,
)
_NAME_LABEL = re.compile(r"(?:(?:student|full|my)\W?s? )?(?:name|student|author|by) ?(?::|__|- )", re.IGNORECASE)
_BYLINE = re.compile(r"(?:written )?by ", re.IGNORECASE)
_NAME_WORD = re.compile(r"(?:[^\W\d_]\.)+|[JS]r\.|[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_PARTICLES = {"de", "del", "la", "los", "da", "dos", "di", "van", "von", "der", "den", "bin", "binti", "al", "el", "y"}
_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "is", "of", "on", "or", "the", "to", "vs", "with"}
# Not "a", "an" or "to": they are also an initial and two surnames.
_DANGLING = (_SMALL_WORDS - {"a", "an", "to"}) | {"my", "your", "our", "their", "are", "that"}
_NOT_NAMES = re.compile(r"\b(?:the|of|and|for|in|on|is|are|was|we|it|not|should|why|what|how|this|that)\b", re.I)
# Salutations, bare answers and the openings of sentences belong to the essay.
_OPENING = re.compile(
    r"\W*(?:dear\w*|deer|to (?:the|whom?|my|our|all|mrs?|ms|dr)|hello|hi|hey|greetings|attention"
    r"|good (?:morning|afternoon|evening|day)|yes|no$|i(?!\.)|we|introduction|intro"
    r"|(?:to |state )?(?:senator|princip(?:al|le))s?|to(?=:)|\w+ (?:senator|principal)(?=\W*$)"
    r"|according to|based on|in my opinion|(?:dis)?agree$)\b",
    re.IGNORECASE,
)
# Speech, a noise or a cry, as stories open: "Bang!", "Beep! Beep! Beep!"
_HOOK = re.compile(r"[\"\u201c].*[!?,.][\"\u201d]$|.*!.*\w|(?:\S+ )?\S*[!?\u2026]\W*$")
# In lower case, these make a line a sentence or the start of one. "Why school should start later" is still a title.
_CLAUSE = re.compile(
    r"\b(?:if|when|because|is|are|was|were|am|be|should|would|could|can|will|must|do|does|did|don\W?t|have|has|had"
    r"|i|we|you|they|he|she|it|its|there|think|agree|disagree|believe|said|says|wrote)\b",
    re.IGNORECASE,
)
_COURSE = re.compile(r"[A-Z]{2,4} ?\d{3,4}[A-Z]?: ")  # "PSY 101: Introduction to Psychology"
_TOPIC = re.compile(r"(?:Why|How) (?!(?:is|are|was|do|does|did|should|would|can|will|not|many|much)\b)|The \w+ of ")


def heading_length(lines: list[str]) -> int:
    """How many of the first lines are the name block and the title."""
    count = titles = 0
    for index, (line, following) in enumerate(pairwise(lines[: MAX_LINES + 1])):
        if len(line) > _MAX_LINE_LENGTH or _OPENING.match(line) or _is_fragment(line, following):
            break
        if identifies(line, first=index == 0):
            count, titles = index + 1, 0
        elif titles < (1 if count else 2) and _is_title(line, following):
            titles += 1
            if count:
                count = index + 1
        else:
            break
    # The last line is the essay, however short, unless it is plainly the end of an unfilled template.
    if lines and count == len(lines) - 1 and _is_form_line(lines[-1]):
        return len(lines)
    count = count or titles
    # In a list or a poem every line is short, so only a label, a class or a date can mark a heading.
    if any(map(_is_prose, lines[count : MAX_LINES + 1])) or any(map(_is_form_line, lines[:count])):
        return count
    return 0


def reads_as_prose(line: str) -> bool:
    """Whether it has clauses of its own, outside the quoted titles that a citation has."""
    unquoted = re.sub('["\u201c][^"\u201d]{0,300}["\u201d]', "", line)
    return sum(word.islower() or word == "I" for word in _CLAUSE.findall(unquoted)) >= 2


def is_heading_line(line: str) -> bool:
    return len(line) <= _MAX_LINE_LENGTH and (identifies(line, first=True) or _is_title(line, "A"))


def stated_name(heading: list[str]) -> str:
    """The writer's name, by its label or its place above a class or date. A lone line may as well be a title."""
    for line in heading:
        if label := _NAME_LABEL.match(line) or _BYLINE.match(line):
            return " ".join(_DETAIL.split(_LABEL.split(line[label.end() :])[0])[0].strip(" ,_-").split())
    first = _DETAIL.split(heading[0])[0].strip(" ,-|/") if any(map(_DETAIL.search, heading[:2])) else ""
    return first if _is_name(first) else ""


def _is_prose(line: str) -> bool:
    return ends_sentence(line) or line.count(" ") >= 5


def _is_form_line(line: str) -> bool:
    if len(line) > _MAX_LINE_LENGTH:
        return False
    return bool(_LABEL.match(line) or _DETAIL.search(line)) and identifies(line)


def _is_fragment(line: str, following: str) -> bool:
    """Whether the line starts a sentence that a stray line break has cut."""
    words = line.lower().split()
    if _DETAIL.search(line) or _LABEL.match(line):
        return False
    if following.startswith((",", ":", ";")):
        return True
    if len(words) == 1:
        return len(line) == 1 or following[0].islower() or _NOT_NAMES.fullmatch(line) is not None
    return words[-1] in _DANGLING


def identifies(line: str, first: bool = False) -> bool:
    """Whether the line is made only of names, a class and a date."""
    if len(line) > _MAX_LINE_LENGTH:
        return False
    if label := _LABEL.match(line):
        value = _DETAIL.sub(" ", _LABEL.sub(" ", line[label.end() :]))
        return len(value.split()) <= 4 or _is_name(value) or _is_title_case(value)
    if _COURSE.match(line) and _is_title_case(line):
        return True
    if line.endswith((",", ":", "!", "?")):
        return False  # "Mr. Lee," is a salutation
    if byline := _BYLINE.match(line):
        line = line[byline.end() :]
    rest, details = _DETAIL.subn(" ", line)
    rest = re.sub("[,;|/()\u2013\u2014\u00b7\u2022]|(?<!\\w)[-.]", " ", rest).strip()
    if details and first and rest.islower() and len(rest.split()) == 2 and line.startswith(rest):
        rest = rest.title()  # "ana ruiz period 3"
    return _is_name(rest) if rest else details > 0


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    # Not "is upper case", because many scripts have no case.
    capitalised = all(_NAME_WORD.fullmatch(word) and not word.islower() and len(word) < 30 for word in words)
    return 1 <= len(words) <= 5 and capitalised and not _NOT_NAMES.search(text)


def _is_title(line: str, following: str) -> bool:
    if line.endswith((".", ",", ":", ";")) or _HOOK.match(line) or re.match(r"\d{1,2}[.)] ", line):
        return False
    words = line.split()
    goes_on = following[0].islower() and not _DETAIL.match(following[:_MAX_LINE_LENGTH])
    if _is_title_case(line):
        return len(words) > 2 or not goes_on
    # Otherwise a few words with no stop, unless they make a sentence or it goes on below.
    if goes_on or not line[-1].isalnum():
        return False
    if topic := _TOPIC.match(line):
        return len(words) <= 10 and not (topic[0].startswith("The") and _CLAUSE.search(line))
    return len(words) <= 4 and not _CLAUSE.search(line)


def _is_title_case(line: str) -> bool:
    words = line.split()
    if line.isupper():  # so is every sentence of an essay typed in capitals
        return len(words) <= 6 and line[-1].isalnum()
    return len(words) <= 14 and all(not word.islower() or word in _SMALL_WORDS for word in words)
