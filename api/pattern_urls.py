"""The routes of search, rules and error mining."""

from django.urls import path

from api.patterns import batches, precedents, rules, search, suspects

_PROJECT = "projects/<int:pk>"

urlpatterns = [
    path(f"{_PROJECT}/search/", search.SearchEndpoint.as_view()),
    path(f"{_PROJECT}/search/count/", search.CountEndpoint.as_view()),
    path(f"{_PROJECT}/search/export/", search.ExportEndpoint.as_view(), name="search-export"),
    path(f"{_PROJECT}/lexicon/", search.LexiconEndpoint.as_view(), name="lexicon"),
    path(f"{_PROJECT}/relations/", search.RelationsEndpoint.as_view(), name="relations"),
    path(f"{_PROJECT}/batches/", batches.BatchesEndpoint.as_view()),
    path("batches/<int:pk>/", batches.BatchEndpoint.as_view()),
    path("batches/<int:pk>/changes/", batches.ChangesEndpoint.as_view()),
    path("batches/<int:pk>/tick/", batches.TickEndpoint.as_view()),
    path("batches/<int:pk>/apply/", batches.ApplyEndpoint.as_view()),
    path("batches/<int:pk>/revert/", batches.RevertEndpoint.as_view()),
    path(f"{_PROJECT}/rules/", rules.RulesEndpoint.as_view()),
    path(f"{_PROJECT}/rules/export/", rules.RulesFileEndpoint.as_view(), name="rules-export"),
    path(f"{_PROJECT}/rules/scores/", rules.ScoresEndpoint.as_view()),
    path(f"{_PROJECT}/rules/learn/", rules.LearnEndpoint.as_view()),
    path("rules/<int:pk>/", rules.RuleEndpoint.as_view()),
    path(f"{_PROJECT}/suspects/", suspects.SuspectsEndpoint.as_view()),
    path("suspects/<int:pk>/dismiss/", suspects.DismissEndpoint.as_view()),
    path("suspects/<int:pk>/restore/", suspects.RestoreEndpoint.as_view()),
    path("suspects/<int:pk>/accept/", suspects.AcceptEndpoint.as_view()),
    path("sentences/<int:pk>/precedents/", precedents.PrecedentsEndpoint.as_view()),
    path("sentences/<int:pk>/similar/", precedents.SimilarEndpoint.as_view()),
]
