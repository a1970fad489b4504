"""Two tokenisers that disagree, and a way to give a project one without training a parser."""

from annotator.accounts.models import Project
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import claim_job, request_job
from annotator.learning.jobs.resplitting import resplit_with
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import Token, Tree


def _lessons():
    texts = ["The fee is long - term ;", "We pay it ;", "You sign ;", "A so - called Act ;", "Go ."]
    for text in texts * 2:
        forms = text.split()
        touching = [a == "-" or b in "-;." for a, b in zip(forms, [*forms[1:], "x"], strict=True)]
        yield Tree(
            tuple(
                Token(str(number), form, misc="SpaceAfter=No" if touches else "_")
                for number, (form, touches) in enumerate(zip(forms, touching, strict=True), 1)
            )
        )


BY_RULES = Tokeniser()
AT_SEMICOLONS = Tokeniser.train(list(_lessons()))  # it also splits at hyphens


def resplit(project, tokeniser):
    """Runs the job, as if the serving model had this tokeniser, until nothing is left."""
    project = Project.objects.get(pk=project)
    request_job(project, kinds.RESPLIT)
    while project.jobs.filter(kind=kinds.RESPLIT.name, state="pending").exists():
        Job.objects.filter(state="pending").exclude(kind=kinds.RESPLIT.name).delete()
        run = claim_job(kinds.RESPLIT.queue)
        run.finish(resplit_with(run, tokeniser))
