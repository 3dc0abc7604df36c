"""The rubrics that every teacher is offered. Descriptors speak to the student, lowest level first."""

from collections.abc import Sequence

from ml.scale import Scale
from ml.standard.standard import OVERALL
from scoring.models import Criterion

SIX_STEPS = (
    "The writing makes a start on the task.",
    "The writing has a main idea and a few details.",
    "The main idea is clear, and some parts have details that support it.",
    "The ideas come in a clear order, and most have details that support them.",
    "The ideas are well supported and linked, in clear and varied sentences.",
    "Every part is developed with well-chosen details, in exact and varied language.",
)
FOUR_LEVELS = ("Beginning", "Developing", "Secure", "Excellent")
ORGANIZATION = (
    "The ideas are written down as they come.",
    "Some ideas are grouped, and there is a beginning or an ending.",
    "There is a beginning, a middle and an ending, with one idea in each paragraph.",
    "Each paragraph leads to the next, and the ending brings them together.",
)
LANGUAGE = (
    "The words give the general idea.",
    "The words are clear, and some are used many times.",
    "The words fit the topic and the reader.",
    "The words are exact, and make each point easy to picture.",
)
CONVENTIONS = (
    "Some sentences can be read without stopping.",
    "Most sentences can be followed, though slips slow the reader down.",
    "There are a few slips, and they do not get in the way.",
    "Spelling, grammar and punctuation have been checked with care.",
)
OPINION = (
    "The writing names the topic and begins to give an opinion.",
    "There is an opinion, with a reason or an example.",
    "A clear opinion has several reasons, and most have evidence.",
    "Every reason has evidence that is explained, and the other side is answered.",
)
UNDERSTANDING = (
    "The answer mentions the text.",
    "The answer retells parts of the text correctly.",
    "The answer explains what the text means, with details from it.",
    "The answer shows how well-chosen details from the text support its point.",
)
STORY = (
    "Something happens to someone.",
    "The events can be followed from start to end.",
    "The events build up, and details show the people and the place.",
    "The reader sees why the events matter to the people in the story.",
)


def plain_scale(scale: Scale) -> list[Criterion]:
    """One mark for the whole essay."""
    descriptors = list(map(list, enumerate(SIX_STEPS, 1))) if scale.is_six_point else []
    return [Criterion(name="Overall", low=scale.low, high=scale.high, step=scale.step, descriptors=descriptors)]


def with_levels(
    name: str, trait: str, levels: Sequence[tuple[float, str]], words: Sequence[str], worth: float | None = None
) -> Criterion:
    scale = Scale.of_levels(points for points, _ in levels)
    return Criterion(
        name=name,
        trait=trait,
        worth=worth,
        low=scale.low,
        high=scale.high,
        step=scale.step,
        levels=[list(level) for level in levels],
        descriptors=[[points, text] for (points, _), text in zip(levels, words, strict=True)],
    )


def four_levels(name: str, trait: str, words: Sequence[str], worth: float) -> Criterion:
    return with_levels(name, trait, list(enumerate(FOUR_LEVELS, 1)), words, worth)


def ready_rubrics() -> dict[str, tuple[str, list[Criterion]]]:
    """By key: a name, and criteria that are not yet stored."""
    bands = [[mark, words] for mark, words in zip((0, 60, 70, 80, 90), SIX_STEPS[1:], strict=True)]
    bands[0][1] = SIX_STEPS[0]
    letters = [(55, "F"), (65, "D"), (75, "C"), (85, "B"), (95, "A")]
    return {
        "six-points": ("Six points", plain_scale(Scale())),
        "letters": ("Letters", [with_levels("Overall", OVERALL, letters, [str(words) for _, words in bands])]),
        "percentage": (
            "Percentage",
            [Criterion(name="Overall", low=0, high=100, step=1, is_percent=True, descriptors=bands)],
        ),
        "argument": (
            "Argument",
            [
                four_levels("Opinion and evidence", "ideas", OPINION, 40),
                four_levels("Organization", "organization", ORGANIZATION, 20),
                four_levels("Word choice", "vocabulary", LANGUAGE, 20),
                four_levels("Conventions", "conventions", CONVENTIONS, 20),
            ],
        ),
        "reading": (
            "Response to a text",
            [
                four_levels("Understanding the text", "", UNDERSTANDING, 12),
                four_levels("Organization", "organization", ORGANIZATION, 4),
                four_levels("Conventions", "conventions", CONVENTIONS, 4),
            ],
        ),
        "story": (
            "Story",
            [
                four_levels("Events and people", "", STORY, 12),
                four_levels("Word choice", "vocabulary", LANGUAGE, 4),
                four_levels("Conventions", "conventions", CONVENTIONS, 4),
            ],
        ),
    }
