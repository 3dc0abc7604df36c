"""Which model scores what."""

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import QuerySet

from scoring.models import Assignment, ModelVersion, Promotion, User
from scoring.services import Refused
from scoring.services.bundles import installed_bundle


def usable_versions() -> QuerySet[ModelVersion]:
    """A hat fits only the encoders that it was trained over."""
    return ModelVersion.objects.filter(bundle=installed_bundle().id).defer("hats")


def live_version() -> ModelVersion:
    promoted = usable_versions().exclude(promotions=None).order_by("-promotions__id").first()
    return promoted or ModelVersion.objects.get_or_create(bundle=installed_bundle().id, is_retrained=False)[0]


def live_version_if_any() -> ModelVersion | None:
    """For commands, which also run where no server has made the tables, or has yet to bring them up to date."""
    if Promotion._meta.db_table not in connection.introspection.table_names():
        return None
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0)
    return live_version()


@transaction.atomic
def pin_version(assignment: Assignment) -> ModelVersion:
    pinned = Assignment.objects.select_for_update().get(pk=assignment.pk).model_version_id
    version = usable_versions().filter(assignment=assignment).first() or live_version()
    if version.pk != pinned:
        Assignment.objects.filter(pk=assignment.pk).update(model_version=version)
    return version


def is_rollback(version: ModelVersion) -> bool:
    return not version.is_retrained or version.promotions.exists()


def obstacle(version: ModelVersion, live: ModelVersion) -> str:
    """Why `version` cannot be made live, or nothing."""
    if version.bundle != live.bundle:
        return "It belongs to encoders that are no longer installed."
    if is_rollback(version):
        return ""
    if not version.report["better"]:
        return "It was not clearly closer to your teachers' marks, so it is not offered."
    if version.report["compared_with_id"] != live.pk:
        return "It was compared with a model that is no longer live. Retrain to compare again."
    return ""


@transaction.atomic
def make_live(admin: User, version: ModelVersion) -> None:
    # Two admins at once then take turns, and the second sees what the first made live.
    list(usable_versions().filter(is_retrained=False).select_for_update())
    live = live_version()
    if version != live:
        if reason := obstacle(version, live):
            raise Refused(reason)
        Promotion.objects.create(version=version, admin=admin)
