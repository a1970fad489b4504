"""Which of a project's corpora have enhanced graphs, and the conventions that those follow."""

import math
from collections import Counter
from collections.abc import Container

from django.core.cache import cache
from django.db.models import Exists, OuterRef

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, CorpusRole, Sentence, Split, Token
from annotator.corpora.queries.datasets import held_out_hashes, load_trees
from annotator.nlp.enhanced.conventions import Conventions
from annotator.nlp.enhanced.enhancing import enhanced, followed
from annotator.nlp.treebank.graph import has_graph
from annotator.nlp.treebank.tree import BLANK, Tree

_PROBED_SENTENCES = 5
_MOST_LEARNED_SENTENCES = 1500
_FRESH_SECONDS = 3600
_GROWTH_TO_LEARN_AGAIN = 1.1


class Graphs:
    """A project's use of enhanced graphs, as it stands now. Make it outside any transaction."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._corpora = _corpora_with_graphs(project)
        self.conventions = self._learn() if self._corpora else Conventions()

    def __bool__(self) -> bool:
        return bool(self._corpora)

    def are_expected_in(self, corpus: Corpus) -> bool:
        """UD wants a graph in every sentence or in none, so new text gets one if any corpus has.

        Uploaded training, dev and test data without graphs stay without.
        """
        is_new_text = corpus.role == CorpusRole.CORRECT and not corpus.has_own_labels
        return corpus.pk in self._corpora or (bool(self) and is_new_text)

    def updated(self, corpus: Corpus, before: Tree, tree: Tree, own: Container[str] = ()) -> Tree:
        """An edited tree with its graph: the one it has, brought up to date, or else a new one.

        The words in `own` keep their DEPS as they are.
        """
        if not has_graph(tree):
            return enhanced(tree, self.conventions) if self.are_expected_in(corpus) else tree
        return followed(before, tree, self.conventions, own) if has_graph(before) else tree

    def _learn(self) -> Conventions:
        """Learned from the graphs that people approved or uploaded, but never from held-out text.

        Every check of an edit needs them, so they are kept for an hour, or until the data has
        grown by a tenth.
        """
        project = self._project
        usable = Sentence.objects.included().filter(corpus__in=self._corpora, split=Split.TRAIN)
        usable = usable.exclude(approved=None, edited=True)
        size = int(math.log(usable.count() + 1, _GROWTH_TO_LEARN_AGAIN))
        key = f"graphs:{project.pk}:{project.created.timestamp()}:{hash(self._corpora)}:{size}"
        if (conventions := cache.get(key)) is None:
            held_out = held_out_hashes(project)
            rows = usable.order_by("pk").values_list("approved", "revision", "text_hash")
            ids = [gold or saved for gold, saved, text in rows if text not in held_out]
            spread = ids[:: math.ceil(len(ids) / _MOST_LEARNED_SENTENCES) or 1]
            conventions = Conventions.learned_from(load_trees(spread))
            cache.set(key, conventions, _FRESH_SECONDS)
        return conventions


def _corpora_with_graphs(project: Project) -> tuple[int, ...]:
    """Those in which at least half of the first few sentences have DEPS."""
    first = Sentence.objects.visible().filter(
        corpus__in=project.corpora.all(), position__lte=_PROBED_SENTENCES
    )
    with_deps = Exists(Token.objects.filter(sentence=OuterRef("pk")).exclude(deps=BLANK))
    votes = Counter[int]()
    for corpus, has_deps in first.values_list("corpus", with_deps):
        votes[corpus] += 1 if has_deps else -1
    return tuple(sorted(corpus for corpus, balance in votes.items() if balance >= 0))
