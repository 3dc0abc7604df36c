"""Tells "their", "your" and "its" from "they're", "you're", "it's" and "there". Each judge gives the word meant."""

from ml.language.dictionary import Dictionary
from ml.language.text import Essay
from ml.language.verbs import MODALS

BE = set("is are was were be been being am 's 're 'm".split())
OPENERS = set(
    "^ . ? ! , ; : because if when that but so since while think thinks believe know feel say says why how what where "
    "and or then although though unless until whether once like as sure now maybe sometimes means who cause".split()
)
PREPOSITIONS = set(
    "of for with from on in at about by into to through during within without upon towards toward around under".split()
)
ENDS = {"^", ".", ",", "?", "!", ";"}
NEVER_OWNED = set(
    "a an the not been because something nothing someone anything everything your my their our his her me you them us "
    "what how why where when who gonna too so also no".split()
)
PLACING = set("go goes get went got going live lives lived sit sitting sat stand standing stay work up down".split())
TAKE_CLAUSES = set(
    "think say know believe feel mean realize realise guess hope bet hear suppose agree admit claim argue assume "
    "decide forget remember understand pretend promise swear".split()
)
MODIFIERS, MOST_MODIFIERS = ("JJ", "RB", "VBN", "VBG", "CD"), 12  # tags, and tokens
CONTRACTED = {"its": "it's", "your": "you're", "their": "they're"}
POSSESSIVE = {"it": "its", "you": "your", "they": "their"}


def owned(essay: Essay, at: int) -> int | None:
    """Where the noun stands, if the words from `at` could follow "my": "very old school bus"."""
    for _ in range(MOST_MODIFIERS):
        if not (essay.tag(at).startswith(MODIFIERS) or "-" in (essay.word(at), essay.word(at + 1))):
            break
        at += 1
        if essay.word(at) in (",", "and", "or") and essay.tag(at - 1) == essay.tag(at + 1) == "JJ":
            at += 1
    return at if essay.tag(at).startswith("NN") else None


def _leaning(word: str, dictionary: Dictionary) -> float:
    """Above 0 when a word is more at home after "is" or "are" than after "their" or "its"."""
    pull = dictionary.pairs.pull
    return max(pull("is", word), pull("are", word)) - max(pull(owner, word) for owner in CONTRACTED)


def _predicate(essay: Essay, at: int, dictionary: Dictionary) -> bool:
    """Whether the words from `at` follow "it is" or "they are", and could not follow "my"."""
    head = essay.skip_adverbs(at, 1)
    word, tag, following = essay.word(head), essay.tag(head), essay.word(head + 1)
    opens = essay.word(at - 2) in OPENERS
    if (essay.word(at - 1), word) == ("its", "best"):
        return opens and following in ("to", "if", "for", "that")
    if following == "-" or word in ("own", "best") or essay.word(at - 2) in PREPOSITIONS:
        return False
    if essay.word(at) in NEVER_OWNED or word in NEVER_OWNED:
        return not (essay.tokens[at].text == "A" or following in ("grade", "grades", "game"))
    if tag in ("IN", "TO", "RP"):
        # "Their after school clubs" is sound.
        simple = word in ("in", "on", "for", "like", "about", "at") and following not in ("class", "home", "line")
        return opens and (simple or owned(essay, head + 1) is None)
    if word in ENDS:
        return False
    leaning = _leaning(word, dictionary)
    if tag == "VBG" or word.endswith("ing"):
        takes_object = essay.tag(head + 1) in ("DT", "PRP", "PRP$")
        if essay.word(at - 2) in ("what", "who", "where") and (
            essay.tag(head + 1) in ("IN", "RP") or following in ENDS
        ):
            return following != "of"
        if takes_object and essay.tokens[head].dep_.startswith(("csubj", "nsubj")):  # "your helping us meant a lot"
            return False
        if takes_object or (word, following) in (("going", "to"), ("trying", "to")):
            return opens or not essay.tag(at - 2).startswith("VB")
        return opens and leaning > 0.5 and (essay.tag(head + 1) not in ("NN", "NNS") or leaning > 1)
    if owned(essay, at) is None:
        return leaning > 0.3 or (opens and tag in ("JJ", "JJR", "VBN") and leaning >= 0)
    bare = not essay.tag(head + 1).startswith(("NN", "JJ", "VBG")) and following != "and"
    if bare and leaning > 0.7 and essay.tag(at - 2).startswith("NN"):
        return True
    led_by_adverb = head > at and _leaning(essay.word(at), dictionary) > 1
    return opens and ((leaning > 1.5 and tag != "JJ") or (bare and leaning > 0.5) or led_by_adverb)


