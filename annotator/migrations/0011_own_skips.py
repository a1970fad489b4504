from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0010_identities"),
    ]

    operations = [
        migrations.AddField(
            model_name="sentence",
            name="skipped_by",
            field=models.ManyToManyField(
                help_text="In double annotation, each person skips for themselves.",
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="until",
            field=models.DateTimeField(help_text="Empty if a manager assigned it.", null=True),
        ),
        migrations.AlterField(
            model_name="project",
            name="require_review",
            field=models.BooleanField(
                default=False,
                help_text="Earlier approvals, and uploaded training, dev and test data, stay gold.",
                verbose_name="a correction trains only after a reviewer accepts it",
            ),
        ),
    ]
