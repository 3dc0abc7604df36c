from scoring.models.coursework import Assignment, Coursework
from scoring.models.essays import Analysis, Essay, Upload
from scoring.models.jobs import Job, Worker
from scoring.models.marks import CriterionMark, Mark, Release
from scoring.models.past import PastEssay, PastTable, StoredFeatures
from scoring.models.people import SchoolClass, Student, User
from scoring.models.rubrics import Criterion, Rubric
from scoring.models.versions import ModelVersion, Promotion

__all__ = [
    "Analysis",
    "Assignment",
    "Coursework",
    "Criterion",
    "CriterionMark",
    "Essay",
    "Job",
    "Mark",
    "ModelVersion",
    "PastEssay",
    "PastTable",
    "Promotion",
    "Release",
    "Rubric",
    "SchoolClass",
    "StoredFeatures",
    "Student",
    "Upload",
    "User",
    "Worker",
]
