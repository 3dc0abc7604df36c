"""Words and marks that show what a sentence is doing, without the tagger."""

import re


def _phrases(choices: str, before: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"{before}(?:{choices})\b", re.IGNORECASE)


OPINION = _phrases("i (?:think|believe|agree|disagree)|in my opinion")
REASON = _phrases("because|(?:one|first|second|another|main) reason")
EXAMPLE = _phrases("for example|for instance|such as")
SOURCE = _phrases("according to|the (?:text|article|passage|author|story) (?:says|said|states|explains|shows)")
ENDING = _phrases("in conclusion|to conclude|to sum|in summary|all in all|overall|for these reasons|th(?:at|is) is why")
OTHER_SIDE = _phrases(
    r"(?:some|others?|many|critics|opponents|you|one) (?:\w+ ){0,2}(?:argues?|claims?|disagrees?|objects?)"
    r"|(?:some|others?) (?:\w+ ){0,2}(?:say|think|believe|feel|worry)|(?:may|might) (?:say|think)"
    "|on the other hand|the other side|admittedly"
)
REPLY = _phrases("but|however|yet|still|although|though")
LINK = _phrases(
    "also|another|other|too|and|but|so|however|although|while|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|then|after"
    "|final(?:ly)?|last(?:ly)?|therefore|addition(?:ally)?|furthermore|moreover|besides|plus|not only|as well|reasons?"
)
NEW_IDEA = _phrases(
    "another|(?:the|my) (?:first|second|third|next|last|final)|first(?:ly)?|second(?:ly)?|third(?:ly)?|finally"
    "|lastly|in conclusion|on the other hand|later|that night",
    before="^",
)
TIME = _phrases("one (?:day|night|morning)|the next (?:day|morning)|that night|later|suddenly|finally", before="^")
FEELING = _phrases("felt|feel|feeling|afraid|scared|nervous|worried|excited|proud|angry|sad|happy|lonely|embarrassed")
SPEECH = re.compile(r'[,!?]["”] +(?:\w+ ){1,2}(?:said|asked|shouted|yelled|whispered)\b|\b(?:said|asked),? +["“]')
QUOTATION_MARK = re.compile(r'["“”]')
QUOTATION = re.compile(r'["“][^"“”]*(?:["”]|$)')
# Five words or more, so that a title or a word in scare quotes does not count. A citation may follow.
FINAL_QUOTATION = re.compile(r'["“](?:[^\s"“”]+ +){4,}[^\s"“”]+["”]\.?(?: ?\([^()]{1,40}\)\.?)?$')
