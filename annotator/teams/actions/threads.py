"""Starts, answers and resolves threads, and deletes comments."""

import re

from django.core.exceptions import PermissionDenied
from django.db import transaction

from annotator.accounts.models import User
from annotator.corpora.models import Sentence
from annotator.db.locking import locked
from annotator.teams.models import Comment, Thread
from annotator.teams.queries.reviewing import annotator_of
from annotator.teams.queries.threads import may_delete


@transaction.atomic
def start_thread(
    sentence: Sentence,
    author: User,
    text: str,
    word: str = "",
    form: str = "",
    is_flag: bool = False,
) -> Thread:
    """The sentence's annotator, and whoever last saved it, follow the thread too."""
    thread = sentence.threads.create(
        word=word, form=form, is_flag=is_flag, author=author, last_author=author
    )
    thread.followers.add(*filter(None, (sentence.edited_by, annotator_of(sentence))))
    reply(thread, author, text)
    return thread


@transaction.atomic
def reply(thread: Thread, author: User, text: str) -> None:
    """A member named with `@`, in any letter case, follows the thread from then on."""
    thread.comments.create(author=author, text=text)
    names = {name.rstrip(".").casefold() for name in re.findall(r"(?<!\w)@([\w.@+-]+)", text)}
    members = User.objects.filter(memberships__project=thread.sentence.project_id) if names else ()
    thread.followers.add(author, *(each for each in members if each.username.casefold() in names))
    thread.last_author, thread.resolved = author, False
    thread.save(update_fields=["last_author", "resolved"])


def resolve_thread(thread: Thread, resolved: bool) -> None:
    thread.resolved = resolved
    thread.save(update_fields=["resolved"])


@transaction.atomic
def delete_comment(comment: Comment, user: User) -> None:
    """A thread is deleted with its last comment."""
    if not may_delete(comment, user):
        raise PermissionDenied("Only its author or a manager can delete a comment.")
    thread = locked(Thread, comment.thread_id)
    comment.delete()
    if last := thread.comments.last():
        thread.last_author_id = last.author_id
        thread.save(update_fields=["last_author"])
    else:
        thread.delete()
