"""The names and units of what the encoders predict. Their order is the order of the networks' outputs."""

ELEMENTS = ("Lead", "Position", "Claim", "Counterclaim", "Rebuttal", "Evidence", "Concluding Statement")

# The tagger's columns for each token: one for each element, then these four.
OUTSIDE, BEGINS, ENDS, STRENGTH = range(len(ELEMENTS), len(ELEMENTS) + 4)
STRENGTHS = ("Ineffective", "Adequate", "Effective")

LANGUAGE_HEADS = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
ESSAY_HEADS = ("ideas", "organization", *LANGUAGE_HEADS)
SUMMARY_HEADS = ("content", "wording")
SCORER_HEADS = (*ESSAY_HEADS, *SUMMARY_HEADS, "quality")

# Rough mean and spread of each head's label, which put all heads on one footing.
UNITS = {
    "quality": (3.4, 1.15),
    "ideas": (1.05, 0.55),
    "organization": (0.9, 0.5),
    **dict.fromkeys(SUMMARY_HEADS, (0.0, 1.0)),
    **dict.fromkeys(LANGUAGE_HEADS, (3.1, 0.65)),
}
# CommonLit's scores are standardised and have no overall mark. Their mean is set at this point of the six.
USUAL_SUMMARY = 3.3


def standardised(head: str, score: float) -> float:
    return (score - UNITS[head][0]) / UNITS[head][1]


def unstandardised(head: str, value: float) -> float:
    return UNITS[head][0] + UNITS[head][1] * value


def six_point_quality(scores: dict[str, float]) -> float:
    if "overall" in scores:
        return scores["overall"]
    return min(USUAL_SUMMARY + (scores["content"] + scores["wording"]) / 2, 6)
