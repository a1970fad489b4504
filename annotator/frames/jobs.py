"""The job that learns to suggest frames from the approved ones."""

import hashlib

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence
from annotator.corpora.queries.datasets import load_trees
from annotator.frames.actions import store_learner
from annotator.frames.models import FrameLearner
from annotator.frames.queries import unframed_with_triggers
from annotator.jobs.table import Run
from annotator.nlp.errors import InputError
from annotator.nlp.frames.entries import PREFIX
from annotator.nlp.frames.evaluation import cross_validate
from annotator.nlp.frames.layer import frames_of
from annotator.nlp.frames.suggesting import Suggester, anchored
from annotator.nlp.treebank.tree import Tree

MOST_SENTENCES = 5000  # the most recently approved
_MOST_SCORED = 1000


def learn_frames(run: Run) -> dict[str, int]:
    project = run.project
    revisions, trees = _examples(project)
    frames = sum(len(frames_of(tree)) for tree in trees)
    fingerprint = hashlib.blake2b(repr(revisions).encode(), digest_size=16).hexdigest()
    if not FrameLearner.objects.filter(project=project, fingerprint=fingerprint).exists():
        weights = Suggester.train(trees).to_bytes() if frames else b""
        with run.fenced():
            store_learner(project, weights=weights, frames=frames, fingerprint="")
        try:
            scores = cross_validate(trees[:: 1 + len(trees) // _MOST_SCORED], progress=run.progress)
        except InputError:  # too few sentences so far
            scores = None
        with run.fenced():
            store_learner(project, scores=scores and scores.to_json(), fingerprint=fingerprint)
    return {"frames": frames}


def _examples(project: Project) -> tuple[list[int], list[Tree]]:
    """The sentences to learn from: those with frames, and those with only a trigger word."""
    gold = Sentence.objects.gold().filter(project=project).order_by("-approved")
    framed = gold.filter(approved__conllu__contains=PREFIX).values_list("approved", flat=True)
    revisions = list(framed[:MOST_SENTENCES])
    trees = load_trees(revisions)
    lemmas = {around.lemma(anchor) for tree in trees for around, anchor, _ in anchored(tree)}
    bare = gold.filter(pk__in=unframed_with_triggers(project, sorted(lemmas)).values("pk"))
    bare = bare.exclude(approved__conllu__contains=PREFIX)
    others = list(bare.values_list("approved", flat=True)[: len(revisions)])
    return revisions + others, [*trees, *load_trees(others)]
