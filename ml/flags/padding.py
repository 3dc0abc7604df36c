"""A stretch that belongs neither to the task nor to the rest of the essay."""

import numpy as np

from ml.analysis import Flag
from ml.context import Context
from ml.flags.stretches import Stretches
from ml.flags.subject import Subject
from ml.flags.topics import Wording, opening
from ml.flags.weights import PADDED, PADDED_WITHOUT_TASK

STORY_ALLOWANCE = 1.0  # in log odds; a story moves from scene to scene


def padded(essay: Wording, subject: Subject | None, context: Context) -> Flag | None:
    if not (stretches := Stretches(essay)):
        return None
    excess = (PADDED if subject else PADDED_WITHOUT_TASK).excess(stretches.signals(subject))
    if excess.max() <= STORY_ALLOWANCE * (context.kind == "narrative"):
        return None
    start, stop, topic = stretches.starts[excess.argmax()], stretches.stops[excess.argmax()], essay.topic
    inside = essay.topical[start:stop]
    counts = np.bincount(inside[inside >= 0], minlength=len(topic.words))
    elsewhere = {topic.stems[index] for index in np.flatnonzero(topic.counts > counts)}
    elsewhere.update(subject.shares if subject else ())
    evidence = (
        f"About {(stop - start) / len(essay.words):.0%} of it, starting near "
        f"{opening(essay.text[essay.starts[start] :])}, seems to be about something else."
    )
    if own := topic.heaviest(counts * topic.weights * [stem not in elsewhere for stem in topic.stems]):
        evidence += f" Words such as {own} are not in {'the task or ' * bool(subject)}the rest of the essay."
    return Flag("padded", evidence)
