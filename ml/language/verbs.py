"""Errors in the form of a verb, found on the dependency parse.

The parser is often wrong on learners' sentences, so a rule speaks only where the words involved stand side by side.
"""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.text import Essay

SINGULAR = {"he", "she", "it", "everyone", "everybody", "someone", "somebody", "nobody"}
PLURAL = {"i", "you", "we", "they"}
TO_SINGULAR = {"are": "is", "have": "has", "do": "does"}
TO_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
MODALS = {"can", "could", "will", "would", "should", "must", "might", "may", "ca", "wo"}
ADVERBS = {"not", "n't", "also", "always", "never", "really", "just", "only", "often", "usually", "still", "even"}
# "She put" may be the past.
SAME_IN_PAST = {
    "put",
    "cut",
    "let",
    "hit",
    "set",
    "read",
    "hurt",
    "cost",
    "quit",
    "shut",
    "spread",
    "fit",
    "lead",
    "beat",
    "bet",
}
# After these a bare verb can be right: "we ask that she come".
DEMANDS = {"ask", "demand", "insist", "suggest", "recommend", "require", "propose", "request", "important", "essential"}
# Other singular nouns are left alone: in "the student need", it is as likely the noun that lost its "s".
FAMILY = {"mom", "mum", "mother", "dad", "father", "brother", "sister", "uncle", "aunt", "grandma", "grandpa"}
# Plural in form, and often one thing in meaning.
ONE_THING = {"sports", "news", "data", "media", "politics", "economics", "physics", "mathematics", "maths", "series"}
ONE_THING |= {"species", "means", "hours", "minutes", "days", "weeks", "years", "miles", "dollars", "athletics"}
ONLY_ONE = {"a", "an", "one", "this", "that", "each", "every", "another"}
PEOPLE = {"people", "students", "kids", "children", "teachers", "parents", "teenagers", "teens", "adults", "humans"}
TENSE_REACH = 20  # tokens; with a past tense this near, "he need" may be meant for "he needed"
CLAUSE_OPENERS = {".", "?", "!", ",", "because", "if", "when", "that", "but", "so", "since", "while", "think", "why"}


def verb_notes(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for at, tag in enumerate(essay.tags):
        if not tag.startswith("VB") or at == 0 or essay.words[at] not in dictionary:
            continue
        before = at - 1
        while before > max(0, at - 3) and essay.words[before] in ADVERBS:
            before -= 1
        verb = essay.tokens[at]
        if not verb.is_lower or not verb.is_alpha:
            continue
        if (fix := _after_helper(essay, before, at)) and fix in dictionary:
            cue = " ".join(essay.text[essay.tokens[before].idx : verb.idx].split())
            yield _note(essay, at, "verb-form", f'Write "{{fix}}" after "{cue}".', fix)
        elif (fix := _after_subject(essay, before, at)) and fix in dictionary:
            subject = "I" if essay.words[before] == "i" else essay.tokens[before].text
            note = _note(essay, at, "agreement", f'Write "{{fix}}" after "{subject}".', fix)
            if tag in ("VB", "VBP") and "VBD" in essay.tags[max(0, at - TENSE_REACH) : at + TENSE_REACH]:
                message = f'Write "{note.fix}" after "{subject}". Or, if this happened before, use the past tense.'
                note = replace(note, message=message, fix=None)
            yield note
        elif fix := _after_there(essay, at):
            yield _note(essay, at, "agreement", 'Write "there {fix}" for more than one.', fix)


def _note(essay: Essay, at: int, rule: str, message: str, fix: str) -> Note:
    verb = essay.tokens[at]
    end = verb.idx + len(verb)
    # spaCy cuts "doesn't" in two, but a reader sees one word.
    if not verb.whitespace_ and essay.words[at + 1 : at + 2] in (["n't"], ["nt"]):
        end += len(essay.words[at + 1])
        fix += " not" if fix == "am" else "n't"
    return essay.replace(verb.idx, end, rule, message, fix)


def _after_helper(essay: Essay, before: int, at: int) -> str | None:
    """A modal, "do not" or an infinitive's "to" takes the plain verb."""
    helper, word, verb = essay.words[before], essay.words[at], essay.tokens[at]
    if essay.tokens[before].head != verb or essay.tokens[before].dep_ != "aux":
        return None
    negated = helper in ("do", "does", "did") and essay.words[before + 1] in ("not", "n't")
    infinitive = helper == "to" and before > 0 and essay.tokens[before - 1].lemma_ in ("want", "need", "able", "try")
    if not (helper in MODALS or negated or infinitive) or essay.tags[at] not in ("VBZ", "VBD", "VB"):
        return None
    return verb.lemma_ if verb.lemma_ != word and not word.endswith("ing") else None


def _after_subject(essay: Essay, before: int, at: int) -> str | None:
    subject, verb = essay.tokens[before], essay.tokens[at]
    name, word, tag = essay.words[before], essay.words[at], essay.tags[at]
    clause = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    if subject.dep_ not in ("nsubj", "nsubjpass") or subject.head != clause:
        return None
    number = _number(essay, before)
    if number == "one" and tag in ("VBP", "VB") and word not in SAME_IN_PAST and word != "be":
        if clause.head.lemma_ in DEMANDS or any(child.dep_ == "aux" and child.i < verb.i for child in clause.lefts):
            return None
        return TO_SINGULAR.get(word) or _third_person(word)
    if number == "many" and name == "i":
        return {"is": "am", "are": "am", "has": "have", "does": "do"}.get(word) or _plain(verb)
    if number == "many":
        return TO_PLURAL.get(word) or _plain(verb)
    return None


def _number(essay: Essay, at: int) -> str | None:
    """Whether the subject that ends here is "one" or "many", when it is short and plainly opens its clause."""
    name, first = essay.words[at], at
    if name in SINGULAR | PLURAL:
        before = essay.words[at - 1] if at else "."
        if before in CLAUSE_OPENERS or (name in ("he", "she", "we", "they") and before not in ("and", "or", "nor")):
            return "one" if name in SINGULAR else "many"
        return None
    while first > max(0, at - 3) and essay.tags[first - 1] in ("DT", "PRP$", "JJ"):
        first -= 1
    # After a comma, a noun may be the last of a list.
    if first and essay.words[first - 1] not in CLAUSE_OPENERS - {",", "that"}:
        return None
    if name in FAMILY and essay.words[first] in ("my", "his", "her"):
        return "one"
    if essay.tags[at] == "NNS" and name not in ONE_THING and ONLY_ONE.isdisjoint(essay.words[first:at]):
        return "many"
    return None


def _after_there(essay: Essay, at: int) -> str | None:
    if essay.words[at - 1] != "there" or essay.words[at] not in ("is", "was"):
        return None
    following = [word for word in essay.words[at + 1 : at + 4] if word not in ("so", "too", "also", "still", "not")]
    if following and following[0] in {"many", "several", *PEOPLE} and following[1:2] not in (["a"], ["'"], ["'s"]):
        return TO_PLURAL[essay.words[at]]
    return None


def _plain(verb: Token) -> str | None:
    return verb.lemma_ if verb.tag_ == "VBZ" and verb.lemma_ != verb.text else None


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    if verb.endswith("y") and not verb.endswith(("ay", "ey", "oy", "uy")):
        return f"{verb[:-1]}ies"
    return f"{verb}s"
