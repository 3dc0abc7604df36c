"""Verbs that differ in number from their subjects."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.subjects import PLURAL, REACH, SINGULAR, Number, number_of, subject_of
from ml.language.text import Essay
from ml.language.verbs import MODALS, is_verb, plain_form, third_person, verb_note

FORMS: dict[Number, dict[str, str]] = {
    "one": {"are": "is", "am": "is", "were": "was", "have": "has", "do": "does"},
    "many": {"is": "are", "am": "are", "was": "were", "has": "have", "does": "do"},
    "I": {"is": "am", "are": "am", "were": "was", "has": "have", "does": "do"},
}
IRREGULAR = {"is", "are", "am", "was", "were", "has", "have", "does", "do"}
PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "this"}
NEVER_OBJECTS = {"i", "he", "she", "we", "they"}
# "She put" may be the past.
SAME_IN_PAST = set("put cut let hit set read hurt cost quit shut spread fit beat bet split upset burst cast".split())
# After these a bare verb can be right: "we ask that she come", "let the class go".
DEMANDS = set("ask demand insist suggest recommend require propose request urge mandate prefer advise".split())
DEMANDS |= set("important essential vital crucial imperative necessary".split())
CAUSES = set("let make help have see hear watch feel notice".split())
SUPPOSING = {"if", "wish", "wished", "wishes", "though", "unless", "whether", "suppose", "imagine"}
CLAUSE_OPENERS = set(
    "^ . ? ! , ; : because if when that but so since while think believe know why how what where and then although "
    "though unless until whether once after before as means sure".split()
)
HELPERS = {*MODALS, "to"}
BREAKS = {",", ".", ":", "''", "-LRB-", "-RRB-", "CC", "MD", "VBP", "VBZ", "VBD", "'s"}  # tags, and a word
AFTER_VERB = {"that", "how", "what", "us", "them", "me", "him"}
REPORTS = set("state show say explain claim argue suggest believe think mean mention tell describe prove".split())
TENSE_REACH = 20  # tokens; with a past tense this near, "he need" may be meant for "he needed"


def agreement_notes(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for at, (word, tag) in enumerate(zip(essay.words, essay.tags, strict=True)):
        mistagged = tag in ("NN", "NNS") and (essay.word(at - 1) in PRONOUNS or essay.word(at + 1) in AFTER_VERB)
        if not (tag in ("VB", "VBP", "VBZ") or word in IRREGULAR or mistagged):
            continue
        verb = essay.tokens[at]
        if (
            at == 0
            or word == "be"
            or essay.word(at + 1) == "'s"
            or word not in dictionary
            or not (verb.is_lower and verb.is_alpha)
        ):
            continue
        before = essay.skip_adverbs(at - 1, -1)
        if essay.word(before) == "there":
            yield from _after_there(essay, at, before)
            continue
        sure = _pronoun(essay, before, at, dictionary) or _before_mistagged(essay, at, dictionary)
        subject = sure or _parsed_subject(essay, at)
        number = None if subject is None else _number(subject)
        if subject is None or number is None or not (fix := _agreeing(essay, at, number, dictionary)):
            continue
        if (sure or not _parse_in_doubt(essay, at, subject, dictionary)) and not _may_be_right(essay, at, subject):
            yield _note(essay, at, subject, fix)


def _number(subject: Token) -> Number | None:
    if subject.lower_ in PRONOUNS and (subject.lower_ in ("he", "she") or not subject.conjuncts):
        return "I" if subject.lower_ == "i" else "one" if subject.lower_ in SINGULAR else "many"
    return number_of(subject)


def _pronoun(essay: Essay, before: int, at: int, dictionary: Dictionary) -> Token | None:
    """A pronoun that opens a clause is its subject, whatever the parser makes of the faulty verb after it."""
    name, opener, word, tag = essay.word(before), essay.word(before - 1), essay.words[at], essay.tags[at]
    if (essay.word(before - 2), opener, name) == ("he", "or", "she"):
        opener = essay.word(before - 3)
    if name not in PRONOUNS or opener in MODALS or opener in ("or", "nor", "n't", "do", "does", "did", "than"):
        return None
    if name == "i" and essay.tag(before - 1) == "NNP":
        return None
    if opener == "and" and essay.tag(before - 2) in ("NN", "NNS", "NNP", "PRP"):
        return None
    if name not in NEVER_OBJECTS and opener not in CLAUSE_OPENERS:
        return None
    if word not in IRREGULAR and tag not in ("VB", "VBP", "VBZ"):
        # "This show that" is a verb taken for a noun, but "this show is" has a real one.
        follows = essay.tag(at + 1) in ("DT", "PRP$", "WRB") or essay.word(at + 1) in ("that", "them", "us", "me")
        if tag not in ("NN", "NNS") or (name in ("this", "you", "we") and not follows):
            return None
        if not is_verb(plain_form(word, dictionary) or word, dictionary):
            return None
        if name == "this" and opener not in ("^", ".", ","):
            return None
    return essay.tokens[before]


def _parsed_subject(essay: Essay, at: int) -> Token | None:
    verb = essay.tokens[at]
    if essay.tags[at] not in ("VB", "VBP", "VBZ", "VBD") or essay.word(at - 1) in HELPERS:
        return None
    clause = _clause(verb)
    if any(child.dep_ in ("aux", "auxpass") and child.i < verb.i for child in clause.lefts):
        return None
    subject = subject_of(clause)
    return subject if subject is not None and 0 < verb.i - subject.i <= REACH else None


def _clause(verb: Token) -> Token:
    return verb.head if verb.dep_ in ("aux", "auxpass") else verb


def _parse_in_doubt(essay: Essay, at: int, subject: Token, dictionary: Dictionary) -> bool:
    """The ways in which the parser most often takes the wrong word for the subject."""
    word, clause = essay.words[at], _clause(essay.tokens[at])
    first, head = essay.place(subject.left_edge), essay.place(subject)
    if subject.lower_ not in dictionary and (not subject.is_title or word in ("are", "were")):
        return True
    if (subject.text == "I" and essay.tag(head - 1) == "NNP") or essay.word(at - 1) == "not":
        return True
    if not BREAKS.isdisjoint(essay.tags[head + 1 : at] + essay.words[head + 1 : at]) or "CC" in essay.tags[first:head]:
        return True
    if essay.word(at - 1) == "too" or (essay.word(at - 1) in PRONOUNS - {"it"} and head != at - 1):
        return True
    # The "verb" may be a noun: "many tries", "the voters votes count".
    if word not in IRREGULAR and (subject.tag_ in ("JJ", "CD") or essay.tag(at + 1) in ("VBP", "VBZ", "VBD", "MD")):
        return clause.dep_ != "relcl" or subject.tag_ in ("JJ", "CD")
    # In "gases in the air which are", the verb may go with the earlier noun.
    if clause.head == subject and subject.dep_ == "pobj" and subject.tag_ == "NN":
        return "NNS" in essay.tags[max(0, first - 3) : first]
    opens, lead = essay.word(first - 1) in CLAUSE_OPENERS, essay.tag(first - 1)
    if word in ("is", "was") or essay.tags[at] == "VBZ":
        # A whole clause is one thing: "giving students choices is fair", "he helps us, which is kind".
        apart = essay.skip_adverbs(at - 1, -1) > head
        if apart and word in ("is", "was") and essay.word(essay.skip_adverbs(at + 1, 1)) in ("a", "because", "like"):
            return True
        if clause.dep_ == "relcl" and clause.head == subject:
            return essay.word(head + 1) == "which"
        follows = not opens and (lead.startswith("VB") or lead in ("IN", "TO"))
        return follows or "VBG" in essay.tags[first:head] + essay.tags[head + 1 : at]
    if subject.tag_ == "VBG" and essay.word(first - 1) == "and":  # the last of a list
        return True
    if word in ("are", "am", "were") or clause.dep_ == "relcl":
        return False
    # A plain verb can follow an object: "help the class learn", "does the bus stop".
    follows = essay.tags[at] == "VB" or clause.head._.plain_verb in CAUSES or lead.startswith(("VB", "MD", "TO"))
    return (follows and not opens) or (word, essay.word(at + 1)) == ("take", "all")


def _before_mistagged(essay: Essay, at: int, dictionary: Dictionary) -> Token | None:
    """The parser reads "the author state that" as two nouns."""
    if essay.words[at] not in REPORTS or essay.word(at + 1) not in AFTER_VERB or essay.tag(at - 1) != "NN":
        return None
    opens = essay.tag(at - 2) == "DT" and essay.word(at - 3) in CLAUSE_OPENERS
    compound = dictionary.pairs.pull(essay.words[at - 1], essay.words[at]) > 1
    return essay.tokens[at - 1] if opens and not compound else None


def _agreeing(essay: Essay, at: int, number: Number, dictionary: Dictionary) -> str | None:
    """The form that the verb should have, when it has another."""
    word, tag = essay.words[at], essay.tags[at]
    if word in IRREGULAR:
        return FORMS[number].get(word)
    plain = plain_form(word, dictionary)
    if number != "one":
        return plain if tag in ("VBZ", "NNS") else None
    if plain or word in SAME_IN_PAST or word in MODALS:
        return None
    fix = third_person(word)
    likely = tag == "VBP" or (tag in ("VB", "NN") and is_verb(word, dictionary))
    return fix if likely and fix in dictionary else None


def _may_be_right(essay: Essay, at: int, subject: Token) -> bool:
    """The subjunctive does not agree: "if it were", "we ask that she come"."""
    word = essay.words[at]
    earlier = essay.earlier(essay.place(subject), 8)
    if word == "bless" or earlier[-1:] == ["than"]:
        return True
    # "Nobody move!" is an order.
    if not earlier and subject.lower_.endswith(("body", "one")) and "." in essay.tags[at : at + 3]:
        return word not in IRREGULAR
    if word == "were":
        return not SUPPOSING.isdisjoint(earlier)
    if word in ("are", "am", "is", "was") or word.endswith("s") or "that" not in earlier:
        return False
    return any(other in DEMANDS or other.removesuffix("s").removesuffix("ed") in DEMANDS for other in earlier)


def _note(essay: Essay, at: int, subject: Token, fix: str) -> Note:
    name = "I" if subject.lower_ == "i" else subject.text
    link = "after" if subject.i == essay.tokens[essay.skip_adverbs(at - 1, -1)].i else "to go with"
    note = verb_note(essay, at, "agreement", f'Write "{{fix}}" {link} "{name}".', fix)
    advice = note.message
    if subject.tag_ in ("NN", "NNP") and subject.lower_ not in SINGULAR and not _surely_one(subject):
        return replace(note, message=f'{advice} Or, if you mean more than one, change "{name}".', fix=None)
    if subject.lower_ == "this" and fix in ("is", "was"):
        return replace(note, message=f'{advice} Or, if you mean more than one, write "these".', fix=None)
    plain = fix.endswith("s") and fix not in ("is", "was")
    if plain and "VBD" in essay.tags[max(0, at - TENSE_REACH) : at + TENSE_REACH]:
        return replace(note, message=f"{advice} Or, if this happened before, use the past tense.", fix=None)
    return note


def _surely_one(noun: Token) -> bool:
    """In "the student need", it is as likely the noun that lost its "s"."""
    family = noun.lower_ in ("mom", "mum", "mother", "dad", "father", "grandma", "grandpa")
    name = noun.tag_ == "NNP" and not noun.is_sent_start
    return family or name or any(child.lower_ in ("a", "an", "one", "each", "every", "another") for child in noun.lefts)


def _after_there(essay: Essay, at: int, there: int) -> Iterator[Note]:
    """After "there", the verb goes with the noun that follows it."""
    word, start = essay.words[at], essay.skip_adverbs(at + 1, 1)
    if essay.tags[there] != "EX" or word not in ("is", "are", "was", "were"):
        return
    noun = next((child for child in essay.tokens[at].rights if child.dep_ == "attr"), None)
    first, number = essay.word(start), None if noun is None else number_of(noun)
    if word in ("is", "was"):
        if (first in ("many", "several") and essay.word(start + 1) != "a") or number == "many":
            yield verb_note(essay, at, "agreement", 'Write "there {fix}" for more than one.', FORMS["many"][word])
    elif (
        noun is not None
        and number == "one"
        and first not in PLURAL
        and not _may_be_right(essay, at, essay.tokens[there])
    ):
        if (first in ("a", "an", "one") and "few" not in essay.words[start : start + 3]) or noun.lower_ in SINGULAR:
            yield verb_note(essay, at, "agreement", 'Write "there {fix}" for one.', FORMS["one"][word])
        elif noun.tag_ == "NN":
            message = f'Write "there {{fix}}" for one. Or, if you mean more than one, change "{noun.text}".'
            yield replace(verb_note(essay, at, "agreement", message, FORMS["one"][word]), fix=None)
