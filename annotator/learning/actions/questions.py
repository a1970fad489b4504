"""Stores a person's answer about one word's arc, or takes it back."""

from django.db import transaction

from annotator.accounts.models import User
from annotator.corpora.actions.answers import store_answers
from annotator.corpora.actions.triggers import answers_changed
from annotator.corpora.models import Sentence
from annotator.db.locking import locked
from annotator.learning.queries.questions import askable
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.pinning import contradicts
from annotator.nlp.treebank.tree import BLANK, Token, Tree


@transaction.atomic
def answer(
    sentence: Sentence, author: User, words_hash: str, word: int, head: int, relation: str
) -> None:
    """No revision is added, so the status stays, and no open editor gets a conflict."""
    tree, skipped = _answers_so_far(sentence, words_hash, word)
    asked = tree.words[word - 1]
    if (asked.head, asked.deprel) == (str(head), relation):
        return
    if asked.head != BLANK:
        raise InputError(f"Someone has just given “{asked.form}” another answer.")
    if head > len(tree.words):
        raise InputError(f"The sentence has no word {head}.")
    if contradicts(tree, asked.id, str(head), several_roots=sentence.corpus.has_own_labels):
        raise InputError(
            "With the earlier answers about this sentence, that would make a cycle or a second "
            "root. Open the sentence in the editor to change those."
        )
    answered = tree.with_words([asked._replace(head=str(head), deprel=relation)])
    store_answers(sentence, author, answered, skipped - {word})
    answers_changed(sentence.project)


@transaction.atomic
def skip_question(sentence: Sentence, author: User, words_hash: str, word: int) -> None:
    """Nobody is asked about this word again."""
    tree, skipped = _answers_so_far(sentence, words_hash, word)
    store_answers(sentence, author, tree, skipped | {word})


@transaction.atomic
def withdraw_answer(sentence: Sentence, author: User, words_hash: str, word: int) -> None:
    """Takes back the person's own answer or skip."""
    tree, skipped = _answers_so_far(sentence, words_hash, word)
    asked = tree.words[word - 1]
    if asked.head != BLANK and _answerer(sentence, word) != author.pk:
        raise InputError("That is someone else's answer. Correct the sentence in the editor.")
    withdrawn = tree.with_words([asked._replace(head=BLANK, deprel=BLANK)])
    store_answers(sentence, author, withdrawn, skipped - {word})
    answers_changed(sentence.project)


def _answers_so_far(sentence: Sentence, words_hash: str, word: int) -> tuple[Tree, set[int]]:
    """Locks the sentence. Returns its partial tree, and the words that were skipped."""
    locked(Sentence, sentence.pk)
    sentence.reload()
    is_askable = askable(Sentence.objects.filter(pk=sentence.pk)).exists()
    if not is_askable or words_hash != sentence.words_hash:
        raise InputError(
            "This sentence has been saved, changed or held out, so it takes no answers."
        )
    if not 0 < word <= sentence.word_count:
        raise InputError(f"The sentence has no word {word}.")
    if partial := sentence.standing_answers:
        return partial.tree, set(partial.skipped)
    tokens = sentence.saved_tree.without_annotation().tokens
    return Tree(tuple(Token(each.id, each.form, misc=each.misc) for each in tokens)), set()


def _answerer(sentence: Sentence, word: int) -> int | None:
    """Who gave the answer that a word has now."""
    author = None
    for partial in sentence.partial_trees.filter(words_hash=sentence.words_hash).order_by("-pk"):
        if partial.tree.words[word - 1].head == BLANK:
            break
        author = partial.author_id
    return author
