"""The hat's inputs: the plain name that each is explained under, and the only way that each may move a mark."""

from typing import NamedTuple

UP, DOWN = 1, -1


class Feature(NamedTuple):
    name: str
    group: str
    direction: int


def group(title: str, **directions: int) -> list[Feature]:
    return [Feature(name, title, direction) for name, direction in directions.items()]


LANGUAGE = [
    *group("Development", log_words=UP, log_sentences=UP, log_distinct_words=UP),
    *group("Flow", cohesion=UP, linking_words=UP, repeated_phrases=DOWN),
    *group("Word choice", vocabulary=UP, phraseology=UP, word_variety=UP, less_common_words=UP, word_length=UP),
    *group("Word choice", unusual_pairs=DOWN),
    *group("Sentences", syntax=UP, overlong_sentences=DOWN, clauses=UP, opening_variety=UP),
    *group("Spelling and grammar", grammar=UP, conventions=UP, spelling_errors=DOWN, grammar_errors=DOWN),
    *group("Spelling and grammar", verb_errors=DOWN),
]
COMPOSITION = [*group("Ideas", ideas=UP), *group("Organization", organization=UP, paragraphs=UP)]
DISCOURSE = [
    *group("Opinion and reasons", position_strength=UP, claims=UP, claim_strength=UP, other_side=UP),
    *group("Evidence", evidence_pieces=UP, log_evidence_words=UP, evidence_strength=UP),
    *group("Organization", lead_strength=UP, conclusion_strength=UP),
]
OWN_WORDS = group("Own words", copied_share=DOWN)

FEATURES = {
    "essay": [*LANGUAGE, *COMPOSITION, *DISCOURSE, *OWN_WORDS],
    "narrative": [*LANGUAGE, *COMPOSITION],
    "summary": [*LANGUAGE, *group("Ideas", content=UP), *group("Own words", wording=UP), *OWN_WORDS],
}

# The scorer's heads behind each trait that a teacher sees.
TRAIT_HEADS = {
    "ideas": ("ideas",),
    "organization": ("organization",),
    "cohesion": ("cohesion",),
    "vocabulary": ("vocabulary", "phraseology"),
    "sentences": ("syntax",),
    "conventions": ("grammar", "conventions"),
}


def raw_traits(features: dict[str, float], family: str) -> dict[str, float]:
    heads = TRAIT_HEADS | {"ideas": ("content",)} if family == "summary" else TRAIT_HEADS
    return {trait: sum(features[head] for head in names) / len(names) for trait, names in heads.items()}
