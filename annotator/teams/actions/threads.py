"""Starts, answers and resolves threads."""

import re

from django.db import transaction

from annotator.accounts.models import User
from annotator.corpora.models import Sentence
from annotator.teams.models import Thread
from annotator.teams.queries.reviewing import annotator_of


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
    """A member named with `@` follows the thread from then on."""
    thread.comments.create(author=author, text=text)
    names = {name.rstrip(".") for name in re.findall(r"(?<!\w)@([\w.@+-]+)", text)}
    named = User.objects.filter(username__in=names, memberships__project=thread.sentence.project_id)
    thread.followers.add(author, *named)
    thread.last_author, thread.resolved = author, False
    thread.save(update_fields=["last_author", "resolved"])


def resolve_thread(thread: Thread, resolved: bool) -> None:
    thread.resolved = resolved
    thread.save(update_fields=["resolved"])
