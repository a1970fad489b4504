"""Turns the names that people type into domains. Call these inside a transaction."""

from collections.abc import Iterable

from annotator.accounts.models import Project
from annotator.corpora.models import DEFAULT_DOMAIN, Corpus, CorpusState, Domain
from annotator.db.locking import locked


def domain_named(project: Project, typed: str) -> Domain:
    """For a new corpus. `Legal` joins the domain `legal`, rather than starting one beside it."""
    locked(Project, project.pk)
    name = typed.strip() or DEFAULT_DOMAIN
    in_use = project.domains.filter(merged_into=None)
    return _named(in_use, name) or project.domains.create(name=name)


def change_domain(corpus: Corpus, typed: str) -> None:
    """Rename the corpus's domain, or move the corpus to another.

    The domain is renamed if only letter case changes, or if the name is new and this is its only
    corpus. When its last corpus moves away, it is merged into that corpus's new domain. Moving a
    corpus back undoes the merge.
    """
    project = locked(Project, corpus.project_id)
    name, old = typed.strip() or DEFAULT_DOMAIN, Domain.objects.get(corpora=corpus)
    others = old.corpora.exclude(pk=corpus.pk)
    is_last = not others.exclude(state=CorpusState.DELETED).exists()
    merged = [each for each in project.domains.exclude(merged_into=None) if each.current == old]
    new = _named(project.domains.filter(merged_into=None), name) or _named(merged[::-1], name)
    if new == old or (new is None and is_last):
        new, old.name = old, name
        old.save(update_fields=["name"])
    else:
        new = new or Domain(project=project, name=name)
        new.merged_into = None
        new.save()
        if is_last:
            others.update(domain=new)
            Domain.objects.filter(pk=old.pk).update(merged_into=new)
    corpus.domain = new
    corpus.save(update_fields=["domain"])


def _named(domains: Iterable[Domain], name: str) -> Domain | None:
    return next((each for each in domains if each.name.casefold() == name.casefold()), None)
