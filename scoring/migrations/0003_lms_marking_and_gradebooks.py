import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_rubrics_standards_and_retraining"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="allows_revisions",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="focus",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="assignment",
            name="required",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="coursework",
            name="conversion_steps",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="coursework",
            name="excused",
            field=models.ManyToManyField(related_name="+", to="scoring.student"),
        ),
        migrations.AddField(
            model_name="coursework",
            name="gradebook_maximum",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="aside_is_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="essay",
            name="aside_places",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="essay",
            name="came_with",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="doubt",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="is_held",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="essay",
            name="is_late",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="essay",
            name="is_opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="essay",
            name="left_out",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="lms_attempt",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="essay",
            name="lms_id",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="lms_name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="lms_writer",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="essay",
            name="private_note",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="mark",
            name="edited_notes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="mark",
            name="remarks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="mark",
            name="spelling",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="spelling",
            field=models.CharField(
                blank=True, choices=[("", "US or British"), ("us", "US"), ("british", "British")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="word_list",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="is_revision",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="student",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="scoring.student"
            ),
        ),
        migrations.AlterField(
            model_name="essay",
            name="upload",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="essays", to="scoring.upload"
            ),
        ),
        migrations.CreateModel(
            name="BankComment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comment_bank",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Gradebook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("rows", models.JSONField()),
                ("loaded_at", models.DateTimeField()),
                ("column", models.TextField(blank=True)),
                ("sent", models.JSONField(default=dict)),
                ("sent_at", models.DateTimeField(null=True)),
                (
                    "coursework",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scoring.coursework"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownId",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="known_ids", to="scoring.schoolclass"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="known_ids", to="scoring.student"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("school_class", "key"), name="one_student_an_id")],
            },
        ),
        migrations.CreateModel(
            name="WorkingCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tab", models.UUIDField()),
                ("revision", models.PositiveIntegerField()),
                ("typed", models.JSONField()),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "essay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="working_copies", to="scoring.essay"
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("essay", "teacher", "tab"), name="one_copy_a_tab")],
            },
        ),
    ]
