"""Finds the subject of a verb on the dependency parse, and says whether it is one or many."""

from typing import Literal

from spacy.tokens import Token

from ml.language.names import DISGUISED

Number = Literal["one", "many", "I"]

SINGULAR = set("he she it this everyone everybody someone somebody nobody anyone anybody".split())
SINGULAR |= set("everything something nothing anything each one".split())
PLURAL = set("you we they these those many both several few people children men women".split())
RELATIVES = {"who", "that", "which"}
# These take their number from what follows "of".
SHARES = set("lot lots most some all half rest percent % plenty bunch couple ton tons".split())
# Either number can be right: groups in British English, amounts, and words with one form for both.
EITHER = set(
    "family team class group staff government committee crew public audience council band jury police youth "
    "faculty majority total population number variety amount range pair minority percentage portion part kind "
    "type sort none any neither either more less other sports news data media politics economics physics "
    "mathematics maths series species means athletics statistics electronics ethics hours minutes days weeks "
    "months years miles dollars seconds times fish sheep deer moose offspring cattle personnel aircraft "
    "spacecraft poor rich young elderly third quarter dozen states".split()
)
ONLY_ONE = {"a", "an", "one", "this", "that", "each", "every", "another"}
NOUN_LIKE = ("NN", "PRP", "CD", "DT", "WP", "WDT")  # tags
REACH = 10  # tokens from a subject to its verb; the parse of a longer stretch is too often wrong


def subject_of(clause: Token) -> Token | None:
    """The word that decides the number of a clause's verb."""
    subjects = [child for child in clause.lefts if child.dep_ in ("nsubj", "nsubjpass", "csubj", "csubjpass")]
    if len(subjects) != 1:
        return None
    (subject,) = subjects
    if subject.lower_ in RELATIVES and clause.dep_ == "relcl":
        return _antecedent(subject, clause.head)
    return subject


def _antecedent(relative: Token, noun: Token) -> Token | None:
    if noun.i != relative.i - 1:
        return None
    # In "a list of jobs that pays", it may be either noun.
    outer = noun
    while outer.dep_ == "pobj" and (outer := outer.head.head).tag_.startswith(NOUN_LIKE):
        if number_of(outer) != number_of(noun):
            return None
    return noun if noun.lower_ not in ("it", "you", "i") else None


def number_of(subject: Token) -> Number | None:
    word, tag, children = subject.lower_, subject.tag_, list(subject.children)
    if subject.dep_ == "conj" or any(child.dep_ in ("conj", "cc", "appos") for child in children):
        return None
    if subject.ent_type_ == DISGUISED:  # it was parsed as one person, but "the Japanese" are many
        return None
    if word == "i":
        return "I"
    if word in SHARES:
        whole = next((noun for of in children if of.lower_ == "of" for noun in of.rights), None)
        if whole is not None and whole.lower_ in ("us", "them"):
            return "many"
        return "many" if whole is not None and number_of(whole) == "many" else None
    if word in SINGULAR or (word == "that" and tag == "DT") or (tag == "VBG" and subject.dep_.startswith("csubj")):
        return "one"
    if word in PLURAL:
        return "many"
    if word in EITHER or not word.isalpha():
        return None
    before = {child.lower_ for child in children if child.i < subject.i}
    if tag == "NNS":
        return "many" if word.endswith("s") and ONLY_ONE.isdisjoint(before) else None
    # After "many" or "two" it is the noun that is wrong, and a name that ends in "s" may be a plural.
    if any(child.dep_ == "nummod" and child.lower_ != "one" for child in children) or before & (PLURAL | SHARES):
        return None
    if word.endswith("s") and (tag == "NNP" or not word.endswith(("ss", "us", "is"))):
        return None
    return "one" if tag in ("NN", "NNP") else None
