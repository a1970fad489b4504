"""The kinds of job: where each runs, how urgent it is, and which function does it.

Handlers are named by dotted path, so that the web process never imports torch.
"""

from functools import partial
from typing import Any

from annotator.capabilities import LONG, SHORT, JobKind, optional_capabilities

AWAITED = 0  # the priority of jobs that a person is waiting for; they run before all others
AFTER_UPDATES = 35  # that of a person's texts to parse, beyond their share

KINDS = {kind.name: kind for capability in optional_capabilities() for kind in capability.jobs}

# An idle worker calls these every few minutes.
CHORES = (
    "annotator.accounts.actions.submissions.prune_submissions",
    "annotator.corpora.actions.deleting.purge_deleted",
    "annotator.corpora.actions.housekeeping.discard_dead_uploads",
    "annotator.learning.actions.history.prune_snapshots",
    "annotator.publishing.actions.git.linking.sync_on_schedule",
    "annotator.publishing.actions.git.linking.discard_unused_clones",
    "annotator.search.jobs.indexing.tidy_index_files",
)


def _kind(name: str, title: str, handler: str, queue: str, priority: int, **more: Any) -> JobKind:
    KINDS[name] = JobKind(name, title, f"annotator.{handler}", queue, priority, **more)
    return KINDS[name]


_standing = partial(_kind, resumes=True)

PARSE = _kind("parse", "Parse text", "learning.jobs.parsing.parse_text", SHORT, AWAITED)
IMPORT = _kind("import", "Import", "corpora.jobs.importing.import_corpus", SHORT, 10)
RESTATE = _standing(
    "restate",
    "Apply a new setting",
    "corpora.jobs.restating.restate_sentences",
    SHORT,
    5,
    cancellable=False,
)
FETCH = _kind("fetch", "Fetch a treebank", "corpora.jobs.fetching.fetch_treebank", LONG, 5)
ADOPT = _kind("adopt", "Bring in a model", "learning.jobs.training.adopt_model", SHORT, 10)
LEXICON = _kind("lexicon", "Change the lexicon", "learning.jobs.lexicons.change_lexicon", SHORT, 10)
ENCODER = _standing(
    "encoder", "Download the language model", "learning.jobs.downloading.download_encoder", LONG, 8
)
REPARSE = _standing("reparse", "Parse the queue", "learning.jobs.parsing.refresh_queue", SHORT, 20)
UPDATE = _standing(
    "update", "Update the parser", "learning.jobs.updating.update_model", SHORT, 30, debounce=1
)
RESPLIT = _standing(
    "resplit", "Split the waiting text again", "learning.jobs.resplitting.resplit_text", SHORT, 42
)
RESCORE = _standing(
    "rescore", "Score again", "learning.jobs.evaluating.rescore", SHORT, 40, debounce=2
)
BACKLOG = _standing("backlog", "Parse the rest", "learning.jobs.parsing.refresh_backlog", SHORT, 50)
TRAIN = _standing("train", "Full training", "learning.jobs.training.train_model", LONG, 10)
EXPERIMENT = _kind(
    "experiment", "Experiment", "accuracy.jobs.run_experiment", LONG, 20, routine=False
)
OUTSIDE = _standing(
    "outside", "Ask the outside parser", "learning.jobs.outside_parser.ask_outside_parser", LONG, 30
)
VALIDATE = _standing(
    "validate", "Validate trees", "corpora.jobs.validating.validate_trees", LONG, 50
)
VALIDATION_REPORT = _kind(
    "validation", "Validate the project", "corpora.jobs.validation_report.write_report", SHORT, 25
)
BATCH = _kind("batch", "Change many sentences", "batches.jobs.batches.run_batch", SHORT, 15)
REWRITE = _kind("rewrite", "Preview rules", "search.jobs.rewriting.preview_rewrite", SHORT, 15)
CASCADE = _standing(
    "cascade", "Score the rules", "learning.jobs.cascades.score_cascade", SHORT, 45, debounce=2
)
LEARN_RULES = _kind("learn_rules", "Learn rules", "search.jobs.learned_rules.learn_rules", LONG, 20)
INDEX = _standing("index", "Index for search", "search.jobs.indexing.build_index", SHORT, 48)
SUSPECTS = _kind("suspects", "Look for errors", "search.jobs.suspects.find_suspects", LONG, 20)
RELEASE = _kind("release", "Build a release", "publishing.jobs.releases.build_release", LONG, 5)
SYNC = _kind("sync", "Sync with git", "publishing.jobs.git.sync", SHORT, 15)
REVISE = _kind("revise", "Update a corpus", "batches.jobs.file_updates.compare_file", SHORT, 10)
TRAIN_TOOL = _kind("train_tool", "Train a tool", "classifiers.jobs.running.train_tool", LONG, 20)
APPLY_TOOL = _kind("apply_tool", "Apply a tool", "classifiers.jobs.running.apply_tool", LONG, 15)
