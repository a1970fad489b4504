"""Adds the facts that a sentence's state is computed from."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0003_editor_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="in_gold_corpus",
            field=models.BooleanField(
                default=False, help_text="The corpus was training, dev or test data at the time."
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("file", "File"),
                    ("workbook", "Workbook"),
                    ("adjudication", "Adjudication"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="replaces",
            field=models.JSONField(
                help_text="For a batch: the versions of the approved trees that this changes.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="review_required",
            field=models.BooleanField(
                default=False, help_text="The project required review at the time."
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="soundness",
            field=models.CharField(
                blank=True,
                choices=[("whole", "Whole"), ("unfinished", "Unfinished"), ("flawed", "Flawed")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="approved_as",
            field=models.CharField(
                blank=True,
                choices=[("upload", "Upload"), ("approval", "Approval"), ("review", "Review")],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="awaits_review",
            field=models.BooleanField(
                default=False,
                help_text="It has an approval that no reviewer has accepted or sent back.",
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="edited_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="Whose tree is saved.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sentence",
            name="fixed_splits",
            field=models.JSONField(
                default=dict,
                help_text="By the corpus's role: the split that an approval or a move fixed.",
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="kind",
            field=models.CharField(
                choices=[
                    ("upload", "Upload"),
                    ("draft", "Draft"),
                    ("approval", "Approval"),
                    ("split", "Split"),
                    ("merge", "Merge"),
                    ("status", "Status"),
                    ("review", "Review"),
                    ("returned", "Sent back"),
                    ("batch", "Batch"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="note",
            field=models.CharField(blank=True, help_text="For people to read.", max_length=200),
        ),
        migrations.AlterField(
            model_name="revision",
            name="version",
            field=models.PositiveIntegerField(help_text="The sentence's version after this step."),
        ),
        migrations.AlterField(
            model_name="sentence",
            name="approved",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="annotator.revision",
            ),
        ),
        migrations.AlterField(
            model_name="sentence",
            name="revision",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="annotator.revision",
            ),
        ),
    ]
