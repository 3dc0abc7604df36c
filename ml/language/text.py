"""An essay as the proofreading rules see it."""

from spacy.tokens import Doc

from ml.analysis import Note
from ml.punctuation import NOT_PROSE, QUOTATION, mask, opens_sentence, straighten


class Essay:
    """Reading a spaCy token's attributes is slow, so the ones that every rule needs are read once."""

    def __init__(self, doc: Doc) -> None:
        self.text = straighten(doc.text)
        self.tokens = [token for token in doc if not token.is_space]
        self.words = [straighten(token.lower_) for token in self.tokens]
        self.tags = [token.tag_ for token in self.tokens]
        self.quoted = mask(self.text, QUOTATION)
        self.not_prose = mask(self.text, NOT_PROSE)

    def opens_sentence(self, start: int) -> bool:
        return opens_sentence(self.text, start)

    def replace(self, start: int, end: int, rule: str, message: str, fix: str, kind: str = "grammar") -> Note:
        """A note whose fix keeps the writer's capitals. `{fix}` in the message stands for it."""
        written = self.text[start:end]
        if len(written) > 1 and written.isupper():
            fix = fix.upper()
        elif written[0].isupper():
            fix = fix[0].upper() + fix[1:]
        return Note(start, end, kind, rule, message.replace("{fix}", fix), fix)
