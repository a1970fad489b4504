"""Drops the tables of previews, whose rows are batches now."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotator", "0013_previews_to_batches")]

    operations = [migrations.DeleteModel(name="Change"), migrations.DeleteModel(name="Preview")]
