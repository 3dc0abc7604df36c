from dataclasses import replace

import numpy as np
import pytest
from django.urls import reverse

from ml.corrections import Correction
from ml.hat.retraining import qualities, retrain_hats
from ml.suggestion import Scale
from scoring.jobs.queue import SCORING, TRAINING
from scoring.jobs.runner import run_jobs
from scoring.models import Job, ModelVersion
from scoring.services.corrections import teachers_marks
from scoring.services.versions import live_version
from tests.app.school import Classroom, signed_in
from tests.essays import ESSAYS, MIDDLING, WEAK, distinct_essays, table


def mark_generously(room, extra):
    for essay in room.upload({"class.csv": table(enumerate(distinct_essays(44)))}):
        room.mark(essay, min(room.suggestion(essay).mark + extra, room.coursework.assignment.criterion.high))


def retrain(admin):
    signed_in(admin).post(reverse("retrain"))
    run_jobs(TRAINING)
    return ModelVersion.objects.first()


def make_live(admin, version):
    return signed_in(admin).post(reverse("promote", args=[version.pk]), follow=True)


def estimate(room, text):
    return room.suggestion(*room.upload({"essay.txt": text})).estimate


def test_promotion_reaches_new_assignments_only_and_rolls_back(room, teacher, admin):
    mark_generously(room, 1)
    original, before = live_version(), estimate(Classroom(teacher), MIDDLING)
    version = retrain(admin)
    assert version.report["new"]["mean_gap"] < version.report["old"]["mean_gap"] / 2
    assert version.report["trained_on"] + version.report["compared_on"] == 44
    assert live_version() == original

    make_live(admin, version)
    assert estimate(Classroom(teacher), MIDDLING) == pytest.approx(before + 1, abs=0.5)
    assert estimate(room, MIDDLING) == before
    make_live(admin, original)
    assert estimate(Classroom(teacher), MIDDLING) == before
    make_live(admin, version)
    assert live_version() == version

    # The same marks give the same model again, which is no better than the live one.
    assert "no closer" in make_live(admin, retrain(admin)).text
    assert live_version() == version


@pytest.mark.parametrize("scale", [Scale(), Scale(0, 100)])
def test_held_out_marks_teach_nothing(teacher, analyser, scale):
    mark_generously(Classroom(teacher, scale=scale), 1)
    marks = teachers_marks()
    spoiled = [replace(one, mark=scale.low) if one.held_out else one for one in marks]
    (first, report), (second, other) = (retrain_hats(analyser.hats, analyser.hats, each) for each in (marks, spoiled))
    assert first["essay"].to_json() == second["essay"].to_json()
    assert report["new"] != other["new"]


def raised_marks(hat, taught_share, held_out_share):
    """Teachers raise that share of the suggestions by one, and accept the rest."""
    random = np.random.default_rng(0)
    # Features rise and fall together, so that the qualities span several marks and rounding them shifts nothing.
    together = random.normal(0, 0.5, (400, 1)) * [feature.direction for feature in hat.features]
    values = hat.means + hat.spreads * (together + random.normal(0, 0.3, together.shape))
    rows = [dict(zip([feature.name for feature in hat.features], one, strict=True)) for one in values]
    raised = random.random(len(rows)) < np.tile([held_out_share, *[taught_share] * 3], 100)
    return [
        Correction(1, "essay", row, Scale(), round(quality) + int(up), held_out=i % 4 == 0, accepted=not up)
        for i, (row, quality, up) in enumerate(zip(rows, hat.predict(rows), raised, strict=True))
    ]


@pytest.mark.parametrize("share", [0.12, 0.5, 1])
def test_the_model_moves_only_as_far_as_the_teachers_did(analyser, share):
    marks = raised_marks(analyser.hats["essay"], share, share)
    hats, _ = retrain_hats(analyser.hats, analyser.hats, marks)
    assert (qualities(hats, marks) - qualities(analyser.hats, marks)).mean() == pytest.approx(share, abs=0.08)


def test_a_model_that_mends_a_few_marks_and_spoils_many_is_not_better(analyser):
    _, report = retrain_hats(analyser.hats, analyser.hats, raised_marks(analyser.hats["essay"], 1, 0.15))
    assert report["new"]["mean_gap"] < report["old"]["mean_gap"] / 2
    assert not report["better"]


def test_generous_use_of_another_scale_does_not_raise_everyones_marks(teacher, admin):
    mark_generously(Classroom(teacher, scale=Scale(0, 100)), 30)
    assert retrain(admin).report["old"]["mean_gap"] < 0.1


def test_accepted_and_sample_marks_are_no_evidence(room, admin):
    accepted, changed, changed_back = room.upload({"a.txt": WEAK, "b.txt": MIDDLING, "c.txt": ESSAYS[5]})
    room.mark(accepted)
    room.mark(changed, 6)
    room.mark(changed_back, 6)
    room.mark(changed_back, room.suggestion(changed_back).mark)
    sample = room.post("sample").context["coursework"]
    run_jobs(SCORING)
    room.mark(sample.essays.get(source="Sample 03.txt"), 1)
    assert [one.mark for one in teachers_marks() if not one.accepted] == [6]
    assert "Retraining needs 20" in signed_in(admin).post(reverse("retrain"), follow=True).text
    assert not Job.objects.exists()
