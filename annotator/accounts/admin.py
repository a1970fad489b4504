"""What Django admin shows of this capability."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from annotator.accounts import models
from annotator.accounts.queries import is_only_manager
from annotator.db.admin import Undeletable, show_in_admin


class Members(admin.TabularInline):
    """Read-only, because the site's own page is what keeps a manager in every project."""

    model = models.Membership

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(models.Project)
class ProjectAdmin(Undeletable):
    list_display = ("name", "language", "serving", "created", "deleted", "dashboard")
    readonly_fields = ("language", "scheme", "serving", "pinned", "deleted", "dashboard", "members")
    fields = ("name", *readonly_fields)
    inlines = (Members,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=["name"])  # a worker may have promoted a model meanwhile

    def dashboard(self, project: models.Project) -> str:
        return _link(project, "accuracy", "Accuracy dashboard")

    def members(self, project: models.Project) -> str:
        return _link(project, "members", "Add, remove or change members")


def _link(project: models.Project, route: str, text: str) -> str:
    if project.deleted:
        return "Deleted. It can be restored from the list of projects."
    return format_html('<a href="{}">{}</a>', reverse(route, args=[project.pk]), text)


@admin.register(models.User)
class PersonAdmin(UserAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Not a project's only manager."""
        return super().has_delete_permission(request, obj) and not (obj and is_only_manager(obj))


admin.site.register(models.AllowedHost)
admin.site.register(models.Identity)


show_in_admin(models.Invitation, "__str__", "role", "note", "expires")
show_in_admin(models.ApiToken, "name", "user", "created")
