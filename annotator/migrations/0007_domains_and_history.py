"""Adds domains, and the fields that let scores be updated and history be thinned."""

from django.db import migrations, models

NAMED_BY_DOMAIN = {
    "corpus": ("domain", models.RESTRICT, "corpora"),
    "evaluation": ("domain", models.CASCADE, "+"),
    "cascadescore": ("domain", models.CASCADE, "+"),
    "outsideparse": ("domain", models.RESTRICT, "+"),
    "experiment": ("target", models.RESTRICT, "+"),
}
MODEL_FIELDS = {
    "ancestor": models.ForeignKey(
        "annotator.parsermodel",
        models.SET_NULL,
        "+",
        null=True,
        help_text="The nearest one that is not thinned.",
    ),
    "sentences": models.PositiveIntegerField(default=0, help_text="That it learned."),
    "words": models.PositiveIntegerField(default=0),
    "chosen": models.DateTimeField(null=True, help_text="When a manager last made it serve."),
    "chosen_on": models.CharField(
        max_length=64, blank=True, help_text="The training data's digest at that time."
    ),
    "permanent": models.BooleanField(
        default=False, help_text="It was pinned or released, so it is never pruned or thinned."
    ),
    "thinned": models.BooleanField(default=False),
}


def domain_beside_its_name(model, field, on_delete, related_name):
    domain = models.ForeignKey("annotator.domain", on_delete, related_name, null=True)
    return [
        migrations.RenameField(model, field, "domain_name"),
        migrations.AddField(model, field, domain),
    ]


class Migration(migrations.Migration):
    dependencies = [("annotator", "0006_state_constraints")]

    operations = [
        migrations.CreateModel(
            "Domain",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("project", models.ForeignKey("annotator.project", models.CASCADE, "domains")),
                (
                    "merged_into",
                    models.ForeignKey(
                        "annotator.domain",
                        models.SET_NULL,
                        "+",
                        null=True,
                        help_text="Where its last corpus was moved.",
                    ),
                ),
            ],
            {
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=["project", "name"],
                        condition=models.Q(merged_into=None),
                        name="one_domain_name",
                    )
                ],
            },
        ),
        migrations.RemoveConstraint("evaluation", "one_evaluation"),
        *(
            operation
            for model, details in NAMED_BY_DOMAIN.items()
            for operation in domain_beside_its_name(model, *details)
        ),
        *(migrations.AddField("parsermodel", name, field) for name, field in MODEL_FIELDS.items()),
        migrations.AlterField(
            "parsermodel",
            "kind",
            models.CharField(
                max_length=8,
                choices=[
                    ("starter", "The starter"),
                    ("first", "Quick first training"),
                    ("full", "Full training"),
                    ("update", "Update"),
                    ("uploaded", "Brought in"),
                ],
            ),
        ),
        migrations.AlterField(
            "parsermodel",
            "snapshot",
            models.ForeignKey(
                "annotator.snapshot",
                models.RESTRICT,
                "+",
                null=True,
                help_text="The project's training data at the time. "
                "A recipe may have left some out.",
            ),
        ),
        migrations.AlterField(
            "parsermodel",
            "packed_new_hashes",
            models.BinaryField(help_text="Of the texts that `ancestor` had not seen."),
        ),
        migrations.AlterField(
            "parsermodel",
            "domains",
            models.JSONField(default=dict, help_text="Those sentences, counted by domain id."),
        ),
        migrations.AddIndex(
            "parsermodel",
            models.Index(fields=["project"], condition=models.Q(thinned=False), name="in_history"),
        ),
        migrations.AlterField(
            "heldoutparses",
            "model",
            models.ForeignKey("annotator.parsermodel", models.CASCADE, "held_out_parses"),
        ),
        migrations.AddField(
            "heldoutparses",
            "texts",
            models.TextField(default="", help_text="The `words_hash` of each, between spaces."),
        ),
        migrations.RemoveField("evaluation", "correct"),
        migrations.AddField(
            "evaluation",
            "scheme",
            models.CharField(
                max_length=6, default="ud", help_text="How labels were compared: ud or conllx."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "evaluation",
            "packed_counts",
            models.BinaryField(
                default=b"",
                help_text="Each sentence's counts, so that an edit scores only its sentence.",
            ),
        ),
        migrations.AddField(
            "cascaderule",
            "stopped",
            models.BooleanField(
                default=False,
                help_text="On some sentences it had too many ways to match, and was skipped.",
            ),
        ),
        migrations.AlterField(
            "experiment",
            "winner",
            models.CharField(max_length=20, blank=True, help_text="On dev, once all are done."),
        ),
    ]
