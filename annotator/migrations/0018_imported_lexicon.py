"""Adds the table of imported lexicons."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotator", "0017_regexes_in_rules")]

    operations = [
        migrations.CreateModel(
            "ImportedLexicon",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, blank=True)),
                (
                    "file",
                    models.FileField(
                        blank=True, help_text="Empty once it is removed: models then drop it."
                    ),
                ),
                ("entries", models.PositiveIntegerField(default=0)),
                (
                    "project",
                    models.OneToOneField(
                        "annotator.project", models.CASCADE, related_name="lexicon"
                    ),
                ),
            ],
        ),
    ]
