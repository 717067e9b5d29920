"""The real settings, pointed at a throw-away data folder (one for each pytest-xdist worker)."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="turnkeeper-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TURNKEEPER_DATA_DIR"] = _folder
# Never the services of whoever runs the tests. `--postgres` starts a database and names it here.
os.environ["DATABASE_URL"] = os.environ.get("TURNKEEPER_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from turnkeeper.settings import *  # noqa: E402, F403
from turnkeeper.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # On a file, since an in-memory database locks differently from the one people run.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PUBLIC_URL = LAN_ADDRESS = ""
SENDS_MAIL = False
INSTALLED_APPS = [*INSTALLED_APPS, "tests.sample"]
