"""The routes of extraction and frames."""

from django.urls import path

from api import frame_types, frames
from api.extraction import facts, retrieval, rules, topics

urlpatterns = [
    path("projects/<int:pk>/topics/", topics.TopicsEndpoint.as_view()),
    path("projects/<int:pk>/word-classes/", rules.WordClassesEndpoint.as_view()),
    path("word-classes/<int:pk>/", rules.WordClassEndpoint.as_view()),
    path("topics/<int:pk>/", topics.TopicEndpoint.as_view()),
    path("topics/<int:pk>/marks/", topics.MarksEndpoint.as_view()),
    path("topics/<int:pk>/terms/", retrieval.TermsEndpoint.as_view()),
    path("topics/<int:pk>/ranking/", retrieval.RankingEndpoint.as_view()),
    path("topics/<int:pk>/cooccurrences/", retrieval.CooccurrencesEndpoint.as_view()),
    path("topics/<int:pk>/collocations/", retrieval.CollocationsEndpoint.as_view()),
    path("topics/<int:pk>/sequences/", retrieval.SequencesEndpoint.as_view()),
    path("topics/<int:pk>/concordance/", retrieval.ConcordanceEndpoint.as_view()),
    path("topics/<int:pk>/rules/", rules.ExtractionRulesEndpoint.as_view()),
    path("topics/<int:pk>/rules/preview/", rules.RulePreviewEndpoint.as_view()),
    path("topics/<int:pk>/rules/export/", rules.RuleFileEndpoint.as_view(), name="topic-rules"),
    path("extraction-rules/<int:pk>/", rules.ExtractionRuleEndpoint.as_view()),
    path("topics/<int:pk>/facts/", facts.FactsEndpoint.as_view()),
    path("topics/<int:pk>/facts/export/", facts.FactExportEndpoint.as_view(), name="topic-facts"),
    path("projects/<int:pk>/frame-types/", frame_types.FrameTypesEndpoint.as_view()),
    path("projects/<int:pk>/frame-types/starter/", frame_types.StarterFramesEndpoint.as_view()),
    path(
        "projects/<int:pk>/frame-types/file/",
        frame_types.InventoryFileEndpoint.as_view(),
        name="frame-inventory",
    ),
    path("frame-types/<int:pk>/", frame_types.FrameTypeEndpoint.as_view()),
    path("sentences/<int:pk>/frames/", frames.SentenceFramesEndpoint.as_view()),
    path("projects/<int:pk>/frame-suggestions/", frames.FrameSuggestionsEndpoint.as_view()),
    path(
        "projects/<int:pk>/frame-scores/", frames.FrameScoresEndpoint.as_view(), name="frame-scores"
    ),
    path("projects/<int:pk>/norms/", frames.NormsEndpoint.as_view()),
    path("projects/<int:pk>/norms/export/", frames.NormExportEndpoint.as_view(), name="norm-file"),
    path("corpora/<int:pk>/frames/export/", frames.FrameFileEndpoint.as_view(), name="frame-file"),
]
