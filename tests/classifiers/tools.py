"""Trains and applies the learned tools through the API."""

from annotator.nlp.treebank.reading import read_text

TO_UD = {"source": "xpos", "target": "upos+feats"}


def succeeded(api, started):
    api.result(started)
    return started["id"]


def train(api, project, kind, *corpora, **settings):
    started = api.post(f"projects/{project}/{kind}/", {"corpora": corpora, **settings})
    return api.get(f"tool-models/{succeeded(api, started)}/")


def preview(api, model, corpus, **options):
    body = {"corpus": corpus, **options}
    return succeeded(api, api.post(f"tool-models/{model['id']}/batches/", body))


def apply(api, model, corpus, **options):
    batch = preview(api, model, corpus, **options)
    api.post(f"batches/{batch}/apply/")
    return batch


def tables(api, model):
    """Each table's rows of values, by its key and their labels."""
    return {
        table["key"]: {row["label"]: row["values"] for row in table["rows"]}
        for table in api.get(f"tool-models/{model['id']}/tables/")["tables"]
    }


def exported(api, corpus):
    return read_text(api.export(corpus))
