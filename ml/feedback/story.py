"""Next steps for a story."""

from collections.abc import Iterator

from ml.feedback import cues
from ml.feedback.advice import Finding
from ml.feedback.reading import ACCOMPLISHED, Reading


def story_steps(essay: Reading) -> Iterator[Finding]:
    if essay.analysis.quality >= ACCOMPLISHED:
        return
    if not cues.FEELING.search(essay.text):
        about_self = 3 * len(cues.MYSELF.findall(essay.text)) >= len(essay.sentences)
        yield Finding("no-own-feeling" if about_self else "no-feeling")
    if not cues.QUOTATION_MARK.search(essay.text):
        reported = next(essay.matching(cues.REPORTED), None)
        yield Finding("reported-speech", reported) if reported else Finding("no-speech")
