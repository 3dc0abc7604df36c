"""The order that a teacher goes through a class in, and whether they see names. Both last for their sign-in."""

from dataclasses import dataclass

from grading_ui.access import Request
from scoring.models import Coursework
from scoring.services.overview import Overview, Row, overview

ORDERS = BY_NEED, BY_NAME = ("need", "name")


def chosen_order(request: Request) -> str:
    if request.GET.get("order") in ORDERS:
        request.session["order"] = request.GET["order"]
    return str(request.session.get("order", BY_NEED))


def hides_names(request: Request) -> bool:
    return bool(request.session.get("hides_names"))


def standing_of(request: Request, coursework: Coursework) -> Overview:
    return overview(coursework, hides_names(request))


def listed(request: Request, standing: Overview) -> list[Row]:
    """Rows stay by name while essays arrive, so that they do not jump about."""
    if standing.busy or chosen_order(request) == BY_NAME:
        return standing.rows
    return standing.to_review + standing.marked + standing.earlier


@dataclass(frozen=True)
class Place:
    number: int
    total: int
    previous: int | None
    next: int | None
    after_saving: int | None


def place_of(request: Request, standing: Overview, essay: int) -> Place:
    """By need, the marked essays lie behind the teacher and the rest ahead."""
    by_name = chosen_order(request) == BY_NAME
    rows = standing.rows if by_name else standing.earlier + standing.marked + standing.to_review
    ids = [row.id for row in rows if row.state != "earlier" or row.id == essay]
    at, unseen = ids.index(essay), [row.id for row in standing.unseen]
    following = [*ids, None][at + 1]
    if essay in unseen:
        after_saving = next((pk for pk in unseen if pk != essay), None)
    elif by_name:
        after_saving = following
    else:
        unmarked = {row.id for row in standing.to_review}
        after_saving = next((pk for pk in ids[at + 1 :] + ids[:at] if pk in unmarked), None)
    return Place(at + 1, len(ids), [None, *ids][at], following, after_saving)
