"""An essay as the proofreading rules see it."""

from bisect import bisect_left

from spacy.tokens import Doc, Token

from ml.analysis import Note
from ml.punctuation import NOT_PROSE, QUOTATION, mask, opens_sentence, straighten

MOST_ADVERBS = 3


class Essay:
    """Reading a spaCy token's attributes is slow, so the ones that every rule needs are read once."""

    def __init__(self, doc: Doc) -> None:
        rows = doc.to_array(["ORTH", "TAG", "SPACY", "IS_SPACE"]).tolist() if len(doc) else []
        strings = {key: straighten(doc.vocab.strings[key]) for key in {key for row in rows for key in row[:2]}}
        self.text = "".join([strings[orth] + " " * spaced for orth, _, spaced, _ in rows])
        self._indices = [index for index, row in enumerate(rows) if not row[3]]
        self.tokens = [doc[index] for index in self._indices]
        self.words = [strings[rows[index][0]].lower() for index in self._indices]
        self.tags = [strings[rows[index][1]] for index in self._indices]
        self.quoted = mask(self.text, QUOTATION)
        self.not_prose = mask(self.text, NOT_PROSE)

    def word(self, at: int) -> str:
        """Beyond either end of the text, words and tags are "^"."""
        return self.words[at] if 0 <= at < len(self.words) else "^"

    def tag(self, at: int) -> str:
        return self.tags[at] if 0 <= at < len(self.tags) else "^"

    def place(self, token: Token) -> int:
        """A token's index in `words`, which has no white space."""
        return bisect_left(self._indices, token.i)

    def skip_adverbs(self, at: int, step: int) -> int:
        """The nearest place, going forwards or backwards from `at`, that holds no adverb."""
        for _ in range(MOST_ADVERBS):
            if (self.tag(at) != "RB" and self.word(at) != "n't") or self.words[at] in ("there", "here"):
                break
            at += step
        return at

    def earlier(self, at: int, reach: int) -> list[str]:
        """Up to `reach` words before `at`, in its sentence."""
        first = at
        while first > max(0, at - reach) and self.tags[first - 1] != ".":
            first -= 1
        return self.words[first:at]

    def start_of_word(self, at: int) -> int:
        """The offset of the word that holds a token: "they'll" is two tokens."""
        return self.tokens[at - 1 if at and self.words[at].startswith("'") else at].idx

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
