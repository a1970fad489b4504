"""Routes for corpora, their sentences and their history."""

from django.urls import path

from api.corpora import corpora, file_preview, sentences

urlpatterns = [
    path("projects/<int:pk>/corpora/", corpora.CorporaEndpoint.as_view(), name="project-corpora"),
    path(
        "projects/<int:pk>/corpora/preview/",
        file_preview.FilePreviewEndpoint.as_view(),
        name="file-preview",
    ),
    path("corpora/<int:pk>/", corpora.CorpusEndpoint.as_view(), name="corpus"),
    path(
        "corpora/<int:pk>/sentences/", corpora.SentencesEndpoint.as_view(), name="corpus-sentences"
    ),
    path("corpora/<int:pk>/export/", corpora.ExportEndpoint.as_view(), name="export"),
    path("sentences/<int:pk>/", sentences.SentenceEndpoint.as_view(), name="sentence"),
    path("sentences/<int:pk>/check/", sentences.CheckEndpoint.as_view(), name="sentence-check"),
    path(
        "sentences/<int:pk>/status/", sentences.SetAsideEndpoint.as_view(), name="sentence-status"
    ),
    path("sentences/<int:pk>/move/", sentences.MoveEndpoint.as_view(), name="sentence-move"),
    path("sentences/<int:pk>/split/", sentences.SplitEndpoint.as_view(), name="sentence-split"),
    path("sentences/<int:pk>/merge/", sentences.MergeEndpoint.as_view(), name="sentence-merge"),
    path(
        "sentences/<int:pk>/history/", sentences.HistoryEndpoint.as_view(), name="sentence-history"
    ),
    path(
        "sentences/<int:pk>/analyses/",
        sentences.AnalysesEndpoint.as_view(),
        name="sentence-analyses",
    ),
    path("sentences/<int:pk>/next/", sentences.NextEndpoint.as_view(), name="sentence-next"),
]
