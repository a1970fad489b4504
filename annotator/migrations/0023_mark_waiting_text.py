"""Lets a newer tokeniser split again the raw text that was uploaded before it could."""

from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    corpora = apps.get_model("annotator", "Corpus").objects.filter(role="correct")
    sentences = apps.get_model("annotator", "Sentence").objects
    for corpus in corpora.values_list("pk", flat=True):
        raw = sentences.filter(corpus=corpus, sent_id__startswith=f"c{corpus}-s")
        raw.filter(version=1, edited=False, status="new").update(tokenised_by="unknown")


class Migration(migrations.Migration):
    dependencies = [("annotator", "0022_waiting_text")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
