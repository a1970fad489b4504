"""Stores the answers to questions about a sentence, and lets a batch change the answered arcs."""

from collections.abc import Collection, Mapping
from datetime import datetime

from annotator.accounts.models import User
from annotator.corpora.models import PartialTree, Sentence
from annotator.nlp.treebank.pinning import contradicts
from annotator.nlp.treebank.tree import BLANK, Token, Tree

Arc = tuple[str, str]


def store_answers(sentence: Sentence, author: User, tree: Tree, skipped: Collection[int]) -> None:
    sentence.partial_tree = sentence.partial_trees.create(
        author=author,
        words_hash=sentence.words_hash,
        answers=sum(word.head != BLANK for word in tree.words),
        skipped=sorted(skipped),
        **PartialTree.fields_for(tree),
    )
    sentence.save(update_fields=["partial_tree"])


def amend_answers(sentence: Sentence, author: User, shown: Tree) -> None:
    """Give each answered word its arc in `shown`, the tree that a batch has made."""
    partial = sentence.standing_answers
    if partial and partial.words_hash == shown.words_hash:
        arcs = {word.id: _arc(word) for word in shown.words}
        _change(sentence, partial, author, arcs)


def restore_answers(
    sentence: Sentence, author: User, before: Tree, after: Tree, when: datetime
) -> None:
    """Undo a change that a batch made at that time, where nobody has answered again since."""
    partial = sentence.standing_answers
    if partial is None or not before.words_hash == after.words_hash == partial.words_hash:
        return
    rows = sentence.partial_trees.filter(words_hash=partial.words_hash)
    if not (replaced := rows.filter(created__lte=when).order_by("pk").last()):
        return
    since = [row.tree.words for row in rows.filter(pk__gte=replaced.pk).order_by("pk")]
    arcs = {
        old.id: _arc(answers[0])
        for old, new, *answers in zip(before.words, after.words, *since, strict=True)
        if _arc(old) != _arc(new) == _arc(answers[-1])
        and all(answer.head != BLANK for answer in answers)
    }
    _change(sentence, partial, author, arcs)


def _change(
    sentence: Sentence, partial: PartialTree, author: User, arcs: Mapping[str, Arc]
) -> None:
    tree, several_roots = partial.tree, sentence.corpus.has_own_labels
    new = [
        word._replace(head=arcs[word.id][0], deprel=arcs[word.id][1])
        for word in tree.words
        if word.id in arcs and BLANK not in (word.head, *arcs[word.id])
    ]
    changed = tree.with_words(new)
    is_broken = any(contradicts(changed, w.id, w.head, several_roots=several_roots) for w in new)
    if changed != tree and not is_broken:
        store_answers(sentence, author, changed, partial.skipped)


def _arc(word: Token) -> Arc:
    return word.head, word.deprel
