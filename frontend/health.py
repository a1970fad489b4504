"""Tells a monitor that the site and its database answer."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from annotator.accounts.models import Project


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    Project.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
