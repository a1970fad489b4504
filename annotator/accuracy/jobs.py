"""The job that compares adaptation regimes. Results appear as each regime finishes."""

from annotator.accuracy.queries.gold import Gold
from annotator.corpora.queries.datasets import load_trees
from annotator.corpora.queries.inventory import scheme_of
from annotator.db.packing import pack
from annotator.jobs.table import Run
from annotator.learning.jobs.settings import training_settings
from annotator.learning.models import Experiment
from annotator.learning.queries.encoders import usable_encoder
from annotator.learning.queries.experiment_data import divide_data, raw_revisions
from annotator.nlp.accuracy.domains.experiment import run_regimes
from annotator.nlp.accuracy.domains.outcomes import Findings
from annotator.nlp.accuracy.domains.regimes import Material
from annotator.nlp.treebank.writing import write_treebank


def run_experiment(run: Run) -> dict[str, int]:
    project, experiment = run.project, run.job.experiment
    target = experiment.target.current
    division = divide_data(project, target)
    material = Material(
        Gold.of_revisions(division.source).trees,
        Gold.of_revisions(division.target).trees,
        load_trees(raw_revisions(project, target)),
    )
    held_out = {part: Gold.of_revisions(ids).trees for part, ids in division.held_out.items()}
    settings = training_settings(project, usable_encoder(project), experiment.seconds)
    scheme, outcomes, parses = scheme_of(project), [], {}
    for outcome in run_regimes(experiment.regimes, material, held_out, settings, run.progress):
        outcomes.append(outcome)
        parses[outcome.regime] = {
            part: "".join(write_treebank(trees)) for part, trees in outcome.parses.items()
        }
        findings = Findings(
            held_out, outcomes, scheme, finished=len(outcomes) == len(experiment.regimes)
        )
        results = {
            "winner": findings.winner,
            "tables": [table.to_json() for table in findings.tables()],
            "packed_evidence": pack(
                {"revisions": division.held_out, "parses": parses, "scheme": scheme}
            ),
        }
        with run.fenced():
            Experiment.objects.filter(pk=experiment.pk).update(**results)
    return {"experiment": experiment.pk}
