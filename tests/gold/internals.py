"""All that the state machine does behind the REST API: run one job, and read the gold data.

The checks after every step call the functions behind the endpoints, which is much quicker. The
rules `look` and `make_a_release` check the same through the API.
"""

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, Revision, Sentence
from annotator.corpora.queries.datasets import rows_to_learn, training_rows
from annotator.corpora.queries.exporting import export_corpus
from annotator.jobs.models import Job
from annotator.publishing.queries.releases import release_entries
from tests.in_process import Member, run_one_job


class Person(Member):
    changes_asked = 0  # by everyone

    def send(self, method, path, body=None, form=None):
        Person.changes_asked += method != "GET"
        return super().send(method, path, body, form)

    def submit(self, page):
        Person.changes_asked += 1
        assert self.browser.post(page).status_code == 302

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


def approved_export(corpus):
    return "".join(export_corpus(Corpus.objects.get(pk=corpus), status="approved"))


def sentences_with_answers_to_learn(project):
    return {row.sentence for row in rows_to_learn(Project(pk=project)) if row.revision < 0}


def training_and_release(project, corpora):
    """The trees that a training would read now, and by split those that a release would hold."""
    project = Project(pk=project)
    training = [row.revision for row in training_rows(project)]
    splits = release_entries(project, corpora)[0]
    released = {split: [entry.revision for entry in splits[split]] for split in splits}
    wanted = [*training, *(pk for ids in released.values() for pk in ids)]
    trees = dict(Revision.objects.filter(pk__in=wanted).values_list("pk", "conllu"))
    return [trees[pk] for pk in training], {
        split: [trees[pk] for pk in released.get(split, [])] for split in ("train", "dev", "test")
    }
