import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def update_reports(apps: Apps, schema_editor: object) -> None:
    """A report now holds its table as rows, and names the assignments that the model may have learned from."""
    for version in apps.get_model("scoring", "ModelVersion").objects.filter(is_retrained=True):
        report = version.report
        rows = [
            ("Average gap from the teacher, on six points", "mean_gap", ".2f"),
            ("Within half a point", "within_half", ".0%"),
            ("Within one point", "within_one", ".0%"),
        ]
        if report["accepted"]:
            rows.append((f"Average gap, with accepted suggestions added ({report['accepted']})", "overall_gap", ".2f"))
        report["figures"] = [[what, *(format(report[m][key], form) for m in ("old", "new"))] for what, key, form in rows]
        marked = apps.get_model("scoring", "Mark").objects.filter(created_at__lt=version.created_at)
        report["learned_from"] = sorted(map(str, set(marked.values_list("essay__coursework__assignment", flat=True))))
        version.save()


class Migration(migrations.Migration):

    dependencies = [
        ('scoring', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='criterion',
            name='carried_from',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='criterion',
            name='is_percent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='criterion',
            name='levels',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='criterion',
            name='trait',
            field=models.CharField(blank=True, choices=[('overall', 'The whole essay'), ('ideas', 'Ideas'), ('organization', 'Organization'), ('cohesion', 'Cohesion'), ('vocabulary', 'Vocabulary'), ('sentences', 'Sentences'), ('conventions', 'Conventions'), ('', 'Nothing: I mark this alone')], default='overall', max_length=20),
        ),
        migrations.AddField(
            model_name='criterion',
            name='worth',
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name='criterionmark',
            name='forecast',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='essay',
            name='hides_suggestion',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='job',
            name='progress',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='mark',
            name='in_bulk',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='mark',
            name='relabelled',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='modelversion',
            name='encoders',
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name='rubric',
            name='owner',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='rubrics', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='job',
            name='kind',
            field=models.CharField(choices=[('read', 'Read'), ('analyse', 'Analyse'), ('retrain', 'Retrain'), ('fine-tune', 'Fine Tune')], max_length=10),
        ),
        migrations.CreateModel(
            name='PastTable',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('name', models.TextField()),
                ('admin', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='PastEssay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('key', models.CharField(max_length=64, unique=True)),
                ('assignment', models.TextField()),
                ('teacher', models.TextField(blank=True)),
                ('text', models.TextField()),
                ('task', models.TextField(blank=True)),
                ('passage', models.TextField(blank=True)),
                ('kind', models.CharField(max_length=20)),
                ('mark', models.FloatField()),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='essays', to='scoring.pasttable')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='StoredFeatures',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('encoders', models.CharField(max_length=16)),
                ('values', models.JSONField(null=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('key', 'encoders'), name='features_once')],
            },
        ),
        migrations.RunPython(update_reports, migrations.RunPython.noop),
    ]
