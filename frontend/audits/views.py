"""The pages of audits: the list and the draw, a sample's estimate, and ways to correct it."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.audits.actions import delete_audit, draw_audit, import_workbook, join_audit
from annotator.audits.queries.report import AuditReport
from annotator.audits.queries.samples import access_audit, audits_of, sample_of, unchecked
from annotator.batches.queries.batches import batches_of
from annotator.nlp.errors import InputError
from frontend.audits.forms import DrawForm
from frontend.corpora.forms import FileForm
from frontend.evidence import tables_context, team_evidence_page
from frontend.pages import (
    SignedInRequest,
    checked,
    page_of,
    project_page,
    role_to_post,
    showing_refusals,
)


def audits(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    form = DrawForm(project, request.POST or None, initial={"corpus": request.GET.get("corpus")})
    if form.is_valid():
        try:
            return redirect("audit", draw_audit(**form.cleaned_data).pk)
        except InputError as error:
            form.add_error(None, str(error))
    return project_page(
        request,
        project,
        "corpora",
        "audits/audits.html",
        form=form,
        page=page_of(request, audits_of(project), 25),
        has_corpora=project.corpora.ready().exists(),
    )


def audit(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = access_audit(request.user, pk)
    project = shown.corpus.project
    context = tables_context(
        partial(AuditReport, shown, request.GET),
        reverse("api:audit-csv", args=[pk]),
        reverse("audit-evidence", args=[pk]),
    )
    return project_page(
        request,
        project,
        "corpora",
        "audits/audit.html",
        tab="audits",
        audit=shown,
        page=page_of(request, sample_of(shown), 20),
        imports=batches_of(project).filter(pk__in=shown.imports.all()),
        file_form=FileForm(),
        **context,
    )


def evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = access_audit(request.user, pk)
    opened = partial(AuditReport, shown, request.GET)
    back = reverse("audit", args=[pk])
    return team_evidence_page(request, shown.corpus.project, opened, "audits", back)


@require_POST
def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    sample = access_audit(request.user, pk, Role.ANNOTATOR)
    if sentence := unchecked(sample).first():
        join_audit(sample, request.user)
        return redirect("sentence", sentence.pk)
    messages.success(request, "Every sentence of this sample is checked.")
    return redirect("audit", pk)


@require_POST
def upload_workbook(request: SignedInRequest, pk: int) -> HttpResponse:
    sample = access_audit(request.user, pk, Role.ANNOTATOR)
    with showing_refusals(request):
        fields = checked(FileForm(request.POST, request.FILES))
        return redirect("batch", import_workbook(sample, request.user, **fields).pk)
    return redirect("audit", pk)


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    sample = access_audit(request.user, pk, Role.MANAGER)
    delete_audit(sample)
    return redirect("audits", sample.corpus.project_id)
