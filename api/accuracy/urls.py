"""Routes for the accuracy dashboards and the domain lab."""

from django.urls import path

from api.accuracy import analyses, lab

urlpatterns = [
    path(
        "projects/<int:pk>/analyses/<slug:name>/",
        analyses.TablesEndpoint.as_view(),
        name="project-analysis",
    ),
    path(
        "projects/<int:pk>/analyses/<slug:name>/csv/",
        analyses.CsvEndpoint.as_view(),
        name="analysis-csv",
    ),
    path(
        "projects/<int:pk>/analyses/<slug:name>/sentences/",
        analyses.SamplesEndpoint.as_view(),
        name="project-analysis-sentences",
    ),
    path("overview/", analyses.OverviewEndpoint.as_view(), name="overview"),
    path("overview/csv/", analyses.OverviewCsvEndpoint.as_view(), name="overview-csv"),
    path("projects/<int:pk>/text-to-parse/", lab.TextEndpoint.as_view(), name="text-to-parse"),
    path(
        "projects/<int:pk>/outside-parses/",
        lab.OutsideParsesEndpoint.as_view(),
        name="project-outside-parses",
    ),
    path("outside-parses/<int:pk>/", lab.OutsideParseEndpoint.as_view(), name="outside-parse"),
    path(
        "projects/<int:pk>/experiments/",
        lab.ExperimentsEndpoint.as_view(),
        name="project-experiments",
    ),
    path("experiments/<int:pk>/adopt/", lab.AdoptEndpoint.as_view(), name="experiment-adopt"),
    path("projects/<int:pk>/recipe/", lab.RecipeEndpoint.as_view(), name="project-recipe"),
]
