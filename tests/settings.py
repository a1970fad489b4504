"""The product's settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="treemend-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TREEMEND_DATA_DIR"] = _folder
os.environ["TREEMEND_CACHE_DIR"] = os.path.join(_folder, "cache")
os.environ["OMP_NUM_THREADS"] = "1"  # as in a worker; tests run side by side
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the main thread
# Never a real installation's services: tests use only those that are named for them.
os.environ["DATABASE_URL"] = os.environ.get("TREEMEND_TEST_DATABASE_URL", "")
os.environ["TREEMEND_BROKER_URL"] = ""

from annotator.config.settings import *  # noqa: E402, F403
from annotator.config.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_folder, "test.sqlite3")}
