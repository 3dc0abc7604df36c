"""The forms of a verb, and the plain one that follows a modal, "do not" or "want to"."""

from collections.abc import Iterator

from ml.analysis import Note
from ml.language.dictionary import Dictionary
from ml.language.text import Essay

MODALS = {"can", "could", "will", "would", "should", "must", "might", "may", "ca", "wo", "'ll"}
NOUNS = {("free", "will"), ("good", "will"), ("trash", "can"), ("garbage", "can"), ("tin", "can"), ("soda", "can")}


def verb_notes(essay: Essay, dictionary: Dictionary) -> Iterator[Note]:
    for at, tag in enumerate(essay.tags):
        if tag not in ("VBZ", "VBD", "VB", "NNS") or at == 0:
            continue
        before = essay.skip_adverbs(at - 1, -1)
        if (fix := _after_helper(essay, before, at, dictionary)) and fix in dictionary:
            cue = " ".join(essay.text[essay.start_of_word(before) : essay.tokens[at].idx].split())
            yield verb_note(essay, at, "verb-form", f'Write "{{fix}}" after "{cue}".', fix)


def verb_note(essay: Essay, at: int, rule: str, message: str, fix: str) -> Note:
    verb = essay.tokens[at]
    end = verb.idx + len(verb)
    # spaCy cuts "doesn't" in two, but a reader sees one word.
    if not verb.whitespace_ and essay.word(at + 1) in ("n't", "nt"):
        end += len(essay.words[at + 1])
        fix += " not" if fix == "am" else "n't"
    return essay.replace(verb.idx, end, rule, message, fix)


def _after_helper(essay: Essay, before: int, at: int, dictionary: Dictionary) -> str | None:
    helper, word = essay.word(before), essay.words[at]
    if helper not in MODALS and helper not in ("do", "does", "did", "to"):
        return None
    verb, helping = essay.tokens[at], essay.tokens[before]
    if word not in dictionary or not (verb.is_lower and verb.is_alpha) or word.endswith("ing"):
        return None
    negated = helper in ("do", "does", "did") and essay.words[before + 1] in ("not", "n't")
    infinitive = (
        helper == "to" and before > 0 and essay.tokens[before - 1]._.plain_verb in ("want", "need", "able", "try")
    )
    modal = helper in MODALS and helping.tag_ == "MD" and essay.tag(before - 1) not in ("PRP$", "POS")
    if not (modal or negated or infinitive):
        return None
    # "Will likes soccer", "free will matters" and "the trash can smells" hold no modal.
    if helping.text in ("Will", "May") or (essay.word(before - 1), helper) in NOUNS:
        return None
    if essay.word(at + 1) in ("n't", "nt"):  # "that it can doesn't mean it will"
        return None
    linked = helping.head == verb and helping.dep_ == "aux"
    plain = plain_form(word, dictionary)
    # With no subject before it, a modal opens a question: "can plants grow?"
    stated = modal and (before > 0 and essay.tag(before - 1).startswith(("NN", "PRP", "WDT")))
    if plain and (linked or (stated and is_verb(plain, dictionary))):
        return plain
    return verb._.plain_verb if linked and verb._.plain_verb != word and essay.tags[at] != "NNS" else None


def is_verb(word: str, dictionary: Dictionary) -> bool:
    """Whether a word is in common use as a plain verb. The tagger cannot say, since an error misleads it."""
    return any(dictionary.pairs.uses(helper, word) for helper in ("will", "can", "would", "may"))


def plain_form(word: str, dictionary: Dictionary) -> str | None:
    """The word without its "-s", if it has one."""
    if word == "has":
        return "have"
    if not word.endswith("s"):
        return None
    stems = [stem for stem in (word[:-1], word[:-2], word[:-3] + "y") if len(stem) > 1 and third_person(stem) == word]
    known = [stem for stem in stems if stem in dictionary]
    return max(known, key=lambda stem: (dictionary.pairs.uses("can", stem), dictionary.zipf(stem)), default=None)


def third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    if verb.endswith("y") and not verb.endswith(("ay", "ey", "oy", "uy")):
        return f"{verb[:-1]}ies"
    return f"{verb}s"
