"""The routes of the accuracy analyses and the domain lab."""

from django.urls import path

from api import analyses, lab

_ANALYSIS = "projects/<int:pk>/analyses/<slug:name>/"

urlpatterns = [
    path(_ANALYSIS, analyses.TablesEndpoint.as_view()),
    path(f"{_ANALYSIS}csv/", analyses.CsvEndpoint.as_view(), name="analysis-csv"),
    path(f"{_ANALYSIS}sentences/", analyses.SamplesEndpoint.as_view()),
    path("overview/", analyses.OverviewEndpoint.as_view()),
    path("overview/csv/", analyses.OverviewCsvEndpoint.as_view(), name="overview-csv"),
    path("projects/<int:pk>/text-to-parse/", lab.TextEndpoint.as_view(), name="text-to-parse"),
    path("projects/<int:pk>/outside-parses/", lab.OutsideParsesEndpoint.as_view()),
    path("outside-parses/<int:pk>/", lab.OutsideParseEndpoint.as_view()),
    path("projects/<int:pk>/experiments/", lab.ExperimentsEndpoint.as_view()),
    path("experiments/<int:pk>/adopt/", lab.AdoptEndpoint.as_view()),
    path("projects/<int:pk>/recipe/", lab.RecipeEndpoint.as_view()),
]
