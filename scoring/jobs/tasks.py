from celery import shared_task

from scoring.jobs.runner import run_jobs


@shared_task(name="scoring.work")
def work(queue: str) -> None:
    run_jobs(queue)
