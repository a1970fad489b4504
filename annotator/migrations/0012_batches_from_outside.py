"""Lets a batch hold what a file, a workbook or git changes, and records downloads."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0011_own_skips"),
    ]

    operations = [
        migrations.AddField(
            model_name="audit",
            name="imports",
            field=models.ManyToManyField(
                help_text="Of its workbooks.", related_name="+", to="annotator.batch"
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="approves",
            field=models.BooleanField(
                default=False, help_text="It approves what the file changes."
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="corpus",
            field=models.ForeignKey(
                help_text="Of a file or a workbook.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="annotator.corpus",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("file", "File"),
                    ("workbook", "Workbook"),
                    ("git", "Git"),
                    ("adjudication", "Adjudication"),
                ],
                help_text="Empty for rules and tools.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="unchanged",
            field=models.PositiveIntegerField(
                default=0, help_text="Sentences that the file leaves."
            ),
        ),
        migrations.AddField(
            model_name="batchchange",
            name="group",
            field=models.PositiveIntegerField(
                help_text="Changes with one number are made together or not at all.", null=True
            ),
        ),
        migrations.AddField(
            model_name="batchchange",
            name="kind",
            field=models.CharField(
                choices=[
                    ("conflict", "conflict"),
                    ("questioned", "questioned"),
                    ("refused", "refused"),
                    ("changed", "changed"),
                    ("added", "added"),
                    ("removed", "removed"),
                    ("moved", "moved"),
                    ("confirmed", "confirmed"),
                    ("unmarked", "unmarked"),
                    ("stale", "stale"),
                    ("missing", "missing"),
                ],
                default="changed",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="batchchange",
            name="place",
            field=models.JSONField(
                help_text="Where the sentence goes. Once it has been moved, where it was.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="batchchange",
            name="reason",
            field=models.TextField(blank=True, help_text="Why it is of this kind."),
        ),
        migrations.AddField(
            model_name="revision",
            name="undoes",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="undone_by",
                to="annotator.revision",
            ),
        ),
        migrations.AlterField(
            model_name="batchchange",
            name="packed_trees",
            field=models.BinaryField(help_text="Empty if it offers no tree."),
        ),
        migrations.AlterField(
            model_name="batchchange",
            name="sentence",
            field=models.ForeignKey(
                help_text="Empty until a new one is added.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batch_changes",
                to="annotator.sentence",
            ),
        ),
        migrations.AlterField(
            model_name="batchchange",
            name="state",
            field=models.CharField(
                choices=[
                    ("proposed", "Proposed"),
                    ("refused", "Refused"),
                    ("listed", "Listed"),
                    ("applied", "Applied"),
                    ("skipped", "Skipped"),
                    ("reverted", "Reverted"),
                    ("kept", "Kept"),
                ],
                default="proposed",
                max_length=8,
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
                    ("undo", "Undo"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("file", "File"),
                    ("workbook", "Workbook"),
                    ("git", "Git"),
                    ("adjudication", "Adjudication"),
                ],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="Download",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed_sentences", models.BinaryField()),
                (
                    "digest",
                    models.CharField(help_text="Equal downloads are recorded once.", max_length=64),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="downloads",
                        to="annotator.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
