"""What audits add to the site."""

from annotator.capabilities import Capability, Link

CAPABILITY = Capability(
    corpora_tabs=(Link("audits", "Audits"),),
    corpus_buttons=(Link("audits", "Audit by sample"),),
    next_sentences="annotator.audits.queries.samples.rest_of_sample",
    single_sentences="annotator.audits.queries.samples.sampled_ids",
)
