"""Bases for Django admin. Annotation is read-only there: a write would bypass its history."""

from typing import Any

from django.contrib import admin
from django.db.models import FileField, Model
from django.http import HttpRequest


class Undeletable(admin.ModelAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(Undeletable):
    show_full_result_count = False

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Stored files have no public address, so the admin's link to one would lead nowhere."""
        files = [each.name for each in self.opts.fields if isinstance(each, FileField)]
        return [*(self.exclude or ()), *files]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def show_in_admin(model: type[Model], *columns: str, **options: Any) -> None:
    """Lists the model's rows, read-only, with these columns."""
    admin.site.register(model, ReadOnly, list_display=columns, **options)
