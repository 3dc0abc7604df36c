"""One word written for another that sounds like it, judged by the tags and the pull of its neighbours.

The tagger believes what is written, so a tag alone is weak evidence and the counts of word pairs check it.
"""

from collections.abc import Callable, Iterator

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.possessives import (
    BE,
    CONTRACTED,
    ENDS,
    OPENERS,
    POSSESSIVE,
    PREPOSITIONS,
    judge_contraction,
    judge_possessive,
    judge_there,
    owned,
)
from ml.language.text import Essay
from ml.language.verbs import MODALS, is_verb

COMPARING = {"more", "less", "rather", "other", "fewer", "else", "different", "differently", "better", "worse"}
BEFORE_THEN = OPENERS | BE | MODALS | PREPOSITIONS | {"back", "even"}
SUPPOSING = {"if", "when", "once"}
RULES = {"its": "its-its", "it": "its-its", "your": "your-youre", "you": "your-youre"}
RULES |= {"then": "then-than", "than": "then-than", "to": "to-too", "too": "to-too"}
RULES |= dict.fromkeys(("their", "there", "they"), "their-there")
# Written > meant. Nothing but the neighbours' pull tells these apart.
TWINS = dict(
    pair.split(">")
    for pair in (
        "loose>lose effect>affect affect>effect effects>affects affects>effects weather>whether where>were were>where "
        "no>know chose>choose except>accept advise>advice threw>through witch>which right>write thing>think form>from "
        "quite>quiet hole>whole peace>piece here>hear wear>where sense>since breath>breathe"
    ).split()
)
SURE = 2.0  # the twin must be a hundred times likelier


