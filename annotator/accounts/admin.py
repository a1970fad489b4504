"""What Django admin shows of this capability."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.html import format_html

from annotator.accounts import models
from annotator.db.admin import Undeletable, show_in_admin


class Members(admin.TabularInline):
    model = models.Membership
    extra = 0


@admin.register(models.Project)
class ProjectAdmin(Undeletable):
    list_display = ("name", "language", "serving", "created", "dashboard")
    fields = ("name", "language", "scheme", "serving", "pinned", "dashboard")
    readonly_fields = ("language", "scheme", "serving", "pinned", "dashboard")
    inlines = (Members,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"])  # a worker may have promoted a model meanwhile

    def dashboard(self, project: models.Project) -> str:
        return format_html('<a href="{}">Accuracy dashboard</a>', project.get_absolute_url())


admin.site.register(models.User, UserAdmin)
admin.site.register(models.AllowedHost)
admin.site.register(models.Identity)


show_in_admin(models.Invitation, "__str__", "role", "note", "expires")
show_in_admin(models.ApiToken, "name", "user", "created")
