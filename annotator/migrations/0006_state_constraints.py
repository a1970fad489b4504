"""Has the database hold what is always true of a sentence's state."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotator", "0005_mend_sentence_state")]

    operations = [
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("split__in", ["train", "dev", "test"]),
                    ("status__in", ["new", "draft", "skipped", "approved", "reviewed", "excluded"]),
                ),
                name="known_status_and_split",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("revision", None),
                    models.Q(
                        ("approved__isnull", False),
                        ("approved_as__in", ["upload", "approval", "review"]),
                    ),
                    models.Q(
                        models.Q(("approved__isnull", False), _negated=True), ("approved_as", "")
                    ),
                    _connector="OR",
                ),
                name="gold_has_a_basis",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("approved__isnull", False), _negated=True),
                    ("split_settled", True),
                    _connector="OR",
                ),
                name="gold_has_a_settled_split",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "approved"), _negated=True),
                    models.Q(("approved_as", ""), _negated=True),
                    ("awaits_review", True),
                    _connector="OR",
                ),
                name="approved_is_gold_or_awaits_review",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "reviewed"), _negated=True),
                    ("approved_as", "review"),
                    _connector="OR",
                ),
                name="reviewed_is_gold",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "new"), _negated=True),
                    models.Q(
                        models.Q(("approved__isnull", False), _negated=True), ("edited", False)
                    ),
                    _connector="OR",
                ),
                name="new_is_untouched",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("annotators", 1),
                    models.Q(
                        models.Q(("approved__isnull", False), _negated=True), ("edited", False)
                    ),
                    _connector="OR",
                ),
                name="double_is_untouched",
            ),
        ),
        migrations.AddConstraint(
            model_name="sentence",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("merged_into", None),
                    models.Q(("approved__isnull", False), _negated=True),
                    _connector="OR",
                ),
                name="merged_is_not_gold",
            ),
        ),
    ]
