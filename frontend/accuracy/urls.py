"""Routes for the accuracy dashboards and the domain lab."""

from django.urls import path

from frontend.accuracy.views import analyses, dashboard, lab

urlpatterns = [
    path("projects/<int:pk>/accuracy/", dashboard.dashboard, name="accuracy"),
    path("projects/<int:pk>/lab/", lab.tools, name="lab"),
    path("projects/<int:pk>/lab/experiments/", lab.start, name="start-experiment"),
    path("experiments/<int:pk>/adopt/", lab.adopt, name="adopt-winner"),
    path("projects/<int:pk>/lab/recipe/drop/", lab.drop_recipe, name="drop-recipe"),
    path("projects/<int:pk>/outside-parses/", lab.add_parse, name="add-outside-parse"),
    path("outside-parses/<int:pk>/remove/", lab.remove_parse, name="remove-outside-parse"),
    path("projects/<int:pk>/analyses/<slug:name>/", analyses.tables, name="analysis"),
    path("projects/<int:pk>/analyses/<slug:name>/sentences/", analyses.sentences, name="evidence"),
    path("overview/", dashboard.overview, name="overview"),
]
