"""The teacher's task, where a student has left it above the essay."""

import re

_LABEL = re.compile(
    r"(?:(?:essay|writing|the) )?(?:prompt|task|question|directions|instructions|assignment|topic)(?: #?\d{1,2})?"
    r" ?(?:[:\u2013\u2014]|- |$)\s*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:][\"'\u201d\u2019)]{0,2}\s|\n")
_SHORTEST = 3  # words; "Policy 2" is the student's choice, although the task has it too
_LONG = 25  # words; from here on, a handout may differ a little from the task as the teacher typed it
_ALIKE = 0.8


class Task:
    def __init__(self, text: str) -> None:
        sentences = [words for sentence in _SENTENCE_END.split(text) if (words := _words(sentence))]
        self.sentences = set(sentences)
        self.starts = {words[:2] for words in sentences}
        self.ends = {words[-2:] for words in sentences}
        self.triples = set(_triples(tuple(word for words in sentences for word in words)))

    def holds(self, paragraph: str) -> bool:
        """Whether the paragraph is whole sentences of the task. A thesis borrows its words, but not its sentences."""
        if label := _LABEL.match(paragraph):
            paragraph = paragraph[label.end() :]
        if not self.sentences and not label:
            return False
        sentences = [words for sentence in _SENTENCE_END.split(paragraph) if (words := _words(sentence))]
        is_thesis = label and "topic" in label[0].lower() and paragraph.endswith(".")  # a topic sentence
        if label and len(sentences) <= 1 and len(paragraph) < 400 and not is_thesis:
            return True
        if sum(map(len, sentences)) < _SHORTEST:
            return False
        return self.sentences.issuperset(sentences) or self._nearly_holds(sentences)

    def _nearly_holds(self, sentences: list[tuple[str, ...]]) -> bool:
        words = tuple(word for sentence in sentences for word in sentence)
        if len(words) < _LONG or sentences[0][:2] not in self.starts or sentences[-1][-2:] not in self.ends:
            return False
        triples = _triples(words)
        return sum(triple in self.triples for triple in triples) >= _ALIKE * len(triples)


def is_labelled(paragraph: str) -> bool:
    return _LABEL.match(paragraph) is not None


def _words(sentence: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+", sentence.casefold())
    return () if len(words) == 1 and words[0].isdigit() else tuple(words)  # a list's number is no sentence


def _triples(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[start : start + 3] for start in range(len(words) - 2)]
