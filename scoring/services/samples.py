"""A class of model-written essays, which goes through the same upload and worker as a real one."""

import json
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction

from scoring.models import Assignment, Coursework, User
from scoring.ready_rubrics import ready_rubrics
from scoring.services.assignments import create_assignment
from scoring.services.classes import create_class
from scoring.services.uploads import upload_files

SAMPLES = Path(__file__).parents[1] / "samples"


@transaction.atomic
def load_sample_class(teacher: User) -> Coursework:
    if loaded := Coursework.objects.filter(school_class__teachers=teacher, school_class__is_sample=True).last():
        return loaded
    essays = sorted((SAMPLES / "essays").glob("*.txt"))
    school_class = create_class(teacher, "Sample class", [path.stem for path in essays], is_sample=True)
    assignment = Assignment(**json.loads((SAMPLES / "assignment.json").read_bytes()))
    [coursework] = create_assignment(assignment, ready_rubrics()["six-points"], [school_class])
    upload_files(teacher, coursework, [ContentFile(path.read_bytes(), path.name) for path in essays])
    return coursework
