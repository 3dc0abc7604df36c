from scoring.models.coursework import Assignment, Coursework, Criterion, Rubric
from scoring.models.essays import Analysis, Essay, Upload
from scoring.models.jobs import Job, Worker
from scoring.models.marks import CriterionMark, Mark, Release
from scoring.models.people import SchoolClass, Student, User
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
    "Promotion",
    "Release",
    "Rubric",
    "SchoolClass",
    "Student",
    "Upload",
    "User",
    "Worker",
]
