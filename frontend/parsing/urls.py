"""Routes for using a project's parser from other tools."""

from django.urls import path

from frontend.parsing import udpipe, views

urlpatterns = [
    path("projects/<int:pk>/settings/tools/", views.other_tools, name="other-tools"),
    path("udpipe/<slug:key>/models", udpipe.models, name="udpipe-models"),
    path("udpipe/<slug:key>/process", udpipe.process),
]
