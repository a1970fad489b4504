"""Scores every model again after dev or test data has changed, the serving one first."""

from time import monotonic

from annotator.corpora.queries.datasets import rows_to_learn
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.cascades import request_cascade_scores
from annotator.learning.actions.history import thin_history
from annotator.learning.actions.parser_models import store_assessment
from annotator.learning.jobs.scheduling import request_training_if_due
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.queries.lineage import history_of
from annotator.nlp.errors import InputError

_TURN_SECONDS = 3  # then it queues again, so that an update never waits for a long curve


def rescore(run: Run) -> None:
    project = run.project
    thin_history(project)
    scorer = Scorer(project)
    models = history_of(project).defer("packed_new_hashes")
    stale = list(models.exclude(scored_on=scorer.data.digest))
    stale.sort(key=lambda model: model.pk != project.serving_id)
    started, damage = monotonic(), None
    for done, model in enumerate(stale):
        if done and monotonic() - started > _TURN_SECONDS:
            request_job(project, kinds.RESCORE)
            break
        try:
            assessment = scorer.assess_again(model)
        except InputError as error:  # one damaged file must not keep the other models stale
            damage = error
            continue
        with run.fenced():
            store_assessment(model, assessment)
        run.progress((done + 1) / len(stale))
    if stale:
        request_training_if_due(run, rows_to_learn(project))
    request_cascade_scores(project)
    if damage:
        raise damage
