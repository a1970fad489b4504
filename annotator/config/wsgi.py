"""The site, for a WSGI server."""

import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from annotator.config.collecting import collect_rarely

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.config.settings")
application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # now, or the first requests wait a second for it
collect_rarely()
