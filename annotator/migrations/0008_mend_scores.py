"""Makes a domain of each name, and has every stored score computed again.

Earlier versions could mix two measures in one series, and lose the points of pruned models. The
models' parses are all still stored, so the job that is queued here sets both right.
"""

import re

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

from annotator.db.packing import unpack
from annotator.jobs import kinds
from annotator.nlp.accuracy.domains.outcomes import UNFINISHED

NAMED_BY_DOMAIN = [
    ("Corpus", "project", "domain"),
    ("Evaluation", "model__project", "domain"),
    ("CascadeScore", "model__project", "domain"),
    ("OutsideParse", "project", "domain"),
    ("Experiment", "project", "target"),
]


def mend(apps, schema_editor):
    for project in apps.get_model("annotator", "Project").objects.all():
        make_domains(apps, project)
        describe_models(apps, project)
        for experiment in project.experiments.exclude(winner="").exclude(job__state="done"):
            drop_winner(experiment)
        if project.deleted is None and project.parser_models.exists():
            for kind in (kinds.RESCORE, kinds.UPDATE):
                details = {"title": kind.title, "queue": kind.queue, "priority": kind.priority}
                project.jobs.get_or_create(
                    kind=kind.name, key="", state="pending", defaults=details
                )


def make_domains(apps, project):
    ids = {}

    def domain_id(name):
        if name not in ids:
            ids[name] = project.domains.create(name=name).pk
        return ids[name]

    for model, path, field in NAMED_BY_DOMAIN:
        rows = apps.get_model("annotator", model).objects.filter(**{path: project})
        for name in dict.fromkeys(rows.order_by("pk").values_list("domain_name", flat=True)):
            rows.filter(domain_name=name).update(**{field: domain_id(name)})
    for pk, counts in list(project.parser_models.values_list("pk", "domains")):
        by_id = {str(domain_id(name)): count for name, count in counts.items()}
        project.parser_models.filter(pk=pk).update(domains=by_id)
    if "target" in project.recipe:
        project.recipe["target"] = domain_id(project.recipe["target"])
        project.save(update_fields=["recipe"])


def describe_models(apps, project):
    models = project.parser_models
    snapshot = project.snapshots.filter(pk=OuterRef("snapshot"))
    sizes = {name: Subquery(snapshot.values(name)) for name in ("sentences", "words")}
    models.update(ancestor=F("parent"), scored_on="", **sizes)

    reasons = models.filter(reason__endswith="is pinned.").values_list("reason", flat=True)
    pinned = {int(number) for reason in reasons for number in re.findall(r"\d+", reason)}
    releases = apps.get_model("annotator", "Release").objects.filter(project=project)
    released = releases.exclude(model_number=None).values_list("model_number", flat=True)
    models.filter(number__in=pinned.union(released)).update(permanent=True)
    if project.pinned:
        models.filter(pk=project.serving_id).update(permanent=True)

    parses = apps.get_model("annotator", "HeldOutParses").objects.filter(model__project=project)
    for pk in list(parses.values_list("pk", flat=True)):
        row = parses.model.objects.filter(pk=pk)
        row.update(texts=" ".join(unpack(row.values_list("packed_trees", flat=True).get())))
    if project.scheme == "own":
        evaluations = apps.get_model("annotator", "Evaluation").objects
        evaluations.filter(model__project=project).update(scheme="conllx")


def drop_winner(experiment):
    summary = experiment.tables[0]
    summary["note"] = re.sub(r"(?<=intervals\. ).*? wins on dev", UNFINISHED, summary["note"])
    for row in summary["rows"]:
        row["values"][summary["columns"].index("On dev")] = None
    experiment.winner = ""
    experiment.save(update_fields=["winner", "tables"])


class Migration(migrations.Migration):
    dependencies = [("annotator", "0007_domains_and_history")]

    operations = [migrations.RunPython(mend)]
