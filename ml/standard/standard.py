"""From a teacher's marks on one criterion to a suggestion for any essay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from ml.scale import Scale
from ml.standard.emphasis import Emphasis
from ml.standard.line import REACH, Line, drawn_towards, steadied, strays
from ml.standard.profile import TRAIT_GROUPS, Profile
from ml.standard.suggestion import Suggestion

OVERALL = "overall"
FIRST_MARKS, MARKS_TO_LEARN_FROM, MOST_MARKS = 5, 10, 150
# A mark is changed only when the suggestion missed, so changed marks overstate how far off the rest are.
CHANGED_SAY = 0.5
CARRIED_SAY = 2.0  # what all the marks of earlier assignments count for in this one's level
TYPICAL_TRAIT = 3.3
# The hat's own error was measured on prompts that it knew. How a scale of one's own is used, it cannot know at all.
NEW_PROMPT_WIDENING, NEW_SCALE_WIDENING = 1.1, 6.0
STRETCH = 0.5  # a few marks show less spread than the class has: a tenth less at five


@dataclass(frozen=True)
class Marked:
    """A mark that is the teacher's own. An accepted suggestion is not one."""

    essay: Profile
    mark: float
    is_changed: bool = False  # from a suggestion that the teacher saw
    is_carried: bool = False  # from an earlier assignment


def is_the_models_own(scale: Scale, trait: str) -> bool:
    """People's marks showed the models the level of this one criterion, and of no other."""
    return scale.is_six_point and trait == OVERALL


@dataclass(frozen=True)
class Unmarked:
    """With no marks to go by, the six points are stretched from end to end of the scale."""

    scale: Scale
    trait: str
    count = 0
    strays: Sequence[Marked] = ()

    @property
    def provisional(self) -> bool:
        return not is_the_models_own(self.scale, self.trait)

    def suggest(self, essays: Sequence[Profile]) -> list[Suggestion]:
        return list(map(self.stretched, essays))

    def stretched(self, essay: Profile) -> Suggestion:
        base, parts, slope = essay.base, essay.parts, self.scale.span / 5
        if self.trait != OVERALL:
            base, parts = TYPICAL_TRAIT, {TRAIT_GROUPS[self.trait]: essay.traits[self.trait] - TYPICAL_TRAIT}
        reach = essay.error * slope * (NEW_SCALE_WIDENING if self.provisional else NEW_PROMPT_WIDENING)
        scaled = {name: value * slope for name, value in parts.items()}
        return Suggestion(self.scale, self.scale.low + (base - 1) * slope, scaled, reach, self.provisional)


@dataclass(frozen=True, eq=False)
class Learned:
    scale: Scale
    emphasis: Emphasis
    line: Line
    typical: np.ndarray  # each part's mean over the marked essays
    count: int
    strays: Sequence[Marked]  # left out, and worth a second look
    provisional: bool

    def suggest(self, essays: Sequence[Profile]) -> list[Suggestion]:
        parts, (groups, _), line = self.emphasis.parts(essays), self.emphasis.grouping, self.line
        each = zip(((parts - self.typical) * line.slope).tolist(), parts.sum(1).tolist(), strict=True)
        return [
            Suggestion(
                self.scale,
                line.mark,
                dict(zip(groups, moves, strict=True)),
                REACH * line.deviation(merit),
                self.provisional,
            )
            for moves, merit in each
        ]


Standard = Unmarked | Learned


def learn_standard(scale: Scale, trait: str = OVERALL, marked: Sequence[Marked] = ()) -> Standard:
    """`marked` runs from oldest to newest, and only the newest count."""
    if not marked:
        return Unmarked(scale, trait)
    count, marked = len(marked), marked[-MOST_MARKS:]
    emphasis = Emphasis.usual(marked[0].essay, trait, scale.is_six_point)
    merits = emphasis.parts([one.essay for one in marked]).sum(1)
    marks, own = np.array([one.mark for one in marked], dtype=float), np.array([not one.is_carried for one in marked])
    says = np.array([CHANGED_SAY if one.is_changed else 1.0 for one in marked])
    says /= says.max()

    kept = np.ones(len(marked), dtype=bool)
    for places in map(np.flatnonzero, (own, ~own)):
        kept[places[strays(scale, merits[places], marks[places], says[places])]] = False
    left_out, essays = list(compress(marked, ~kept)), [one.essay for one in compress(marked, kept)]
    merits, marks, says, own = merits[kept], marks[kept], says[kept], own[kept]

    level_say = float(says[own].sum() + min(says[~own].sum(), CARRIED_SAY))
    if not own.all():
        # A new task may be easier or harder, so the carried marks move to the level of its own.
        before = Line.fit(scale, merits[~own], marks[~own], says[~own])
        marks[~own] += says[own] @ (marks[own] - [before(merit) for merit in merits[own]]) / level_say
    line = Line.fit(scale, merits, marks, says)
    unseen = None
    if len(essays) >= MARKS_TO_LEARN_FROM:
        on_topic = own & (own.sum() >= MARKS_TO_LEARN_FROM)
        emphasis, unseen = emphasis.learn(essays, (marks - line.mark) / line.slope, says, on_topic)
    parts = emphasis.parts(essays)
    typical = np.average(parts, 0, says)
    line = Line.fit(scale, parts.sum(1), marks, says, None if unseen is None else typical.sum() + unseen)
    if len(essays) >= FIRST_MARKS and not is_the_models_own(scale, trait):
        line = steadied(scale, line)
    line = replace(line, count=level_say, slope=line.slope * (1 + STRETCH / max(len(essays), FIRST_MARKS)))
    if is_the_models_own(scale, trait):
        usual = float(np.average([essay.base + sum(essay.parts.values()) for essay in essays], 0, says))
        line = drawn_towards(usual, line, len(essays))
    provisional = count < FIRST_MARKS and not is_the_models_own(scale, trait)
    return Learned(scale, emphasis, line, typical, count, left_out, provisional)


def spanning(essays: Sequence[Profile], count: int) -> list[int]:
    """The places of `count` essays, spread from the weak end of the class to the strong."""
    if len(essays) <= count:
        return list(range(len(essays)))
    order = np.argsort(Emphasis.usual(essays[0], OVERALL, is_six_point=False).parts(essays).sum(1), kind="stable")
    # The very ends are left out: they are oddities more often than they are the standard's limits.
    spare = min(len(essays) // 20, (len(essays) - count) // 2)
    return [int(order[spare + int((i + 0.5) * (len(essays) - 2 * spare) / count)]) for i in range(count)]
