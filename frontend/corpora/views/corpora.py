"""The pages that list a project's corpora, and a corpus's sentences."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.actions.corpora import change_corpus
from annotator.corpora.actions.deleting import set_corpus_deleted
from annotator.corpora.actions.restating import is_left_to_the_job
from annotator.corpora.models import CorpusRole, CorpusState, Sentence, Split
from annotator.corpora.queries.access import access_corpus
from annotator.corpora.queries.sentence_filter import SentenceFilter
from annotator.formats import INPUT_FORMATS, TEXT_FORMATS
from annotator.jobs import kinds
from annotator.learning.queries.lineage import leak_warning
from annotator.learning.queries.status import corpora_with_progress, loop_status, unfinished_jobs
from frontend.corpora.forms import CorpusForm
from frontend.pages import SignedInRequest, checked, page_of, project_page, showing_refusals


def corpus_list(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    corpora = list(corpora_with_progress(project))
    return project_page(
        request,
        project,
        "corpora",
        "corpora/corpora.html",
        corpora=[corpus for corpus in corpora if corpus.state == CorpusState.READY],
        deleted=[corpus for corpus in corpora if corpus.deleted],
        domains=sorted({corpus.domain.name for corpus in corpora}),
        roles=CorpusRole.choices,
        formats=INPUT_FORMATS,
        text_formats=TEXT_FORMATS,
        jobs=unfinished_jobs(project, kinds.IMPORT, kinds.FETCH, kinds.ADOPT),
        loop=loop_status(project),
    )


def sentence_list(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus = access_corpus(request.user, pk)
    if corpus.state != CorpusState.READY:
        return redirect("corpora", corpus.project_id)
    sentences = Sentence.objects.visible().filter(corpus=corpus).order_by("position")
    chosen = SentenceFilter(request.GET, sentences)
    return project_page(
        request,
        corpus.project,
        "corpora",
        "corpora/corpus.html",
        corpus=corpora_with_progress(corpus.project).get(pk=pk),
        filters=chosen.form,
        page=page_of(request, chosen.qs, 100),
        form=CorpusForm(initial=vars(corpus) | {"domain": corpus.domain.name}, prefix="corpus"),
        splits=Split.choices,
    )


@require_POST
def change(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus = access_corpus(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        values = checked(CorpusForm(request.POST, prefix="corpus"))
        has_new_role = values["role"] != corpus.role
        moved = change_corpus(corpus, **values)
        if has_new_role and is_left_to_the_job(corpus.project, corpus):
            messages.success(request, "Saved. Its sentences take the new role in the background.")
        elif warning := leak_warning(corpus.project, moved):
            messages.warning(request, warning)
        else:
            messages.success(request, "Saved.")
    return redirect("corpus", pk)


@require_POST
def delete_or_restore(request: SignedInRequest, pk: int, deleted: bool) -> HttpResponse:
    corpus = access_corpus(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        set_corpus_deleted(corpus, deleted)
        messages.success(request, f"{corpus.name} is {'deleted' if deleted else 'back'}.")
    return redirect("corpora", corpus.project_id)
