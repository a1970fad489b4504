"""What audits add to the site."""

from annotator.capabilities import SHORT, Capability, JobKind, Link

COMPARE_WORKBOOK = JobKind(
    "workbook", "Read a workbook", "annotator.audits.jobs.compare_workbook", SHORT, 10
)

CAPABILITY = Capability(
    jobs=(COMPARE_WORKBOOK,),
    batch_page="annotator.audits.queries.workbooks.page_of_batch",
    corpora_tabs=(Link("audits", "Audits"),),
    corpus_buttons=(Link("audits", "Audit by sample"),),
    editor_scripts=("audits/auditing.js",),
    next_sentences="annotator.audits.queries.samples.rest_of_sample",
    single_sentences="annotator.audits.queries.samples.sampled_ids",
)
