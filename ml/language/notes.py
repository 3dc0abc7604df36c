"""Spelling and grammar notes for one essay. Few and precise beats many."""

from spacy.tokens import Doc

from ml.analysis import Note, without_overlaps
from ml.context import Context
from ml.language.agreement import agreement_notes
from ml.language.confusions import confusion_notes
from ml.language.dictionary import Dictionary
from ml.language.mechanics import mechanics_notes
from ml.language.phrases import phrase_notes
from ml.language.spelling import spelling_notes
from ml.language.text import Essay
from ml.language.verbs import verb_notes


class Proofreader:
    def __init__(self) -> None:
        self.dictionary = Dictionary()

    def is_word(self, word: str) -> bool:
        """Whether a lower-case word is English, in US or British spelling."""
        return word in self.dictionary

    def rarity(self, word: str) -> float:
        """A lower-case word's Zipf frequency: over 7 for "the", near 3 for a rare word, 0 for an unknown one."""
        return self.dictionary.zipf(word) if self.is_word(word) else 0.0

    def notes(self, doc: Doc, context: Context) -> list[Note]:
        """Notes in the order of the text, none overlapping, with offsets into `doc.text`."""
        essay = Essay(doc)
        grammar = [
            *phrase_notes(essay),
            *confusion_notes(essay, self.dictionary),
            *verb_notes(essay, self.dictionary),
            *agreement_notes(essay, self.dictionary),
            *mechanics_notes(essay, self.dictionary),
        ]
        # Quoted words are someone else's, or a character's way of speaking.
        found = [note for note in grammar if not essay.quoted[note.start] and not essay.not_prose[note.start]]
        found += spelling_notes(essay, context, self.dictionary)
        return without_overlaps(found)  # the notes with more evidence are listed first
