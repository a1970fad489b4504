"""The routes of search, rules and error mining."""

from django.urls import path

from frontend.views.projects import project_home

urlpatterns = [path("projects/<int:pk>/search/", project_home, name="search")]
