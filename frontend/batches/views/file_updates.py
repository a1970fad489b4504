"""The page that takes an edited copy of a corpus's file."""

from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.accounts.models import Role
from annotator.batches.actions.file_updates import start_file_update
from annotator.batches.queries.batches import batches_of
from annotator.corpora.models import Origin
from annotator.corpora.queries.access import access_corpus
from annotator.nlp.errors import InputError
from frontend.corpora.forms import FileForm
from frontend.pages import SignedInRequest, page_of, project_page


def revise_corpus(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus = access_corpus(request.user, pk, Role.MANAGER)
    form = FileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            batch = start_file_update(corpus, request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect("batch", batch.pk)
    earlier = batches_of(corpus.project).filter(corpus=corpus, origin=Origin.FILE)
    context = {"corpus": corpus, "form": form, "page": page_of(request, earlier, 10)}
    return project_page(request, corpus.project, "corpora", "batches/revise.html", **context)
