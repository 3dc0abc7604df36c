"""What the marking page says of an essay's parts, for each kind of writing."""

import re
from dataclasses import asdict

import pytest
from django.urls import reverse

from ml.analysis import Flag, Span
from ml.feedback.rating import STRONG_FROM, THIN_BELOW
from scoring.models import Analysis
from scoring.ready_rubrics import ready_rubrics
from tests.app.school import Classroom, student_page
from tests.essays import ESSAYS

OPINION, REASON = "Our school should plant trees <b>now</b>.", "Trees would keep the yard cool."
FULL, THIN = "Last June the slide was too hot to touch.", "It is just a lot nicer that way."
TEXT = f"{OPINION}\n\n{REASON} {FULL} {THIN}"
PASSAGE = "A worker who finds flowers flies home and dances to show her sisters the way. They follow her in the dark."
NO_STORIES = "No stories were among the training essays."


def span(words, label, strength):
    return Span(TEXT.index(words), TEXT.index(words) + len(words), label, 0.8, strength)


def tagged(room, flags=()):
    """With spans of our own, so that nothing rests on what the tagger makes of the text."""
    [essay] = room.upload({"Ann Lee.txt": TEXT})
    assert essay.text == TEXT
    spans = [
        span(OPINION, "Position", STRONG_FROM),
        span(REASON, "Claim", 0),
        span(FULL, "Evidence", THIN_BELOW),
        span(THIN, "Evidence", THIN_BELOW - 0.01),
    ]
    ours = {"spans": list(map(asdict, spans)), "flags": list(map(asdict, flags)), "copied": []}
    Analysis.objects.filter(pk=essay.analysis_id).update(result=essay.analysis.result | ours)
    return essay


def labels(response):
    return [re.sub("<.*?>", "", label) for label in re.findall(r'<b class="label printed">(.*?)</b>', response.text)]


def test_the_teacher_sees_each_strength_and_the_step_quotes_the_thin_evidence(room):
    essay = tagged(room)
    page, form = room.get("essay", essay.pk), room.form(essay)
    assert labels(page) == ["Position strong", "Claim adequate", "Evidence adequate", "Evidence thin"]
    assert "<b>now</b>" not in page.text
    assert TEXT[form["step0_start"] : form["step0_end"]] == THIN
    assert "evidence" in form["step0"]


def test_a_part_that_the_teacher_relabelled_has_no_strength(room):
    essay = tagged(room)
    typed = room.form(essay) | {"relabelled": f'[[{TEXT.index(THIN)}, {len(TEXT)}, "Evidence"]]'}
    expected = ["Position strong", "Claim adequate", "Evidence adequate", "Evidence"]
    assert labels(room.post("parts", essay.pk, **typed)) == expected
    assert labels(room.mark(essay, 3, relabelled=typed["relabelled"])) == expected


def test_strengths_are_hidden_with_the_suggestion(room):
    essay = tagged(room)
    room.post("choose-first", room.coursework.pk, essays=[essay.pk])
    assert labels(room.get("essay", essay.pk)) == ["Position", "Claim", "Evidence", "Evidence"]
    assert labels(room.mark(essay, 3))[-1] == "Evidence thin"


def test_a_source_response_has_labels_but_no_strengths(teacher):
    room = Classroom(teacher, kind="source-response")
    page = room.get("essay", tagged(room).pk)
    assert labels(page) == ["Position", "Claim", "Evidence", "Evidence"]
    assert "adequate" not in page.text


def test_strengths_reach_no_student_or_parent(room, public):
    essay = tagged(room)
    room.mark(essay, 3, then="release")
    own = student_page(room.link(essay), essay)
    assert labels(own) == ["Opinion", "Reason", "Evidence", "Evidence"]
    handed_out = [room.get(name, room.coursework.pk) for name in ("print", "feedback-text")]
    for page in [own, room.get("record", essay.pk), *handed_out]:
        assert page.status_code == 200
        assert not re.search(r"\b(rating|thin|adequate)\b", page.text)


def test_the_page_says_why_a_flagged_essay_has_no_draft(room):
    assert "Nothing is drafted" in room.get("essay", tagged(room, [Flag("repeated", "Twice.")]).pk).text


@pytest.mark.parametrize("kind", ["summary", "source-response"])
def test_words_from_the_passage_are_shown_and_not_praised(teacher, kind):
    room, taken = Classroom(teacher, kind=kind), "dances to show her sisters the way"
    text = f"The bee {taken} because she has found food. One worker can guide all the others to the flowers."
    [essay] = room.upload({"Ann Lee.txt": text})
    without = room.get("essay", essay.pk).text
    assert "has no passage" in without
    assert "Against the passage" not in without
    room.edit(task="How do bees find flowers?", passage=PASSAGE)
    room.upload({})
    essay.refresh_from_db()
    assert essay.analysis.found.features["copied_share"] > 0.25
    Analysis.objects.filter(pk=essay.analysis_id).update(result=essay.analysis.result | {"flags": []})
    page, form = room.get("essay", essay.pk).text, room.form(essay)
    assert "has no passage" not in page
    assert "From the task or passage" in page
    assert re.findall(r"<dt>(\w+)", page.partition("Against the passage")[2])[:2] == ["Content", "Wording"]
    assert "s own words" not in page
    assert "".join(re.findall(r'<mark class="copied[^>]*>(.*?)</mark>', page)).strip() == taken
    assert form["strength_start"] >= text.index(taken) + len(taken)


def test_an_argument_that_becomes_a_story_loses_its_labels(room, public):
    essay = tagged(room)
    room.mark(essay, 3, then="release", relabelled=f'[[0, {len(OPINION)}, "Counterclaim"]]')
    room.edit(kind="narrative", required=["Counterclaim"])
    room.upload({})
    page = room.get("essay", essay.pk)
    assert labels(page) == []
    assert "Counterclaim</" not in page.text
    assert "Show the parts" not in student_page(room.link(essay), essay).text


@pytest.mark.parametrize("rubric", [None, *ready_rubrics()])
def test_every_suggestion_for_a_story_comes_with_its_warning(teacher, rubric):
    room = Classroom(teacher, kind="narrative", rubric=rubric)
    [essay] = room.upload({"Ann Lee.txt": ESSAYS[0][:400]})
    fresh = room.get("essay", essay.pk)
    assert not essay.analysis.found.spans
    refused = room.client.post(reverse("essay", args=[essay.pk]), {"then": "stay"})
    marked = room.mark(essay, *(criterion.high for criterion in room.criteria))
    for page in (fresh, refused, marked, room.get("record", essay.pk)):
        assert page.text.count(NO_STORIES) == 1
