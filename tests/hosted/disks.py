"""Two ways to leave a server without room. In each, `with disk.full(server):` is the outage."""

import resource
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from tests.services import NotInstalled
from turnkeeper.outages import Outage


class SizeLimit:
    """Needs no privilege, and leaves nothing behind: the process may write no file at all."""

    outage = Outage.DISK_FAULT

    @contextmanager
    def full(self, server):
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


class SmallDisk:
    """A tmpfs that really fills. Mounting it takes root."""

    outage = Outage.DISK_FULL

    def __init__(self):
        self.folder = Path(mkdtemp(prefix="turnkeeper-disk-"))
        if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", self.folder]):
            self.folder.rmdir()
            raise NotInstalled("A tmpfs can't be mounted here.")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        subprocess.run(["umount", self.folder], check=True)
        self.folder.rmdir()

    @contextmanager
    def full(self, server):
        ballast = self.folder / "ballast"
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(2**16))
        try:
            yield
        finally:
            ballast.unlink()
