"""An essay as the proofreading rules see it."""

import re

from spacy.tokens import Doc

from ml.analysis import Note

MARKS = str.maketrans("\u2018\u2019\u02bc\u00b4`\u201c\u201d\u00a8", "'''''\"\"\"")
# A quotation stays on one line and is of bounded length, so one stray mark cannot hide the rest of an essay.
QUOTATION = re.compile(r"""(?<!\w)"[^"\n]{1,800}"|(?<![\w'])'{1,2}\w[^\n"]{0,300}?'(?!\w)""")
# Links, addresses, and placeholders such as Generic_Name and @PERSON1.
NOT_PROSE = re.compile(r"(?<!\S)\S*?(?:://|www\.|[@#_]|\.(?:com|org|net|edu|gov|txt|pdf|docx)\b)\S*")


def straighten(text: str) -> str:
    """Make every apostrophe and quotation mark a straight one. Offsets are kept."""
    return text if text.isascii() else text.translate(MARKS)


class Essay:
    """Reading a spaCy token's attributes is slow, so the ones that every rule needs are read once."""

    def __init__(self, doc: Doc) -> None:
        self.text = straighten(doc.text)
        self.tokens = [token for token in doc if not token.is_space]
        self.words = [straighten(token.lower_) for token in self.tokens]
        self.tags = [token.tag_ for token in self.tokens]
        self.quoted = self._mask(QUOTATION)
        self.not_prose = self._mask(NOT_PROSE)

    def _mask(self, pattern: re.Pattern[str]) -> bytearray:
        mask = bytearray(len(self.text))
        for match in pattern.finditer(self.text):
            mask[match.start() : match.end()] = b"\1" * len(match[0])
        return mask

    def opens_sentence(self, start: int) -> bool:
        """Judged by punctuation alone, because the parser also cuts run-on sentences where the writer did not."""
        before = self.text[max(0, start - 40) : start].rstrip(" \t\xa0\"'(")
        return not before or before[-1] in ".!?\n\r"

    def replace(self, start: int, end: int, rule: str, message: str, fix: str, kind: str = "grammar") -> Note:
        """A note whose fix keeps the writer's capitals. `{fix}` in the message stands for it."""
        written = self.text[start:end]
        if len(written) > 1 and written.isupper():
            fix = fix.upper()
        elif written[0].isupper():
            fix = fix[0].upper() + fix[1:]
        return Note(start, end, kind, rule, message.replace("{fix}", fix), fix)
