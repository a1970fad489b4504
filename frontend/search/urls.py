"""Routes for patterns, rules, precedents and likely errors."""

from django.urls import path

from frontend.search.views import lexicon, rules, search, suspects

urlpatterns = [
    path("projects/<int:pk>/search/", search.search, name="search"),
    path("projects/<int:pk>/cascade/", rules.cascade, name="cascade"),
    path("projects/<int:pk>/suspects/", suspects.suspects, name="suspects"),
    path("projects/<int:pk>/lexicon/", lexicon.words, name="lexicon"),
    path("projects/<int:pk>/relations/", lexicon.relations, name="relations"),
]
