"""Looks up a public treebank at the address that the installation is set to use."""

from django.conf import settings

from annotator.nlp.treebank.public import DEFAULT_BASE_URL, PublicTreebank, describe


def public_treebank(name: str) -> PublicTreebank:
    return describe(name, settings.TREEBANK_SOURCE or DEFAULT_BASE_URL)
