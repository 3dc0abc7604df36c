"""Words and marks that show what a sentence is doing, without the tagger."""

import re


def _phrases(choices: str, before: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"{before}(?:{choices})\b", re.IGNORECASE)


OPINION = _phrases("i (?:think|believe|agree|disagree)|in my opinion")
URGING = _phrases("should(?:n['\u2019]?t)?|ought to")
REASON = _phrases("because|(?:one|first|second|another|main) reason")
# These may give a reason, so we do not ask for one. They are too loose to praise.
LOOSE_REASON = _phrases("cause|cuz|bec\\w{2,4}se?|since|so that|this way|in case")
EXAMPLE = _phrases("for example|for instance|such as|specifically(?=,)")
ANECDOTE = _phrases("one (?:time|day)|when i was|last (?:year|summer|week)|my (?:mom|dad|mother|father|brother|sister)")
SOURCE = _phrases(
    r"according to|(?:in|from) (?:the )?(?:\w+ )?paragraph|in the (?:text|article|passage|excerpt),? it"
    r"|the (?:text|article|passage|excerpt|author|story) (?:also )?(?:says|said|state[sd]|explains|shows)"
)
CITING = _phrases("according to|wr(?:ote|ites)|state[sd]|quote[sd]?|once said|the (?:text|article|passage|author)")
EXPLAINS = _phrases(
    "(?:this|that|which|it|author) (?:also |quote )?(?:shows|means|suggests|proves|tells us|is showing|is saying)"
)
# A sentence about the answer itself has no idea to praise or build on.
SIGNPOST = _phrases(
    r"my (?:claim|essay|answer|summary)|th(?:is|ese) (?:piece of|statements?)|thanks? (?:you )?for"
    r"|th(?:is|at) is (?:what|how)|i (?:will|am going to) (?:tell|explain|talk)|so yes|i guess|(?:like|as) i said"
)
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
TIME = _phrases(
    "(?:the )?one (?:day|night|morning|time)|the next (?:day|morning)|that night|later|suddenly|finally|soon|recently"
    r"|last (?:year|summer|week|night)|(?:after|for) a (?:while|moment)|(?:as|when) (?:we|i|they) (?:got|arrived)",
    before="^",
)
FEELING = _phrases(
    "felt|feel|feeling|afraid|scared|nervous|worried|excited|proud|angry|sad|happy|lonely|embarrassed"
    "|mad|upset|bored|annoyed|frustrated|furious|anxious|terrified|glad|relieved|disappointed|shocked|thrilled"
)
MYSELF = _phrases("i")
REPORTED = _phrases(r"(?:told|asked|asking|begged) (?:me|us|him|her|them|my \w+)|(?:he|she|they|mom|dad) said")
SPEECH = re.compile(r'[,!?]["”] +(?:\w+ ){1,2}(?:said|asked|shouted|yelled|whispered)\b|\b(?:said|asked),? +["“]')
QUOTATION_MARK = re.compile(r'["“”]')
# One that is never closed is taken to end with its sentence.
QUOTATION = re.compile(r'["“](?:[^"“”]*["”]|[^"“”.!?]*)')
# Five words or more, so that a title or a word in scare quotes does not count. A citation may follow.
FINAL_QUOTATION = re.compile(r'["“](?:[^\s"“”]+ +){4,}[^\s"“”]+["”]\.?(?: ?\([^()]{1,40}\)\.?)?$')
