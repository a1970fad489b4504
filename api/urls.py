"""The routes under /api/v1/."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from api import corpora, jobs, parser_models, projects, sentences, teamwork, threads

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path("projects/", projects.ProjectsEndpoint.as_view()),
    path("projects/<int:pk>/", projects.ProjectEndpoint.as_view()),
    path("projects/<int:pk>/status/", projects.LoopEndpoint.as_view()),
    path("projects/<int:pk>/inventory/", projects.InventoryEndpoint.as_view()),
    path("projects/<int:pk>/fetch/", projects.FetchEndpoint.as_view()),
    path("projects/<int:pk>/corpora/", corpora.CorporaEndpoint.as_view()),
    path("projects/<int:pk>/jobs/", jobs.JobsEndpoint.as_view()),
    path("projects/<int:pk>/models/", parser_models.ModelsEndpoint.as_view()),
    path("projects/<int:pk>/evaluations/", parser_models.EvaluationsEndpoint.as_view()),
    path("projects/<int:pk>/train/", parser_models.TrainEndpoint.as_view()),
    path("projects/<int:pk>/parse/", parser_models.ParseEndpoint.as_view()),
    path("corpora/<int:pk>/", corpora.CorpusEndpoint.as_view()),
    path("corpora/<int:pk>/sentences/", corpora.SentencesEndpoint.as_view()),
    path("corpora/<int:pk>/export/", corpora.ExportEndpoint.as_view(), name="export"),
    path("sentences/<int:pk>/", sentences.SentenceEndpoint.as_view()),
    path("sentences/<int:pk>/check/", sentences.CheckEndpoint.as_view()),
    path("sentences/<int:pk>/status/", sentences.SetAsideEndpoint.as_view()),
    path("sentences/<int:pk>/move/", sentences.MoveEndpoint.as_view()),
    path("sentences/<int:pk>/split/", sentences.SplitEndpoint.as_view()),
    path("sentences/<int:pk>/merge/", sentences.MergeEndpoint.as_view()),
    path("sentences/<int:pk>/history/", sentences.HistoryEndpoint.as_view()),
    path("sentences/<int:pk>/next/", sentences.NextEndpoint.as_view()),
    path("sentences/<int:pk>/review/", teamwork.ReviewEndpoint.as_view()),
    path("sentences/<int:pk>/adjudication/", teamwork.AdjudicationEndpoint.as_view()),
    path("sentences/<int:pk>/threads/", threads.ThreadsEndpoint.as_view()),
    path("threads/<int:pk>/", threads.ThreadEndpoint.as_view()),
    path("projects/<int:pk>/members/", teamwork.MembersEndpoint.as_view()),
    path("projects/<int:pk>/assignments/", teamwork.AssignEndpoint.as_view()),
    path("models/<int:pk>/serve/", parser_models.ServeEndpoint.as_view()),
    path("models/<int:pk>/download/", parser_models.DownloadEndpoint.as_view(), name="download"),
    path("jobs/<int:pk>/", jobs.JobEndpoint.as_view()),
    path("jobs/<int:pk>/cancel/", jobs.CancelEndpoint.as_view()),
    path("", include("api.analysis_urls")),
    path("", include("api.pattern_urls")),
    path("", include("api.release_urls")),
    path("", include("api.tool_urls")),
    path("", include("api.fact_urls")),
]
