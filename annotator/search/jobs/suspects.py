"""The job that looks for mistakes in approved trees."""

from annotator.corpora.models import Sentence
from annotator.corpora.queries.datasets import gold_rows, load_trees
from annotator.jobs.table import Run
from annotator.learning.jobs.settings import training_settings
from annotator.learning.queries.encoders import usable_encoder
from annotator.nlp.errors import InputError
from annotator.nlp.progress import part_of
from annotator.nlp.search.second_opinions import second_opinions
from annotator.nlp.search.suspects import rank_suspects
from annotator.search.actions.suspects import store_suspects
from annotator.search.queries.suspects import new_suspects


def find_suspects(run: Run) -> dict[str, int]:
    """The parsers that it trains see dev and test data, so they are never kept."""
    project = run.project
    rows = gold_rows(Sentence.objects.filter(project=project))
    if not rows:
        raise InputError("There are no approved sentences to look through yet.")
    trees = load_trees(row.revision for row in rows)
    settings = training_settings(project, usable_encoder(project))
    opinions = second_opinions(trees, settings, part_of(run.progress, 0, 0.95))
    ids = [row.sentence for row in rows]
    suspects = new_suspects(project, ids, trees, rank_suspects(trees, opinions))
    with run.fenced():
        store_suspects(project, suspects)
    return {"sentences": len(trees), "suspects": len(suspects)}
