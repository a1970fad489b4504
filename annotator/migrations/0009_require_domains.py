"""Drops the domains' names from the rows that now refer to a domain."""

from django.db import migrations, models

NAMED_BY_DOMAIN = ("corpus", "evaluation", "cascadescore", "outsideparse", "experiment")


def domain(on_delete, related_name="+", **options):
    return models.ForeignKey("annotator.domain", on_delete, related_name, **options)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0008_mend_scores")]

    operations = [
        *(migrations.RemoveField(model, "domain_name") for model in NAMED_BY_DOMAIN),
        migrations.AlterField("corpus", "domain", domain(models.RESTRICT, "corpora")),
        migrations.AlterField("evaluation", "domain", domain(models.CASCADE)),
        migrations.AlterField("cascadescore", "domain", domain(models.CASCADE)),
        migrations.AlterField("outsideparse", "domain", domain(models.RESTRICT)),
        migrations.AlterField(
            "experiment", "target", domain(models.RESTRICT, verbose_name="target domain")
        ),
        migrations.AddConstraint(
            "evaluation",
            models.UniqueConstraint(fields=["model", "split", "domain"], name="one_evaluation"),
        ),
    ]
