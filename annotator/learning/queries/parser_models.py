"""A project's models and their scores, without the bulky columns."""

from collections import Counter

from django.db.models import F, Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.queries.inventory import scheme_of
from annotator.learning.models import Evaluation, ImportedLexicon, ParserModel
from annotator.learning.queries.lineage import Withdrawals, history_of


class ModelFacts:
    """What a list of models says of each, beyond its row. The queries are shared between them."""

    def __init__(self, project: Project) -> None:
        self._names = {str(domain.pk): domain.current.name for domain in project.domains.all()}
        self._withdrawals = Withdrawals(project)

    def sentences_by_domain(self, model: ParserModel) -> dict[str, int]:
        counts = Counter[str]()
        for domain_id, count in model.domains.items():
            counts[self._names[domain_id]] += count
        return dict(counts)

    def is_downloadable(self, model: ParserModel) -> bool:
        return bool(model.file) and not self._withdrawals.affect(model)


def models_of(project: Project) -> QuerySet[ParserModel]:
    return project.parser_models.defer("packed_new_hashes")


def evaluations_of(project: Project) -> QuerySet[Evaluation]:
    """After a change of scheme, those by the old one are hidden until they are replaced."""
    evaluations = Evaluation.objects.filter(
        model__in=history_of(project), scheme=scheme_of(project)
    )
    bulky = ("breakdowns", "packed_counts", "snapshot__packed_gaps")
    return evaluations.select_related("snapshot", "domain").defer(*bulky)


def listed_models(project: Project) -> QuerySet[ParserModel]:
    """Those that are not thinned, each with its parent's number and its scores."""
    scores = Prefetch("evaluations", evaluations_of(project).order_by("-split", "domain__name"))
    models = models_of(project).filter(thinned=False)
    return models.annotate(parent_number=F("parent__number")).prefetch_related(scores)


def lexicon_of(project: Project) -> ImportedLexicon:
    """An empty one that is not saved, if none was ever imported."""
    return ImportedLexicon.objects.filter(project=project).first() or ImportedLexicon()


def access_model(user: User, pk: int, need: Role = Role.VIEWER) -> ParserModel:
    model = get_object_or_404(ParserModel.objects.select_related("project"), pk=pk)
    require_role(model.project, user, need)
    return model
