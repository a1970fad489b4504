"""The job that syncs a project with its repository: it fetches, merges and pushes."""

from django.utils import timezone
from dulwich.objects import ObjectID

from annotator.accounts.models import Role, User
from annotator.accounts.queries import has_role
from annotator.batches.actions.batches import Pace
from annotator.jobs.table import Run
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.clone import Clone, open_clone
from annotator.nlp.publishing.git.remote import BranchMoved, Heads
from annotator.publishing.actions.git.files import Checkout, check_out
from annotator.publishing.actions.git.pulling import Pull
from annotator.publishing.actions.git.pushing import push
from annotator.publishing.models import Repository
from annotator.publishing.queries.repositories import (
    clones_folder,
    conflicts_of,
    remote_of,
    repository_of,
)

_ATTEMPTS = 3
_NOTHING_LOST = "Your approved work stays here, and goes out with the next sync that succeeds."
_REWRITTEN = (
    "The branch no longer has the commit that was last synced, so its history was rewritten. "
    "Where that would change a sentence that someone has worked on here, it is a conflict: choose "
    "Keep ours to send the work again."
)


def sync(run: Run) -> dict[str, int]:
    repository = repository_of(run.project)
    if repository is None:
        raise InputError("This project is no longer linked to a repository.")
    user = User.objects.filter(pk=run.job.payload["user"], is_active=True).first()
    if user is None or not has_role(repository.project, user, Role.MANAGER):
        raise InputError(
            "The person in whose name this sync runs no longer manages the project. A manager "
            "takes it over by saving the git settings again."
        )
    remote, pace = remote_of(repository), Pace(run.progress, run.fenced)
    pulled = 0
    with open_clone(clones_folder() / f"{repository.pk}.git") as clone:
        for _ in range(_ATTEMPTS):
            heads = remote.fetch(clone, repository.branch, repository.side_branch)
            checkout, count = _pull(repository, clone, heads, user, pace)
            pulled += count
            try:
                is_pushing = run.job.payload.get("push")
                pushed = push(checkout, clone, remote, heads, pace) if is_pushing else 0
            except BranchMoved:
                continue
            except InputError as error:
                raise InputError(f"{error} {_NOTHING_LOST}") from None
            with run.fenced():
                Repository.objects.filter(pk=repository.pk).update(synced=timezone.now())
            conflicts = conflicts_of(repository).count()
            return {"pulled": pulled, "pushed": pushed, "conflicts": conflicts}
    raise InputError(f"Others kept pushing to the branch during this sync. {_NOTHING_LOST}")


def _pull(
    repository: Repository, clone: Clone, heads: Heads, user: User, pace: Pace
) -> tuple[Checkout, int]:
    last, commit = ObjectID(repository.commit.encode()), heads.main.decode()
    is_rewritten = bool(last) and last not in clone.history(heads.main)
    checkout = check_out(repository, clone.treebank_files(heads.main), user, pace)
    pull = Pull(checkout, commit, user, pace)
    pull.run(is_rewritten=is_rewritten)
    with pace.fenced():
        is_doubted = repository.sentences.filter(doubted=True).exists()
        repository.notices = [_REWRITTEN] * (is_rewritten or is_doubted) + checkout.notices
        repository.commit, repository.branch = commit, heads.branch
        repository.save(update_fields=["commit", "branch", "notices"])
    return checkout, checkout.imported + len(pull.changed)
