"""Full training by the adaptation regime that a project has adopted."""

from collections.abc import Sequence

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import GoldRow, load_trees
from annotator.learning.queries.experiment_data import raw_revisions, recipe_target
from annotator.nlp.accuracy.domains.adaptation import train_by_regime
from annotator.nlp.accuracy.domains.regimes import Material
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.tree import Tree


def train_by_recipe(
    project: Project,
    rows: Sequence[GoldRow],
    trees: Sequence[Tree],
    settings: Settings,
    progress: Progress,
) -> Parser:
    """`trees` are those of `rows`, in the same order."""
    regime, domain = project.recipe["regime"], recipe_target(project)
    assert domain, "domains are never deleted"
    pairs = list(zip(rows, trees, strict=True))
    material = Material(
        source=[tree for row, tree in pairs if row.domain != domain.pk],
        target=[tree for row, tree in pairs if row.domain == domain.pk],
        raw=load_trees(raw_revisions(project, domain)) if regime == "selftrained" else (),
    )
    return train_by_regime(regime, material, settings, progress=progress)
