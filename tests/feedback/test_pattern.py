from ml.analysis import Note
from ml.context import Context
from ml.feedback.compose import compose
from tests.feedback.essays import plain_analysis


def pattern(text, *marked, copied=()):
    """Each mark is (words, rule, message, fix); the words are found in order."""
    notes, end = [], 0
    for words, rule, message, fix in marked:
        start = text.index(words, end)
        end = start + len(words)
        notes.append(Note(start, end, "spelling" if rule == "spelling" else "grammar", rule, message, fix))
    return compose(text, plain_analysis(text, notes=notes, copied=list(copied)), Context(), 8).pattern


def spelt(word, fix):
    return word, "spelling", "Check the spelling.", fix


def verb(word):
    return word, "agreement", f'Write "{word}s" here.', f"{word}s"


def test_no_notes_no_pattern():
    assert pattern("All is well.") == ""


def test_spelling_shows_three_different_words_with_the_repeated_one_first():
    marks = [("Teh", "The"), ("frend", "friend"), ("zorp", None), ("frend", "friend"), ("wich", "which")]
    assert pattern("Teh frend zorp frend wich", *(spelt(*mark) for mark in marks)) == (
        "Check your spelling. Change “frend” to “friend”. Change “Teh” to “The”. Change “wich” to “which”."
    )


def test_a_word_with_no_sure_spelling_is_looked_up():
    assert pattern("A zorp.", spelt("zorp", None)) == "Check your spelling. Use a dictionary to check “zorp”."


def test_a_recurring_grammar_rule_beats_more_spellings_and_shows_three_instances():
    text = "He sing well. She cook rice. It rain here. He swim far. aa bb cc dd ee"
    spellings = [spelt(word, None) for word in ("aa", "bb", "cc", "dd", "ee")]
    assert pattern(text, *map(verb, ("sing", "cook", "rain", "swim")), *spellings) == (
        "Look at “He sing well”. Write “sings” here. Then check “She cook rice” and “It rain here” in the same way."
    )


def test_the_fix_is_added_when_the_message_lacks_it():
    assert pattern("We saw the the old red barn.", ("the the", "doubled", "A word is doubled.", "the")) == (
        "Look at “We saw the the old red”. A word is doubled. Change “the the” to “the”."
    )


def test_the_passages_own_slips_are_not_the_students():
    assert pattern("A frend came.", spelt("frend", "friend"), copied=[(0, 13)]) == ""


def test_the_words_shown_around_a_note_stop_at_a_comma():
    text = "After school, he sing well, so we clap."
    assert pattern(text, verb("sing")) == "Look at “he sing well”. Write “sings” here."