def confusion_notes(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for at, word in enumerate(essay.words):
        judge = JUDGES.get(word)
        if judge is None or "-" in (essay.word(at - 1), essay.word(at + 1)):
            continue
        if fix := judge(essay, at, dictionary):
            last = essay.tokens[at + (word in POSSESSIVE)]
            rule = RULES.get(word, "wrong-word")
            yield essay.replace(essay.tokens[at].idx, last.idx + len(last), rule, 'Write "{fix}" here.', fix)


def _compared(essay: Essay, at: int, reach: int) -> list[int]:
    """The comparing words shortly before `at`, in its sentence."""
    places = range(at - len(essay.earlier(at, reach)), at)
    return [place for place in places if essay.words[place] in COMPARING or essay.tags[place] in ("JJR", "RBR")]


def _then(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    before, compared = essay.word(at - 1), _compared(essay, at, 12)
    if (essay.word(at - 2), before) == ("more", "so"):
        return "than"
    if not compared or before in BEFORE_THEN or essay.word(at + 1) in ENDS:
        return None
    near = at - compared[-1] <= 2
    if essay.words[compared[-1]] in ("other", "else", "different") and at - compared[-1] > 1:
        return None
    # "Add more water then stir" tells what comes next.
    if essay.word(at + 1) in ("but", "and") or (
        essay.tag(at + 1) in ("VB", "VBD") and "rather" not in essay.earlier(at, 12)
    ):
        return None
    if "first" in essay.earlier(at, 12) or {"than", ","} & {*essay.words[compared[-1] : at]}:
        return None
    # "If it is cheaper then we buy it" lacks only a comma.
    after = essay.skip_adverbs(at + 1, 1)
    token = essay.tokens[min(after, len(essay.tokens) - 1)]
    clause = essay.tag(after) in ("PRP", "EX", "VB", "VBP", "VBZ", "VBD", "MD", "WRB")
    clause = clause or "nsubj" in (token.dep_, token.head.dep_)
    if clause and essay.words[compared[-1]] != "rather" and essay.word(after) not in ("me", "us", "them", "him"):
        supposed = SUPPOSING.intersection(essay.earlier(at, 30))
        return "than" if not supposed and (near or essay.tag(after) == "PRP") else None
    return "than"


def _than(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    before, tag = essay.word(at - 1), essay.tag(at + 1)
    if before in ("and", "but", "^", ".", "since", "until", "back", "by"):
        return "then"
    supposed = SUPPOSING.intersection(essay.earlier(at, 40)) and tag in ("PRP", "DT", "EX", "WRB", "NNS", "PRP$")
    if supposed and before == "," and essay.word(at - 2) != "anything":
        return "then"
    if _compared(essay, at, 30) or any(word.endswith("er") for word in essay.earlier(at, 2)):
        return None
    # Having no comparing word is not enough: "easy than" lacks one, and "the things than we do" wants "that".
    splits_clause = before in BE | MODALS or (essay.tag(at - 1) in ("PRP", "WDT", "WP") and tag.startswith("VB"))
    return "then" if supposed or splits_clause or before == "," or essay.word(at + 1) in ENDS else None


def _too(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    before, after, tag = essay.word(at - 1), essay.word(at + 1), essay.tag(at + 1)
    pull = dictionary.pairs.pull
    if after in ENDS or (dictionary.pairs.uses("too", after) and pull("too", after) > pull("to", after) + 0.3):
        return None
    # "We too have" and "me too" are sound.
    if before in ("i", "we", "they", "he", "she") or (essay.tag(at - 1) == "PRP" and essay.word(at - 2) in OPENERS):
        return None
    if essay.tag(at - 2) in ("DT", "PRP$") and essay.word(at - 3) in OPENERS and essay.tag(at - 1).startswith("NN"):
        return None
    verb = tag.startswith(("NN", "JJ", "VBP")) and after not in BE and is_verb(after, dictionary)
    if tag == "VB" or (verb and pull("to", after) > 0):
        return "to"
    if before in BE:
        return None
    if tag in ("DT", "PRP$", "NN", "NNS", "CD") or after in ("them", "me", "us", "him"):
        return None if essay.tag(at - 1) == "RB" else "to"
    # "Too" stands before an adjective, but seldom before one that has a noun: "open too new ideas".
    if tag == "JJ" and essay.tag(at + 2) in ("NN", "NNS") and after not in ("many", "much", "few", "little"):
        return "to" if pull("to", after) > pull("too", after) else None
    return "to" if pull(before, "to") > 0.7 and tag not in ("IN", "CC", "JJ", "RB") else None


def _to(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    before, after, tag = essay.word(at - 1), essay.word(at + 1), essay.tag(at + 1)
    pull = dictionary.pairs.pull
    if after in (".", "!"):
        # "Someone to talk to" and "if I want to" are sound.
        stranded = {"to", "that", "who", "what", "which", "where", "whatever"} & {*essay.earlier(at, 8)}
        ends = before == "," or essay.tag(at - 1) in ("NN", "NNS", "PRP")
        return (
            "too"
            if ends and not stranded and pull(before, "to") < 0.5 and essay.tokens[at].head.dep_ != "relcl"
            else None
        )
    if not (tag in ("JJ", "RB", "VBN") or after in ("long", "slow", "fast") or essay.word(at - 1) in BE):
        return None
    linked = essay.word(essay.skip_adverbs(at - 1, -1)) in BE or before in ("way", "far", "become", "becomes")
    if after in ("much", "many", "few", "little"):
        # "It leads to many jobs" is sound.
        draws = essay.tag(at - 1).startswith(("VB", "IN")) and pull(before, "too") > pull(before, "to") + 0.3
        return "too" if linked or (pull(before, "to") <= 0.5 and (after == "much" or draws)) else None
    goes_on = essay.tag(at + 2) in ("VB", "DT", "PRP", "PRP$", "RP", "JJ", "VBN", "VBP")
    if (
        goes_on
        or before in ("back", "close", "up")
        or owned(essay, at + 1) is not None
        or essay.word(at + 2) in ("down", "-")
    ):
        return None
    if dictionary.pairs.uses("too", after) and pull("too", after) > pull("to", after) + 1:
        return None if "from" in essay.earlier(at, 4) else "too"
    return "too" if linked and tag in ("JJ", "VBN") and not is_verb(after, dictionary) else None


def _twin(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    word, before, after = essay.words[at], essay.word(at - 1), essay.word(at + 1)
    twin, pull = TWINS[word], dictionary.pairs.pull
    left, right = pull(before, twin) - pull(before, word), pull(twin, after) - pull(word, after)
    token = essay.tokens[at]
    if (word == "no" and before in ENDS) or not (token.is_lower or (token.is_title and before in ENDS)):
        return None
    # One neighbour is enough, unless the other speaks against it.
    lead = left + right + min(1, dictionary.zipf(twin) - dictionary.zipf(word))
    return twin if lead > SURE and min(left, right) >= -0.3 else None


JUDGES: dict[str, Callable[[Essay, int, Dictionary], str | None]] = {
    **dict.fromkeys(CONTRACTED, judge_possessive),
    **dict.fromkeys(POSSESSIVE, judge_contraction),
    **dict.fromkeys(TWINS, _twin),
    **{"there": judge_there, "then": _then, "than": _than, "too": _too, "to": _to},
}
