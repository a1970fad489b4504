"""`treemend fetch`: a new project from a public UD treebank."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from annotator.management.file_command import progress_bar
from annotator.management.installation import migrate
from annotator.nlp.errors import InputError


class Command(BaseCommand):
    help = "Start a project from a public UD treebank, and show its licence."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="TREEBANK", help="such as UD_Italian-ISDT")
        parser.add_argument("--user", help="the project's manager; administrators see it anyway")

    def handle(self, *, name: str, user: str | None, **_: Any) -> None:
        from annotator.accounts.models import User
        from annotator.corpora.actions.fetching import add_treebank, credit_for, downloaded
        from annotator.corpora.actions.projects import create_project
        from annotator.corpora.queries.public_treebanks import public_treebank

        migrate()
        owner = User.objects.filter(username=user).first()
        if user and owner is None:
            raise InputError(f"There is no user {user!r}.")
        treebank = public_treebank(name)
        self.stdout.write(f"{credit_for(treebank)}\n\n{treebank.licence_text}\n")
        with (
            progress_bar("Fetching") as progress,
            downloaded(treebank, progress) as files,
            transaction.atomic(),
        ):
            project = create_project(owner, name=name, language=treebank.language)
            add_treebank(project, owner, treebank, files)
        self.stdout.write(f"Project {project.pk} is made. `treemend serve` imports and trains it.")
