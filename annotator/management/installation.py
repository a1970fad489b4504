"""Brings an installation up to date, and welcomes its first user."""

import sqlite3
import sys
from contextlib import closing

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def migrate(*, keep_copy: bool = True) -> None:
    """Commands that start together take turns."""
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if pending_migrations():
            if keep_copy:
                _copy_sqlite_database()
            call_command("migrate", verbosity=0, interactive=False)


def pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _copy_sqlite_database() -> None:
    """So that an upgrade can be undone."""
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)


def set_up(*, demo: bool) -> str:
    """Migrate, and on the first run make an administrator. Returns how to sign in."""
    from annotator.accounts.actions.users import create_first_administrator
    from annotator.jobs.broker import prepare_broker
    from annotator.learning.actions.demo import load_demo

    migrate()
    prepare_broker()
    created = create_first_administrator()
    if created is None:
        return f"Forgot your password? Run `{sys.argv[0]} changepassword USER`."
    administrator, password = created
    if demo:
        load_demo(administrator)
    return (
        "Sign in, and keep this password: it is shown only once.\n"
        f"  Username: {administrator.username}\n"
        f"  Password: {password}"
    )
