"""The kinds of job: where each runs, how urgent it is, and which function does it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

SHORT, LONG = QUEUES = ("short", "long")
AWAITED = 0  # the priority that goes ahead of every project's turn


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    handler: str  # a dotted path, so that the web process never imports torch
    queue: str
    priority: int  # lower goes first
    debounce: float = 0  # seconds to wait for further requests
    resumes: bool = False  # it works from the project's latest state, so it can wait out a fault
    routine: bool = True  # its row is pruned some days after it ends


KINDS: dict[str, Kind] = {}


def _kind(name: str, title: str, handler: str, queue: str, priority: int, **more: Any) -> Kind:
    KINDS[name] = Kind(name, title, f"annotator.work.{handler}", queue, priority, **more)
    return KINDS[name]


_standing = partial(_kind, resumes=True)

PARSE = _kind("parse", "Parse text", "parsing.parse_text", SHORT, AWAITED)
IMPORT = _kind("import", "Import", "importing.import_corpus", SHORT, 10)
FETCH = _kind("fetch", "Fetch a treebank", "fetching.fetch_treebank", LONG, 5)
ADOPT = _kind("adopt", "Bring in a model", "learning.adopt_model", SHORT, 10)
REPARSE = _standing("reparse", "Parse the queue", "parsing.refresh_queue", SHORT, 20)
UPDATE = _standing("update", "Update the parser", "learning.update_model", SHORT, 30, debounce=2)
RESCORE = _standing("rescore", "Score again", "evaluating.rescore", SHORT, 40, debounce=2)
BACKLOG = _standing("backlog", "Parse the rest", "parsing.refresh_backlog", SHORT, 50)
TRAIN = _standing("train", "Full training", "learning.train_model", LONG, 10)
EXPERIMENT = _kind(
    "experiment", "Experiment", "experiments.run_experiment", LONG, 20, routine=False
)
VALIDATE = _standing("validate", "Validate trees", "validating.validate_trees", LONG, 50)
BATCH = _kind("batch", "Change many sentences", "batches.run_batch", SHORT, 15)
CASCADE = _standing("cascade", "Score the rules", "cascades.score_cascade", SHORT, 45, debounce=2)
LEARN_RULES = _kind("learn_rules", "Learn rules", "learned_rules.learn_rules", LONG, 20)
SUSPECTS = _kind("suspects", "Look for errors", "suspects.find_suspects", LONG, 20)
RELEASE = _kind("release", "Build a release", "releases.build_release", LONG, 5)
REVISE = _kind("revise", "Update a corpus", "revising.revise_corpus", SHORT, 10)
TRAIN_TOOL = _kind("train_tool", "Train a tool", "learned_tools.train_tool", LONG, 20)
APPLY_TOOL = _kind("apply_tool", "Apply a tool", "learned_tools.apply_tool", LONG, 15)
LEARN_FRAMES = _standing(
    "learn_frames", "Learn frames", "frames.learn_frames", LONG, 30, debounce=5
)
