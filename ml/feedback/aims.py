"""What the teacher asks of an assignment's feedback."""

from dataclasses import dataclass

# Stories and summaries are not tagged, so nothing can be found missing from them.
USUAL_REQUIRED: dict[str, tuple[str, ...]] = {
    "argument": ("Lead", "Position", "Claim", "Evidence", "Concluding Statement"),
    "explanation": ("Evidence",),
    "source-response": ("Evidence",),
    "narrative": (),
    "summary": (),
}

FOCUSES = {
    "opinion": "Opinion or main idea",
    "evidence": "Reasons, evidence and detail",
    "other-side": "The other side",
    "paragraphs": "Paragraphs",
    "sentences": "Sentences",
    "opening-ending": "Opening and ending",
    "linking": "Linking ideas",
    "language": "Spelling and grammar",
}

FOCUS_OF_ELEMENT = {
    "Lead": "opening-ending",
    "Position": "opinion",
    "Claim": "evidence",
    "Counterclaim": "other-side",
    "Rebuttal": "other-side",
    "Evidence": "evidence",
    "Concluding Statement": "opening-ending",
}


@dataclass(frozen=True)
class Aims:
    required: tuple[str, ...]  # of ml.labels.ELEMENTS
    focus: str = ""  # a key of FOCUSES, or "" for none

    def stressed(self, kind: str) -> set[str]:
        """The required elements that the teacher chose, by changing the usual list or by focusing on them."""
        if set(self.required) != set(USUAL_REQUIRED[kind]):
            return set(self.required)
        return {label for label in self.required if FOCUS_OF_ELEMENT[label] == self.focus}
