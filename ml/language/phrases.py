"""Errors that show in a word's near neighbours, as a table of patterns.

A pattern is a row of slots, one for each token. A slot lists the lower-case words or upper-case Penn tags that may
fill it, parted by `|`; a leading `!` turns it round, and `^` is the start of the text. Brackets mark the tokens to
replace, which are always plain words.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ml.analysis import Note
from ml.language.text import Essay

OPENING = "^|.|,|because|if|when|but|so|think|since"
BE = "is|are|was|were|be|am|'s|'re|'m"
MODAL = "can|could|will|would|should|must|might|may"
ARTICLE = "a|an|the"
PREPOSITION = "of|for|with|from|on|in|at|about|by|into"
COMPARATIVE = "better|worse|easier|harder|faster|bigger|smaller|higher|lower|safer|cheaper|stronger|smarter|happier"
QUALITY = "hard|late|young|busy|big|small|expensive|dangerous|difficult|hot|cold|lazy|tired|scared|easy|old|shy|long"
CLAUSE_END = ".|,|^"

HERE = 'Write "{fix}" here.'
MESSAGES = {
    "their-there": HERE,
    "your-youre": HERE,
    "its-its": HERE,
    "then-than": HERE,
    "to-too": HERE,
    "wrong-word": HERE,
    "could-of": 'Write "have" here, not "of".',
    "apostrophe": 'Add an apostrophe: "{fix}".',
    "one-word": 'Write one word: "{fix}".',
    "two-words": 'Write two words: "{fix}".',
    "double-comparative": 'Write just "{fix}". It already compares.',
    "plural": 'This means more than one. Write "{fix}".',
}

# Rule, pattern, fix. `{0}` and `{1}` in a fix are the words in brackets.
TABLE = [
    ("their-there", "[their] is|are|was|were|isnt|arent|wasnt", "there"),
    ("their-there", f"{OPENING}|that|and [their] will|would|should|could|may|might be", "there"),
    ("their-there", "[their] has|have been", "there"),
    ("their-there", f"out|over|up|get|go|be|been|from [their] {CLAUSE_END}", "there"),
    ("their-there", f"{OPENING}|that|what [their] going|trying|supposed to", "they're"),
    ("their-there", f"{OPENING}|that [their] not|gonna !-", "they're"),
    ("their-there", f"what [their] doing|saying|talking {CLAUSE_END}|IN|CC", "they're"),
    ("one-word", "[there|their self|selves] !-|NN|NNS|JJ|VBG|VBN|esteem|confidence|control", "themselves"),
    ("one-word", "^|.|so [their|there for] PRP|DT|NN|NNS|,", "therefore"),
    ("their-there", "[there] own", "their"),
    ("their-there", "[they 're] own", "their"),
    ("their-there", "of|for|with|on|at|about|by|to|into|do|finish|use|change [there] NN|NNS", "their"),
    ("their-there", "in|from|and|that|if|because [there] life|lives|parents|friends|kids|children|grades", "their"),
    ("your-youre", f"[your] {ARTICLE} !-|'|.|,|in|grade|grades|average|game|plus", "you're"),
    ("your-youre", f"{OPENING}|that|what|while [your] not|gonna|at|in|on !-", "you're"),
    ("your-youre", f"{OPENING}|that|what|while [your] going|trying|supposed|able to", "you're"),
    ("your-youre", f"what|how [your] doing|saying|talking|going {CLAUSE_END}|IN|CC", "you're"),
    ("your-youre", "[you 're] own", "your"),
    ("your-youre", f"{PREPOSITION} [you 're] NN|NNS", "your"),
    ("your-youre", "[you] own life|home|pace|time|ideas|opinion|way|decisions", "your"),
    ("its-its", f"[its] {ARTICLE}|not|because|been|like|your|my|their|our|about|okay|ok|gonna|something !-", "it's"),
    ("its-its", "[its] going|time|up|JJ|JJR to|that|for|if|because", "it's"),
    ("its-its", f"{OPENING} [its] just|always|really|so|too|also|never|still|all|probably", "it's"),
    ("its-its", "[it 's] own", "its"),
    ("its-its", "of|for|with|from|on|in|at|by|into|to [it 's] NN|NNS", "its"),
    (
        "then-than",
        f"{COMPARATIVE}|more|less|rather [then] DT|NN|NNS|CD|VBG|PRP$|IN|WP|JJ|ever|just|to|me|us|them",
        "than",
    ),
    ("then-than", "more|less JJ [then] DT|NN|NNS|CD|VBG|PRP$|IN|WP|JJ|ever|just|to|me|us|them", "than"),
    ("then-than", "and [than] i|you|we|they|he|she|it", "then"),
    ("to-too", f"{BE}|way|not [to] {QUALITY} to|for|and|{CLAUSE_END}", "too"),
    ("to-too", f"{BE}|way|have|has|spend|take|takes|put|get [to] much|many", "too"),
    ("to-too", "want|wants|have|has|need|needs|going|able|try|trying|like|how [too] VB|DT", "to"),
    ("could-of", "could|should|would|must|might [of] VBN|VBD", "have"),
    ("could-of", "could|should|would|must|might not|n't [of] VBN|VBD", "have"),
    ("wrong-word", f"{MODAL}|to|not|n't [loose] DT|PRP$|NN|NNS|PRP", "lose"),
    ("wrong-word", "NNS|but|yet|still|also|often|never|i|we|they [loose] the|a|their|your|our|my|interest", "lose"),
    ("wrong-word", "actually|really|greatly|negatively|positively|not|n't [effect] the|PRP$|PRP", "affect"),
    ("wrong-word", "no|large|important|little|major|lasting|same [affect] on|of|.|,", "effect"),
    ("wrong-word", f"{BE}|of|from|by|about [loosing]", "losing"),
    ("wrong-word", f"{MODAL} [effect] the|your|their|our|my|you|them|us|how|people|students", "affect"),
    ("wrong-word", "an|positive|negative|big|huge|bad|good [affect] on", "effect"),
    ("wrong-word", "the|positive|negative|side|bad|good [affects] of|on", "effects"),
    ("wrong-word", "[weather] or not", "whether"),
    ("wrong-word", "[wether] or|it|you|they|we|the|to", "whether"),
    ("wrong-word", f"{BE}|not [suppose] to", "supposed"),
    ("wrong-word", f"{BE}|not [aloud] to", "allowed"),
    ("wrong-word", f"{MODAL}|to|n't [chose]", "choose"),
    ("wrong-word", "i|we|they|you|n't|to [belief] that|in|it|the|students", "believe"),
    ("wrong-word", "some|ask|for|give|good|best|get|seek|seeking|their|your|my [advise] IN|CC|.|,|MD|is", "advice"),
    ("wrong-word", "i|you|we|they|n't|dont|to [no] what|how|that|why|where|if", "know"),
    ("wrong-word", "i|you|we|they [thing] that|it|is|the|we|they|about|students", "think"),
    ("wrong-word", "dear [principle]", "principal"),
    ("wrong-word", "we|they [where] VBG|VBN|not|able", "were"),
    ("wrong-word", "i|you|we|they|n't|dont|not|students|people [wont] to", "want"),
    ("wrong-word", "!^ [whit] DT|PRP$|PRP|NN|NNS|JJ", "with"),
    ("two-words", f"{BE} [apart] of", "a part"),
    ("two-words", "[everyday] .|^", "every day"),
    ("one-word", "[them selves]", "themselves"),
    ("one-word", "[them self]", "themselves"),
    ("one-word", "[my|your|him|her|it self] !-|NN|NNS|JJ|VBG|VBN|esteem|confidence|control", "{0}self"),
    ("one-word", "[with out] !of|-", "without"),
    ("one-word", "[be cause] !for|of|to", "because"),
    ("one-word", "[some|every|any thing|body] !of", "{0}{1}"),
    ("one-word", "[some one] !of|-", "someone"),
    ("apostrophe", "^|. [lets] say|go|start|talk|take|be|face|get|look|see", "let's"),
    *(
        ("apostrophe", f"[{owner}s] NN|NNS|own", f"{owner}'s")
        for owner in ("child", "children", "men", "woman", "women")
    ),
    ("double-comparative", f"!the|any|no|is|are|many [more {COMPARATIVE}] !-|NN|NNS|JJ", "{1}"),
    ("double-comparative", f"is|are|be [more {COMPARATIVE}] !-|NN|NNS|JJ", "{1}"),
    ("double-comparative", "the [most best|worst|easiest|hardest|biggest|greatest|safest|fastest] !-", "{1}"),
    (
        "plural",
        "many|these|those|several|two|three [student|thing|reason|kid|friend|way] IN|MD|VBP|WDT|WP|WRB|.|,",
        "{0}s",
    ),
    (
        "plural",
        "!that|of|VBG|VB [this] things|reasons|days|students|people|kids|projects|classes|ideas VBP|MD|.|,",
        "these",
    ),
]


class Slot(NamedTuple):
    offset: int  # from the first token to be replaced
    choices: frozenset[str]
    wanted: bool


class Phrase(NamedTuple):
    rule: str
    slots: list[Slot]
    length: int  # tokens to be replaced
    fix: str


def _compile() -> dict[str, list[Phrase]]:
    """Index the table by the first word to be replaced, so that most tokens cost one look-up."""
    phrases = defaultdict(list)
    for rule, pattern, fix in TABLE:
        before, target, after = (part.split() for part in pattern.replace("]", "[").split("["))
        slots = [
            Slot(offset, frozenset(slot.removeprefix("!").split("|")), not slot.startswith("!"))
            for offset, slot in enumerate(before + target + after, -len(before))
        ]
        for word in target[0].split("|"):
            phrases[word].append(Phrase(rule, slots, len(target), fix))
    return dict(phrases)


PHRASES = _compile()


def phrase_notes(essay: Essay) -> Iterator[Note]:
    for at, word in enumerate(essay.words):
        for phrase in PHRASES.get(word, ()):
            if all(_fills(essay, at + slot.offset, slot) for slot in phrase.slots):
                first, last = essay.tokens[at], essay.tokens[at + phrase.length - 1]
                fix = phrase.fix.format(*essay.words[at : at + phrase.length])
                yield essay.replace(first.idx, last.idx + len(last), phrase.rule, MESSAGES[phrase.rule], fix)


def _fills(essay: Essay, at: int, slot: Slot) -> bool:
    found = (essay.words[at], essay.tags[at]) if 0 <= at < len(essay.words) else ("^",)
    return slot.choices.isdisjoint(found) != slot.wanted
