"""The routes of search, rules and error mining."""

from django.urls import path

from frontend.views.patterns import batches, lexicon, rules, search, suspects

urlpatterns = [
    path("projects/<int:pk>/search/", search.search, name="search"),
    path("projects/<int:pk>/rewrite/", batches.rewrite, name="rewrite"),
    path("batches/<int:pk>/", batches.batch, name="batch"),
    path("projects/<int:pk>/cascade/", rules.cascade, name="cascade"),
    path("projects/<int:pk>/suspects/", suspects.suspects, name="suspects"),
    path("projects/<int:pk>/lexicon/", lexicon.words, name="lexicon"),
    path("projects/<int:pk>/relations/", lexicon.relations, name="relations"),
]
