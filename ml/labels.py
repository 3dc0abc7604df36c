"""The names of what the encoders predict. Their order is the order of the networks' outputs."""

ELEMENTS = ("Lead", "Position", "Claim", "Counterclaim", "Rebuttal", "Evidence", "Concluding Statement")

# The tagger's columns for each token: one for each element, then these four.
OUTSIDE, BEGINS, ENDS, STRENGTH = range(len(ELEMENTS), len(ELEMENTS) + 4)
STRENGTHS = ("Ineffective", "Adequate", "Effective")

LANGUAGE_HEADS = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
ESSAY_HEADS = ("ideas", "organization", *LANGUAGE_HEADS)
SUMMARY_HEADS = ("content", "wording")
SCORER_HEADS = (*ESSAY_HEADS, *SUMMARY_HEADS, "quality")
