"""Turns the stored previews of files and workbooks into batches, with their waiting jobs."""

from django.db import migrations

from annotator.db.packing import pack

BATCH_STATES = {"reading": "preparing", "ready": "preview"}
CHANGE_STATES = {"saved": "applied", "overtaken": "skipped"}
OVERTAKEN = "The sentence has changed since the preview."


def convert(apps, schema_editor):
    previews = apps.get_model("annotator", "Preview").objects.order_by("pk")
    for preview in previews.select_related("corpus__project", "job"):
        job, project = preview.job, preview.corpus.project
        batch = project.batches.create(
            author_id=author_of(apps, preview),
            title=preview.file_name,
            origin="workbook" if preview.audit_id else "file",
            corpus=preview.corpus,
            unchanged=preview.unchanged,
            approves=bool(job and job.payload.get("approve")),
            state=BATCH_STATES.get(preview.state, "applied"),
            job=job,
        )
        project.batches.filter(pk=batch.pk).update(created=preview.created)
        if preview.audit_id:
            preview.audit.imports.add(batch)
        for change in preview.changes.order_by("pk").iterator(200):
            batch.changes.create(**fields_for(change, preview))
        if job:
            job.payload["batch"] = batch.pk
            if "approve" in job.payload:
                job.kind = "batch"
            elif preview.audit_id:
                job.kind = "workbook"
            job.save()


def author_of(apps, preview):
    """A preview had no author of its own."""
    managers = preview.corpus.project.memberships.order_by("-role").values_list("user", flat=True)
    return (
        (preview.job and preview.job.requester_id)
        or preview.corpus.uploader_id
        or managers.first()
        or apps.get_model("annotator", "User").objects.earliest("pk").pk
    )


def fields_for(change, preview):
    revisions = change.sentence.revisions.order_by("version") if change.sentence_id else None
    after = {"conllu": change.conllu, "extras": change.extras}
    before = {"conllu": change.before, "extras": None} if change.before else after
    if change.before:
        before = revisions.filter(conllu=change.before).values("conllu", "extras").last() or before
    state = CHANGE_STATES.get(change.outcome, "proposed" if change.conllu else "listed")
    is_saved = change.outcome == "saved"
    return {
        "kind": change.kind,
        "reason": change.reason,
        "sentence_id": change.sentence_id,
        "version": change.version,
        "packed_trees": pack([before, after]) if change.conllu else b"",
        "place": [preview.corpus_id, change.after_id] if change.kind == "added" else None,
        "ticked": change.outcome != "waiting",
        "state": "refused" if change.kind == "refused" else state,
        "note": OVERTAKEN if change.outcome == "overtaken" else "",
        "revision": revisions.filter(version__gt=change.version).first() if is_saved else None,
    }


class Migration(migrations.Migration):
    dependencies = [("annotator", "0012_batches_from_outside")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
