"""Django admin. Each capability registers its own models in `NAME/admin.py`."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (it registers Group)
from django.contrib.auth.models import Group

from annotator.capabilities import existing_modules

admin.site.site_header = admin.site.site_title = "Treemend administration"
admin.site.unregister(Group)  # projects have roles of their own

MODULES = list(existing_modules("annotator.{}.admin"))
