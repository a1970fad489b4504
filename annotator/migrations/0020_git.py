"""Adds the link to a git repository, and what has been synced with it."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0019_parse_keys_and_outside_parsers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Repository",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(help_text="Never with a password in it.", max_length=500)),
                ("branch", models.CharField(blank=True, max_length=200)),
                (
                    "side_branch",
                    models.CharField(blank=True, help_text="Commits go there.", max_length=200),
                ),
                (
                    "every_minutes",
                    models.PositiveIntegerField(
                        choices=[
                            (0, "Only when asked"),
                            (15, "Every 15 minutes"),
                            (60, "Every hour"),
                            (1440, "Every day"),
                        ],
                        default=0,
                    ),
                ),
                (
                    "commit",
                    models.CharField(blank=True, help_text="The last one synced.", max_length=64),
                ),
                ("attempted", models.DateTimeField(null=True)),
                ("synced", models.DateTimeField(null=True)),
                (
                    "notices",
                    models.JSONField(
                        default=list, help_text="What the last sync has to tell people."
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.job",
                    ),
                ),
                (
                    "linked_by",
                    models.ForeignKey(
                        help_text="Scheduled syncs act in this person's name.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repository",
                        to="annotator.project",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "repositories",
            },
        ),
        migrations.CreateModel(
            name="RepositorySecret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encrypted", models.BinaryField()),
                (
                    "repository",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="secret",
                        to="annotator.repository",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SyncedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField()),
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="synced_file",
                        to="annotator.corpus",
                    ),
                ),
                (
                    "repository",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="annotator.repository",
                    ),
                ),
            ],
            options={
                "ordering": ["path"],
            },
        ),
        migrations.CreateModel(
            name="SyncedSentence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "base",
                    models.TextField(
                        blank=True,
                        help_text="What the branch had when it was last merged. Empty if it had none.",
                    ),
                ),
                (
                    "sent",
                    models.TextField(
                        blank=True, help_text="Pushed, but not yet seen on the branch."
                    ),
                ),
                (
                    "credited",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The sentence's versions up to this one are on the branch.",
                    ),
                ),
                (
                    "doubted",
                    models.BooleanField(
                        default=False,
                        help_text="History was rewritten, so a change may be lost work.",
                    ),
                ),
                ("conflict", models.TextField(blank=True, help_text="Why it waits for a person.")),
                (
                    "upstream",
                    models.TextField(blank=True, help_text="In a conflict, what the branch has."),
                ),
                ("choice", models.CharField(blank=True, help_text="ours or theirs.", max_length=6)),
                (
                    "chosen_at",
                    models.PositiveIntegerField(
                        default=0, help_text="The version that was chosen for."
                    ),
                ),
                (
                    "goes_with",
                    models.ForeignKey(
                        help_text="The branch has their text together.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.sentence",
                    ),
                ),
                (
                    "repository",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentences",
                        to="annotator.repository",
                    ),
                ),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="synced",
                        to="annotator.sentence",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
