"""Routes for background jobs."""

from django.urls import path

from api.jobs import jobs

urlpatterns = [
    path("projects/<int:pk>/jobs/", jobs.JobsEndpoint.as_view(), name="project-jobs"),
    path("jobs/<int:pk>/", jobs.JobEndpoint.as_view(), name="job"),
    path("jobs/<int:pk>/cancel/", jobs.CancelEndpoint.as_view(), name="job-cancel"),
]
