from django.apps.registry import Apps
from django.db import migrations


def fill_in(apps: Apps, schema_editor: object) -> None:
    essays = apps.get_model("scoring", "Essay").objects
    # Only lines at the top had been set aside.
    for pk, lines in list(essays.exclude(set_aside=[]).values_list("id", "set_aside")):
        essays.filter(pk=pk).update(aside_places=list(range(len(lines))))
    essays.filter(marks__in_bulk=False).update(is_opened=True)
    # A withdrawn essay was not released again with its class, and still is not.
    essays.filter(release=None, releases__isnull=False).update(is_held=True)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0003_lms_marking_and_gradebooks")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
