"""Routes for each step of an extraction."""

from django.urls import path

from api.extraction import retrieval, rows, rules, topics

urlpatterns = [
    path("projects/<int:pk>/topics/", topics.TopicsEndpoint.as_view(), name="project-topics"),
    path(
        "projects/<int:pk>/word-classes/",
        rules.WordClassesEndpoint.as_view(),
        name="project-word-classes",
    ),
    path("word-classes/<int:pk>/", rules.WordClassEndpoint.as_view(), name="word-class"),
    path("topics/<int:pk>/", topics.TopicEndpoint.as_view(), name="topic"),
    path("topics/<int:pk>/marks/", topics.MarksEndpoint.as_view(), name="topic-marks"),
    path("topics/<int:pk>/terms/", retrieval.TermsEndpoint.as_view(), name="topic-terms"),
    path("topics/<int:pk>/ranking/", retrieval.RankingEndpoint.as_view(), name="topic-ranking"),
    path(
        "topics/<int:pk>/cooccurrences/",
        retrieval.CooccurrencesEndpoint.as_view(),
        name="topic-cooccurrences",
    ),
    path(
        "topics/<int:pk>/collocations/",
        retrieval.CollocationsEndpoint.as_view(),
        name="topic-collocations",
    ),
    path(
        "topics/<int:pk>/sequences/", retrieval.SequencesEndpoint.as_view(), name="topic-sequences"
    ),
    path(
        "topics/<int:pk>/concordance/",
        retrieval.ConcordanceEndpoint.as_view(),
        name="topic-concordance",
    ),
    path("topics/<int:pk>/rules/", rules.ExtractionRulesEndpoint.as_view(), name="topic-rules"),
    path(
        "topics/<int:pk>/rules/preview/",
        rules.RulePreviewEndpoint.as_view(),
        name="topic-rules-preview",
    ),
    path(
        "topics/<int:pk>/rules/export/", rules.RuleFileEndpoint.as_view(), name="topic-rules-export"
    ),
    path(
        "extraction-rules/<int:pk>/", rules.ExtractionRuleEndpoint.as_view(), name="extraction-rule"
    ),
    path("topics/<int:pk>/facts/", rows.FactsEndpoint.as_view(), name="topic-facts"),
    path(
        "topics/<int:pk>/facts/export/",
        rows.FactExportEndpoint.as_view(),
        name="topic-facts-export",
    ),
]
