"""The settings page for what the editor shows and plays, and the uploaded recordings."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

from annotator.accounts.models import TAG_COLUMNS, Project, Role
from annotator.accounts.queries import access_project
from annotator.corpora.actions.projects import change_settings
from annotator.corpora.actions.recordings import add_recordings, delete_recording
from annotator.corpora.models import AUDIO_TYPES
from annotator.corpora.queries.access import access_recording
from frontend.pages import SignedInRequest, page_of, project_page, role_to_post, showing_refusals


class EditorSettingsForm(forms.ModelForm):
    annotated_columns = forms.MultipleChoiceField(
        label="Columns that this project annotates, besides heads and relations",
        choices=TAG_COLUMNS.items(),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="They show under the words, and the parser proposes them. "
        "The other columns keep what was uploaded.",
    )

    class Meta:
        model = Project
        fields = ("annotated_columns", "misc_rows", "sound_hosts")
        widgets = {"sound_hosts": forms.Textarea({"rows": 3, "spellcheck": "false"})}


def editor_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    form = EditorSettingsForm(request.POST or None, instance=Project.objects.get(pk=pk))
    if form.is_valid():
        change_settings(project, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    return project_page(
        request,
        project,
        "settings",
        "corpora/editor_settings.html",
        form=form,
        page=page_of(request, project.recordings.order_by("name"), 50),
        suffixes=",".join(AUDIO_TYPES),
    )


@require_POST
def upload_recordings(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        files = request.FILES.getlist("files")
        add_recordings(project, files)
        messages.success(request, f"Recordings added: {len(files)}.")
    return redirect("editor-settings", pk)


@require_POST
def remove_recording(request: SignedInRequest, pk: int) -> HttpResponse:
    recording = access_recording(request.user, pk, Role.MANAGER)
    delete_recording(recording)
    messages.success(request, f"{recording} is deleted.")
    return redirect("editor-settings", recording.project_id)


@require_safe
def play_recording(request: SignedInRequest, pk: int) -> HttpResponseBase:
    """WhiteNoise answers range requests, without which a browser cannot seek."""
    recording = access_recording(request.user, pk)
    headers = [("Content-Type", recording.content_type), ("Cache-Control", "private")]
    try:
        return WhiteNoiseMiddleware.serve(StaticFile(recording.file.path, headers), request)
    except MissingFileError:
        raise Http404("The recording's file is missing. Upload it again.") from None
