"""On SQLite, a job that writes without a pause does not keep other writers out."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection, transaction
from filelock import FileLock, Timeout

from annotator.accounts.models import AllowedHost
from tests.installation import wait_for

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one lock")


def someone_waits():
    try:
        with FileLock(Path(f"{connection.settings_dict['NAME']}.turn"), blocking=False):
            return False
    except Timeout:
        return True


@pytest.mark.parametrize("in_a_transaction", [True, False])
def test_a_waiting_writer_goes_before_the_holders_next_write(transactional_db, in_a_transaction):
    def write():
        create = AllowedHost.objects.create
        (transaction.atomic(create) if in_a_transaction else create)(name="waiter")
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            AllowedHost.objects.create(name="first")
            waiter = pool.submit(write)
            wait_for(someone_waits)
        AllowedHost.objects.create(name="second")
        waiter.result()

    names = AllowedHost.objects.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["first", "waiter", "second"]
