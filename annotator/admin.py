"""Django admin. Annotation is read-only here, because a write would bypass its history."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.html import format_html

from annotator import models

admin.site.site_header = admin.site.site_title = "Treemend administration"
admin.site.unregister(Group)  # projects have roles of their own


class Undeletable(admin.ModelAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(Undeletable):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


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

_LISTS: dict[Any, tuple[str, ...]] = {
    models.Corpus: ("name", "project", "role", "domain", "state", "created"),
    models.Document: ("name", "corpus"),
    models.Sentence: ("__str__", "corpus", "position", "status", "split", "version"),
    models.Token: ("form", "conll_id", "upos", "head", "deprel", "sentence_id"),
    models.Revision: ("__str__", "kind", "author", "created"),
    models.Prediction: ("__str__", "model_id"),
    models.Label: ("value", "column", "project", "allowed"),
    models.ParserModel: ("__str__", "project", "kind", "promoted", "reason", "created"),
    models.Snapshot: ("__str__", "project", "words"),
    models.Evaluation: ("__str__", "overlap", "created"),
    models.Experiment: ("__str__", "project"),
    models.learned_tools.ToolModel: ("__str__", "project", "examples", "accuracy", "removed"),
    models.learned_tools.ToolCase: ("__str__", "model", "kind", "answer", "confirmed"),
    models.OutsideParse: ("__str__", "project"),
    models.Assignment: ("__str__", "until"),
    models.Thread: ("__str__", "author", "is_flag", "resolved"),
    models.Invitation: ("__str__", "role", "note", "expires"),
    models.release.Release: ("name", "project", "created"),
    models.audit.Audit: ("__str__", "corpus"),
    models.preview.Preview: ("file_name", "corpus", "state"),
    models.patterns.Batch: ("title", "project", "author", "state"),
    models.patterns.CascadeRule: ("name", "project", "state"),
    models.extraction.Topic: ("name", "project"),
    models.extraction.ExtractionRule: ("text", "topic", "category"),
    models.frames.FrameType: ("name", "project", "modality"),
    models.Job: ("title", "project", "state", "attempt", "error", "created"),
    models.Worker: ("host", "queue", "seen"),
    models.ApiToken: ("name", "user", "created"),
}
for model, columns in _LISTS.items():
    admin.site.register(model, ReadOnly, list_display=columns)

# An administrator may be one of the people who must not see each other's trees yet.
_WITHOUT_THE_TREE = ("sentence", "author", "finished", "created")
admin.site.register(
    models.Annotation, ReadOnly, list_display=_WITHOUT_THE_TREE, fields=_WITHOUT_THE_TREE
)
