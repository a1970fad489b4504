"""Routes for patterns, rules, precedents and likely errors."""

from django.urls import path

from api.search import precedents, rules, search, suspects

urlpatterns = [
    path("projects/<int:pk>/search/", search.SearchEndpoint.as_view(), name="project-search"),
    path(
        "projects/<int:pk>/search/count/",
        search.CountEndpoint.as_view(),
        name="project-search-count",
    ),
    path("projects/<int:pk>/search/export/", search.ExportEndpoint.as_view(), name="search-export"),
    path("projects/<int:pk>/lexicon/", search.LexiconEndpoint.as_view(), name="lexicon"),
    path("projects/<int:pk>/relations/", search.RelationsEndpoint.as_view(), name="relations"),
    path("projects/<int:pk>/rules/", rules.RulesEndpoint.as_view(), name="project-rules"),
    path("projects/<int:pk>/rules/export/", rules.RulesFileEndpoint.as_view(), name="rules-export"),
    path(
        "projects/<int:pk>/rules/scores/",
        rules.ScoresEndpoint.as_view(),
        name="project-rules-scores",
    ),
    path(
        "projects/<int:pk>/rules/learn/", rules.LearnEndpoint.as_view(), name="project-rules-learn"
    ),
    path("rules/<int:pk>/", rules.RuleEndpoint.as_view(), name="rule"),
    path(
        "projects/<int:pk>/suspects/", suspects.SuspectsEndpoint.as_view(), name="project-suspects"
    ),
    path("suspects/<int:pk>/dismiss/", suspects.DismissEndpoint.as_view(), name="suspect-dismiss"),
    path("suspects/<int:pk>/restore/", suspects.RestoreEndpoint.as_view(), name="suspect-restore"),
    path("suspects/<int:pk>/accept/", suspects.AcceptEndpoint.as_view(), name="suspect-accept"),
    path(
        "sentences/<int:pk>/precedents/",
        precedents.PrecedentsEndpoint.as_view(),
        name="sentence-precedents",
    ),
    path(
        "sentences/<int:pk>/similar/", precedents.SimilarEndpoint.as_view(), name="sentence-similar"
    ),
]