def judge_possessive(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    word, before, after = essay.words[at], essay.word(at - 1), essay.word(at + 1)
    if essay.word(at + 2) == "-":  # "their so-called friends"
        return None
    if word == "their":
        verb = essay.skip_adverbs(at + 1, 1)
        helped = essay.word(verb) in MODALS | {"has", "have", "seems", "needs"}
        if essay.word(verb) in BE - {"being", "'s"} or (helped and {"be", "been"} & {*essay.words[verb : verb + 4]}):
            return "there" if before not in PREPOSITIONS else None
        placed = before in BE or before in PLACING | {"out", "over", "from", "n't"}
        if placed and after in ENDS | NEVER_OWNED | {"for", "to", "and", "with", "that"}:
            return "there"
    return CONTRACTED[word] if _predicate(essay, at + 1, dictionary) else None


def judge_contraction(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    word, before, first = essay.words[at], essay.word(at - 1), essay.word(at + 2)
    if essay.word(at + 1) != ("'s" if word == "it" else "'re") or first in NEVER_OWNED:
        return None
    noun, leaning = owned(essay, at + 2), _leaning(first, dictionary)
    governed = before in PREPOSITIONS or (essay.tag(at - 1).startswith("VB") and before not in OPENERS | BE)
    if first == "own" or (before in PREPOSITIONS and (noun is not None or leaning < 0)):
        return POSSESSIVE[word]
    # "They lost it's lid": after a verb that takes no clause, a word at home after "its" is a noun, however tagged.
    if noun is None and governed and leaning < -1 and essay.tag(at + 2) != "RB":
        noun = at + 2
    if noun is None or leaning > 0.3 or essay.tag(at + 2).startswith("RB"):
        return None
    if governed and essay.tokens[at - 1]._.plain_verb not in TAKE_CLAUSES:
        return POSSESSIVE[word]
    while essay.tag(noun + 1).startswith("NN"):
        noun += 1
    if essay.tag(at + 2) == "VBG":
        return None
    has_verb = essay.tag(essay.skip_adverbs(noun + 1, 1)) in ("VBZ", "VBP", "VBD", "MD")
    # "It's time" and "they're friends" are sound, but "you're" takes no bare singular noun.
    mismatched = (word == "it") == (essay.tag(noun) == "NNS") and essay.word(noun + 1) not in ("who", "that")
    joined = before in ("and", "or") and essay.tag(at - 2).startswith("NN")
    return POSSESSIVE[word] if has_verb or ((mismatched or joined) and leaning < -0.5) else None


def judge_there(essay: Essay, at: int, dictionary: Dictionary) -> str | None:
    before, after = essay.word(at - 1), essay.word(at + 1)
    head = essay.skip_adverbs(at + 1, 1)
    if essay.word(head) in BE | MODALS | ENDS:
        return None
    leaning = _leaning(after, dictionary)
    if essay.tag(head) in ("VBZ", "VBP", "VB", "MD") and leaning > -1:
        return None
    asks = before in BE and essay.tag(at - 2) not in ("PRP", "NN", "NNS", "DT")
    if asks or before in ("out", "over", "hi", "hey", "hello"):
        return None
    placed = before in BE | PLACING
    if after not in NEVER_OWNED and dictionary.pairs.pull("there", after) <= 0:
        noun = owned(essay, at + 1)
        if leaning < -1 and after not in ("everyday", "last", "next", "right") and not (placed and noun is None):
            return "their"
        # "There people who" lacks "are".
        whole = noun is not None and (before not in ENDS or essay.tag(noun + 1) in ("VBZ", "VBP", "MD"))
        if whole and not placed and leaning < 0.3:
            return "their"
    # "There a lot" and "there no time" lack "is", and so may "there going to be".
    word, tag = essay.word(head), essay.tag(head)
    if word in ("many", "more", "much", "being", "been", "few", "other", "used") or essay.word(head + 2) == "be":
        return None
    if before in OPENERS - {"and", "or"}:
        participle = tag == "VBG" or (tag in ("VBN", "VBD") and _leaning(word, dictionary) > 0.5)
        described = tag in ("JJ", "JJR") and _predicate(essay, at + 1, dictionary)
        return "they're" if participle or described else None
    stranded = essay.tag(at - 1) == "NN" and tag == "JJ" and essay.tag(head + 1) == "IN"
    return "they're" if stranded and _leaning(word, dictionary) > 0.7 else None
