"""All that the state machine does behind the REST API: read the training set, and run one job."""

from annotator.accounts.models import Project
from annotator.corpora.models import Revision, Sentence
from annotator.corpora.queries.datasets import training_rows
from annotator.jobs.models import Job
from annotator.publishing.queries.releases import release_entries
from tests.in_process import Member, run_one_job


class Person(Member):
    def finished(self, job):
        """Runs this job and no other, so that no step waits for a parser to train."""
        while (state := self.get(f"jobs/{job}/"))["state"] == "pending":
            Job.objects.filter(state="pending").exclude(pk=job).delete()
            assert run_one_job()
        return state


def saved_sentences(project):
    """By id: what the editor would open. One query, where the API would need one call each."""
    rows = Sentence.objects.visible().filter(project=project)
    fields = ("pk", "version", "status", "split", "annotators", "revision__conllu")
    return {pk: rest for pk, *rest in rows.values_list(*fields)}


def training_and_release(project, corpora):
    """The trees that a training would read now, and by split those that a release would hold."""
    project = Project.objects.get(pk=project)
    training = [row.revision for row in training_rows(project)]
    splits = release_entries(project, corpora)[0]
    released = {split: [entry.revision for entry in splits[split]] for split in splits}
    wanted = [*training, *(pk for ids in released.values() for pk in ids)]
    trees = dict(Revision.objects.filter(pk__in=wanted).values_list("pk", "conllu"))
    return [trees[pk] for pk in training], {
        split: [trees[pk] for pk in released.get(split, [])] for split in ("train", "dev", "test")
    }
