"""The arcs of approved trees that may be wrong, for as long as they are still there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import Sentence, SentenceQuerySet
from annotator.nlp.search.arc_names import arc_names, word_names
from annotator.nlp.search.rewriting import new_flaw
from annotator.nlp.search.suspects import Reason, Suspicion
from annotator.nlp.treebank.carrying import move_mirrored_deps
from annotator.nlp.treebank.tree import Token, Tree
from annotator.search.models import Suspect

MAX_SUSPECTS = 300


@dataclass(frozen=True)
class OpenSuspect:
    row: Suspect
    tree: Tree  # the approved one
    word: Token

    @property
    def reasons(self) -> list[Reason]:
        return [Reason(*each) for each in self.row.reasons]

    @property
    def head(self) -> str:
        return self.tree.words[self.word.head_id - 1].form if self.word.head_id else ""

    @property
    def rival_tree(self) -> Tree | None:
        """With the parser's arc instead, whether or not that makes a tree."""
        ids = {name: id for id, name in word_names(self.tree).items()}
        if self.row.rival is None or self.row.rival[0] not in ids:
            return None
        head, relation = self.row.rival
        rival = self.tree.with_words([self.word._replace(head=ids[head], deprel=relation)])
        return move_mirrored_deps(self.tree, rival)[0]

    @property
    def mended_tree(self) -> Tree | None:
        """The tree with the parser's arc, if that is still a whole tree."""
        rival, several_roots = self.rival_tree, self.row.sentence.corpus.has_own_labels
        return (
            None if not rival or new_flaw(self.tree, rival, several_roots=several_roots) else rival
        )


def access_suspect(user: User, pk: int) -> Suspect:
    suspect = get_object_or_404(Suspect, pk=pk, sentence__in=_searchable())
    require_role(suspect.sentence.project, user, Role.ANNOTATOR)
    return suspect


def open_suspects(project: Project, *, dismissed: bool = False) -> list[OpenSuspect]:
    """The likeliest first. One whose arc has been changed since is left out."""
    rows = Suspect.objects.filter(sentence__in=_searchable().filter(project=project))
    rows = rows.filter(dismissed=dismissed)
    found = map(opened, rows.select_related("sentence__approved", "sentence__corpus__project"))
    return [each for each in found if each]


def opened(suspect: Suspect) -> OpenSuspect | None:
    if suspect.sentence.approved is None:
        return None
    tree = suspect.sentence.approved.tree
    ids = {name: id for id, name in arc_names(tree).items()}
    id = ids.get(suspect.arc)
    return OpenSuspect(suspect, tree, tree.words[int(id) - 1]) if id else None


def new_suspects(
    project: Project, ids: Sequence[int], trees: Sequence[Tree], ranked: Iterable[Suspicion]
) -> list[Suspect]:
    """Unsaved rows for the likeliest errors, without those that were dismissed."""
    cleared = Suspect.objects.filter(sentence__project=project, dismissed=True)
    dismissed = set(cleared.values_list("sentence", "arc"))
    rows = (_row(ids[each.sentence], trees[each.sentence], each) for each in ranked)
    fresh = (row for row in rows if (row.sentence_id, row.arc) not in dismissed)
    return list(islice(fresh, MAX_SUSPECTS))


def _row(sentence: int, tree: Tree, suspicion: Suspicion) -> Suspect:
    rival = suspicion.rival
    return Suspect(
        sentence_id=sentence,
        arc=arc_names(tree)[suspicion.word.id],
        rival=rival and [word_names(tree)[str(rival[0])], rival[1]],
        score=suspicion.score,
        reasons=suspicion.reasons,
    )


def _searchable() -> SentenceQuerySet:
    return Sentence.objects.gold()
