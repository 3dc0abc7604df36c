from datetime import timedelta

from django.test import Client
from django.utils import timezone

from scoring.jobs.analysing import analyse_essays
from scoring.jobs.heartbeat import beat
from scoring.jobs.queue import SCORING, TRAINING, TURN, claim
from scoring.jobs.reading import read_upload
from scoring.jobs.runner import run_jobs
from scoring.models import Analysis, Essay, Job, ModelVersion, Worker
from tests.app.school import Classroom, make_user
from tests.essays import STRONG, WEAK, distinct_essays, table


def test_a_dead_workers_job_is_taken_over_when_its_lease_ends(room):
    room.upload({"Ann Lee.txt": WEAK}, work=False)
    assert claim(SCORING, "dead")
    assert claim(SCORING, "alive") == []
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    run_jobs(SCORING)
    assert Essay.objects.get().analysis
    assert not Job.objects.exists()


def test_a_late_essay_is_not_scored_by_other_models_than_its_classmates(room):
    [early] = room.upload({"Ann Lee.txt": WEAK})
    room.mark(early, 2, then="release")
    ModelVersion.objects.update(bundle="uninstalled")
    assert room.get("essay", early.pk).status_code == 200
    [late] = room.upload({"Bo Ray.txt": STRONG})
    after = Essay.objects.get(pk=early.pk)
    assert after.analysis.model_version == late.analysis.model_version != early.analysis.model_version
    assert (after.mark, after.release) == (early.mark, early.release)


def test_jobs_are_safe_to_run_twice(room):
    room.upload({"essay.txt": WEAK}, work=False)
    for handle in (read_upload, analyse_essays):
        jobs = claim(SCORING, "worker")
        handle(jobs)
        handle(jobs)
    assert Essay.objects.get().analysis == Analysis.objects.get()


def test_an_analysis_for_a_task_that_changed_meanwhile_is_dropped(room):
    room.upload({"essay.txt": WEAK}, work=False)
    read_upload(claim(SCORING, "worker"))
    slow = claim(SCORING, "worker")
    room.edit(task="Another task.")
    analyse_essays(slow)
    assert Essay.objects.get().analysis is None
    run_jobs(SCORING)
    assert Essay.objects.get().analysis


def test_teachers_take_turns(room):
    other = Classroom(make_user("other"))
    room.upload({"many.csv": table(enumerate(distinct_essays(TURN * 3)))}, work=False)
    read_upload(claim(SCORING, "worker"))
    other.upload({"one.txt": WEAK}, work=False)
    read_upload(claim(SCORING, "worker"))
    turns = [claim(SCORING, "worker") for _ in range(3)]
    assert [(jobs[0].owner, len(jobs)) for jobs in turns] == [
        (room.teacher, TURN),
        (other.teacher, 1),
        (room.teacher, TURN),
    ]


def test_health_follows_the_scoring_worker():
    assert Client().get("/healthz").status_code == 503
    beat(TRAINING)
    assert Client().get("/healthz").status_code == 503
    beat(SCORING)
    assert Client().get("/healthz").status_code == 200
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert Client().get("/healthz").status_code == 503
